//! Which game is played.

use std::fmt;

use crate::Rules;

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

impl Variant {
    /// Every variant, with the standard game on the classic board.
    pub const ALL: &[Self] = &[
        Self::Standard(Rules::CLASSIC),
        Self::Ultimate,
        Self::Vanishing,
        Self::Misere,
    ];

    /// Its rows and columns of cells, and the length of a line.
    pub fn grid(self) -> Rules {
        match self {
            Self::Standard(rules) => rules,
            Self::Ultimate => Rules::new_unchecked(9, 9, 3),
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
