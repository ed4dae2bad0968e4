//! The two sides, as the engines name them.

use std::ops::{Index, IndexMut};

use crate::{Game, Mark};

/// A side keeps its name however deep the search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side to move at the root, which is the position that the engine was asked about.
    Us,
    Them,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Us, Self::Them];

    pub fn other(self) -> Self {
        match self {
            Self::Us => Self::Them,
            Self::Them => Self::Us,
        }
    }

    /// The side to move `plies` before or after the root.
    pub fn after(plies: usize) -> Self {
        if plies.is_multiple_of(2) {
            Self::Us
        } else {
            Self::Them
        }
    }

    pub fn mark_in(self, game: &Game) -> Mark {
        match self {
            Self::Us => game.turn(),
            Self::Them => game.turn().other(),
        }
    }
}

/// Lets an array of two hold one value for each side.
impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
