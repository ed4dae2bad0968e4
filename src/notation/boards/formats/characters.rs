//! One character for each cell: `XO.`, `X-O-.`, and fixed-width columns with blanks for empty cells.

use std::iter;

use unicode_segmentation::{Graphemes, UnicodeSegmentation};

use super::{BARS, DELIMITERS, ParsedGrids, grid::RawGrid};
use crate::notation::boards::{InputLine, cells::EMPTY_CHARS, non_blank};

/// What may separate two cells, besides a space.
const DIVIDERS: [&str; 5] = ["-", "/", ":", "!", "+"];

/// `is_boxed` means that the lines were inside a box, so their trailing spaces are intact.
pub fn parse(lines: &[InputLine], is_boxed: bool) -> ParsedGrids {
    let rows: Vec<InputLine> = non_blank(lines).collect();
    let is_other_format =
        |c: char| DELIMITERS.contains(&c) || BARS.contains(&c) || "[](){}\"".contains(c);
    let mut trimmed = rows.iter().map(|row| row.text.trim());
    if trimmed.clone().any(|text| text.contains(is_other_format)) {
        return Vec::new();
    }
    let has_spaces = trimmed.any(|text| text.contains(char::is_whitespace));
    let has_empty_chars = rows.iter().any(|row| row.text.contains(EMPTY_CHARS));
    let indent = |row: &InputLine| row.text.len() - row.text.trim_start().len();
    // Unless empty cells are written out, uneven indentation may be blank cells.
    let can_trim = has_empty_chars || rows.iter().all(|row| indent(row) == indent(&rows[0]));

    let mut grids = Vec::new();
    if !rows.is_empty() && !has_spaces && can_trim {
        let cells = rows.iter().map(|row| (row.number, characters(row)));
        grids.push(RawGrid::new(cells));
        grids.extend(parse_divided(&rows).map(Ok));
    }
    if !has_empty_chars {
        for rows in row_choices(lines) {
            grids.extend(parse_fixed_width(&rows, is_boxed).into_iter().map(Ok));
        }
    }
    grids
}

fn characters<'a>(row: &InputLine<'a>) -> Graphemes<'a> {
    row.text.trim().graphemes(true)
}

/// Rows such as `X-O-.`, in which every second character is the same divider and no cell is.
fn parse_divided(rows: &[InputLine]) -> Option<RawGrid> {
    let divider = characters(rows.first()?).nth(1)?;
    let alternates = |(index, c): (usize, &str)| (c == divider) == (index % 2 == 1);
    let is_divided = |row| characters(row).enumerate().all(alternates);
    if !DIVIDERS.contains(&divider) || !rows.iter().all(is_divided) {
        return None;
    }
    let cells = |row| characters(row).step_by(2);
    let grid = RawGrid::new(rows.iter().map(|row| (row.number, cells(row))));
    Some(grid.ok()?.fallback_if(true))
}

/// Which lines are rows. A line of spaces is one. An empty line between rows may be one that has lost
/// its spaces, so both choices are returned.
fn row_choices<'a>(lines: &[InputLine<'a>]) -> Vec<Vec<InputLine<'a>>> {
    let has_text = |line: &InputLine| !line.text.is_empty();
    let first = lines.iter().position(has_text);
    let Some((first, last)) = first.zip(lines.iter().rposition(has_text)) else {
        return Vec::new();
    };
    let all = &lines[first..=last];
    let without_empty: Vec<InputLine> = all.iter().copied().filter(has_text).collect();
    let is_double_spaced = without_empty.len() > 2
        && all.len() == 2 * without_empty.len() - 1
        && all.iter().step_by(2).all(has_text);
    if all.len() == without_empty.len() || is_double_spaced {
        vec![without_empty]
    } else {
        vec![without_empty, all.to_vec()]
    }
}

/// Trailing spaces are often lost, so outside a box the board is assumed to be square.
fn parse_fixed_width(rows: &[InputLine], is_boxed: bool) -> Vec<RawGrid> {
    let widths = rows.iter().map(|row| row.text.graphemes(true).count());
    let (side, width) = (rows.len(), widths.max().unwrap_or(0));
    // `| X O   |` shows its own width, so it need not be square.
    if is_boxed
        && width >= 7
        && let Some(grid) = split_columns(rows, 1, 2, width / 2)
    {
        return vec![grid];
    }
    let has_blank = |row: &InputLine| row.text.is_empty() || row.text.contains(' ');
    if !rows.iter().any(has_blank) {
        return Vec::new();
    }
    let is_flat_square = side == 1 && width >= 9 && width.isqrt().pow(2) == width;
    let may_be_trimmed = !is_boxed && rows.iter().all(|row| !row.text.ends_with(' '));
    let fits_spaced = |start| (2 * side - 1..=2 * side).contains(&width.saturating_sub(start));
    // Whether a layout is possible, the column of its first cell, its stride, and its cells in a row.
    let layouts = [
        (is_flat_square, 0, 1, width),
        (side >= 3 && width == side, 0, 1, side),
        // `X O` may be X, blank, O as above, or X, O and a blank that was trimmed.
        (side >= 3 && width == side && may_be_trimmed, 0, 2, side),
        (side >= 3 && width == 3 * side - 2, 0, 3, side),
        (is_boxed && width == 3 * side, 1, 3, side),
        (side >= 3 && fits_spaced(0), 0, 2, side),
        (side >= 3 && fits_spaced(1), 1, 2, side),
    ];
    layouts
        .into_iter()
        .filter(|&(is_possible, ..)| is_possible)
        .filter_map(|(_, start, stride, cols)| split_columns(rows, start, stride, cols))
        .collect()
}

/// Takes `cols` cells from each row, `stride` columns apart. `None` if any other column is not blank.
fn split_columns(rows: &[InputLine], start: usize, stride: usize, cols: usize) -> Option<RawGrid> {
    let span = start..start + stride * cols;
    let is_cell = |column| span.contains(&column) && (column - start).is_multiple_of(stride);
    let fits = |row: &InputLine| {
        let mut columns = row.text.graphemes(true).enumerate();
        columns.all(|(column, c)| c == " " || is_cell(column))
    };
    if !rows.iter().all(fits) {
        return None;
    }
    let cells = rows.iter().map(|row| {
        let padded = row.text.graphemes(true).chain(iter::repeat(" "));
        (row.number, padded.skip(start).step_by(stride).take(cols))
    });
    let grid = RawGrid::new(cells).ok()?;
    (grid.board.symbols().len() <= 3).then_some(grid)
}
