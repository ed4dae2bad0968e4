//! Misère: 3x3, and whoever makes a line loses.

use super::{Foul, Playable, Variant, playable::Sealed};
use crate::{Cell, Game, Line, Mark, Outcome, Rules, Win};

/// The classic game, with the winner reversed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misere(Game);

impl Misere {
    pub fn new(opener: Mark) -> Self {
        Self(Game::new(Rules::CLASSIC, opener))
    }
}

impl Sealed for Misere {}

impl Playable for Misere {
    fn variant(&self) -> Variant {
        Variant::Misere
    }

    fn opener(&self) -> Mark {
        self.0.opener()
    }

    fn moves(&self) -> &[Cell] {
        self.0.moves()
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.0.mark_at(cell)
    }

    fn outcome(&self) -> Outcome<Mark> {
        match self.0.outcome() {
            Outcome::Win(made) => Win::new(made.symbol().other(), made.lines().to_vec())
                .map_or(Outcome::Draw, Outcome::Win),
            open_or_draw => open_or_draw,
        }
    }

    fn play(&mut self, cell: Cell) -> Result<(), Foul> {
        Ok(self.0.play(cell)?)
    }

    fn undo(&mut self) -> Option<Cell> {
        self.0.undo()
    }

    fn swap_marks(&mut self) {
        self.0.swap_marks();
    }

    fn can_be_won(&self) -> bool {
        self.0.can_be_won()
    }

    fn describe_line(&self, line: Line) -> String {
        format!(
            "{} made a line on {}",
            self.turn().other(),
            Rules::CLASSIC.line_name(line)
        )
    }
}
