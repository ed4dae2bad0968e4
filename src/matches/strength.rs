//! How well the computer plays a seat.

use tictactoe::{AnyGame, Budget, Cell, Engine, Level, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Fixed(Level),
    Adaptive(Skill),
    /// Any legal move.
    Random,
}

impl Strength {
    pub fn choose_move(
        self,
        engine: &mut Engine,
        game: &AnyGame,
        seed: u64,
        budget: Budget<'_>,
    ) -> Option<Cell> {
        match self {
            Self::Fixed(level) => engine.choose_move(game, level, seed, budget),
            Self::Adaptive(skill) => game.choose_move_with_skill(skill, seed, budget),
            Self::Random => fastrand::Rng::with_seed(seed).choice(game.legal_moves()),
        }
    }
}
