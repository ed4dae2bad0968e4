//! Cells between vertical bars, as in `X | O | .`: drawings and Markdown tables.

use super::{BARS, ParsedGrids, borders::DrawnRows, grid::RawGrid};
use crate::notation::boards::{InputLine, non_blank};

/// `| X | O |` is two cells in a frame, or four cells of which two are blank. This returns a grid for
/// each choice that the drawing leaves open.
pub fn parse(drawing: &DrawnRows, has_row_labels: bool) -> ParsedGrids {
    let lines = non_blank(&drawing.rows);
    if !lines.clone().all(|line| line.text.contains(BARS)) {
        return Vec::new();
    }
    let line_numbers = lines.clone().map(|line| line.number);
    let mut rows: Vec<Vec<&str>> = lines.map(|line| line.text.split(BARS).collect()).collect();
    // The maximum, since a pasted first line may have lost its indentation.
    let Some(first_bar_column) = rows.iter().map(|row| row[0].chars().count()).max() else {
        return Vec::new();
    };

    // Where cells are padded, `||` is a doubled bar and not an empty cell.
    let inner_cells = || rows.iter().flat_map(|row| &row[1..row.len() - 1]);
    let is_padded =
        inner_cells().any(|cell| cell.contains(' ')) || inner_cells().all(|cell| !cell.is_empty());
    if is_padded {
        for row in &mut rows {
            let inner = 1..row.len() - 1;
            row.extract_if(inner, |cell| cell.is_empty()).for_each(drop);
        }
    }

    let starts_with_bar = rows.iter().all(|row| row[0].trim().is_empty());
    let ends_with_bar = rows.iter().all(|row| row[row.len() - 1].trim().is_empty());
    let has_two_inner_cells = rows.iter().all(|row| row.len() > 3);
    // Whether the first bar of each row is a frame. `None` if the drawing does not show it.
    let is_framed = match drawing.border_indent {
        _ if !starts_with_bar => Some(false),
        _ if has_row_labels => None,
        Some(border_indent) => Some(border_indent >= first_bar_column),
        None if first_bar_column == 0 && is_padded && has_two_inner_cells => Some(true),
        None => None,
    };

    let mut grids = Vec::new();
    // Whether to take the first bar, and the last bar, as a frame.
    for (left, right) in [(false, false), (true, true), (false, true), (true, false)] {
        let is_possible = match is_framed {
            Some(true) => left && right == ends_with_bar,
            Some(false) => !left && (ends_with_bar || !right),
            None => ends_with_bar || !right,
        };
        if !is_possible {
            continue;
        }
        // A frame usually has both sides, unless the rows simply lack their last bar.
        let is_usual = left == right || left && !ends_with_bar;
        let cells = rows.iter().map(|row| {
            let unframed = usize::from(left)..row.len() - usize::from(right);
            row[unframed].iter().copied()
        });
        let grid = RawGrid::new(line_numbers.clone().zip(cells));
        if let (Ok(grid), true) = (&grid, drawing.has_header) {
            grids.extend(grid.without_blank_first_row().map(Ok));
        }
        grids.push(grid.map(|grid| grid.fallback_if(!is_usual)));
    }
    grids
}

/// The contents of a box that has bars only at its two sides, as in `| X O . |`.
pub fn inside_box<'a>(lines: &[InputLine<'a>]) -> Option<Vec<InputLine<'a>>> {
    let strip_sides = |line: InputLine<'a>| {
        let text = line.text.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
        (!text.contains(BARS)).then_some(InputLine { text, ..line })
    };
    let inside: Vec<InputLine> = non_blank(lines).map(strip_sides).collect::<Option<_>>()?;
    let width = |text: &str| text.chars().count();
    let is_wide = inside.iter().any(|line| width(line.text) > 1);
    // An indented `| X |` is the middle column of a drawing without a frame.
    let is_one_cell = |line: &InputLine| width(line.text) <= 3 && width(line.text.trim()) <= 1;
    let is_indented = non_blank(lines).all(|line| line.text.starts_with(' '));
    let is_middle_column = is_indented && inside.iter().all(is_one_cell);
    (is_wide && !is_middle_column).then_some(inside)
}
