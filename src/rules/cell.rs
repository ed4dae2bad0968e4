//! A place on a board.

/// A zero-based row and column, counted from the top left. Cells sort in reading order.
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
}
