//! The tasks that controllers give the engine, and the budget of each.

use std::{sync::atomic::AtomicBool, time::Duration};

use tictactoe::{AnyGame, Budget, Cell, Engine, Mark, Scope, Study};

use super::puzzle::{PuzzleAnswer, PuzzleTask};
use crate::{
    bots::BotError,
    matches::{BotCommand, Seat, Strength},
    parallel::{cores, map_in_parallel},
};

const MOVE_STEPS: u64 = 480_000;
/// Less than for a move, since a review searches every position of a round.
const REVIEW_STEPS: u64 = 120_000;
const QUICK_STEPS: u64 = 12_000;
/// On a slow machine the clock ends a search before its steps are used up.
const TIME_LIMIT: Duration = Duration::from_millis(950);

/// The seed for the computer's random choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    pub value: u64,
    /// The player chose the seed, so no time limit may change a move.
    pub exact: bool,
}

impl Seed {
    /// For another match or round, which should not go as the last one did.
    pub fn advance(&mut self) {
        self.value = fastrand::Rng::with_seed(self.value).u64(..);
    }
}

/// The coach makes a quick search first, so that there is soon something to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Quick,
    Full,
}

/// A task holds its position, so a result that arrives after an undo is seen to be stale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineTask {
    Move(AnyGame, Strength),
    /// This is for a process, which only the event loop has.
    BotMove(AnyGame, Seat, BotCommand),
    Hint(AnyGame),
    /// The worth of every move.
    Values(AnyGame, Effort),
    /// Positions of one round, which are searched at the same time and each on its own.
    Review(Vec<AnyGame>, Effort),
    /// One side's positions of a round, in order. The proof of a win is kept from each to the next.
    ReviewWins(Vec<AnyGame>),
    /// The worth of every move of these positions, for a review.
    Alternatives(Vec<AnyGame>),
    Puzzle(Box<PuzzleTask>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineQuery {
    pub task: EngineTask,
    pub seed: Seed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineResult {
    Move(Cell),
    BotFailed(BotError),
    Study(Study),
    /// One for each position of the task.
    Studies(Vec<Study>),
    Puzzle(PuzzleAnswer),
}

/// An engine for each side, so that a win which has been announced to one is never lost by a search for
/// the other. The opener's is first.
#[derive(Debug)]
pub struct Engines([Engine; 2]);

impl Engines {
    fn for_mover(&mut self, game: &AnyGame) -> &mut Engine {
        &mut self.0[game.moves().len() % 2]
    }
}

impl Default for Engines {
    fn default() -> Self {
        Self([(); 2].map(|()| Engine::keeping_only_proofs()))
    }
}

impl EngineQuery {
    /// It can take a second, so the event loop calls it on another thread.
    pub fn run(&self, engines: &mut Engines, cancelled: &AtomicBool) -> Option<EngineResult> {
        let budget = |steps| {
            let budget = Budget::steps(steps).cancelled_by(cancelled);
            if self.seed.exact {
                budget
            } else {
                budget.within(TIME_LIMIT)
            }
        };
        let mut study = |game: &AnyGame, scope, steps| {
            let engine = engines.for_mover(game);
            engine
                .study(game, scope, budget(steps))
                .map(EngineResult::Study)
        };
        // A review goes backwards through a round that may be another than the one in play.
        let review = |games: &[AnyGame], scope, steps| {
            let studies = map_in_parallel(games, cores(), |game| game.study(scope, budget(steps)));
            studies
                .into_iter()
                .collect::<Option<_>>()
                .map(EngineResult::Studies)
        };
        match &self.task {
            EngineTask::Move(game, strength) => {
                let seed = self.seed.value.rotate_left(32) ^ game.moves().len() as u64;
                let cell =
                    strength.choose_move(engines.for_mover(game), game, seed, budget(MOVE_STEPS));
                cell.map(EngineResult::Move)
            }
            EngineTask::BotMove(..) => None,
            EngineTask::Hint(game) => study(game, Scope::BestMove, MOVE_STEPS),
            EngineTask::Values(game, Effort::Quick) => study(game, Scope::EveryMove, QUICK_STEPS),
            EngineTask::Alternatives(games) => review(games, Scope::EveryMove, QUICK_STEPS),
            EngineTask::Values(game, Effort::Full) => study(game, Scope::EveryMove, MOVE_STEPS),
            EngineTask::Review(games, Effort::Quick) => review(games, Scope::BestMove, QUICK_STEPS),
            EngineTask::Review(games, Effort::Full) => review(games, Scope::BestMove, REVIEW_STEPS),
            EngineTask::ReviewWins(games) => {
                let mut engine = Engine::keeping_only_proofs();
                let study = |game| engine.study(game, Scope::BestMove, budget(REVIEW_STEPS));
                games
                    .iter()
                    .map(study)
                    .collect::<Option<_>>()
                    .map(EngineResult::Studies)
            }
            EngineTask::Puzzle(task) => task.run(cancelled).map(EngineResult::Puzzle),
        }
    }

    /// Whether the result puts a mark of the computer's on the board.
    pub fn is_for_a_move(&self) -> bool {
        match &self.task {
            EngineTask::Move(..) | EngineTask::BotMove(..) => true,
            EngineTask::Puzzle(task) => {
                matches!(&**task, PuzzleTask::Solve(_, game) if game.turn() == Mark::O)
            }
            _ => false,
        }
    }
}
