//! Ultimate's small boards, and where a cell lies among them.

use std::fmt;

use crate::{Cell, Mark, rules::bitboard::Square};

/// The state of one of Ultimate's nine small boards. As text it is "the top left board".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SmallBoard {
    /// Where it is on the large board.
    pub place: Cell,
    /// Who has won it.
    pub winner: Option<Mark>,
    /// Whether it is won or full.
    pub is_closed: bool,
    /// Whether the next move may be made in it.
    pub is_playable: bool,
}

impl SmallBoard {
    /// The cell of the whole board that is `within` this one.
    pub fn cell(self, within: Cell) -> Cell {
        UltimateSquare {
            board: Square::of(self.place),
            place: Square::of(within),
        }
        .cell()
    }

    /// Where `cell` of the whole board is within this one, if it is.
    pub fn within(self, cell: Cell) -> Option<Cell> {
        (Cell::new(cell.row / 3, cell.col / 3) == self.place).then(|| Square::of(cell).cell())
    }
}

impl fmt::Display for SmallBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} board", Square::of(self.place).name())
    }
}

/// A cell of Ultimate as the bitboards address it: a small board, and a place within that board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UltimateSquare {
    pub board: Square,
    pub place: Square,
}

impl UltimateSquare {
    pub const COUNT: usize = 81;

    /// A number below [`Self::COUNT`] that no other square has.
    pub const fn index(self) -> usize {
        9 * self.board.index() + self.place.index()
    }

    pub const fn from_index(index: usize) -> Self {
        Self {
            board: Square::from_index(index / 9),
            place: Square::from_index(index % 9),
        }
    }

    pub const fn of(cell: Cell) -> Self {
        Self {
            board: Square::of(Cell::new(cell.row / 3, cell.col / 3)),
            place: Square::of(cell),
        }
    }

    pub const fn cell(self) -> Cell {
        let (board, place) = (self.board.cell(), self.place.cell());
        Cell::new(3 * board.row + place.row, 3 * board.col + place.col)
    }
}
