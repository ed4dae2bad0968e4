//! `tictactoe analyze`: the best move in a position, and what it is worth.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use clap::Args;
use serde::Serialize;
use tictactoe::{Analysis, AnyGame, Budget, LineKind, Mark, Outcome, Reason, Value, Variant};

use super::{
    moves,
    position::PositionFlags,
    sides::Sides,
    values,
    verdict::{judge, sentence, write_board},
    write_json,
};
use crate::boards::{Board, Labels, Symbol};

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
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .map(Duration::from_millis)
        .map_err(|_| "use a whole number of milliseconds")
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AnalysisJson<'a> {
    to_move: &'a Symbol,
    value: &'static str,
    best: [usize; 2],
    reason: String,
    nodes: u64,
}

/// A position as it was given, and as the engine sees it.
struct Subject {
    board: Board,
    sides: Sides,
    game: AnyGame,
}

impl Analyze {
    pub fn run(&self) -> anyhow::Result<()> {
        let Subject { board, sides, game } = self.subject()?;
        let time = self
            .time
            .saturating_sub(OVERHEAD.min(self.time / 2) + self.time / 100);
        let started = Instant::now();
        let Analysis {
            value,
            best,
            reason,
            nodes,
            ..
        } = think(&game, time).context("the game is over, if x and X are one side")?;
        // The search also stops when it has seen all that it can, or could not finish one more depth.
        let ran_out = started.elapsed() >= time.mul_f64(0.9);

        let (mover, other) = (sides.symbol(game.turn()), sides.symbol(game.turn().other()));
        let reason =
            in_own_labels(reason, &board.labels).unwrap_or_else(|| reason.describe(game.grid()));
        let (value, meaning) = match value {
            Value::Win => ("win", format!("proved: {mover} wins with best play")),
            Value::Draw => ("draw", "proved: neither side can force a win".to_owned()),
            Value::Loss => ("loss", format!("proved: {other} wins with best play")),
            Value::Unknown if ran_out => ("unknown", "nothing was proved in time".to_owned()),
            Value::Unknown => ("unknown", "nothing was proved".to_owned()),
        };
        let mut out = io::stdout().lock();
        if self.json {
            let json = AnalysisJson {
                to_move: mover,
                value,
                best: [best.row, best.col],
                reason,
                nodes,
            };
            return Ok(write_json(&mut out, &json)?);
        }
        write_board(&mut out, &board, [best])?;
        let guide = game.variant().guide();
        let place = if game.variant().is_resizable() {
            format!("on {}", guide.summary)
        } else {
            format!("in {}", guide.name)
        };
        writeln!(out, "\n{mover} to move {place}.")?;
        writeln!(
            out,
            "Best move: {}, which {reason}.",
            board.labels.cell(best)
        )?;
        Ok(writeln!(out, "Value: {value} ({meaning}).")?)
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

/// A reason that names a row or a column, where the board has labels of its own for those.
fn in_own_labels(reason: Reason, labels: &Labels) -> Option<String> {
    let (verb, line) = match reason {
        Reason::Wins(line) => ("wins on", line),
        Reason::Blocks(line) => ("blocks", line),
        _ => return None,
    };
    let cell = line.last_point();
    match line.kind() {
        LineKind::Row if labels.rows.is_some() => {
            Some(format!("{verb} row {}", labels.row(cell.row)))
        }
        LineKind::Column if labels.cols.is_some() => {
            Some(format!("{verb} column {}", labels.col(cell.col)))
        }
        _ => None,
    }
}

/// Analyses `game`, and shows the time going by if standard error is a terminal.
fn think(game: &AnyGame, time: Duration) -> Option<Analysis> {
    if !io::stderr().is_terminal() {
        return game.analyze(Budget::time(time));
    }
    let (started, (done, finished)) = (Instant::now(), mpsc::channel::<()>());
    thread::scope(|scope| {
        scope.spawn(move || {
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
        let analysis = game.analyze(Budget::time(time));
        drop(done);
        analysis
    })
}
