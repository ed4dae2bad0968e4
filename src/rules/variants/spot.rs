//! Where a cell lies on a board of small boards.

use super::nine::Place;
use crate::Cell;

/// A cell, by its small board and its place in that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub board: Place,
    pub place: Place,
}

impl Spot {
    pub const fn of(cell: Cell) -> Self {
        Self {
            board: Place::of(Cell::new(cell.row / 3, cell.col / 3)),
            place: Place::of(cell),
        }
    }

    pub const fn cell(self) -> Cell {
        let (board, place) = (self.board.cell(), self.place.cell());
        Cell::new(3 * board.row + place.row, 3 * board.col + place.col)
    }
}
