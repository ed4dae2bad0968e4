//! Which game is played.

use std::{error::Error, fmt, str::FromStr};

use crate::Rules;

/// A game that two can play.
///
/// ```
/// use tictactoe::{Budget, Cell, Game, Mark, Variant, analyze};
///
/// // In Misère a line loses, and so does every opening but the centre.
/// let mut game = Game::new(Variant::Misere, Mark::X);
/// game.play(Cell::new(0, 0))?;
/// let analysis = analyze(&game, Budget::steps(100_000)).expect("the game is open");
/// assert!(game.turn() == Mark::O && analysis.value.is_win());
/// # Ok::<(), tictactoe::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(
        into = "crate::forms::VariantForm",
        try_from = "crate::forms::VariantForm"
    )
)]
pub enum Variant {
    /// k in a row.
    Standard(Rules),
    /// Nine small boards in a large one. Your cell names the board in which your opponent must play.
    Ultimate,
    /// 3x3, and each side keeps only its last three marks.
    Vanishing,
    /// 3x3, and whoever makes a line loses.
    Misere,
    /// Ultimate as CodinGame plays it. If every small board is closed and there is no line of them, the
    /// side that has won more of them [wins](crate::Win::is_by_count). Equal numbers are a draw.
    UltimateMostBoards,
}

impl Variant {
    /// Every variant, with the standard game on the classic board.
    pub const ALL: &[Self] = &[
        Self::Standard(Rules::CLASSIC),
        Self::Ultimate,
        Self::Vanishing,
        Self::Misere,
        Self::UltimateMostBoards,
    ];

    /// Whether it is Ultimate, with or without the rule that most boards win.
    pub fn is_ultimate(self) -> bool {
        matches!(self, Self::Ultimate | Self::UltimateMostBoards)
    }

    /// Its rows and columns of cells, and the length of a line.
    pub fn rules(self) -> Rules {
        match self {
            Self::Standard(rules) => rules,
            Self::Ultimate | Self::UltimateMostBoards => Rules::new_unchecked(9, 9, 3),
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

impl From<Rules> for Variant {
    fn from(rules: Rules) -> Self {
        Self::Standard(rules)
    }
}

/// One word, which saved files use and which will not change: `standard`, `ultimate`, `vanishing`,
/// `misere` or `ultimate-most-boards`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard(_) => "standard",
            Self::Ultimate => "ultimate",
            Self::Vanishing => "vanishing",
            Self::Misere => "misere",
            Self::UltimateMostBoards => "ultimate-most-boards",
        })
    }
}

/// Reads the word that `Display` writes, in any case. The word does not name a board, so `standard` gives
/// the classic one, and [`Variant::on`] sets another.
///
/// ```
/// use tictactoe::{Rules, Variant};
///
/// assert_eq!("ultimate".parse(), Ok(Variant::Ultimate));
/// assert!("chess".parse::<Variant>().is_err());
///
/// let gomoku = Variant::Standard(Rules::new(15, 15, 5)?);
/// let (word, grid) = (gomoku.to_string(), gomoku.rules());
/// assert_eq!(word.parse::<Variant>()?.on(grid), gomoku);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, ParseVariantError> {
        let is_named = |variant: &Self| variant.to_string().eq_ignore_ascii_case(text);
        let variant = Self::ALL.iter().copied().find(is_named);
        variant.ok_or(ParseVariantError)
    }
}

/// A text is not the name of a [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseVariantError;

impl fmt::Display for ParseVariantError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant is standard, ultimate, vanishing, misere or ultimate-most-boards")
    }
}

impl Error for ParseVariantError {}
