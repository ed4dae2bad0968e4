//! `tictactoe check`: who has won a board.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{anyhow, ensure};
use clap::Args;
use serde::{Serialize, Serializer};
use tictactoe::{Cell, FieldError, Line, LineKind, Outcome, Rules, find_winner};
use unicode_width::UnicodeWidthStr;

use super::{
    picture::{self, Face},
    reader::{self, Board, Id, Symbol},
    write_json,
};
use crate::app::notation::coordinate;

#[derive(Debug, Args)]
pub struct Check {
    /// The board as JSON, CSV, a table or a drawing; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// How many in a row win [default: the shorter side, at most 5]
    #[arg(long, value_name = "K", value_parser = win_length, allow_negative_numbers = true)]
    win: Option<usize>,
    /// One more way in which the board writes an empty cell
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    empty: Option<String>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

fn win_length(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "use a whole number, from 2 up to the board's longer side")
}

impl Check {
    pub fn run(&self) -> anyhow::Result<()> {
        let board = reader::load(&self.file, self.empty.as_deref())?;
        let (rows, cols) = board.size();
        let k = self.win.unwrap_or_else(|| Rules::default_k(rows, cols));
        let is_even = board.rows.iter().all(|row| row.len() == cols);
        ensure!(
            self.win.is_some() || k != 1 || !is_even,
            "the board is {rows}x{cols}: put each row on its own line, or give --win"
        );
        let outcome = judge(&board, k)?;
        if let Some(crowd) = crowd(&board) {
            let _ = writeln!(io::stderr(), "warning: {crowd}");
        }

        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            write_json(&mut out, &Verdict::new(&board, &outcome, k))?;
        } else {
            write_board(&mut out, &board, &outcome)?;
            writeln!(out, "\n{}", sentence(&board, &outcome, k))?;
        }
        Ok(out.flush()?)
    }
}

/// [`find_winner`], with the symbols named in its errors.
pub fn judge(board: &Board, k: usize) -> anyhow::Result<Outcome<&Id>> {
    find_winner(&board.rows, k).map_err(|error| {
        let FieldError::TwoWinners { first, second } = error else { return error.into() };
        let [first, second] = [first, second].map(|line| {
            let Cell { row, col } = line.last_point();
            board.rows[row][col].map(|id| symbol(board, id).to_string()).unwrap_or_default()
        });
        let crowd = crowd(board).map(|crowd| format!("; {crowd}")).unwrap_or_default();
        anyhow!("both {first} and {second} have {k} in a row{crowd}")
    })
}

fn symbol(board: &Board, id: Id) -> &Symbol<'static> {
    &board.symbols()[Board::index(id)]
}

/// A third symbol is usually someone's way of writing an empty cell.
fn crowd(board: &Board) -> Option<String> {
    const NAMED: usize = 6;
    let count = board.symbols().len();
    let names: Vec<String> = board.symbols().iter().take(NAMED).map(ToString::to_string).collect();
    let (names, more) = (names.join(", "), if count > NAMED { ", ..." } else { "" });
    (count > 2).then(|| {
        format!("the board has {count} symbols ({names}{more}); if one means empty, name it with --empty")
    })
}

pub fn write_board(out: &mut impl Write, board: &Board, outcome: &Outcome<&Id>) -> io::Result<()> {
    let (rows, cols) = board.size();
    let mut marked = vec![false; rows * cols];
    if let Outcome::Win(win) = outcome {
        win.cells().for_each(|cell| marked[cell.row * cols + cell.col] = true);
    }
    let texts: Vec<String> = board.symbols().iter().map(ToString::to_string).collect();
    let width = texts.iter().map(|text| text.width()).max().unwrap_or(1);
    picture::write(out, (rows, cols), width, |Cell { row, col }| Face {
        text: board.rows[row][col].map(|id| texts[Board::index(id)].as_str()),
        marked: marked[row * cols + col],
    })
}

pub fn sentence(board: &Board, outcome: &Outcome<&Id>, k: usize) -> String {
    let win = match outcome {
        Outcome::Open => return format!("Nobody has {k} in a row yet, and the game is still open."),
        Outcome::Draw => {
            return format!("This is a draw game, as the board is full and nobody has {k} in a row.");
        }
        Outcome::Win(win) => win,
    };
    let place = match win.lines() {
        [line] => {
            let ends = [line.cells().next().unwrap_or(line.last_point()), line.last_point()].map(coordinate);
            format!("from {} to {} ({})", ends[0], ends[1], kind_name(line.kind()))
        }
        lines => format!("on {} lines", lines.len()),
    };
    format!("{} wins with {k} in a row, {place}.", symbol(board, **win.symbol()))
}

fn kind_name(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Row => "row",
        LineKind::Column => "column",
        LineKind::DiagonalUpLeft => "diagonal-up-left",
        LineKind::DiagonalUpRight => "diagonal-up-right",
    }
}

/// The result of the npm package tic-tac-toe-detect-winner, and `lines`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Verdict<'a> {
    winner_detected: bool,
    winner_symbol: Symbol<'a>,
    location: Vec<[usize; 2]>,
    last_point: Vec<usize>,
    r#type: &'static str,
    #[serde(serialize_with = "runs")]
    lines: &'a [Line],
}

impl<'a> Verdict<'a> {
    fn new(board: &Board, outcome: &'a Outcome<&Id>, k: usize) -> Self {
        let (winner_symbol, lines) = match outcome {
            Outcome::Win(win) => (symbol(board, **win.symbol()).clone(), win.lines()),
            Outcome::Draw | Outcome::Open => (Symbol::Text("".into()), &[][..]),
        };
        let location: Vec<[usize; 2]> = lines.iter().flat_map(|&line| points(line)).take(k).collect();
        let without_line = if *outcome == Outcome::Draw { "draw game" } else { "" };
        Self {
            winner_detected: !lines.is_empty(),
            winner_symbol,
            last_point: location.last().map_or_else(Vec::new, |point| point.to_vec()),
            location,
            r#type: lines.first().map_or(without_line, |line| kind_name(line.kind())),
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
    json.collect_seq(
        lines.iter().map(|&line| Run { r#type: kind_name(line.kind()), location: points(line).collect() }),
    )
}
