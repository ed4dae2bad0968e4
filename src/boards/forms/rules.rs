//! The horizontal lines of a drawing, and the padding between them.

use super::{BARS, filled};
use crate::boards::InputLine;

/// A drawing's rows, apart from its rules.
pub struct Ruled<'a> {
    pub rows: Vec<InputLine<'a>>,
    /// The column in which the first rule starts.
    pub indent: Option<usize>,
    /// The only rule is under the first row, as in Markdown.
    pub has_head: bool,
    pub is_usual: bool,
}

fn is_box_stroke(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c)
}

fn is_only_strokes(line: &str) -> bool {
    line.chars()
        .all(|c| is_box_stroke(c) || c.is_whitespace() || "-+=:".contains(c) || BARS.contains(&c))
}

/// Lone dashes may be empty cells, so a line of those is not a rule for certain.
pub fn is_rule(line: &str) -> bool {
    is_only_strokes(line)
        && (line.contains(|c| is_box_stroke(c) || c == '=')
            || ["-+", "--", ":-", "-:"]
                .iter()
                .any(|pair| line.contains(pair)))
}

/// The drawing without its rules; and again without its lines of dashes, if those may be rules too.
pub fn find<'a>(lines: &[InputLine<'a>]) -> Vec<Ruled<'a>> {
    let is_dashes = |line: &InputLine| line.text.contains('-') && is_only_strokes(&line.text);
    // Where cells have nothing between them, `---` is an empty row.
    let has_gaps = filled(lines).any(|line| {
        !is_dashes(line)
            && line
                .text
                .trim()
                .contains(|c: char| c.is_whitespace() || ",;[".contains(c) || BARS.contains(&c))
    });
    let is_sure = |place: usize| {
        let text = &lines[place].text;
        let is_empty_row = !has_gaps && text.trim().chars().all(|c| c == '-');
        // Underscores make a rule, unless the cells stand on them.
        let above = || lines[..place].iter().rfind(|line| !line.is_blank());
        let underlines = text.contains("__")
            && text.contains(BARS)
            && is_rule(&text.replace('_', "-"))
            && above().is_some_and(|above| !above.text.contains('_'));
        is_rule(text) && !is_empty_row || underlines
    };
    let mut found = vec![without(lines, &is_sure, true)];

    let rows: Vec<&InputLine> = filled(&found[0].rows).collect();
    let dashed: Vec<usize> = (0..rows.len())
        .filter(|&place| is_dashes(rows[place]))
        .collect();
    let alternate = rows.len() > 2 && dashed.iter().copied().eq((1..rows.len()).step_by(2));
    let is_markdown = dashed == [1] && rows[1].text.trim_start().starts_with('|');
    let are_around = rows.len() > 4 && dashed == [0, rows.len() - 1];
    let cells_have_dashes = rows
        .iter()
        .any(|row| !is_dashes(row) && row.text.contains('-'));
    if found[0].indent.is_none() && !cells_have_dashes && (alternate || is_markdown || are_around) {
        found.push(without(lines, &|place| is_dashes(&lines[place]), false));
    }
    found
}

fn without<'a>(
    lines: &[InputLine<'a>],
    is_rule: &dyn Fn(usize) -> bool,
    is_usual: bool,
) -> Ruled<'a> {
    let mut bands: Vec<Vec<&InputLine>> = vec![Vec::new()];
    let mut indent = None;
    for (place, line) in lines.iter().enumerate() {
        if is_rule(place) {
            indent = indent.or(line.text.chars().position(|c| !c.is_whitespace()));
            bands.push(Vec::new());
        } else if let Some(band) = bands.last_mut() {
            band.push(line);
        }
    }
    let filled_lines = |band: &[&InputLine]| band.iter().filter(|line| !line.is_blank()).count();
    let has_head = bands.len() == 2 && filled_lines(&bands[0]) == 1;
    bands.retain(|band| indent.is_none() || filled_lines(band) > 0);

    // Between two rules, the lines around the one that has the marks are padding.
    let has_marks = |line: &&InputLine| {
        line.text
            .contains(|c: char| !c.is_whitespace() && !BARS.contains(&c))
    };
    let is_padded = bands.len() > 2
        && bands
            .iter()
            .all(|band| band.iter().copied().filter(has_marks).count() <= 1);
    let rows = if is_padded {
        let fullest = bands.iter().filter_map(|band| {
            band.iter()
                .copied()
                .max_by_key(|line| (has_marks(line), !line.is_blank()))
        });
        fullest.cloned().collect()
    } else {
        bands.concat().into_iter().cloned().collect()
    };
    Ruled {
        rows,
        indent,
        has_head,
        is_usual,
    }
}
