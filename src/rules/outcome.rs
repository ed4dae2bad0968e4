//! Whether a game is open, drawn or won.

use super::{Cell, Line};

/// The result of a board whose symbols are of type `T`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T> {
    /// No line yet, and a cell is free.
    Open,
    /// A full board without a line.
    Draw,
    /// One symbol has at least one line.
    Win(Win<T>),
}

/// A winning symbol with all of its lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win<T> {
    symbol: T,
    lines: Vec<Line>,
}

impl<T> Win<T> {
    /// `None` without a line, so that a win always has one.
    pub(super) fn new(symbol: T, mut lines: Vec<Line>) -> Option<Self> {
        lines.sort_unstable();
        (!lines.is_empty()).then_some(Self { symbol, lines })
    }

    /// Who won.
    pub fn symbol(&self) -> &T {
        &self.symbol
    }

    /// Every whole run of k or more, in the order of [`Line`]. Never empty.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The cells of all the lines. A cell where lines cross comes once for each.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.lines.iter().flat_map(|line| line.cells())
    }
}
