//! Taking the letters and numbers around a board off its lines, or off its cells.

use tictactoe::Cell;

use super::{Board, InputLine, LONGEST_SIDE, Labels, captions::words, forms, labels::column_name};

/// The lines of a board, with some of what stood around them taken off.
pub struct Peeled<'a> {
    pub lines: Vec<InputLine<'a>>,
    pub labels: Labels,
    /// A margin was taken off, which may have been a column.
    pub is_unusual: bool,
}

impl Peeled<'_> {
    pub fn has_row_labels(&self) -> bool {
        self.labels.rows.is_some()
    }
}

/// Every way of taking off column labels, row labels or a margin, and that of taking off nothing.
pub fn peelings<'a>(lines: &[InputLine<'a>]) -> Vec<Peeled<'a>> {
    let whole = Peeled {
        lines: lines.to_vec(),
        labels: Labels::default(),
        is_unusual: false,
    };
    let mut peelings = Vec::from_iter(without_margin(lines));
    peelings.push(whole);
    for peel in [without_column_labels, without_row_labels] {
        let more: Vec<Peeled> = peelings.iter().filter_map(peel).collect();
        peelings.extend(more);
    }
    // The most peeled first, since its complaints fit the board best.
    peelings.reverse();
    peelings
}

/// Whether `labels` run 1, 2, 3 or 0, 1, 2 or a, b, c, forwards or backwards. Go boards have no I.
fn are_in_sequence(labels: &[&str]) -> bool {
    const I: usize = 8;
    let sequences: [fn(usize) -> String; 4] = [
        |place| place.to_string(),
        |place| (place + 1).to_string(),
        column_name,
        |place| column_name(if place < I { place } else { place + 1 }),
    ];
    labels.len() >= 2
        && sequences.iter().any(|label| {
            let is_in_place =
                |(place, text): (usize, &&str)| text.eq_ignore_ascii_case(&label(place));
            labels.iter().enumerate().all(is_in_place)
                || labels.iter().rev().enumerate().all(is_in_place)
        })
}

fn owned(labels: Vec<&str>) -> Vec<String> {
    labels.into_iter().map(str::to_owned).collect()
}

fn is_row(line: &InputLine) -> bool {
    words(&line.text).next().is_some()
}

/// Labels above the board, below it, or both.
fn without_column_labels<'a>(from: &Peeled<'a>) -> Option<Peeled<'a>> {
    let labels_of = |place: Option<usize>| {
        let text = &from.lines[place?].text;
        let mut labels: Vec<&str> = words(text)
            .skip_while(|&corner| corner == "index")
            .take(LONGEST_SIDE + 1)
            .collect();
        // Over a board without gaps, they run together.
        if let [run] = labels[..]
            && run.is_ascii()
        {
            labels = (0..run.len()).map(|place| &run[place..=place]).collect();
        }
        (are_in_sequence(&labels) && !text.contains(['.', '-', '_', '[']))
            .then(|| (place, owned(labels)))
    };
    let is_content = |line: &InputLine| !line.is_blank() && !forms::is_rule(&line.text);
    let above = labels_of(from.lines.iter().position(is_content));
    let below = labels_of(from.lines.iter().rposition(is_content));
    let (_, cols) = above.clone().or(below.clone())?;
    let places = [above, below.filter(|(_, labels)| *labels == cols)].map(|found| found?.0);
    let lines = from
        .lines
        .iter()
        .enumerate()
        .filter(|(place, _)| !places.contains(&Some(*place)));
    Some(Peeled {
        lines: lines.map(|(_, line)| line.clone()).collect(),
        labels: Labels {
            rows: None,
            cols: Some(cols),
        },
        is_unusual: from.is_unusual,
    })
}

/// Labels left of the board, right of it, or both.
fn without_row_labels<'a>(from: &Peeled<'a>) -> Option<Peeled<'a>> {
    let mut lines = from.lines.clone();
    let mut labels = None;
    for split in [split_left_label, split_right_label] {
        let rows = lines.iter().filter(|line| is_row(line));
        let Some((found, rests)): Option<(Vec<&str>, Vec<String>)> =
            rows.map(|line| split(&line.text)).collect()
        else {
            continue;
        };
        if are_in_sequence(&found) && labels.as_ref().is_none_or(|left| *left == found) {
            labels = Some(owned(found));
            for (line, rest) in lines.iter_mut().filter(|line| is_row(line)).zip(rests) {
                line.text = rest.into();
            }
        }
    }
    let labels = Labels {
        rows: Some(labels?),
        cols: from.labels.cols.clone(),
    };
    Some(Peeled {
        lines,
        labels,
        is_unusual: from.is_unusual,
    })
}

fn is_edge(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_whitespace() || forms::BARS.contains(&c))
}

/// The first word, and the row after it and its separator.
fn split_left_label(line: &str) -> Option<(&str, String)> {
    let line = line.trim_start().strip_prefix("Row ").unwrap_or(line);
    let label = words(line).next()?;
    let (edge, rest) = line.split_once(label)?;
    let separators = [": ", ". ", ") ", ",", ";", "\t", " "];
    let row = separators
        .iter()
        .find_map(|separator| rest.strip_prefix(separator))
        .unwrap_or(rest);
    is_edge(edge).then(|| (label, row.to_owned()))
}

fn split_right_label(line: &str) -> Option<(&str, String)> {
    let label = words(line).last()?;
    let (rest, edge) = line.rsplit_once(label)?;
    is_edge(edge).then(|| {
        (
            label,
            rest.strip_suffix([',', ';', '\t', ' '])
                .unwrap_or(rest)
                .to_owned(),
        )
    })
}

/// A board that was quoted in a mail, or stands in a list or a comment.
fn without_margin<'a>(lines: &[InputLine<'a>]) -> Option<Peeled<'a>> {
    let filled = || lines.iter().filter(|line| !line.is_blank());
    let starts_all = |margin: &&str| {
        filled().all(|line| {
            let row = line.text.trim_start().strip_prefix(*margin);
            row.is_some_and(|row| !row.contains(margin.trim()))
        })
    };
    let margin = ["> ", "- ", "* ", "# ", "// "]
        .into_iter()
        .find(starts_all)?;
    let peel = |line: &InputLine| InputLine {
        number: line.number,
        text: line.text.trim_start()[margin.len()..].to_owned().into(),
    };
    Some(Peeled {
        lines: filled().map(peel).collect(),
        labels: Labels::default(),
        is_unusual: true,
    })
}

/// `board` without a first row, a first column or both that are names: all different, and none of them
/// found elsewhere. Spreadsheets have such, in no sequence that [`peelings`] knows.
pub fn without_names(board: &Board) -> Vec<Board> {
    let (rows, cols) = board.size();
    if board.symbols().len() <= 2 || rows < 3 || cols < 2 {
        return Vec::new();
    }
    let counts = board.counts();
    let names = |cells: &mut dyn Iterator<Item = Cell>| -> Option<Vec<String>> {
        let ids =
            cells.map(|cell| board.rows[cell.row][cell.col].filter(|id| counts[id.index()] == 1));
        ids.map(|id| Some(board.symbol(id?).to_string())).collect()
    };
    let trimmed = |top: usize, left: usize| {
        let header = names(&mut (left..cols).map(|col| Cell::new(0, col)));
        let side = names(&mut (top..rows).map(|row| Cell::new(row, 0)));
        let mut part = board.part(top..rows, left..cols);
        part.labels = Labels {
            cols: if top > 0 { Some(header?) } else { None },
            rows: if left > 0 { Some(side?) } else { None },
        };
        Some(part)
    };
    [(1, 0), (0, 1), (1, 1)]
        .into_iter()
        .filter_map(|(top, left)| trimmed(top, left))
        .collect()
}
