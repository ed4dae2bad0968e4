//! What a legal game is and who has won it. Nothing here knows about screens.

mod cell;
mod field;
mod game;
mod line;
mod mark;
mod outcome;
#[expect(
    clippy::module_inception,
    reason = "one noun to a file, and this noun is `Rules`"
)]
mod rules;
pub(crate) mod variants;

pub use cell::{Cell, ParseCellError};
pub use field::{FieldError, find_winner};
pub use game::{Game, IllegalMove, MoveError};
pub use line::{Line, LineKind};
pub use mark::Mark;
pub use outcome::{Outcome, Win};
pub use rules::{Rules, RulesError};
pub use variants::{AnyGame, Foul, Guide, ParseVariantError, Playable, SmallBoard, Variant};
