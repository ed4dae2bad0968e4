//! A game of whichever variant.

use std::ops::{Deref, DerefMut};

use super::{Playable, Variant, misere::Misere, ultimate::Ultimate, vanishing::Vanishing};
use crate::{Game, Mark};

/// A game of any [`Variant`], which can be cloned and compared. It has every method of [`Playable`],
/// and `&*game` is a `&dyn Playable`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyGame(pub(crate) GameKind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GameKind {
    Standard(Game),
    Ultimate(Ultimate),
    Vanishing(Vanishing),
    Misere(Misere),
}

impl Variant {
    /// An empty board on which `opener` moves first.
    pub fn start(self, opener: Mark) -> AnyGame {
        AnyGame(match self {
            Self::Standard(rules) => GameKind::Standard(Game::new(rules, opener)),
            Self::Ultimate => GameKind::Ultimate(Ultimate::new(opener)),
            Self::Vanishing => GameKind::Vanishing(Vanishing::new(opener)),
            Self::Misere => GameKind::Misere(Misere::new(opener)),
        })
    }
}

impl From<Game> for AnyGame {
    fn from(game: Game) -> Self {
        Self(GameKind::Standard(game))
    }
}

impl Deref for AnyGame {
    type Target = dyn Playable;

    fn deref(&self) -> &Self::Target {
        match &self.0 {
            GameKind::Standard(game) => game,
            GameKind::Ultimate(game) => game,
            GameKind::Vanishing(game) => game,
            GameKind::Misere(game) => game,
        }
    }
}

impl DerefMut for AnyGame {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match &mut self.0 {
            GameKind::Standard(game) => game,
            GameKind::Ultimate(game) => game,
            GameKind::Vanishing(game) => game,
            GameKind::Misere(game) => game,
        }
    }
}
