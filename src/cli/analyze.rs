//! `tictactoe analyze`: the best move in a position, and what it is worth.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use clap::Args;
use serde::Serialize;
use tictactoe::{Analysis, Budget, Cell, Game, Mark, Outcome, Value, analyze};

use super::{
    picture,
    reader::{self, Board},
    values,
    verdict::{judge, sentence},
    write_json,
};
use crate::app::notation::{coordinate, describe};

/// Kept back from `--time` for starting, printing and leaving.
const OVERHEAD: Duration = Duration::from_millis(5);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Debug, Args)]
pub struct Analyze {
    /// A board of X and O, as check reads it; - is standard input [default: -]
    #[arg(conflicts_with = "size")]
    file: Option<PathBuf>,
    /// Take the empty board of this size instead
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = values::size, allow_negative_numbers = true)]
    size: Option<(usize, usize)>,
    /// How many in a row win [default: the shorter side, at most 5]
    #[arg(long, value_name = "K", value_parser = values::win_length, allow_negative_numbers = true)]
    win: Option<usize>,
    /// One more way in which the board writes an empty cell
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    empty: Option<String>,
    /// Who moves [default: the side with fewer marks, or X]
    #[arg(long, value_name = "x|o", value_parser = values::mark)]
    to_move: Option<Mark>,
    /// The most milliseconds to take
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
struct AnalysisJson {
    to_move: String,
    value: &'static str,
    best: [usize; 2],
    reason: String,
    nodes: u64,
}

impl Analyze {
    pub fn run(&self) -> anyhow::Result<()> {
        // Someone who types the board in should not have that time counted.
        let launched = (!io::stdin().is_terminal()).then(Instant::now);
        let game = match self.size {
            Some(size) => Game::new(
                values::rules(size, self.win)?,
                self.to_move.unwrap_or(Mark::X),
            ),
            None => self.position(&reader::load(
                self.file.as_deref().unwrap_or(Path::new("-")),
                self.empty.as_deref(),
            )?)?,
        };
        let spent = launched.map_or(Duration::ZERO, |launched| launched.elapsed());
        let time = self
            .time
            .saturating_sub(spent + OVERHEAD.min(self.time / 2) + self.time / 100);
        let Analysis {
            value,
            best,
            reason,
            nodes,
            ..
        } = think(&game, time).context("the game is over")?;

        let (mover, reason) = (game.turn(), reason.describe(game.rules()));
        let (value, meaning) = match value {
            Value::Win => ("win", format!("proved: {mover} wins with best play")),
            Value::Draw => ("draw", "proved: neither side can force a win".to_owned()),
            Value::Loss => (
                "loss",
                format!("proved: {} wins with best play", mover.other()),
            ),
            Value::Unknown => ("unknown", "nothing was proved in time".to_owned()),
        };
        let mut out = io::stdout().lock();
        if self.json {
            let report = AnalysisJson {
                to_move: mover.to_string(),
                value,
                best: [best.row, best.col],
                reason,
                nodes,
            };
            return Ok(write_json(&mut out, &report)?);
        }
        picture::write_game(&mut out, &game, None, Some(best))?;
        writeln!(out, "\n{mover} to move on {}.", describe(game.rules()))?;
        writeln!(out, "Best move: {}, which {reason}.", coordinate(best))?;
        Ok(writeln!(out, "Value: {value} ({meaning}).")?)
    }

    /// A game that reaches `board`. The board has no line, so its marks can be played in any order.
    fn position(&self, board: &Board) -> anyhow::Result<Game> {
        let rules = values::rules(board.size(), self.win)?;
        let mark = |symbol: &reader::Symbol| {
            let text = symbol.to_string();
            values::mark(&text)
                .ok()
                .with_context(|| format!("the board must hold only X and O, not {text}"))
        };
        let marks: Vec<Mark> = board.symbols().iter().map(mark).collect::<Result<_, _>>()?;
        let outcome = judge(board, rules.k())?;
        ensure!(
            outcome == Outcome::Open,
            "the game is over. {}",
            sentence(board, &outcome, rules.k())
        );

        let cells_of = |mark: Mark| -> Vec<Cell> {
            let holds = |cell: &Cell| {
                board.rows[cell.row][cell.col].is_some_and(|id| marks[Board::index(id)] == mark)
            };
            rules.cells().filter(holds).collect()
        };
        let (mut xs, mut os) = (cells_of(Mark::X), cells_of(Mark::O));
        let counts = format!("{} X and {} O", xs.len(), os.len());
        let opener = match (
            xs.len().cast_signed() - os.len().cast_signed(),
            self.to_move,
        ) {
            (0, to_move) => to_move.unwrap_or(Mark::X),
            (1, None | Some(Mark::O)) => Mark::X,
            (-1, None | Some(Mark::X)) => Mark::O,
            (-1 | 1, Some(mark)) => {
                bail!("the position is impossible: with {counts}, it is not {mark}'s turn")
            }
            _ => bail!("the position is impossible: taking turns cannot give {counts}"),
        };
        let mut game = Game::new(rules, opener);
        while let Some(cell) = if game.turn() == Mark::X {
            xs.pop()
        } else {
            os.pop()
        } {
            game.play(cell)?;
        }
        Ok(game)
    }
}

/// Analyses `game`, and shows the time going by if standard error is a terminal.
fn think(game: &Game, time: Duration) -> Option<Analysis> {
    if !io::stderr().is_terminal() {
        return analyze(game, Budget::time(time));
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
        let analysis = analyze(game, Budget::time(time));
        drop(done);
        analysis
    })
}
