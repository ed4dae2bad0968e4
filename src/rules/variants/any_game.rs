//! A game of whichever variant.

use std::ops::{Deref, DerefMut};

use super::{
    Foul, Playable, SmallBoard, Variant,
    misere::Misere,
    playable::Sealed,
    ultimate::{Tiebreak, Ultimate},
    vanishing::Vanishing,
};
use crate::{Cell, Game, Line, Mark, Outcome};

/// A game of any [`Variant`], which can be cloned and compared. It is [`Playable`], and it also
/// dereferences to `dyn Playable`, so the trait's methods work without importing the trait.
///
/// ```
/// use tictactoe::{Game, Mark, Playable, Rules, Variant};
///
/// fn count_moves(game: &impl Playable) -> usize {
///     game.legal_moves().len()
/// }
/// assert_eq!(count_moves(&Variant::Ultimate.start(Mark::X)), 81);
/// assert_eq!(count_moves(&Game::new(Rules::CLASSIC, Mark::X)), 9);
/// ```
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
            Self::Ultimate => GameKind::Ultimate(Ultimate::new(opener, Tiebreak::None)),
            Self::UltimateMostBoards => {
                GameKind::Ultimate(Ultimate::new(opener, Tiebreak::MostBoards))
            }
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

impl AnyGame {
    /// The [`Game`] inside, if this is k in a row. `Game::try_from` takes it out.
    ///
    /// ```
    /// use tictactoe::{AnyGame, Game, Mark, Rules, Variant};
    ///
    /// let game = Game::new(Rules::CLASSIC, Mark::X);
    /// let any = AnyGame::from(game.clone());
    /// assert_eq!(any.as_game(), Some(&game));
    /// assert_eq!(Game::try_from(any), Ok(game));
    /// assert_eq!(Variant::Misere.start(Mark::X).as_game(), None);
    /// ```
    pub fn as_game(&self) -> Option<&Game> {
        match &self.0 {
            GameKind::Standard(game) => Some(game),
            _ => None,
        }
    }
}

/// A game of any variant but k in a row comes back unchanged, as the error.
impl TryFrom<AnyGame> for Game {
    type Error = AnyGame;

    fn try_from(any: AnyGame) -> Result<Self, AnyGame> {
        match any.0 {
            GameKind::Standard(game) => Ok(game),
            _ => Err(any),
        }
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

impl Sealed for AnyGame {}

// A provided method that any game overrides must be forwarded here too.
impl Playable for AnyGame {
    fn variant(&self) -> Variant {
        self.deref().variant()
    }

    fn opener(&self) -> Mark {
        self.deref().opener()
    }

    fn moves(&self) -> &[Cell] {
        self.deref().moves()
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.deref().mark_at(cell)
    }

    fn outcome(&self) -> Outcome<Mark> {
        self.deref().outcome()
    }

    fn play(&mut self, cell: Cell) -> Result<(), Foul> {
        self.deref_mut().play(cell)
    }

    fn undo(&mut self) -> Option<Cell> {
        self.deref_mut().undo()
    }

    fn swap_marks(&mut self) {
        self.deref_mut().swap_marks();
    }

    fn can_be_won(&self) -> bool {
        self.deref().can_be_won()
    }

    fn legal_moves(&self) -> Vec<Cell> {
        self.deref().legal_moves()
    }

    fn describe_line(&self, line: Line) -> String {
        self.deref().describe_line(line)
    }

    fn vanishing(&self) -> Option<Cell> {
        self.deref().vanishing()
    }

    fn small_boards(&self) -> Vec<SmallBoard> {
        self.deref().small_boards()
    }
}
