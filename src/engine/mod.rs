//! The computer player and the coach. This file has the entry points, which pick an engine for a game.
//!
//! | Game | Engine |
//! |---|---|
//! | k in a row | [`k_in_a_row`], which tries the exact [`prover`] and then the [`gomoku`] search |
//! | Ultimate | the [`ultimate`] search |
//! | Vanishing, Misère | [`retrograde`] analysis of the whole game |
//!
//! Each of them starts with empty [`tables`], which an [`Engine`] keeps from one move to the next.
//!
//! The two searches evaluate positions with a neural [`network`], which the `tuner` folder trains.
//!
//! docs/engine.md explains each technique. A *ply* is one move by one side.

mod alpha_beta;
mod bits;
mod budget;
mod gomoku;
mod k_in_a_row;
mod lazy_smp;
mod level;
mod network;
mod neurons;
mod prover;
mod puzzle;
mod reason;
mod retrograde;
mod search_table;
mod side;
mod skill;
mod stateful;
mod study;
mod tables;
mod tactics;
mod themes;
mod transposition;
#[cfg(feature = "tuner")]
mod tuner;
mod ultimate;
mod worth;

pub use budget::Budget;
use budget::NodeCounter;
use k_in_a_row::KInARowEngine;
pub use level::{Level, ParseLevelError, choose_move};
pub use puzzle::{AnyPuzzle, BestPlay, Puzzle, PuzzleKind};
pub use reason::Reason;
pub use skill::Skill;
pub use stateful::Engine;
pub use study::{Analysis, Scope, Study};
use tables::Tables;
pub use themes::{MoveTheme, Shape, Tactic};
#[cfg(feature = "tuner")]
pub use tuner::Tuner;
pub use worth::{Chance, RatedMove, Value, Worth};

use crate::{AnyGame, Cell, Game, Outcome, rules::variants::GameKind};

/// The best move and the value of `game`, or `None` if it is over. A proof ends the work early,
/// although on a large board some more goes to looking for a shorter win.
///
/// ```
/// use tictactoe::{Budget, Cell, Game, Mark, Rules, Value, analyze};
///
/// // X X .
/// // . O .
/// // . . .
/// let mut game = Game::new(Rules::CLASSIC, Mark::X);
/// for (row, col) in [(0, 0), (1, 1), (0, 1)] {
///     game.play(Cell::new(row, col))?;
/// }
/// let analysis = analyze(&game, Budget::steps(10_000)).expect("the game is open");
/// assert_eq!((analysis.value, analysis.best), (Value::Draw, Cell::new(0, 2)));
/// assert_eq!(analysis.reason.describe(game.rules()), "blocks the top row");
/// # Ok::<(), tictactoe::MoveError>(())
/// ```
pub fn analyze(game: &Game, budget: Budget<'_>) -> Option<Analysis> {
    if game.outcome() != Outcome::Open {
        return None;
    }
    let counter = &mut NodeCounter::new(budget);
    let best =
        KInARowEngine::analyzing(game, &mut Tables::default(), counter).best_move(counter)?;
    Some(Analysis::new(best, Reason::of(game, best), counter.nodes))
}

impl Game {
    /// [`analyze`] with the expected line of play, and with the worth of every move if `scope` asks for
    /// that. `None` if the game is over.
    ///
    /// ```
    /// use tictactoe::{Budget, Cell, Game, Mark, Rules, Scope, Worth};
    ///
    /// // . O .
    /// // . X .
    /// // . . .
    /// let game = Game::from_moves(Rules::CLASSIC, Mark::X, [Cell::new(1, 1), Cell::new(0, 1)])?;
    /// let study = game.study(Scope::EveryMove, Budget::steps(10_000)).expect("the game is open");
    /// assert_eq!(study.analysis.worth, Worth::WinsIn(3));
    /// assert_eq!(study.line.len(), 5);
    /// let worst = study.moves[6];
    /// assert_eq!((worst.cell, worst.worth), (Cell::new(2, 1), Worth::Draws));
    /// # Ok::<(), tictactoe::IllegalMove>(())
    /// ```
    pub fn study(&self, scope: Scope, budget: Budget<'_>) -> Option<Study> {
        AnyGame::from(self.clone()).study(scope, budget)
    }
}

impl AnyGame {
    /// The best move and the value, or `None` if the game is over: [`analyze`] for any
    /// variant. Vanishing and Misère are always solved, in some milliseconds, whatever the budget.
    pub fn analyze(&self, budget: Budget<'_>) -> Option<Analysis> {
        match &self.0 {
            GameKind::Standard(game) => analyze(game, budget),
            _ => Some(self.study(Scope::BestMove, budget)?.analysis),
        }
    }

    /// [`Game::study`] for any variant.
    pub fn study(&self, scope: Scope, budget: Budget<'_>) -> Option<Study> {
        Engine::new().study(self, scope, budget)
    }

    /// The move that `level` plays, or `None` if the game is over: [`choose_move`] for any variant.
    pub fn choose_move(&self, level: Level, seed: u64, budget: Budget<'_>) -> Option<Cell> {
        Engine::new().choose_move(self, level, seed, budget)
    }
}
