//! What the app asks the engine. It asks one question at a time, and only the latest answer counts.

use std::{sync::atomic::AtomicBool, time::Duration};

use tictactoe::{AnyGame, Budget, Cell, Game, Level, Mark, Puzzle, Scope, Study};

use super::puzzles::Recipe;

const MOVE_STEPS: u64 = 480_000;
/// A review asks about every position of a round.
const REVIEW_STEPS: u64 = 120_000;
const GLANCE_STEPS: u64 = 12_000;
/// On a slow machine the clock cuts the steps short.
const LONGEST_THINK: Duration = Duration::from_millis(950);

/// Where the computer's variety comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    pub value: u64,
    /// The player chose the seed, so no clock may change a move.
    pub exact: bool,
}

impl Seed {
    /// For another try at a round, which should not go as the last one did.
    pub fn advance(&mut self) {
        self.value = fastrand::Rng::with_seed(self.value).u64(..);
    }
}

/// The coach takes a glance first, so that there is soon something to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Glance,
    Full,
}

/// It names its position, so an answer that arrives after an undo is seen to be stale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Reply(AnyGame, Level),
    Hint(AnyGame),
    /// The worth of every move.
    Values(AnyGame, Effort),
    Review(AnyGame, Effort),
    MakePuzzle(Recipe),
    /// Best play in a game that goes on from a puzzle.
    SolvePuzzle(Puzzle, Game),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub task: Task,
    pub seed: Seed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Move(Cell),
    Study(Study),
    Puzzle(Puzzle),
}

impl Question {
    /// It can take a second, so the event loop calls it on another thread.
    pub fn answer(&self, cancelled: &AtomicBool) -> Option<Answer> {
        // A puzzle must be exact, so nothing but the player cuts that work short.
        let unlimited = Budget::steps(u64::MAX).cancelled_by(cancelled);
        let budget = |steps| {
            let budget = Budget::steps(steps).cancelled_by(cancelled);
            if self.seed.exact {
                budget
            } else {
                budget.within(LONGEST_THINK)
            }
        };
        let study =
            |game: &AnyGame, scope, steps| game.study(scope, budget(steps)).map(Answer::Study);
        match &self.task {
            Task::Reply(game, level) => {
                let seed = self.seed.value.rotate_left(32) ^ game.moves().len() as u64;
                game.choose_move(*level, seed, budget(MOVE_STEPS))
                    .map(Answer::Move)
            }
            Task::Hint(game) => study(game, Scope::BestMove, MOVE_STEPS),
            Task::Values(game, Effort::Glance) => study(game, Scope::EveryMove, GLANCE_STEPS),
            Task::Values(game, Effort::Full) => study(game, Scope::EveryMove, MOVE_STEPS),
            Task::Review(game, Effort::Glance) => study(game, Scope::BestMove, GLANCE_STEPS),
            Task::Review(game, Effort::Full) => study(game, Scope::BestMove, REVIEW_STEPS),
            Task::MakePuzzle(recipe) => {
                Puzzle::new(recipe.length, recipe.seed, unlimited).map(Answer::Puzzle)
            }
            Task::SolvePuzzle(puzzle, game) => puzzle.study(game, unlimited).map(Answer::Study),
        }
    }

    /// Whether the answer puts a mark of the computer's on the board.
    pub fn is_for_a_move(&self) -> bool {
        match &self.task {
            Task::Reply(..) => true,
            Task::SolvePuzzle(_, game) => game.turn() == Mark::O,
            _ => false,
        }
    }
}
