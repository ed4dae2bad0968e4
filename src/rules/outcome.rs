//! Whether a game is open, drawn or won.

use super::{Cell, Line, LineKind};

/// The result of a board whose symbols are of type `T`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T> {
    /// No line yet, and a cell is free.
    Open,
    /// Over without a winner: no move is left or, in Vanishing, a position has occurred three times.
    Draw,
    /// One symbol has at least one line, or has [won by count](Win::is_by_count).
    Win(Win<T>),
}

/// A winning symbol with all of its lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win<T> {
    symbol: T,
    lines: Vec<Line>,
    is_by_count: bool,
}

impl<T> Win<T> {
    /// `None` without a line, so that a win always has one.
    pub(super) fn new(symbol: T, mut lines: Vec<Line>) -> Option<Self> {
        lines.sort_unstable();
        (!lines.is_empty()).then_some(Self {
            symbol,
            lines,
            is_by_count: false,
        })
    }

    /// A win by having more small boards. Each of `boards` stands as a line of one cell, because
    /// programs rely on every win having a line.
    pub(super) fn by_count(symbol: T, boards: impl Iterator<Item = Cell>) -> Option<Self> {
        let lines = boards.map(|board| Line::new(board, LineKind::Row, 1));
        Some(Self {
            is_by_count: true,
            ..Self::new(symbol, lines.collect())?
        })
    }

    /// Whether it was won by having more small boards, which only
    /// [`UltimateMostBoards`](crate::Variant::UltimateMostBoards) allows.
    pub fn is_by_count(&self) -> bool {
        self.is_by_count
    }

    /// Who won.
    pub fn symbol(&self) -> &T {
        &self.symbol
    }

    /// Every whole run that wins, in the order of [`Line`]. Never empty: a
    /// [win by count](Self::is_by_count) has a line of one cell for each of the winner's small boards.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The cells of all the lines. A cell where lines cross comes once for each.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.lines.iter().flat_map(|line| line.cells())
    }
}
