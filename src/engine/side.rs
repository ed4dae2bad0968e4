//! The two sides, as every way of thinking names them.

use std::ops::{Index, IndexMut};

use crate::{Game, Mark};

/// A side is named from the position that the engine was asked about, and keeps that name however
/// deep the search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// It is to move there.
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

    /// Who is to move `plies` moves before or after that position.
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

/// So that an array of two holds one thing for each side.
impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
