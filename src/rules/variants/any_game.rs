//! A game of whichever variant.

use std::ops::{Deref, DerefMut};

use super::{Playable, misere::Misere, ultimate::Ultimate, vanishing::Vanishing};
use crate::Game;

/// A game of any [`Variant`](crate::Variant). It has every method of [`Playable`], and can be cloned
/// and compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyGame(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Standard(Game),
    Ultimate(Ultimate),
    Vanishing(Vanishing),
    Misere(Misere),
}

impl From<Game> for AnyGame {
    fn from(game: Game) -> Self {
        Self(Kind::Standard(game))
    }
}

impl Deref for AnyGame {
    type Target = dyn Playable;

    fn deref(&self) -> &Self::Target {
        match &self.0 {
            Kind::Standard(game) => game,
            Kind::Ultimate(game) => game,
            Kind::Vanishing(game) => game,
            Kind::Misere(game) => game,
        }
    }
}

impl DerefMut for AnyGame {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match &mut self.0 {
            Kind::Standard(game) => game,
            Kind::Ultimate(game) => game,
            Kind::Vanishing(game) => game,
            Kind::Misere(game) => game,
        }
    }
}
