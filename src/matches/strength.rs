//! How well the computer plays a seat.

use tictactoe::{Budget, Cell, Engine, Game, Level, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Fixed(Level),
    Adaptive(Skill),
    /// Any legal move.
    Random,
}

impl Strength {
    /// The level at which it plays the opening of Swap2.
    pub fn opening_level(self) -> Level {
        match self {
            Self::Fixed(level) => level,
            Self::Adaptive(_) => Level::Hard,
            Self::Random => Level::Easy,
        }
    }

    pub fn choose_move(
        self,
        engine: &mut Engine,
        game: &Game,
        seed: u64,
        budget: Budget<'_>,
    ) -> Option<Cell> {
        match self {
            Self::Fixed(level) => engine.choose_move(game, level, seed, budget),
            Self::Adaptive(skill) => skill.choose_move(game, seed, budget),
            Self::Random => fastrand::Rng::with_seed(seed).choice(game.legal_moves()),
        }
    }
}
