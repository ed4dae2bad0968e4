//! k in a row, as one game among the others.

use super::{Foul, Playable, Variant, playable::Sealed};
use crate::{Cell, Game, Mark, Outcome};

impl Sealed for Game {}

/// Each of these calls the method of the same name that `Game` has of its own.
impl Playable for Game {
    fn variant(&self) -> Variant {
        Variant::Standard(self.rules())
    }

    fn opener(&self) -> Mark {
        Game::opener(self)
    }

    fn moves(&self) -> &[Cell] {
        Game::moves(self)
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Game::mark_at(self, cell)
    }

    fn outcome(&self) -> Outcome<Mark> {
        Game::outcome(self)
    }

    fn play(&mut self, cell: Cell) -> Result<(), Foul> {
        Ok(Game::play(self, cell)?)
    }

    fn undo(&mut self) -> Option<Cell> {
        Game::undo(self)
    }

    fn swap_marks(&mut self) {
        Game::swap_marks(self);
    }

    fn can_be_won(&self) -> bool {
        Game::can_be_won(self)
    }
}
