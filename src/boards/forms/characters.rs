//! One character for each cell, in fixed columns: `XO.`, `X-O-.`, and boards with blanks for empty cells.

use std::iter;

use unicode_segmentation::UnicodeSegmentation;

use super::{BARS, Draft, Drafts, SEPARATORS, filled};
use crate::boards::{InputLine, cells::EMPTY_SIGNS};

/// What may stand between two cells, besides a space.
const DIVIDERS: [&str; 5] = ["-", "/", ":", "!", "+"];

/// In a box, the lines show how wide the board is.
pub fn read(lines: &[InputLine], is_boxed: bool) -> Drafts {
    let is_foreign =
        |c: char| SEPARATORS.contains(&c) || BARS.contains(&c) || "[](){}\"".contains(c);
    if filled(lines).any(|line| line.text.trim().contains(is_foreign)) {
        return Vec::new();
    }
    let mut drafts = Vec::new();
    let rows = filled(lines);
    let has_gaps = rows
        .clone()
        .any(|line| line.text.trim().contains(char::is_whitespace));
    let has_empty_signs = rows.clone().any(|line| line.text.contains(EMPTY_SIGNS));
    let indent = |line: &InputLine| line.text.len() - line.text.trim_start().len();
    // Without a sign for empty cells, the blanks before a row may be its cells.
    let is_aligned =
        has_empty_signs || rows.clone().map(indent).min() == rows.clone().map(indent).max();
    if !has_gaps && is_aligned && rows.clone().next().is_some() {
        drafts.push(Draft::new(
            rows.clone()
                .map(|line| (line.number, line.text.trim().graphemes(true))),
        ));
        drafts.extend(between_dividers(lines).map(Ok));
    }
    if !has_empty_signs {
        for rows in with_blank_rows(lines) {
            drafts.extend(with_blanks(&rows, is_boxed).into_iter().map(Ok));
        }
    }
    drafts
}

/// Every second character is one sign, which no cell has.
fn between_dividers(lines: &[InputLine]) -> Option<Draft> {
    let divider = filled(lines)
        .next()?
        .text
        .trim()
        .graphemes(true)
        .nth(1)
        .filter(|sign| DIVIDERS.contains(sign))?;
    let divides = |line: &InputLine| {
        line.text
            .trim()
            .graphemes(true)
            .enumerate()
            .all(|(place, c)| (c == divider) == (place % 2 == 1))
    };
    let rows = filled(lines).map(|line| (line.number, line.text.trim().graphemes(true).step_by(2)));
    Draft::new(filled(lines).all(divides).then_some(rows)?)
        .ok()
        .map(Draft::unusual)
}

/// A line of spaces is a row. An empty line between rows may be one that has lost its spaces.
fn with_blank_rows<'l, 'a>(lines: &'l [InputLine<'a>]) -> Vec<Vec<&'l InputLine<'a>>> {
    let has_text = |line: &InputLine| !line.text.is_empty();
    let (Some(first), Some(last)) = (
        lines.iter().position(has_text),
        lines.iter().rposition(has_text),
    ) else {
        return Vec::new();
    };
    let all: Vec<&InputLine> = lines[first..=last].iter().collect();
    let without_empty: Vec<&InputLine> =
        all.iter().copied().filter(|line| has_text(line)).collect();
    // An empty line after each row is only double spacing.
    let is_double_spaced = without_empty.len() > 2
        && all.len() == 2 * without_empty.len() - 1
        && all.iter().step_by(2).all(|line| has_text(line));
    if all.len() == without_empty.len() || is_double_spaced {
        vec![without_empty]
    } else {
        vec![without_empty, all]
    }
}

/// Spaces at the end of a line get lost, so outside a box only a square tells how wide the board is.
fn with_blanks(rows: &[&InputLine], is_boxed: bool) -> Vec<Draft> {
    let widest = rows
        .iter()
        .map(|row| row.text.graphemes(true).count())
        .max()
        .unwrap_or(0);
    let shows_blanks = rows
        .iter()
        .any(|row| row.text.is_empty() || row.text.contains(' '));
    let is_trimmed = rows.iter().all(|row| !row.text.ends_with(' '));
    let side = rows.len();
    let spaced_in_box = (is_boxed && widest >= 7).then(|| in_columns(rows, 1, 2, widest / 2));
    if let Some(draft) = spaced_in_box.flatten() {
        return vec![draft];
    }
    // Each way to lay the cells out: the columns before the first, from one to the next, and their number.
    let mut layouts = Vec::new();
    if side == 1 && widest >= 9 && widest.isqrt().pow(2) == widest {
        layouts.push((0, 1, widest));
    }
    if side >= 3 && widest == side {
        layouts.push((0, 1, side));
        // `X O` may as well be the first two cells of three.
        layouts.extend((is_trimmed && !is_boxed).then_some((0, 2, side)));
    }
    layouts.extend((side >= 3 && widest == 3 * side - 2).then_some((0, 3, side)));
    layouts.extend((is_boxed && widest == 3 * side).then_some((1, 3, side)));
    if side >= 3 {
        let reaches_last_cell = |&(start, ..): &(usize, usize, usize)| {
            (2 * side - 1..=2 * side).contains(&(widest.saturating_sub(start)))
        };
        layouts.extend(
            [(0, 2, side), (1, 2, side)]
                .into_iter()
                .filter(reaches_last_cell),
        );
    }
    layouts
        .into_iter()
        .filter(|_| shows_blanks)
        .filter_map(|(start, pitch, cols)| in_columns(rows, start, pitch, cols))
        .collect()
}

/// `None` if anything stands between the cells.
fn in_columns(rows: &[&InputLine], start: usize, pitch: usize, cols: usize) -> Option<Draft> {
    let is_cell = |column: usize| {
        column >= start && (column - start).is_multiple_of(pitch) && (column - start) / pitch < cols
    };
    let fits = |row: &&InputLine| {
        row.text
            .graphemes(true)
            .enumerate()
            .all(|(column, c)| c == " " || is_cell(column))
    };
    let cut = rows.iter().map(|row| {
        let characters = row.text.graphemes(true).chain(iter::repeat(" "));
        (row.number, characters.skip(start).step_by(pitch).take(cols))
    });
    Draft::new(rows.iter().all(fits).then_some(cut)?)
        .ok()
        .filter(|draft| draft.board.symbols().len() <= 3)
}
