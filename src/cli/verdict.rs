//! The verdict on a board that has been read, as people are told it.

use std::io::{self, Write};

use anyhow::anyhow;
use tictactoe::{Cell, FieldError, LineKind, Outcome, find_winner};
use unicode_width::UnicodeWidthStr;

use super::{
    picture::{self, Face},
    reader::{Board, Id},
};
use crate::app::notation::coordinate;

/// [`find_winner`], with the symbols named in its errors.
pub fn judge(board: &Board, k: usize) -> anyhow::Result<Outcome<&Id>> {
    find_winner(&board.rows, k).map_err(|error| {
        let FieldError::TwoWinners { first, second } = error else {
            return error.into();
        };
        let [first, second] = [first, second].map(|line| {
            let Cell { row, col } = line.last_point();
            board.rows[row][col]
                .map(|id| board.symbol(id).to_string())
                .unwrap_or_default()
        });
        let crowd = crowd(board)
            .map(|crowd| format!("; {crowd}"))
            .unwrap_or_default();
        anyhow!("both {first} and {second} have {k} in a row{crowd}")
    })
}

/// A third symbol, or a mere sign beside X or O, is usually someone's way of writing an empty cell.
pub fn crowd(board: &Board) -> Option<String> {
    const NAMED: usize = 6;
    let count = board.symbols().len();
    let names: Vec<String> = board
        .symbols()
        .iter()
        .take(NAMED)
        .map(ToString::to_string)
        .collect();
    let is_sign = |name: &String| {
        name.chars()
            .all(|c| c.is_ascii_punctuation() || "·•□".contains(c))
    };
    let has_filler =
        names.iter().any(is_sign) && names.iter().any(|name| name == "X" || name == "O");
    let (names, more) = (names.join(", "), if count > NAMED { ", ..." } else { "" });
    (count > 2 || has_filler).then(|| {
        format!("the board has {count} symbols ({names}{more}); if one means empty, name it with --empty")
    })
}

pub fn write_board(out: &mut impl Write, board: &Board, outcome: &Outcome<&Id>) -> io::Result<()> {
    let (rows, cols) = board.size();
    let mut marked = vec![false; rows * cols];
    if let Outcome::Win(win) = outcome {
        win.cells()
            .for_each(|cell| marked[cell.row * cols + cell.col] = true);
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
        Outcome::Open => {
            return format!("Nobody has {k} in a row yet, and the game is still open.");
        }
        Outcome::Draw => {
            return format!(
                "This is a draw game, as the board is full and nobody has {k} in a row."
            );
        }
        Outcome::Win(win) => win,
    };
    let place = match win.lines() {
        [line] => {
            let ends = [
                line.cells().next().unwrap_or(line.last_point()),
                line.last_point(),
            ]
            .map(coordinate);
            format!(
                "from {} to {} ({})",
                ends[0],
                ends[1],
                kind_name(line.kind())
            )
        }
        lines => format!("on {} lines", lines.len()),
    };
    format!(
        "{} wins with {k} in a row, {place}.",
        board.symbol(**win.symbol())
    )
}

pub fn kind_name(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Row => "row",
        LineKind::Column => "column",
        LineKind::DiagonalUpLeft => "diagonal-up-left",
        LineKind::DiagonalUpRight => "diagonal-up-right",
    }
}
