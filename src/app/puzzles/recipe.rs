//! Which puzzle to make.

use fastrand::Rng;
use tictactoe::Puzzle;

use super::Day;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub length: u32,
    pub seed: u64,
}

/// How a puzzle went, which decides the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Performance {
    Unaided,
    Hinted,
    /// There was a wrong move, or the solution was shown, or it was skipped.
    Failed,
}

impl Recipe {
    /// The same for everyone.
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

    /// The puzzle after this one. `variety` keeps one sitting from repeating another.
    pub fn next(self, performance: Performance, variety: u64) -> Self {
        let length = match performance {
            Performance::Unaided => self.length + 1,
            Performance::Hinted => self.length,
            Performance::Failed => self.length - 1,
        };
        Self {
            length: length.clamp(*Puzzle::LENGTHS.start(), *Puzzle::LENGTHS.end()),
            seed: Rng::with_seed(self.seed.rotate_left(32) ^ variety).u64(..),
        }
    }
}
