//! `tictactoe check`: who has won a board.

use std::io::{self, BufWriter, Write};

use anyhow::ensure;
use clap::Args;
use serde::{Serialize, Serializer};
use tictactoe::{Line, LineKind, Mark, Outcome, Rules};

use super::{moves, position::PositionFlags, values, write_json};
use crate::boards::{
    Board, Id, Symbol,
    verdict::{judge, sentence, warnings, winning_cells, write_board},
};

#[derive(Debug, Args)]
pub struct Check {
    #[command(flatten)]
    position: PositionFlags,
    /// How many in a row win [default: the shorter side, at most 5]
    #[arg(long, value_name = "K", value_parser = win_length, allow_negative_numbers = true)]
    win: Option<usize>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

fn win_length(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .map_err(|_| "use a whole number, from 2 up to the board's longer side")
}

impl Check {
    pub fn run(&self) -> anyhow::Result<()> {
        let board = if self.position.has_moves() {
            let variant = values::game(None, self.position.size, self.win)?;
            Board::of(&moves::play(
                self.position.moves(variant.grid())?,
                variant,
                Mark::X,
            )?)
        } else {
            self.position.read_board(self.win)?
        };
        let (rows, cols) = board.size();
        let k = self.win.unwrap_or_else(|| Rules::default_k(rows, cols));
        ensure!(
            self.win.is_some() || k != 1,
            "this is not a board, or one of {rows}x{cols}: part its rows with line breaks or /, or give --win"
        );
        let outcome = judge(&board, k)?;
        let is_shape_given = self.position.size.is_some() || self.win.is_some();
        for warning in warnings(&board, is_shape_given) {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }

        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            write_json(&mut out, &VerdictJson::new(&board, &outcome, k))?;
        } else {
            write_board(&mut out, &board, winning_cells(&outcome))?;
            writeln!(out, "\n{}", sentence(&board, &outcome, k))?;
        }
        Ok(out.flush()?)
    }
}

/// The result of the npm package tic-tac-toe-detect-winner, and `lines`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct VerdictJson<'a> {
    winner_detected: bool,
    winner_symbol: Symbol,
    location: Vec<[usize; 2]>,
    last_point: Vec<usize>,
    r#type: &'static str,
    #[serde(serialize_with = "runs")]
    lines: &'a [Line],
}

impl<'a> VerdictJson<'a> {
    fn new(board: &Board, outcome: &'a Outcome<&Id>, k: usize) -> Self {
        let (winner_symbol, lines) = match outcome {
            Outcome::Win(win) => (board.symbol(**win.symbol()).clone(), win.lines()),
            Outcome::Draw | Outcome::Open => (Symbol::Text("".into()), &[][..]),
        };
        let location: Vec<[usize; 2]> = lines
            .iter()
            .flat_map(|&line| points(line))
            .take(k)
            .collect();
        let without_line = if *outcome == Outcome::Draw {
            "draw game"
        } else {
            ""
        };
        Self {
            winner_detected: !lines.is_empty(),
            winner_symbol,
            last_point: location
                .last()
                .map_or_else(Vec::new, |point| point.to_vec()),
            location,
            r#type: lines
                .first()
                .map_or(without_line, |line| kind_name(line.kind())),
            lines,
        }
    }
}

fn points(line: Line) -> impl Iterator<Item = [usize; 2]> {
    line.cells().map(|cell| [cell.row, cell.col])
}

/// One line at a time: the points of them all can far outweigh the board.
fn runs<S: Serializer>(lines: &[Line], json: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Run {
        r#type: &'static str,
        location: Vec<[usize; 2]>,
    }
    json.collect_seq(lines.iter().map(|&line| Run {
        r#type: kind_name(line.kind()),
        location: points(line).collect(),
    }))
}

/// As the JSON has it.
fn kind_name(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Row => "row",
        LineKind::Column => "column",
        LineKind::DiagonalUpLeft => "diagonal-up-left",
        LineKind::DiagonalUpRight => "diagonal-up-right",
    }
}
