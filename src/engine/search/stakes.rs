//! What is asked of a position of the search.

use super::score::WIN;

/// The scores that matter. The side to move has `alpha` elsewhere, and the opponent can hold it to `beta`.
#[derive(Clone, Copy)]
pub struct Stakes {
    pub alpha: i32,
    pub beta: i32,
}

impl Stakes {
    /// Every score matters.
    pub const ALL: Self = Self {
        alpha: -WIN,
        beta: WIN,
    };

    /// Asks only whether a position is worth more than `alpha`, which is much cheaper than asking by how much.
    pub fn above(alpha: i32) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    pub fn for_the_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    pub fn is_narrow(self) -> bool {
        self.beta == self.alpha + 1
    }
}

/// Where in the search a position is, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Node {
    /// How much further to look.
    pub depth: i32,
    /// The moves since the root.
    pub ply: i32,
    pub stakes: Stakes,
}
