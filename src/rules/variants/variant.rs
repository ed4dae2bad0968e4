//! Which game is played, and what people are told about it.

use std::{borrow::Cow, fmt};

use super::{AnyGame, Kind, misere, standard, ultimate, vanishing};
use crate::{Game, Mark, Rules};

/// A game that two can play.
///
/// ```
/// use tictactoe::{Budget, Cell, Mark, Value, Variant};
///
/// // In Misère a line loses, and so does every opening but the centre.
/// let mut game = Variant::Misere.start(Mark::X);
/// game.play(Cell::new(0, 0))?;
/// let analysis = game.analyze(Budget::steps(100_000)).expect("the game is open");
/// assert_eq!((game.turn(), analysis.value), (Mark::O, Value::Win));
/// # Ok::<(), tictactoe::Foul>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// k in a row.
    Standard(Rules),
    /// Nine small boards in a large one. Your cell names the board in which your opponent must play.
    Ultimate,
    /// 3x3, and each side keeps only its last three marks.
    Vanishing,
    /// 3x3, and whoever makes a line loses.
    Misere,
}

/// A game in words. They are for people, and may change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guide {
    /// What it is called, as a title.
    pub name: Cow<'static, str>,
    /// What tells it from the other games in a table, in at most nine characters.
    pub label: Cow<'static, str>,
    /// Its idea in a few words.
    pub summary: Cow<'static, str>,
    /// Its rules.
    pub rules: Cow<'static, str>,
    /// A few lines that show what is new in it, or none. Each has at most 32 characters.
    pub picture: &'static [&'static str],
}

impl Variant {
    /// Every variant, with the standard game on the classic board.
    pub const ALL: &[Self] = &[
        Self::Standard(Rules::CLASSIC),
        Self::Ultimate,
        Self::Vanishing,
        Self::Misere,
    ];

    /// An empty board on which `opener` moves first.
    pub fn start(self, opener: Mark) -> AnyGame {
        AnyGame(match self {
            Self::Standard(rules) => Kind::Standard(Game::new(rules, opener)),
            Self::Ultimate => Kind::Ultimate(ultimate::Ultimate::new(opener)),
            Self::Vanishing => Kind::Vanishing(vanishing::Vanishing::new(opener)),
            Self::Misere => Kind::Misere(misere::Misere::new(opener)),
        })
    }

    /// Its rows and columns of cells, and the length of a line.
    pub fn grid(self) -> Rules {
        match self {
            Self::Standard(rules) => rules,
            Self::Ultimate => ultimate::GRID,
            Self::Vanishing | Self::Misere => Rules::CLASSIC,
        }
    }

    /// Whether the players choose its grid.
    pub fn is_resizable(self) -> bool {
        matches!(self, Self::Standard(_))
    }

    /// The same game on `grid`, if it [is resizable](Self::is_resizable), and otherwise itself.
    #[must_use]
    pub fn on(self, grid: Rules) -> Self {
        if self.is_resizable() {
            Self::Standard(grid)
        } else {
            self
        }
    }

    /// What people are told about it.
    pub fn guide(self) -> Guide {
        match self {
            Self::Standard(rules) => standard::guide(rules),
            Self::Ultimate => ultimate::GUIDE,
            Self::Vanishing => vanishing::GUIDE,
            Self::Misere => misere::GUIDE,
        }
    }
}

/// One word, which flags and saved files use and which will not change: `standard`, `ultimate`,
/// `vanishing` or `misere`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard(_) => "standard",
            Self::Ultimate => "ultimate",
            Self::Vanishing => "vanishing",
            Self::Misere => "misere",
        })
    }
}
