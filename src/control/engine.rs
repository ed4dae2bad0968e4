//! The tasks that controllers give the engine, and the budget of each.

use std::{sync::atomic::AtomicBool, time::Duration};

use tictactoe::{AnyGame, Budget, Cell, Game, Mark, Puzzle, Scope, Study};

use crate::{matches::Strength, progress::Day};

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

/// All that decides which puzzle is generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleSpec {
    /// In how many moves it is won.
    pub length: u32,
    pub seed: u64,
}

impl PuzzleSpec {
    /// The daily puzzle, which is the same for everyone.
    pub fn of_day(Day(number): Day) -> Self {
        Self::of_seed(number)
    }

    /// Of a length that most people can solve, and few find dull.
    pub fn of_seed(seed: u64) -> Self {
        Self {
            length: if seed.is_multiple_of(2) { 3 } else { 4 },
            seed,
        }
    }
}

/// A task holds its position, so a result that arrives after an undo is seen to be stale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineTask {
    Move(AnyGame, Strength),
    Hint(AnyGame),
    /// The worth of every move.
    Values(AnyGame, Effort),
    Review(AnyGame, Effort),
    /// The worth of every move, for a review.
    Alternatives(AnyGame),
    MakePuzzle(PuzzleSpec),
    /// Best play in a game that goes on from a puzzle.
    SolvePuzzle(Puzzle, Game),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineQuery {
    pub task: EngineTask,
    pub seed: Seed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineResult {
    Move(Cell),
    Study(Study),
    Puzzle(Puzzle),
}

impl EngineQuery {
    /// It can take a second, so the event loop calls it on another thread.
    pub fn run(&self, cancelled: &AtomicBool) -> Option<EngineResult> {
        // A puzzle must be exact, so only cancelling ends that work early.
        let unlimited = Budget::steps(u64::MAX).cancelled_by(cancelled);
        let budget = |steps| {
            let budget = Budget::steps(steps).cancelled_by(cancelled);
            if self.seed.exact {
                budget
            } else {
                budget.within(TIME_LIMIT)
            }
        };
        let study = |game: &AnyGame, scope, steps| {
            game.study(scope, budget(steps)).map(EngineResult::Study)
        };
        match &self.task {
            EngineTask::Move(game, strength) => {
                let seed = self.seed.value.rotate_left(32) ^ game.moves().len() as u64;
                let cell = strength.choose_move(game, seed, budget(MOVE_STEPS));
                cell.map(EngineResult::Move)
            }
            EngineTask::Hint(game) => study(game, Scope::BestMove, MOVE_STEPS),
            EngineTask::Values(game, Effort::Quick) | EngineTask::Alternatives(game) => {
                study(game, Scope::EveryMove, QUICK_STEPS)
            }
            EngineTask::Values(game, Effort::Full) => study(game, Scope::EveryMove, MOVE_STEPS),
            EngineTask::Review(game, Effort::Quick) => study(game, Scope::BestMove, QUICK_STEPS),
            EngineTask::Review(game, Effort::Full) => study(game, Scope::BestMove, REVIEW_STEPS),
            EngineTask::MakePuzzle(spec) => {
                Puzzle::new(spec.length, spec.seed, unlimited).map(EngineResult::Puzzle)
            }
            EngineTask::SolvePuzzle(puzzle, game) => {
                puzzle.study(game, unlimited).map(EngineResult::Study)
            }
        }
    }

    /// Whether the result puts a mark of the computer's on the board.
    pub fn is_for_a_move(&self) -> bool {
        match &self.task {
            EngineTask::Move(..) => true,
            EngineTask::SolvePuzzle(_, game) => game.turn() == Mark::O,
            _ => false,
        }
    }
}
