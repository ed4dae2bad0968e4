//! The engine for a game of any variant: which way of thinking suits which.

use fastrand::Rng;

use super::{Analysis, Budget, Level, exact::Choices, ultimate};
use crate::{AnyGame, Cell, Outcome, rules::variants::Kind};

impl AnyGame {
    /// The best move and the value, or `None` if the game is over: [`analyze`](crate::analyze) for any
    /// variant. Vanishing and Misère are always solved, in some milliseconds, whatever the budget.
    pub fn analyze(&self, budget: Budget<'_>) -> Option<Analysis> {
        match &self.0 {
            _ if self.outcome() != Outcome::Open => None,
            Kind::Standard(game) => super::analyze(game, budget),
            Kind::Ultimate(game) => ultimate::analyze(game.boards(), budget),
            Kind::Vanishing(game) => Choices::in_vanishing(game).analysis(self),
            Kind::Misere(game) => Choices::in_misere(game).analysis(self),
        }
    }

    /// The move that `level` plays, or `None` if the game is over: [`choose_move`](crate::choose_move)
    /// for any variant.
    pub fn choose_move(&self, level: Level, seed: u64, budget: Budget<'_>) -> Option<Cell> {
        let rng = &mut Rng::with_seed(seed);
        match &self.0 {
            _ if self.outcome() != Outcome::Open => None,
            Kind::Standard(game) => super::choose_move(game, level, seed, budget),
            Kind::Ultimate(game) => ultimate::choose_move(game.boards(), level, rng, budget),
            Kind::Vanishing(game) => Choices::in_vanishing(game).choose(level, rng),
            Kind::Misere(game) => Choices::in_misere(game).choose(level, rng),
        }
    }
}
