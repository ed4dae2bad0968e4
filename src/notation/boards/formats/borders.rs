//! Removes the horizontal borders of a drawing, such as `---+---+---`, and the padding between them.

use super::{BARS, is_only_bars};
use crate::notation::boards::{InputLine, non_blank};

/// The rows of a drawing, and what its borders showed about it.
pub struct DrawnRows<'a> {
    pub rows: Vec<InputLine<'a>>,
    /// The column in which the first border starts. `None` if there is no border.
    pub border_indent: Option<usize>,
    /// The only border is under the first row, as in a Markdown table.
    pub has_header: bool,
    /// Lines of dashes were removed as borders, although they may be empty rows.
    pub is_fallback: bool,
}

/// Any box-drawing character but a vertical bar.
fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c)
}

fn has_only_border_chars(line: &str) -> bool {
    line.chars()
        .all(|c| is_box_drawing(c) || c.is_whitespace() || "-+=:".contains(c) || BARS.contains(&c))
}

/// Single dashes, as in `- - -`, may be empty cells, so they do not count.
pub fn is_border(line: &str) -> bool {
    const STROKES: [&str; 5] = ["=", "--", "-+", ":-", "-:"];
    has_only_border_chars(line)
        && (line.contains(is_box_drawing) || STROKES.iter().any(|stroke| line.contains(stroke)))
}

/// The rows without the certain borders, and perhaps a fallback without every line of dashes.
pub fn strip<'a>(lines: &[InputLine<'a>]) -> Vec<DrawnRows<'a>> {
    let is_dashes = |line: InputLine| line.text.contains('-') && has_only_border_chars(line.text);
    let is_separator = |c: char| c.is_whitespace() || ",;[".contains(c) || BARS.contains(&c);
    let has_separators =
        non_blank(lines).any(|line| !is_dashes(line) && line.text.trim().contains(is_separator));
    let is_certain_border = |index: usize| {
        let text = lines[index].text;
        // Among rows such as `XO-`, `---` is an empty row.
        let is_empty_row = !has_separators && text.trim().chars().all(|c| c == '-');
        // `___|___` is a border, unless the line above is drawn like `_X_|_O_`: then it is an empty row.
        let above = || lines[..index].iter().rfind(|line| !line.is_blank());
        let is_underline = text.contains("__")
            && text.contains(BARS)
            && is_border(&text.replace('_', "-"))
            && above().is_some_and(|above| !above.text.contains('_'));
        is_border(text) && !is_empty_row || is_underline
    };
    let certain = remove_borders(lines, is_certain_border);

    // The remaining lines of dashes may be borders if they are where borders would be.
    let rows: Vec<InputLine> = non_blank(&certain.rows).collect();
    let dashed: Vec<usize> = (0..rows.len()).filter(|&i| is_dashes(rows[i])).collect();
    let are_between = rows.len() > 2 && dashed.iter().copied().eq((1..rows.len()).step_by(2));
    let are_around = rows.len() > 4 && dashed == [0, rows.len() - 1];
    let is_markdown = dashed == [1] && rows[1].text.trim_start().starts_with('|');
    let has_dash_cell = |&row: &InputLine| !is_dashes(row) && row.text.contains('-');
    let may_be_borders = certain.border_indent.is_none()
        && !rows.iter().any(has_dash_cell)
        && (are_between || are_around || is_markdown);
    let fallback = may_be_borders.then(|| DrawnRows {
        is_fallback: true,
        ..remove_borders(lines, |index| is_dashes(lines[index]))
    });
    [certain].into_iter().chain(fallback).collect()
}

fn remove_borders<'a>(lines: &[InputLine<'a>], is_border: impl Fn(usize) -> bool) -> DrawnRows<'a> {
    // A band is the lines between two borders.
    let mut bands: Vec<Vec<InputLine>> = vec![Vec::new()];
    let mut border_indent = None;
    for (index, &line) in lines.iter().enumerate() {
        if is_border(index) {
            border_indent = border_indent.or(line.text.chars().position(|c| !c.is_whitespace()));
            bands.push(Vec::new());
        } else if let Some(band) = bands.last_mut() {
            band.push(line);
        }
    }
    let has_header = bands.len() == 2 && non_blank(&bands[0]).count() == 1;
    bands.retain(|band| border_indent.is_none() || non_blank(band).count() > 0);

    // If no band has marks on more than one line, each band is one row and its other lines are padding.
    let has_marks = |line: &&InputLine| !is_only_bars(line.text);
    let is_one_row = |band: &Vec<InputLine>| band.iter().filter(has_marks).count() <= 1;
    let rows = if bands.len() > 2 && bands.iter().all(is_one_row) {
        let content = |line: &&InputLine| (has_marks(line), !line.is_blank());
        let row_of = |band: &Vec<InputLine<'a>>| band.iter().max_by_key(content).copied();
        bands.iter().filter_map(row_of).collect()
    } else {
        bands.concat()
    };
    DrawnRows {
        rows,
        border_indent,
        has_header,
        is_fallback: false,
    }
}
