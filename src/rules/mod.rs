//! What a legal game is, who has won it, and what a move does. Nothing here searches.

pub(crate) mod bitboard;
mod cell;
mod field;
mod game;
mod grid;
mod guide;
mod line;
mod mark;
mod outcome;
#[expect(
    clippy::module_inception,
    reason = "one noun to a file, and this noun is `Rules`"
)]
mod rules;
mod swap2;
mod themes;
pub(crate) mod ultimate;
pub(crate) mod vanishing;
mod variant;

pub use cell::{Cell, ParseCellError};
pub use field::{FieldError, find_exact_winner, find_winner};
pub(crate) use game::GameKind;
pub use game::{Game, MoveError};
pub use grid::GridError;
pub use guide::Guide;
pub use line::{Line, LineKind};
pub use mark::Mark;
pub use outcome::{Outcome, Win};
pub use rules::{Rules, RulesError};
pub use swap2::{Action, ParseChoiceError, Swap2, Swap2Choice, Swap2Step};
pub use themes::{MoveTheme, Shape, Tactic};
pub use ultimate::SmallBoard;
pub use variant::{ParseVariantError, Variant};
