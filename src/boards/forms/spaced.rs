//! Cells parted by spaces, or each in its brackets: `X O .` and `[X][ ][O]`.

use std::iter;

use super::{BARS, Draft, Drafts, SEPARATORS, filled};
use crate::boards::{
    Decline, InputLine,
    cells::{EMPTY_SIGNS, bare},
};

/// A flat square of fewer cells is more likely a row of a board with blanks.
const SHORTEST_FLAT: usize = 9;

pub fn read(lines: &[InputLine]) -> Drafts {
    let lines = filled(lines);
    let is_foreign = |line: &InputLine| {
        line.text
            .trim()
            .contains(|c| SEPARATORS.contains(&c) || BARS.contains(&c))
    };
    let is_clean = |cell: &str| !bare(cell).contains(['[', ']', '(', ')', '{', '}', '"']);
    let widest = lines
        .clone()
        .map(|line| cells(&line.text).count())
        .max()
        .unwrap_or(0);
    let is_short_flat =
        lines.clone().count() == 1 && widest < SHORTEST_FLAT && widest.isqrt().pow(2) == widest;
    if widest < 2
        || is_short_flat
        || lines
            .clone()
            .any(|line| is_foreign(line) || !cells(&line.text).all(is_clean))
    {
        return Vec::new();
    }
    // Boards side by side have a wide gap between them, and narrow ones within.
    let has_gap_in_the_middle = |line: &InputLine| {
        let halves = line.text.trim().split_once("   ");
        halves.is_some_and(|(left, right)| {
            [left, right].iter().all(|half| {
                cells(half).count() == lines.clone().count() && !half.trim().contains("   ")
            })
        })
    };
    if widest >= 6 && lines.clone().all(has_gap_in_the_middle) {
        return Vec::from_iter(
            lines
                .clone()
                .next()
                .map(|line| Err(Decline::TwoBoards(line.number))),
        );
    }
    // A blank cell leaves a wider gap, and the cells after it would slip to the left.
    let offsets = |line: &InputLine| -> Vec<usize> {
        line.text
            .chars()
            .enumerate()
            .filter(|(_, c)| !c.is_whitespace())
            .map(|(column, _)| column)
            .collect()
    };
    let is_mark = |cell: &str| cell.chars().count() == 1 && !cell.contains(EMPTY_SIGNS);
    let has_only_marks = lines.clone().all(|line| cells(&line.text).all(is_mark));
    let first = lines.clone().next().map(offsets);
    if has_only_marks
        && lines
            .clone()
            .all(|line| cells(&line.text).count() == widest)
        && lines.clone().any(|line| Some(offsets(line)) != first)
    {
        return Vec::new();
    }
    vec![Draft::new(
        lines.map(|line| (line.number, cells(&line.text))),
    )]
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line.trim();
    iter::from_fn(move || {
        let length = match rest.chars().next()? {
            '[' => rest.find(']').map(|end| end + 1),
            '(' => rest.find(')').map(|end| end + 1),
            _ => rest.find(|c: char| c.is_whitespace() || c == '[' || c == '('),
        };
        let (cell, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after.trim_start();
        Some(cell)
    })
}
