//! A place on a board.

use std::{error::Error, fmt, str::FromStr};

/// A zero-based row and column, counted from the top left. Cells sort in reading order.
///
/// As text it is a column's letter and a row's number, and `a1` is the top left.
///
/// ```
/// use tictactoe::Cell;
///
/// assert_eq!(Cell::new(7, 2).to_string(), "c8");
/// assert_eq!("C8".parse(), Ok(Cell::new(7, 2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows above this cell.
    pub row: usize,
    /// Columns left of this cell.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The steps from here to `other`, where a step may be diagonal. Cells that touch are 1 apart.
    pub(crate) fn chebyshev_distance(self, other: Self) -> usize {
        let (rows, cols) = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        rows.max(cols)
    }
}

const LETTERS: usize = 26;

/// After `z` the columns go on with `aa`, as in a spreadsheet.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = (self.row as u128 + 1).to_string();
        let mut rest = Some(self.col);
        while let Some(col) = rest {
            name.insert(0, char::from(b'a' + (col % LETTERS) as u8));
            rest = (col / LETTERS).checked_sub(1);
        }
        f.pad(&name)
    }
}

/// Case does not matter, and a space may stand between the letter and the number.
impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        let number = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = text[..text.len() - number.len()].bytes();
        let mut places = letters.map(|letter| usize::from(letter.to_ascii_lowercase() - b'a') + 1);
        let col = places.try_fold(0_usize, |col, place| {
            col.checked_mul(LETTERS)?.checked_add(place)
        });
        let row = number.trim_start().parse::<usize>().ok();
        let from_zero = |count: Option<usize>| count?.checked_sub(1);
        match (from_zero(row), from_zero(col)) {
            (Some(row), Some(col)) => Ok(Self { row, col }),
            _ => Err(ParseCellError),
        }
    }
}

/// A text is not the name of a [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseCellError;

impl fmt::Display for ParseCellError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell is a column's letter and a row's number, such as b2")
    }
}

impl Error for ParseCellError {}
