//! Strips row and column labels from around a board. What looks like a label may be a cell, so each
//! function returns all the possibilities, and the ranking of candidates decides.

use tictactoe::Cell;

use super::{
    Board, InputLine, Labels, MAX_SIDE, captions::words, formats, labels::column_name, non_blank,
};

/// The lines of a board, and the labels that were stripped from them.
#[derive(Clone, Default)]
pub struct StrippedLines<'a> {
    pub lines: Vec<InputLine<'a>>,
    pub labels: Labels,
    /// A prefix such as `- ` was stripped, which may really be a column.
    pub is_fallback: bool,
}

/// Every combination of stripping a line prefix, column labels and row labels, including none of them.
pub fn from_lines(lines: Vec<InputLine>) -> Vec<StrippedLines> {
    let mut all = Vec::from_iter(strip_line_prefix(&lines));
    all.push(StrippedLines {
        lines,
        ..StrippedLines::default()
    });
    for strip in [strip_column_labels, strip_row_labels] {
        let more: Vec<StrippedLines> = all.iter().filter_map(strip).collect();
        all.extend(more);
    }
    // The first error of a kind is reported, and the most stripped lines give the most accurate one.
    all.reverse();
    all
}

/// Whether `labels` count 0, 1, 2 or 1, 2, 3 or a, b, c, forwards or backwards. Go boards skip the I.
fn is_sequence(labels: &[&str]) -> bool {
    const I: usize = 8;
    let sequences: [fn(usize) -> String; 4] = [
        |index| index.to_string(),
        |index| (index + 1).to_string(),
        column_name,
        |index| column_name(if index < I { index } else { index + 1 }),
    ];
    let follows = |nth: fn(usize) -> String| {
        let is_nth = |(index, label): (usize, &&str)| label.eq_ignore_ascii_case(&nth(index));
        labels.iter().enumerate().all(is_nth) || labels.iter().rev().enumerate().all(is_nth)
    };
    labels.len() >= 2 && sequences.into_iter().any(follows)
}

/// Strips a line of labels above the board, below it, or both if they are the same.
fn strip_column_labels<'a>(from: &StrippedLines<'a>) -> Option<StrippedLines<'a>> {
    let is_content = |line: &InputLine| !line.is_blank() && !formats::is_border(line.text);
    let first = from.lines.iter().position(is_content)?;
    let last = from.lines.iter().rposition(is_content)?;
    let [above, below] = [first, last].map(|index| column_labels(from.lines[index].text));
    let labels = above.as_ref().or(below.as_ref())?;

    let mut stripped = from.clone();
    if last != first && below.as_ref() == Some(labels) {
        stripped.lines.remove(last);
    }
    if above.is_some() {
        stripped.lines.remove(first);
    }
    stripped.labels.cols = Some(labels.iter().map(ToString::to_string).collect());
    Some(stripped)
}

fn column_labels(line: &str) -> Option<Vec<&str>> {
    // JavaScript's `console.table` prints `(index)` in the corner.
    let after_corner = words(line).skip_while(|&word| word == "index");
    let mut labels: Vec<&str> = after_corner.take(MAX_SIDE + 1).collect();
    // Above rows such as `XO.` the labels are one word: `abc`.
    if let [word] = labels[..]
        && word.is_ascii()
    {
        labels = (0..word.len()).map(|index| &word[index..=index]).collect();
    }
    (is_sequence(&labels) && !line.contains(['.', '-', '_', '['])).then_some(labels)
}

/// Strips labels left of the board, right of it, or both if they are the same.
fn strip_row_labels<'a>(from: &StrippedLines<'a>) -> Option<StrippedLines<'a>> {
    let has_word = |line: &InputLine| words(line.text).next().is_some();
    let mut stripped = from.clone();
    for split in [split_left_label, split_right_label] {
        let rows = stripped.lines.iter().filter(|line| has_word(line));
        let split_rows: Option<(Vec<&str>, Vec<&str>)> = rows.map(|row| split(row.text)).collect();
        let Some((labels, rests)) = split_rows else {
            continue;
        };
        let left_labels = stripped.labels.rows.as_ref();
        if is_sequence(&labels) && left_labels.is_none_or(|left| *left == labels) {
            stripped.labels.rows = Some(labels.iter().map(ToString::to_string).collect());
            let rows = stripped.lines.iter_mut().filter(|line| has_word(line));
            rows.zip(rests).for_each(|(row, rest)| row.text = rest);
        }
    }
    stripped.labels.rows.is_some().then_some(stripped)
}

/// `1: XO.` gives `1` and `XO.`.
fn split_left_label(line: &str) -> Option<(&str, &str)> {
    const SEPARATORS: [&str; 7] = [": ", ". ", ") ", ",", ";", "\t", " "];
    let line = line.trim_start().strip_prefix("Row ").unwrap_or(line);
    let label = words(line).next()?;
    let (before, rest) = line.split_once(label)?;
    let row = SEPARATORS.iter().find_map(|sep| rest.strip_prefix(sep));
    formats::is_only_bars(before).then_some((label, row.unwrap_or(rest)))
}

/// `XO. 1` gives `1` and `XO.`.
fn split_right_label(line: &str) -> Option<(&str, &str)> {
    let label = words(line).last()?;
    let (rest, after) = line.rsplit_once(label)?;
    let row = rest.strip_suffix([',', ';', '\t', ' ']);
    formats::is_only_bars(after).then_some((label, row.unwrap_or(rest)))
}

/// Strips what an email quote, a bullet list or a code comment puts before every line.
fn strip_line_prefix<'a>(lines: &[InputLine<'a>]) -> Option<StrippedLines<'a>> {
    const PREFIXES: [&str; 5] = ["> ", "- ", "* ", "# ", "// "];
    let strip_all = |prefix: &str| {
        let strip = |line: InputLine<'a>| {
            let text = line.text.trim_start().strip_prefix(prefix)?;
            // In `- X -` the first dash is a cell like the second.
            (!text.contains(prefix.trim())).then_some(InputLine { text, ..line })
        };
        non_blank(lines).map(strip).collect()
    };
    Some(StrippedLines {
        lines: PREFIXES.into_iter().find_map(strip_all)?,
        labels: Labels::default(),
        is_fallback: true,
    })
}

/// `board` without a spreadsheet's header row, header column, or both. Headers such as `left,mid,right`
/// follow no sequence, so they are recognized by each occurring only once.
pub fn without_headers(board: &Board) -> Vec<Board> {
    let (rows, cols) = board.size();
    if board.symbols().len() <= 2 || rows < 3 || cols < 2 {
        return Vec::new();
    }
    let counts = board.counts();
    let header_at = |Cell { row, col }| {
        let id = board.rows[row][col].filter(|id| counts[id.index()] == 1)?;
        Some(board.symbol(id).to_string())
    };
    let crop = |(top, left): (usize, usize)| {
        let top_row: Option<_> = (left..cols).map(|c| header_at(Cell::new(0, c))).collect();
        let left_col: Option<_> = (top..rows).map(|r| header_at(Cell::new(r, 0))).collect();
        let labels = Labels {
            cols: if top > 0 { Some(top_row?) } else { None },
            rows: if left > 0 { Some(left_col?) } else { None },
        };
        Some(board.cropped(top, left).with_labels(labels))
    };
    let crops = [(1, 0), (0, 1), (1, 1)];
    crops.into_iter().filter_map(crop).collect()
}
