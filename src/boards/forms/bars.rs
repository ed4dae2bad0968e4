//! Cells between bars: drawings, and Markdown tables.

use super::{BARS, Draft, Drafts, filled, rules::Ruled};
use crate::boards::InputLine;

pub fn read(ruled: &Ruled, had_row_labels: bool) -> Drafts {
    let lines = filled(&ruled.rows);
    if !lines.clone().all(|line| line.text.contains(BARS)) || inside_box(&ruled.rows).is_some() {
        return Vec::new();
    }
    let mut rows: Vec<(usize, Vec<&str>)> = lines
        .map(|line| (line.number, line.text.split(BARS).collect()))
        .collect();
    // A first line may have lost the spaces before it.
    let Some(first_bar) = rows.iter().map(|(_, cells)| cells[0].chars().count()).max() else {
        return Vec::new();
    };

    // Where every cell has some width, nothing between two bars is a doubled bar and not a cell.
    let inner_cells = || {
        rows.iter()
            .flat_map(|(_, cells)| &cells[1..cells.len() - 1])
    };
    let are_padded =
        inner_cells().any(|cell| cell.contains(' ')) || inner_cells().all(|cell| !cell.is_empty());
    if are_padded {
        for (_, cells) in &mut rows {
            let last = cells.len() - 1;
            let mut places = 0..;
            cells.retain(|cell| {
                places
                    .next()
                    .is_some_and(|place| place == 0 || place == last || !cell.is_empty())
            });
        }
    }

    let starts_with_bar = rows.iter().all(|(_, cells)| cells[0].trim().is_empty());
    let ends_with_bar = rows
        .iter()
        .all(|(_, cells)| cells[cells.len() - 1].trim().is_empty());
    // Whether the first bars are a frame, where the drawing shows it.
    let is_framed = match ruled.indent {
        _ if !starts_with_bar => Some(false),
        _ if had_row_labels => None,
        Some(rule_start) => Some(rule_start >= first_bar),
        None if first_bar == 0 && are_padded && has_two_cells_within(&rows) => Some(true),
        None => None,
    };

    let mut drafts = Vec::new();
    for (left, right) in [(false, false), (true, true), (false, true), (true, false)] {
        let is_possible =
            is_framed.is_none_or(|is_framed| is_framed == left) && (ends_with_bar || !right);
        // A frame has two sides. A bar after each cell has one, and so has a table cut off at the right.
        let is_usual = left == right || left && !ends_with_bar;
        if !is_possible || is_framed == Some(true) && ends_with_bar && !right {
            continue;
        }
        let cut = rows.iter().map(|(line, cells)| {
            (
                *line,
                &cells[usize::from(left)..cells.len() - usize::from(right)],
            )
        });
        let draft = Draft::new(cut).map(|draft| if is_usual { draft } else { draft.unusual() });
        drafts.extend(
            draft
                .as_ref()
                .ok()
                .filter(|_| ruled.has_head)
                .and_then(Draft::without_blank_head)
                .map(Ok),
        );
        drafts.push(draft);
    }
    drafts
}

fn has_two_cells_within(rows: &[(usize, Vec<&str>)]) -> bool {
    rows.iter().all(|(_, cells)| cells.len() > 3)
}

/// The lines inside a box that has no bars within it.
pub fn inside_box<'a>(lines: &[InputLine<'a>]) -> Option<Vec<InputLine<'a>>> {
    let inside = filled(lines).map(|line| {
        let text = line.text.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
        (!text.contains(BARS)).then(|| InputLine {
            number: line.number,
            text: text.to_owned().into(),
        })
    });
    let inside: Vec<InputLine> = inside.collect::<Option<_>>()?;
    // Three wide and indented, it is the middle column of a drawing without a frame.
    let is_middle_column = filled(lines).all(|line| line.text.starts_with(' '))
        && inside
            .iter()
            .all(|line| line.text.chars().count() <= 3 && line.text.trim().chars().count() <= 1);
    let is_wide = inside.iter().any(|line| line.text.chars().count() > 1);
    (is_wide && !is_middle_column).then_some(inside)
}
