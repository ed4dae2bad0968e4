//! `tictactoe analyze`: the best move in a position, and what it is worth.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use clap::Args;
use tictactoe::{AnyGame, Budget, Mark, Outcome, Scope, Study, Variant};

use super::{
    moves,
    position::PositionFlags,
    report::{Report, Subject},
    sides::Sides,
    values,
};
use crate::boards::{
    Board,
    verdict::{judge, sentence},
};

/// Kept back from `--time` for starting, printing and leaving.
const OVERHEAD: Duration = Duration::from_millis(5);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Debug, Args)]
pub struct Analyze {
    #[command(flatten)]
    position: PositionFlags,
    /// The game: standard, ultimate, vanishing or misere [default: standard]
    #[arg(long, value_name = "GAME", value_parser = values::variant)]
    variant: Option<Variant>,
    /// How many in a row win [default: the shorter side, at most 5]
    #[arg(long, value_name = "K", value_parser = values::win_length, allow_negative_numbers = true)]
    win: Option<usize>,
    /// Who moves: x, o or one of the board's own symbols [default: the side with fewer marks, or X]
    #[arg(long, value_name = "x|o", allow_negative_numbers = true)]
    to_move: Option<String>,
    /// The most milliseconds to take once the board has been read
    #[arg(long, value_name = "MS", default_value = "1000", value_parser = milliseconds, allow_negative_numbers = true)]
    time: Duration,
    /// Rate every legal move, best first
    #[arg(long)]
    all: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .map(Duration::from_millis)
        .map_err(|_| "use a whole number of milliseconds")
}

impl Analyze {
    pub fn run(&self) -> anyhow::Result<()> {
        let subject = self.subject()?;
        let time = self
            .time
            .saturating_sub(OVERHEAD.min(self.time / 2) + self.time / 100);
        let scope = if self.all {
            Scope::EveryMove
        } else {
            Scope::BestMove
        };
        let started = Instant::now();
        let study = think(&subject.game, scope, time)
            .context("the game is over, if x and X are one side")?;
        let report = Report {
            subject,
            study,
            scope,
            // The search also stops when it has seen all that it can, or could not finish one more depth.
            ran_out: started.elapsed() >= time.mul_f64(0.9),
        };
        let out = &mut io::stdout().lock();
        Ok(if self.json {
            report.write_json(out)
        } else {
            report.write_for_people(out)
        }?)
    }

    fn subject(&self) -> anyhow::Result<Subject> {
        let position = &self.position;
        let needs_moves = self.variant.filter(|variant| !variant.is_resizable());
        if let Some(variant) = needs_moves.filter(|_| position.file.is_some()) {
            bail!("--variant {variant} takes its position from --moves, not from a board");
        }
        // With nothing else, `--size` means the empty board, whatever standard input may be.
        let is_empty_board = position.size.is_some() && position.file.is_none();
        if position.has_moves() || is_empty_board || needs_moves.is_some() {
            self.after_moves()
        } else {
            self.on_board()
        }
    }

    fn on_board(&self) -> anyhow::Result<Subject> {
        let mut board = self.position.read_board(self.win)?;
        let (rules, sides) = (values::rules(board.size(), self.win)?, Sides::of(&board)?);
        let outcome = judge(&board, rules.k())?;
        ensure!(
            outcome == Outcome::Open,
            "the game is over. {}",
            sentence(&board, &outcome, rules.k())
        );
        let game = sides.game(&board, rules, self.to_move(&sides)?)?.into();
        // x and X are one side here, and are shown as one.
        if sides == Sides::default() {
            board = Board::of(&game).labelled(board.labels);
        }
        Ok(Subject { board, sides, game })
    }

    fn after_moves(&self) -> anyhow::Result<Subject> {
        let variant = values::game(self.variant, self.position.size, self.win)?;
        let (moves, sides) = (self.position.moves(variant.grid())?, Sides::default());
        let opener = match self.to_move(&sides)? {
            Some(mark) if moves.len() % 2 == 1 => mark.other(),
            to_move => to_move.unwrap_or(Mark::X),
        };
        let game = moves::play(moves, variant, opener)?;
        match game.outcome() {
            Outcome::Open => Ok(Subject {
                board: Board::of(&game),
                sides,
                game,
            }),
            Outcome::Draw => bail!("the game is over. It is a draw."),
            Outcome::Win(win) => bail!("the game is over. {}.", game.describe_line(win.lines()[0])),
        }
    }

    fn to_move(&self, sides: &Sides) -> anyhow::Result<Option<Mark>> {
        self.to_move
            .as_deref()
            .map(|name| sides.named(name))
            .transpose()
    }
}

/// Analyses `game`, and shows the time going by if standard error is a terminal.
fn think(game: &AnyGame, scope: Scope, time: Duration) -> Option<Study> {
    if !io::stderr().is_terminal() {
        return game.study(scope, Budget::time(time));
    }
    let (started, (done, finished)) = (Instant::now(), mpsc::channel::<()>());
    thread::scope(|threads| {
        threads.spawn(move || {
            let mut line = String::new();
            while finished.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                line = format!(
                    "Thinking: {:.1} s of {:.1} s",
                    started.elapsed().as_secs_f64(),
                    time.as_secs_f64()
                );
                let _ = write!(io::stderr(), "\r{line}");
            }
            if !line.is_empty() {
                let _ = write!(io::stderr(), "\r{}\r", " ".repeat(line.len()));
            }
        });
        let study = game.study(scope, Budget::time(time));
        drop(done);
        study
    })
}
