//! Which lines of a text are the board's rows, as opposed to titles, rules and padding.

use anyhow::{bail, ensure};
use unicode_segmentation::UnicodeSegmentation;

use super::LONGEST_SIDE;

pub const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];
/// The most lines of title above a board, or of comment below it.
const CAPTION_LINES: usize = 8;
/// Twice what a row averages on the largest board in the largest file.
const LONGEST_LINE: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    /// Counts from 1.
    pub number: usize,
    pub text: &'a str,
}

/// How a row parts its cells. Where rows differ, the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parting {
    Compact,
    Spaces,
    Commas,
    Tabs,
    Semicolons,
    Bars,
}

impl Parting {
    pub fn of(line: &str) -> Self {
        let inner = line.trim();
        // Tabs around a whole row are only its margin.
        let is_whole_row = inner.contains([' ', ','])
            || inner.len() > 1 && inner.chars().all(|c| "xoXO._-".contains(c));
        match () {
            () if line.contains(BARS) => Self::Bars,
            () if line.contains(';') => Self::Semicolons,
            () if inner.contains('\t') || line.contains('\t') && !is_whole_row => Self::Tabs,
            () if line.contains(',') => Self::Commas,
            () if inner.contains(|c: char| c.is_whitespace() || c == '[') => Self::Spaces,
            () => Self::Compact,
        }
    }

    /// Stops a little past the limit on a side, which leaves room for a frame.
    pub fn split(self, line: &str) -> Vec<&str> {
        let cells: Box<dyn Iterator<Item = &str>> = match self {
            Self::Compact => Box::new(line.trim().graphemes(true)),
            Self::Spaces => Box::new(
                line.split(|c: char| c.is_whitespace() || "[]()".contains(c))
                    .filter(|cell| !cell.is_empty()),
            ),
            Self::Commas => Box::new(line.split(',')),
            Self::Tabs => Box::new(line.split('\t')),
            Self::Semicolons => Box::new(line.split(';')),
            Self::Bars => Box::new(line.split(BARS)),
        };
        cells.map(str::trim).take(LONGEST_SIDE + 3).collect()
    }
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// Whether `line` has a word that no row of two marks and the `empty` token can spell: one of three
/// different letters, or a capitalised one such as Ann.
pub fn is_prose(line: &str, empty: Option<&str>) -> bool {
    let spells = |word: &str| {
        let mut letters = word
            .chars()
            .filter(|c| c.is_alphabetic())
            .map(|c| c.to_ascii_lowercase());
        let first = letters.next();
        let second = letters.find(|&c| Some(c) != first);
        letters.any(|c| Some(c) != first && Some(c) != second)
    };
    let is_name = |word: &str| {
        let mut letters = word.chars();
        let is_foreign = |c: char| !"xoXO".contains(c);
        letters
            .next()
            .is_some_and(|c| c.is_uppercase() && is_foreign(c))
            && word.len() > 2
            && letters.all(char::is_lowercase)
    };
    match empty.filter(|token| !token.is_empty()) {
        Some(token) => words(&line.to_lowercase().replace(&token.to_lowercase(), "")).any(spells),
        None => words(line).any(|word| spells(word) || is_name(word)),
    }
}

/// Whether `labels` run 1, 2, 3 or 0, 1, 2 or a, b, c, forwards or backwards.
pub fn are_labels(labels: &[&str]) -> bool {
    let runs = |label: &dyn Fn(usize) -> String| {
        let in_order = |(place, text): (usize, &&str)| text.eq_ignore_ascii_case(&label(place));
        labels.iter().enumerate().all(in_order) || labels.iter().rev().enumerate().all(in_order)
    };
    labels.len() >= 2
        && (runs(&|n| n.to_string())
            || runs(&|n| (n + 1).to_string())
            || runs(&crate::app::notation::column_name))
}

/// The column labels that `line` consists of, if it does.
pub fn column_labels(line: &str) -> Option<Vec<&str>> {
    let labels: Vec<&str> = words(line).take(LONGEST_SIDE + 1).collect();
    (are_labels(&labels) && !line.contains(['.', '-', '_', '['])).then_some(labels)
}

/// The lines that draw the board, rules included.
pub struct Drawing<'a> {
    pub lines: Vec<TextLine<'a>>,
    pub style: Parting,
    pub has_title: bool,
}

impl<'a> Drawing<'a> {
    pub fn find(text: &'a str, empty: Option<&'a str>) -> anyhow::Result<Self> {
        // A row with a rule and two lines of padding takes four.
        let most = 4 * LONGEST_SIDE + 4 * CAPTION_LINES;
        let is_blank = |line: &TextLine| line.text.trim().is_empty();
        let numbered = text
            .lines()
            .zip(1..)
            .map(|(text, number)| TextLine { number, text });
        let drawn = numbered.filter(|line| {
            (!is_blank(line) || line.text.contains('\t')) && !line.text.starts_with("```")
        });
        let mut lines: Vec<TextLine> = drawn.take(most + 1).collect();
        if let Some(TextLine { number, text }) = lines.pop_if(|last| last.text.contains('/')) {
            let is_one_line_board = lines.iter().all(|line| is_prose(line.text, empty));
            let rows = text
                .trim_end()
                .trim_end_matches('/')
                .splitn(if is_one_line_board { most + 1 } else { 1 }, '/');
            lines.extend(rows.map(|text| TextLine { number, text }));
        }
        ensure!(
            lines.len() <= most,
            "the board has more than {LONGEST_SIDE} rows"
        );
        if let Some(TextLine { number, .. }) =
            lines.iter().find(|line| line.text.len() > LONGEST_LINE)
        {
            bail!(
                "line {number} is too long: a row may have {LONGEST_SIDE} cells and {} KiB",
                LONGEST_LINE >> 10
            );
        }

        let filled: Vec<&str> = lines
            .iter()
            .filter(|line| !is_blank(line))
            .map(|line| line.text)
            .collect();
        ensure!(!filled.is_empty(), "the input holds no board");
        let sample = Sample::new(&filled, empty);
        lines.retain(|line| sample.style == Parting::Tabs || !is_blank(line));
        let is_caption = |line: &&TextLine| sample.is_caption(line.text);
        let below = lines
            .iter()
            .rev()
            .take(CAPTION_LINES)
            .take_while(is_caption)
            .count();
        lines.truncate(lines.len() - below);
        let above = lines
            .iter()
            .take(CAPTION_LINES)
            .take_while(is_caption)
            .count();
        lines.drain(..above);
        ensure!(!lines.is_empty(), "the input holds no board");
        Ok(Self {
            lines,
            style: sample.style,
            has_title: above > 0,
        })
    }
}

/// What the lines that are surely rows look like.
struct Sample<'a> {
    style: Parting,
    cells: Vec<&'a str>,
    /// The symbols are single characters, so a word is not one of them.
    lettered: bool,
    empty: Option<&'a str>,
    /// The rows that are not prose make a square by themselves.
    is_square: bool,
}

impl<'a> Sample<'a> {
    fn new(lines: &[&'a str], empty: Option<&'a str>) -> Self {
        let is_plain_row =
            |line: &&str| !is_prose(line, empty) && column_labels(line).is_none() && !is_rule(line);
        let plain: Vec<&str> = lines.iter().copied().filter(is_plain_row).collect();
        let middle = lines[lines.len() / 2..].iter().find(|line| !is_rule(line));
        let row = plain
            .iter()
            .rev()
            .max_by_key(|line| Parting::of(line))
            .or(middle)
            .copied()
            .unwrap_or("");
        let style = Parting::of(row);
        let is_mark = |word: &str| {
            word.chars().count() == 1
                || empty.is_some_and(|empty| word.eq_ignore_ascii_case(empty))
                || word
                    .chars()
                    .all(|c| c.is_ascii_digit() || "xoXO".contains(c))
        };
        // A row's first word may be its number.
        let has_mark =
            |line: &&str| line.contains(['x', 'X', 'o', 'O']) || words(line).nth(1).is_some();
        let lettered =
            plain.iter().any(has_mark) && plain.iter().all(|line| words(line).all(is_mark));
        let cells = style.split(row);
        Self {
            style,
            is_square: plain.len() == cells.len(),
            cells,
            lettered,
            empty,
        }
    }

    fn is_caption(&self, line: &str) -> bool {
        if !is_prose(line, self.empty) {
            return false;
        }
        let cells = self.style.split(line);
        let fits = cells.len() == self.cells.len();
        match self.style {
            style if Parting::of(line) != style => true,
            // It could be a row, so it is one unless the board is complete without it.
            Parting::Compact | Parting::Spaces
                if fits && !self.is_square && line.contains(['X', 'O']) =>
            {
                false
            }
            Parting::Compact => {
                !fits || line.contains(char::is_lowercase) && line.contains(char::is_uppercase)
            }
            Parting::Spaces => {
                self.lettered || !fits && !cells.iter().any(|cell| self.cells.contains(cell))
            }
            _ => self.lettered && !(fits && cells.iter().any(|cell| cell.chars().count() == 1)),
        }
    }
}

/// Whether `line` is a horizontal rule. Lone dashes between bars may be empty cells, so they are not.
pub fn is_rule(line: &str) -> bool {
    let is_stroke =
        |c: char| "+=".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c);
    line.chars()
        .all(|c| is_stroke(c) || c.is_whitespace() || "-:".contains(c) || BARS.contains(&c))
        && (line.contains(|c| is_stroke(c) && c != '+')
            || line.contains("-+")
            || line.contains("--")
            || line.contains(":-")
            || line.contains("-:"))
}

/// The rows among `lines`: rules go, and so do the blank lines that pad a row between two rules.
pub fn without_rules<'a>(lines: &[TextLine<'a>], style: Parting) -> Vec<TextLine<'a>> {
    let mut bands: Vec<Vec<TextLine>> = vec![Vec::new()];
    let mut above = "_";
    for &line in lines {
        let is_empty_row = style == Parting::Compact && line.text.trim().chars().all(|c| c == '-');
        let underlines =
            style == Parting::Bars && !above.contains('_') && is_rule(&line.text.replace('_', "-"));
        match bands.last_mut() {
            Some(band) if is_empty_row || !is_rule(line.text) && !underlines => band.push(line),
            _ => bands.push(Vec::new()),
        }
        above = line.text;
    }
    bands.retain(|band| !band.is_empty());
    let has_cells = |line: &TextLine| {
        line.text
            .contains(|c: char| !c.is_whitespace() && !BARS.contains(&c))
    };
    // Two bands are a Markdown table's head and body.
    if bands.len() > 2
        && bands
            .iter()
            .all(|band| band.iter().filter(|line| has_cells(line)).count() <= 1)
    {
        return bands
            .iter()
            .filter_map(|band| band.iter().copied().max_by_key(has_cells))
            .collect();
    }
    bands.concat()
}

/// A box around the whole board, with no bars inside it, parts nothing.
pub fn without_box(lines: Vec<TextLine<'_>>, style: Parting) -> (Vec<TextLine<'_>>, Parting) {
    let inside = lines.iter().map(|line| {
        let text = line.text.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
        (!text.contains(BARS)).then_some(TextLine { text, ..*line })
    });
    match inside.collect::<Option<Vec<TextLine>>>() {
        Some(inside)
            if inside
                .iter()
                .any(|line| line.text.trim().chars().count() > 1) =>
        {
            let style = inside
                .iter()
                .map(|line| Parting::of(line.text))
                .max()
                .unwrap_or(style);
            (inside, style)
        }
        _ => (lines, style),
    }
}
