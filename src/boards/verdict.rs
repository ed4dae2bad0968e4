//! The verdict on a board that has been read, as people are told it.

use std::io::{self, Write};

use anyhow::anyhow;
use tictactoe::{Cell, FieldError, LineKind, Outcome, find_winner};
use unicode_width::UnicodeWidthStr;

use super::{
    Board, Id, Symbol, is_mere_sign,
    picture::{self, Face},
};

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
fn crowd(board: &Board) -> Option<String> {
    const NAMED: usize = 6;
    let count = board.symbols().len();
    let names: Vec<String> = board
        .symbols()
        .iter()
        .take(NAMED)
        .map(ToString::to_string)
        .collect();
    let has_filler = names.iter().any(|name| is_mere_sign(name))
        && names.iter().any(|name| name == "X" || name == "O");
    let (names, more) = (names.join(", "), if count > NAMED { ", ..." } else { "" });
    // On a full board, a symbol that has most of the cells is more likely to mean an empty one.
    let cells = board.cells().count();
    let counts = board.counts();
    let is_filler = |(&count, name): (&usize, &Symbol)| {
        3 * count > 2 * cells && !matches!(name.to_string().as_str(), "X" | "O")
    };
    let is_lopsided =
        counts.iter().sum::<usize>() == cells && counts.iter().zip(board.symbols()).any(is_filler);
    (count > 2 || has_filler || is_lopsided).then(|| {
        format!("the board has {count} symbols ({names}{more}); if one means empty, name it with --empty")
    })
}

/// What may have been misread. `is_shape_given` means that flags have spoken of the board's shape.
pub fn warnings(board: &Board, is_shape_given: bool) -> impl Iterator<Item = String> {
    let (rows, cols) = board.size();
    let has_empty_last_column = board.rows.iter().all(|row| row.last() == Some(&None));
    let has_empty_last_row = board
        .rows
        .last()
        .is_some_and(|row| row.iter().all(Option::is_none));
    let shape = if is_shape_given || rows == cols {
        None
    } else if rows.min(cols) == 2 {
        // A row of spaces is easily lost, and a board that has lost one is easy to win.
        Some("so 2 in a row win; if a row is missing, write . in its cells")
    } else if cols == rows + 1 && has_empty_last_column {
        Some("with an empty last column; if a separator only ends each row, remove it")
    } else if rows > cols && has_empty_last_row {
        Some("with an empty last row; if that is no part of it, remove it")
    } else {
        None
    };
    crowd(board)
        .into_iter()
        .chain(shape.map(|doubt| format!("the board is {rows}x{cols}, {doubt}")))
}

pub fn winning_cells(outcome: &Outcome<&Id>) -> Vec<Cell> {
    match outcome {
        Outcome::Win(win) => win.cells().collect(),
        Outcome::Draw | Outcome::Open => Vec::new(),
    }
}

pub fn write_board(
    out: &mut impl Write,
    board: &Board,
    to_mark: impl IntoIterator<Item = Cell>,
) -> io::Result<()> {
    write_board_with(out, board, to_mark, &[])
}

/// With `notes` on some of its empty cells.
pub fn write_board_with(
    out: &mut impl Write,
    board: &Board,
    to_mark: impl IntoIterator<Item = Cell>,
    notes: &[(Cell, String)],
) -> io::Result<()> {
    let (rows, cols) = board.size();
    let mut marked = vec![false; rows * cols];
    for cell in to_mark {
        marked[cell.row * cols + cell.col] = true;
    }
    let texts: Vec<String> = board.symbols().iter().map(ToString::to_string).collect();
    let note_on = |cell| {
        notes
            .iter()
            .find(|note| note.0 == cell)
            .map(|note| note.1.as_str())
    };
    let width = texts
        .iter()
        .chain(notes.iter().map(|note| &note.1))
        .map(|text| text.width())
        .max()
        .unwrap_or(1);
    picture::write(
        out,
        (rows, cols),
        &board.labels,
        width,
        |cell @ Cell { row, col }| Face {
            text: board.rows[row][col]
                .map(|id| texts[id.index()].as_str())
                .or_else(|| note_on(cell)),
            marked: marked[row * cols + col],
        },
    )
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
            .map(|cell| board.labels.cell(cell));
            format!(
                "from {} to {} ({})",
                ends[0],
                ends[1],
                direction(line.kind())
            )
        }
        lines => format!("on {} lines", lines.len()),
    };
    format!(
        "{} wins with {k} in a row, {place}.",
        board.symbol(**win.symbol())
    )
}

/// In the words that hints use.
fn direction(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Row => "row",
        LineKind::Column => "column",
        LineKind::DiagonalUpLeft => "falling diagonal",
        LineKind::DiagonalUpRight => "rising diagonal",
    }
}
