//! What the app asks the engine. It asks one question at a time, and only the latest answer counts.

use std::{sync::atomic::AtomicBool, time::Duration};

use tictactoe::{Analysis, AnyGame, Budget, Cell, Level};

const MOVE_STEPS: u64 = 480_000;
/// A review asks about every position of a round.
const REVIEW_STEPS: u64 = 120_000;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Reply(Level),
    Hint,
    Review,
}

/// It names its position, so an answer that arrives after an undo is seen to be stale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub purpose: Purpose,
    pub game: AnyGame,
    pub seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Move(Cell),
    Analysis(Analysis),
}

impl Question {
    /// Takes up to a second, so the full-screen game calls it on another thread.
    pub fn answer(&self, cancelled: &AtomicBool) -> Option<Answer> {
        let steps = if self.purpose == Purpose::Review {
            REVIEW_STEPS
        } else {
            MOVE_STEPS
        };
        let budget = Budget::steps(steps).cancelled_by(cancelled);
        let budget = if self.seed.exact {
            budget
        } else {
            budget.within(LONGEST_THINK)
        };
        match self.purpose {
            Purpose::Reply(level) => {
                let seed = self.seed.value.rotate_left(32) ^ self.game.moves().len() as u64;
                self.game.choose_move(level, seed, budget).map(Answer::Move)
            }
            Purpose::Hint | Purpose::Review => self.game.analyze(budget).map(Answer::Analysis),
        }
    }
}
