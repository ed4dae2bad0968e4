//! What undo and restart took off the board, for redo to put back.

use tictactoe::Cell;

/// One line of play, and the lengths of it that redo returns to, the nearest last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    line: Vec<Cell>,
    stops: Vec<usize>,
}

impl History {
    /// Notes the position that is about to be taken back.
    pub fn remember(&mut self, moves: &[Cell]) {
        if !self.line.starts_with(moves) {
            *self = Self { line: moves.to_vec(), stops: Vec::new() };
        }
        self.stops.push(moves.len());
    }

    /// All the moves of the position that was taken back last.
    pub fn recall(&mut self) -> Option<&[Cell]> {
        self.line.get(..self.stops.pop()?)
    }

    pub fn is_empty(&self) -> bool {
        self.stops.is_empty()
    }
}
