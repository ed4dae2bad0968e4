//! One of the nine boards within a large one.

use std::fmt;

use super::{nine::Place, spot::Spot};
use crate::{Cell, Mark};

/// One of the boards within a board, as it stands. As text it is "the top left board".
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
        Spot {
            board: Place::of(self.place),
            place: Place::of(within),
        }
        .cell()
    }

    /// Where `cell` of the whole board is within this one, if it is.
    pub fn within(self, cell: Cell) -> Option<Cell> {
        (Cell::new(cell.row / 3, cell.col / 3) == self.place).then(|| Place::of(cell).cell())
    }
}

impl fmt::Display for SmallBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} board", Place::of(self.place).name())
    }
}
