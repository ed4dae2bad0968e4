//! The public [`Engine`], which keeps its tables from one move to the next.

use std::fmt;

use fastrand::Rng;

use super::{k_in_a_row, retrograde::SolvedMoves, tables::Tables, transposition, ultimate};
use crate::{Analysis, Budget, Cell, Game, Level, Scope, Variant, rules::GameKind};

/// The best move and the value of `game`, or `None` if it is over. [`Engine::analyze`] can rate every move.
///
/// ```
/// use tictactoe::{Budget, Cell, Game, Mark, Rules, Value, analyze};
///
/// // X X .
/// // . O .
/// // . . .
/// let moves = [Cell::new(0, 0), Cell::new(1, 1), Cell::new(0, 1)];
/// let game = Game::from_moves(Rules::CLASSIC, Mark::X, moves)?;
/// let analysis = analyze(&game, Budget::steps(10_000)).expect("the game is open");
/// assert_eq!((analysis.value, analysis.best), (Value::Draws, Cell::new(0, 2)));
/// # Ok::<(), tictactoe::MoveError>(())
/// ```
pub fn analyze(game: &Game, budget: Budget<'_>) -> Option<Analysis> {
    Engine::new().analyze(game, Scope::BestMove, budget)
}

/// The move that `level` plays, or `None` if the game is over.
///
/// `seed` varies the play. With a budget of [steps](Budget::steps), one seed always gives one move.
pub fn choose_move(game: &Game, level: Level, seed: u64, budget: Budget<'_>) -> Option<Cell> {
    Engine::new().choose_move(game, level, seed, budget)
}

/// A computer player that keeps its tables from one move to the next, so that the expert need not search
/// again what it has searched before.
///
/// It can be given any position at any time: after an undo, for the other side, or of another game. When
/// the [`Variant`] changes, it starts with empty tables.
///
/// ```
/// use tictactoe::{Budget, Engine, Game, Level, Mark, Outcome, Rules};
///
/// let mut engine = Engine::new();
/// let mut game = Game::new(Rules::CLASSIC, Mark::X);
/// while let Some(cell) = engine.choose_move(&game, Level::Expert, 1, Budget::steps(10_000)) {
///     game.play(cell)?;
/// }
/// assert_eq!(game.outcome(), Outcome::Draw);
/// # Ok::<(), tictactoe::MoveError>(())
/// ```
#[derive(Default)]
pub struct Engine {
    /// The game that the tables are about.
    variant: Option<Variant>,
    tables: Tables,
    keeps_only_proofs: bool,
}

impl Engine {
    /// An engine with empty tables. They grow with the budget of a move, to at most 66 MiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine whose transposition tables take at most `bytes` together, or 8 KiB if that is more.
    /// Gomoku's caches take up to 5 MiB besides. Vanishing and Misère have tablebases instead, whose size the game decides.
    pub fn with_memory_limit(bytes: u64) -> Self {
        // The search and the prover get half each.
        Self {
            tables: Tables::new(transposition::entries_within(bytes / 2)),
            ..Self::default()
        }
    }

    /// An engine for one side, which keeps nothing between calls but the proof of a win that it has found.
    ///
    /// Until then it answers as [`choose_move`] and [`analyze`] do. From then on, for as
    /// long as its moves are played, its "wins in N" falls with every move whatever the defence. On a small
    /// board that rests on a transposition table, so there it is likely but not certain.
    pub fn keeping_only_proofs() -> Self {
        Self {
            keeps_only_proofs: true,
            ..Self::default()
        }
    }

    /// The value of `game` and of the moves that `scope` asks for, or `None` if it is over.
    ///
    /// A proof ends the work early, although on a large board some more goes to looking for a shorter win.
    /// Vanishing and Misère are always solved, in some milliseconds, whatever the budget.
    ///
    /// ```
    /// use tictactoe::{Budget, Cell, Engine, Game, Mark, Rules, Scope, Value};
    ///
    /// // . O .
    /// // . X .
    /// // . . .
    /// let game = Game::from_moves(Rules::CLASSIC, Mark::X, [Cell::new(1, 1), Cell::new(0, 1)])?;
    /// let analysis = Engine::new().analyze(&game, Scope::EveryMove, Budget::steps(10_000));
    /// let analysis = analysis.expect("the game is open");
    /// assert_eq!((analysis.value, analysis.line.len()), (Value::WinsIn(3), 5));
    /// let worst = analysis.moves[6];
    /// assert_eq!((worst.cell, worst.value), (Cell::new(2, 1), Value::Draws));
    /// # Ok::<(), tictactoe::MoveError>(())
    /// ```
    pub fn analyze(&mut self, game: &Game, scope: Scope, budget: Budget<'_>) -> Option<Analysis> {
        self.with_tables(game, |tables| match game.kind() {
            GameKind::KInARow(_) => k_in_a_row::analyze(game, scope, tables, budget),
            GameKind::Ultimate(position) => ultimate::analyze(position, scope, tables, budget),
            GameKind::Vanishing | GameKind::Misere => {
                SolvedMoves::of(game, &mut tables.solved).analyze(scope)
            }
        })
    }

    /// The move that `level` plays, or `None` if the game is over.
    ///
    /// The first call gives the move of [`choose_move`]. With budgets of [steps](Budget::steps),
    /// the same series of calls always gives the same moves.
    pub fn choose_move(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        budget: Budget<'_>,
    ) -> Option<Cell> {
        let rng = &mut Rng::with_seed(seed);
        self.with_tables(game, |tables| match game.kind() {
            GameKind::KInARow(_) => {
                k_in_a_row::levels::choose_move(game, level, tables, rng, budget)
            }
            GameKind::Ultimate(position) => {
                ultimate::choose_move(position, level, tables, rng, budget)
            }
            GameKind::Vanishing | GameKind::Misere => {
                SolvedMoves::of(game, &mut tables.solved).choose(level, rng)
            }
        })
    }

    /// `None` if the game is over.
    fn with_tables<T>(
        &mut self,
        game: &Game,
        work: impl FnOnce(&mut Tables) -> Option<T>,
    ) -> Option<T> {
        if game.is_over() {
            return None;
        }
        let result = work(self.tables_for(game.variant()));
        if self.keeps_only_proofs {
            self.tables.drop_all_but_proof();
        }
        result
    }

    /// A hash does not include the rules, so the entries of another variant must go.
    fn tables_for(&mut self, variant: Variant) -> &mut Tables {
        if self.variant.replace(variant) != Some(variant) {
            self.tables = Tables::new(self.tables.max_entries);
            if self.keeps_only_proofs {
                self.tables.drop_all_but_proof();
            }
        }
        &mut self.tables
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("variant", &self.variant)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Game, Mark, Rules,
        engine::{budget::TimeManager, k_in_a_row::KInARowEngine},
    };

    #[test]
    fn the_prover_does_not_prove_again_what_it_proved_a_move_ago() {
        let prove = |game: &Game, tables: &mut Tables| {
            let manager = &mut TimeManager::new(Budget::steps(1_000_000));
            let mut engine = KInARowEngine::analyzing(game, tables, manager);
            (engine.best_move(manager).unwrap(), manager.nodes)
        };
        let mut game = Game::new(Rules::new(7, 4, 4).unwrap(), Mark::X);
        let kept = &mut Tables::default();
        game.play(prove(&game, kept).0.cell).unwrap();
        let (again, few_nodes) = prove(&game, kept);
        let (afresh, many_nodes) = prove(&game, &mut Tables::default());
        assert_eq!(again.value, afresh.value);
        assert!(few_nodes < many_nodes / 2, "{few_nodes} of {many_nodes}");
    }

    #[test]
    fn a_memory_limit_is_shared_by_the_two_tables_and_outlasts_a_change_of_game() {
        const MIB: u64 = 1 << 20;
        for (bytes, entries) in [(0, 256), (2 * MIB, 1 << 16), (4 * MIB - 1, 1 << 16)] {
            let mut engine = Engine::with_memory_limit(bytes);
            assert_eq!(engine.tables_for(Variant::Ultimate).max_entries, entries);
        }
    }
}
