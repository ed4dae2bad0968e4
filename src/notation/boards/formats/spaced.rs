//! Cells separated by spaces, or each in brackets: `X O .` and `[X][ ][O]`.

use std::iter;

use super::{BARS, DELIMITERS, ParsedGrids, grid::RawGrid};
use crate::notation::boards::{
    InputLine, ParseBoardError,
    cells::{EMPTY_CHARS, unquote},
    emoji::chat_code_length,
    non_blank,
};

/// What separates two boards that are side by side.
const WIDE_GAP: &str = "   ";

pub fn parse(lines: &[InputLine]) -> ParsedGrids {
    let rows: Vec<&str> = non_blank(lines).map(|line| line.text).collect();
    let row_lengths = rows.iter().map(|row| tokenize(row).count());
    let cols = row_lengths.clone().max().unwrap_or(0);
    // One line of four cells is more likely a board with blanks than a 2x2 square.
    let is_flat_2x2 = rows.len() == 1 && cols == 4;
    if cols < 2 || is_flat_2x2 || rows.iter().any(|row| is_other_format(row)) {
        return Vec::new();
    }
    if cols >= 6 && rows.iter().all(|row| spans_two_squares(row, rows.len())) {
        let error = |first: InputLine| Err(ParseBoardError::TwoBoards(first.number));
        return non_blank(lines).take(1).map(error).collect();
    }
    // Equally many marks in different columns mean blank cells, which splitting at spaces would lose.
    let is_mark = |cell: &str| cell.chars().count() == 1 && !cell.contains(EMPTY_CHARS);
    let has_blank_cells = rows.iter().all(|row| tokenize(row).all(is_mark))
        && row_lengths.min() == Some(cols)
        && rows.iter().any(|row| !columns(row).eq(columns(rows[0])));
    if has_blank_cells {
        return Vec::new();
    }
    let cells = non_blank(lines).map(|line| (line.number, tokenize(line.text)));
    vec![RawGrid::new(cells)]
}

fn is_other_format(row: &str) -> bool {
    let is_list_syntax = |cell| unquote(cell).contains(['[', ']', '(', ')', '{', '}', '"']);
    row.trim().contains(DELIMITERS) || row.contains(BARS) || tokenize(row).any(is_list_syntax)
}

/// Whether `row` is two groups of `side` cells, with a wide gap only between the groups.
fn spans_two_squares(row: &str, side: usize) -> bool {
    let is_group = |half: &str| tokenize(half).count() == side && !half.trim().contains(WIDE_GAP);
    let halves = row.trim().split_once(WIDE_GAP);
    halves.is_some_and(|(left, right)| is_group(left) && is_group(right))
}

/// The columns of `row` that are not blank.
fn columns(row: &str) -> impl Iterator<Item = usize> {
    let chars = row.chars().enumerate();
    chars.filter_map(|(column, c)| (!c.is_whitespace()).then_some(column))
}

/// Splits at white space, but keeps a pair of brackets together: `X [ ]` is two cells. So is `:x::o:`.
fn tokenize(row: &str) -> impl Iterator<Item = &str> {
    let mut rest = row.trim();
    iter::from_fn(move || {
        let length = match rest.chars().next()? {
            '[' => rest.find(']').map(|end| end + 1),
            '(' => rest.find(')').map(|end| end + 1),
            _ => chat_code_length(rest)
                .or_else(|| rest.find(|c: char| c.is_whitespace() || c == '[' || c == '(')),
        };
        let (cell, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after.trim_start();
        Some(cell)
    })
}
