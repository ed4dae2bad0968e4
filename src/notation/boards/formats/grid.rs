//! The output of a format's parser.

use crate::notation::boards::{Board, MAX_SIDE, ParseBoardError, cells};

/// A frame and labels on both sides may still be among the rows and cells.
const SLACK: usize = 4;

/// Rows of cells as they were written: the rows may differ in length, and `.` is still a symbol.
#[derive(Clone, Default)]
pub struct RawGrid {
    pub board: Board,
    /// The line number of each row.
    pub line_numbers: Vec<usize>,
    /// It takes a less common variation of its format, so it loses a tie with another candidate.
    pub is_fallback: bool,
}

impl RawGrid {
    /// Takes the line number and the cells of each row.
    pub(super) fn new<'a>(
        rows: impl IntoIterator<Item = (usize, impl IntoIterator<Item = &'a str>)>,
    ) -> Result<Self, ParseBoardError> {
        let mut grid = Self::default();
        for (line_number, texts) in rows {
            // A single row may be a whole square on one line, so a row is checked once another follows it.
            if grid
                .board
                .rows
                .last()
                .is_some_and(|above| above.len() > MAX_SIDE + SLACK)
            {
                return Err(ParseBoardError::TooWide(grid.line_numbers.last().copied()));
            }
            if grid.board.rows.len() > MAX_SIDE + SLACK {
                return Err(ParseBoardError::TooLarge);
            }
            let mut row = Vec::new();
            for text in texts {
                row.push(match cells::unquote(text) {
                    "" => None,
                    text if cells::is_several_cells(text) => {
                        return Err(ParseBoardError::UnsplitCells(line_number));
                    }
                    text => Some(grid.board.intern_text(text)?),
                });
            }
            grid.board.rows.push(row);
            grid.line_numbers.push(line_number);
        }
        Ok(grid)
    }

    pub(super) fn fallback_if(mut self, is_fallback: bool) -> Self {
        self.is_fallback |= is_fallback;
        self
    }

    /// A fallback without the first row, if that is blank: it may be a table's header, or a gap.
    pub(super) fn without_blank_first_row(&self) -> Option<Self> {
        let is_blank = self.board.rows.first()?.iter().all(Option::is_none);
        is_blank.then(|| {
            let mut rest = self.clone().fallback_if(true);
            rest.board.rows.remove(0);
            rest.line_numbers.remove(0);
            rest
        })
    }
}
