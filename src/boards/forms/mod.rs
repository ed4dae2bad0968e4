//! The forms in which boards are written. Each accounts for all of its lines, or declines.

mod bars;
mod characters;
mod rules;
mod spaced;
mod spreadsheet;

pub use rules::is_rule;

use super::{Board, Decline, InputLine, LONGEST_SIDE, cells};

pub const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Rows of cells as a form cut them. They may still be uneven.
#[derive(Clone)]
pub struct Draft {
    pub board: Board,
    /// The line of each row.
    pub lines: Vec<usize>,
    /// An unusual reading of a form counts only where it is better than the usual one.
    pub is_usual: bool,
}

/// None where the lines are not in a form, and an error where they are but have a fault.
type Drafts = Vec<Result<Draft, Decline>>;

impl Draft {
    /// From each row's line and cells.
    fn new<C: AsRef<str>>(
        rows: impl IntoIterator<Item = (usize, impl IntoIterator<Item = C>)>,
    ) -> Result<Self, Decline> {
        let (mut board, mut lines) = (Board::default(), Vec::new());
        for (line, texts) in rows {
            let mut row = Vec::new();
            for text in texts {
                let text = cells::bare(text.as_ref());
                if cells::is_several_marks(text) {
                    return Err(Decline::SeveralMarks(line));
                }
                row.push(if text.is_empty() {
                    None
                } else {
                    Some(board.intern_text(text)?)
                });
            }
            // A little more than a side leaves room for a frame or names. A first row may be a flat square.
            if lines.len() > LONGEST_SIDE + 2
                || row.len() > 2 * LONGEST_SIDE + 3 && !lines.is_empty()
            {
                return Err(Decline::TooLarge);
            }
            board.rows.push(row);
            lines.push(line);
        }
        Ok(Self {
            board,
            lines,
            is_usual: true,
        })
    }

    fn unusual(self) -> Self {
        Self {
            is_usual: false,
            ..self
        }
    }

    /// Without a blank first row, which may be a table's head, or the gap below a title.
    fn without_blank_head(&self) -> Option<Self> {
        self.board
            .rows
            .first()?
            .iter()
            .all(Option::is_none)
            .then(|| {
                let mut rest = self.clone().unusual();
                rest.board.rows.remove(0);
                rest.lines.remove(0);
                rest
            })
    }
}

/// A board on one line, with `/` between its rows, as lines. Any other stays as it is.
pub fn unfolded<'a>(lines: &[InputLine<'a>]) -> Vec<InputLine<'a>> {
    let mut filled = lines.iter().filter(|line| !line.is_blank());
    match (filled.next(), filled.next()) {
        (Some(only), None) if only.text.contains('/') => {
            let rows = only.text.strip_suffix('/').unwrap_or(&only.text).split('/');
            rows.map(|row| InputLine {
                number: only.number,
                text: row.to_owned().into(),
            })
            .collect()
        }
        _ => lines.to_vec(),
    }
}

/// What each form makes of `lines`.
pub fn drafts(lines: &[InputLine], had_row_labels: bool, title: Option<&str>) -> Drafts {
    let mut drafts = Vec::new();
    for ruled in rules::find(lines) {
        let (rows, is_boxed) = match bars::inside_box(&ruled.rows) {
            Some(inside) => (inside, true),
            None => (ruled.rows.clone(), false),
        };
        let mut found = bars::read(&ruled, had_row_labels);
        found.extend(spreadsheet::read(&rows, title));
        found.extend(spaced::read(&rows));
        found.extend(characters::read(&rows, is_boxed));
        let mark = |draft: Draft| {
            if ruled.is_usual {
                draft
            } else {
                draft.unusual()
            }
        };
        drafts.extend(found.into_iter().map(|draft| draft.map(mark)));
    }
    drafts
}

fn filled<'l, 'a>(lines: &'l [InputLine<'a>]) -> impl Iterator<Item = &'l InputLine<'a>> + Clone {
    lines.iter().filter(|line| !line.is_blank())
}
