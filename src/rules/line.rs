//! Lines of cells on a grid, and their four directions.

use super::Cell;

/// The direction of a line. Kinds sort in the order listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LineKind {
    /// `-`
    Row,
    /// `|`
    Column,
    /// `\`
    DiagonalUpLeft,
    /// `/`
    DiagonalUpRight,
}

impl LineKind {
    pub(crate) const ALL: [Self; 4] = [
        Self::Row,
        Self::Column,
        Self::DiagonalUpLeft,
        Self::DiagonalUpRight,
    ];

    /// The change of row and column from one cell of a line to the next.
    pub(crate) const fn step(self) -> (isize, isize) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::DiagonalUpLeft => (1, 1),
            Self::DiagonalUpRight => (1, -1),
        }
    }

    /// The cell `steps` along from `cell`. Past the top or left edge it wraps to a huge
    /// coordinate, so one upper bound check covers all four edges.
    pub(crate) const fn advance(self, cell: Cell, steps: isize) -> Cell {
        let (down, right) = self.step();
        Cell::new(
            cell.row.wrapping_add_signed(down * steps),
            cell.col.wrapping_add_signed(right * steps),
        )
    }
}

/// An unbroken straight run of cells. Lines sort by kind, then in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    kind: LineKind,
    first: Cell,
    length: usize,
}

impl Line {
    /// The longest run through `cell` whose other cells all pass `belongs`.
    /// `belongs` must reject cells off the board.
    pub(crate) fn through(cell: Cell, kind: LineKind, belongs: impl Fn(Cell) -> bool) -> Self {
        let (mut first, mut last, mut length) = (cell, cell, 1);
        while belongs(kind.advance(first, -1)) {
            first = kind.advance(first, -1);
            length += 1;
        }
        while belongs(kind.advance(last, 1)) {
            last = kind.advance(last, 1);
            length += 1;
        }
        Self {
            kind,
            first,
            length,
        }
    }

    pub(super) const fn new(first: Cell, kind: LineKind, length: usize) -> Self {
        Self {
            kind,
            first,
            length,
        }
    }

    pub(crate) const fn length(self) -> usize {
        self.length
    }

    /// Its direction.
    pub const fn kind(self) -> LineKind {
        self.kind
    }

    /// Its cells from top to bottom, or from left to right in a row.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        (0..self.length).map(move |n| self.kind.advance(self.first, n.cast_signed()))
    }

    /// The last of its [`cells`](Self::cells).
    pub const fn last_point(self) -> Cell {
        self.kind.advance(self.first, self.length.cast_signed() - 1)
    }
}
