//! Finds and describes the winner of a parsed board, and warns where the result may rest on a misreading.

use anyhow::anyhow;
use tictactoe::{Cell, FieldError, Line, LineKind, Outcome, find_exact_winner, find_winner};

use super::{
    Board, Symbol, SymbolId,
    cells::{is_placeholder, is_x_or_o},
};

/// [`find_winner`], with errors that name the board's symbols.
pub fn find_outcome(board: &Board, k: usize, is_exact: bool) -> anyhow::Result<Outcome<&SymbolId>> {
    let find = if is_exact {
        find_exact_winner
    } else {
        find_winner
    };
    find(&board.rows, k).map_err(|error| {
        let FieldError::TwoWinners { first, second } = error else {
            return error.into();
        };
        let length = describe_length(&[first, second], k);
        let [first, second] = [first, second].map(|line| {
            let cell = line.last_point();
            board.cell_text(board.rows[cell.row][cell.col])
        });
        let message = format!("both {first} and {second} have {length} in a row");
        match symbol_warning(board) {
            Some(warning) => anyhow!("{message}; {warning}"),
            None => anyhow!(message),
        }
    })
}

/// For example: "X wins with 3 in a row, from a1 to c1 (row)."
pub fn describe_outcome(
    board: &Board,
    outcome: &Outcome<&SymbolId>,
    k: usize,
    is_exact: bool,
    cell_name: impl Fn(Cell) -> String,
) -> String {
    let exactly = if is_exact { "exactly " } else { "" };
    let win = match outcome {
        Outcome::Open => {
            let longer = if is_exact {
                " A longer line does not win."
            } else {
                ""
            };
            return format!(
                "Nobody has {exactly}{k} in a row yet, and the game is still open.{longer}"
            );
        }
        Outcome::Draw => {
            return format!(
                "This is a draw game, as the board is full and nobody has {exactly}{k} in a row."
            );
        }
        Outcome::Win(win) => win,
    };
    let location = match win.lines() {
        [line] => {
            let last = line.last_point();
            let first = line.cells().next().unwrap_or(last);
            let [first, last] = [first, last].map(cell_name);
            format!("from {first} to {last} ({})", direction(line.kind()))
        }
        lines => format!("on {} lines", lines.len()),
    };
    let winner = board.symbol(**win.symbol());
    let length = describe_length(win.lines(), k);
    format!("{winner} wins with {length} in a row, {location}.")
}

/// The length that wins, and whether it must be exact, if `text` ends with a sentence of [`describe_outcome`].
pub fn described_rule(text: &str) -> Option<(usize, bool)> {
    let (start, _) = text
        .trim_end()
        .lines()
        .next_back()?
        .split_once(" in a row")?;
    let (words, length) = start.trim_end_matches(" or more").rsplit_once(' ')?;
    // One sentence has "Nobody", and another "nobody".
    let is_exact = words.ends_with("obody has exactly");
    let is_verdict = is_exact || words.ends_with("obody has") || words.ends_with(" wins with");
    Some((length.parse().ok().filter(|_| is_verdict)?, is_exact))
}

/// The length of `lines`, which can be more than the `k` that wins: "6", or "5 or more" if they differ.
fn describe_length(lines: &[Line], k: usize) -> String {
    let mut lengths = lines.iter().map(|line| line.cells().len());
    match lengths.next() {
        Some(first) if lengths.all(|length| length == first) => first.to_string(),
        _ => format!("{k} or more"),
    }
}

/// The same words as the coach's hints use.
fn direction(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Row => "row",
        LineKind::Column => "column",
        LineKind::DiagonalUpLeft => "falling diagonal",
        LineKind::DiagonalUpRight => "rising diagonal",
    }
}

/// Warns if one of the symbols is probably the user's way of writing an empty cell.
pub fn symbol_warning(board: &Board) -> Option<String> {
    const MAX_NAMED: usize = 6;
    let (count, names) = (board.symbols().len(), board.symbol_names(MAX_NAMED));
    let symbols = board.symbols();
    let has_placeholder =
        symbols.iter().any(is_x_or_o) && symbols.iter().any(|symbol| is_placeholder(symbol, board));
    // Taking turns cannot give one player over two thirds of the cells.
    let (rows, cols) = board.size();
    let fills_board =
        |(cells, symbol): (usize, &Symbol)| 3 * cells > 2 * rows * cols && !is_x_or_o(symbol);
    let mut cell_counts = board.counts().into_iter().zip(board.symbols());
    let is_lopsided = board.is_full() && cell_counts.any(fills_board);

    let names = names.join(", ");
    let more = if count > MAX_NAMED { ", ..." } else { "" };
    (count > 2 || has_placeholder || is_lopsided).then(|| {
        format!("the board has {count} symbols ({names}{more}); if one means empty, name it with --empty")
    })
}

/// Warns if the board is probably a square that has lost or gained a row or column.
pub fn shape_warning(board: &Board) -> Option<String> {
    let (rows, cols) = board.size();
    let has_empty_last_column = board.rows.iter().all(|row| row.last() == Some(&None));
    let has_empty_last_row = board.rows.last()?.iter().all(Option::is_none);
    let advice = if rows != cols && rows.min(cols) == 2 {
        // A row of spaces is easily lost, and the board that remains is very easy to win.
        "so 2 in a row win; if a row is missing, write . in its cells"
    } else if cols == rows + 1 && has_empty_last_column {
        "with an empty last column; if a separator only ends each row, remove it"
    } else if rows > cols && has_empty_last_row {
        "with an empty last row; if that is no part of it, remove it"
    } else {
        return None;
    };
    Some(format!("the board is {rows}x{cols}, {advice}"))
}
