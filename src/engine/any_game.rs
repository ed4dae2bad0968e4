//! The engine for a game of any variant: which way of thinking suits which.

use fastrand::Rng;

use super::{Analysis, Budget, Level, Scope, Study, exact::Choices, ultimate};
use crate::{AnyGame, Cell, Outcome, rules::variants::GameKind};

impl AnyGame {
    /// The best move and the value, or `None` if the game is over: [`analyze`](crate::analyze) for any
    /// variant. Vanishing and Misère are always solved, in some milliseconds, whatever the budget.
    pub fn analyze(&self, budget: Budget<'_>) -> Option<Analysis> {
        match &self.0 {
            GameKind::Standard(game) => super::analyze(game, budget),
            _ => Some(self.study(Scope::BestMove, budget)?.analysis),
        }
    }

    /// The same with the expected line, and with the worth of every move if `scope` asks for that.
    ///
    /// ```
    /// use tictactoe::{AnyGame, Budget, Cell, Game, Mark, Rules, Scope, Worth};
    ///
    /// // . O .
    /// // . X .
    /// // . . .
    /// let game = Game::from_moves(Rules::CLASSIC, Mark::X, [Cell::new(1, 1), Cell::new(0, 1)])?;
    /// let study = AnyGame::from(game).study(Scope::EveryMove, Budget::steps(10_000));
    /// let study = study.expect("the game is open");
    /// assert_eq!(study.analysis.worth, Worth::WinsIn(3));
    /// assert_eq!(study.line.len(), 5);
    /// let worst = study.moves[6];
    /// assert_eq!((worst.cell, worst.worth), (Cell::new(2, 1), Worth::Draws));
    /// # Ok::<(), tictactoe::IllegalMove>(())
    /// ```
    pub fn study(&self, scope: Scope, budget: Budget<'_>) -> Option<Study> {
        match &self.0 {
            _ if self.outcome() != Outcome::Open => None,
            GameKind::Standard(game) => super::study(game, scope, budget),
            GameKind::Ultimate(game) => ultimate::study(game.position(), scope, budget),
            GameKind::Vanishing(game) => Choices::in_vanishing(game).study(self, scope),
            GameKind::Misere(game) => Choices::in_misere(game).study(self, scope),
        }
    }

    /// The move that `level` plays, or `None` if the game is over: [`choose_move`](crate::choose_move)
    /// for any variant.
    pub fn choose_move(&self, level: Level, seed: u64, budget: Budget<'_>) -> Option<Cell> {
        let rng = &mut Rng::with_seed(seed);
        match &self.0 {
            _ if self.outcome() != Outcome::Open => None,
            GameKind::Standard(game) => super::choose_move(game, level, seed, budget),
            GameKind::Ultimate(game) => ultimate::choose_move(game.position(), level, rng, budget),
            GameKind::Vanishing(game) => Choices::in_vanishing(game).choose(level, rng),
            GameKind::Misere(game) => Choices::in_misere(game).choose(level, rng),
        }
    }
}
