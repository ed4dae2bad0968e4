//! `tictactoe check`: finds the winner of a board.

use std::io::{self, BufWriter, Write};

use anyhow::ensure;
use clap::Args;
use serde::{Serialize, Serializer};
use tictactoe::{Line, LineKind, Mark, Outcome, Rules};

use super::{json::write_json, position::PositionFlags};
use crate::{
    boards::{
        Board, Symbol, SymbolId,
        outcome::{describe_outcome, find_outcome, shape_warning, symbol_warning},
        picture::{cell_digits, write_board},
    },
    notation::DigitLayout,
    values,
};

#[derive(Debug, Args)]
pub struct CheckFlags {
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

impl CheckFlags {
    pub fn run(&self) -> anyhow::Result<()> {
        let (board, uses_digits) = if self.position.has_moves() {
            let variant = values::game(None, self.position.size, self.win, false)?;
            let moves = self.position.moves(variant)?;
            (Board::from_game(&moves.play(Mark::X)?), moves.uses_digits())
        } else {
            (self.position.read_board(self.win)?, false)
        };
        let (rows, cols) = board.size();
        let k = self.win.unwrap_or_else(|| Rules::default_k(rows, cols));
        ensure!(
            self.win.is_some() || k != 1,
            "this is not a board, or one of {rows}x{cols}: part its rows with line breaks or /, or give --win"
        );
        let outcome = find_outcome(&board, k)?;
        let is_shape_given = self.position.size.is_some() || self.win.is_some();
        let about_shape = shape_warning(&board).filter(|_| !is_shape_given);
        for warning in symbol_warning(&board).into_iter().chain(about_shape) {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }

        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            write_json(&mut out, &CheckFlagsJson::new(&board, &outcome, k))?;
        } else {
            let winning_cells = match &outcome {
                Outcome::Win(win) => win.cells().collect(),
                Outcome::Draw | Outcome::Open => Vec::new(),
            };
            let notes = if uses_digits {
                cell_digits(DigitLayout::Phone)
            } else {
                Vec::new()
            };
            let cell_name = |cell| {
                if uses_digits {
                    DigitLayout::Phone.key(cell).to_string()
                } else {
                    board.labels.cell(cell)
                }
            };
            write_board(&mut out, &board, &winning_cells, &notes)?;
            writeln!(
                out,
                "\n{}",
                describe_outcome(&board, &outcome, k, cell_name)
            )?;
        }
        Ok(out.flush()?)
    }
}

/// The same fields as the result of the npm package tic-tac-toe-detect-winner, plus `lines`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CheckFlagsJson<'a> {
    winner_detected: bool,
    winner_symbol: Symbol,
    location: Vec<[usize; 2]>,
    last_point: Vec<usize>,
    r#type: &'static str,
    #[serde(serialize_with = "serialize_lines")]
    lines: &'a [Line],
}

impl<'a> CheckFlagsJson<'a> {
    fn new(board: &Board, outcome: &'a Outcome<&SymbolId>, k: usize) -> Self {
        let (winner_symbol, lines) = match outcome {
            Outcome::Win(win) => (board.symbol(**win.symbol()).clone(), win.lines()),
            Outcome::Draw | Outcome::Open => (Symbol::Text("".into()), &[][..]),
        };
        let location: Vec<[usize; 2]> = lines.iter().copied().flat_map(points).take(k).collect();
        let r#type = match lines.first() {
            Some(line) => kind_name(line.kind()),
            None if *outcome == Outcome::Draw => "draw game",
            None => "",
        };
        Self {
            winner_detected: !lines.is_empty(),
            winner_symbol,
            last_point: location.last().map(Vec::from).unwrap_or_default(),
            location,
            r#type,
            lines,
        }
    }
}

fn points(line: Line) -> impl Iterator<Item = [usize; 2]> {
    line.cells().map(|cell| [cell.row, cell.col])
}

/// Streams the lines, since all their points together can take far more memory than the board.
fn serialize_lines<S: Serializer>(lines: &[Line], json: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct LineJson {
        r#type: &'static str,
        location: Vec<[usize; 2]>,
    }
    json.collect_seq(lines.iter().map(|&line| LineJson {
        r#type: kind_name(line.kind()),
        location: points(line).collect(),
    }))
}

/// The names that the npm package uses.
fn kind_name(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Row => "row",
        LineKind::Column => "column",
        LineKind::DiagonalUpLeft => "diagonal-up-left",
        LineKind::DiagonalUpRight => "diagonal-up-right",
    }
}
