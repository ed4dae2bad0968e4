//! What a legal game is and who has won it. Nothing here knows about screens.

mod cell;
mod field;
mod game;
mod line;
mod mark;
mod outcome;
mod shape;

pub use cell::Cell;
pub use field::{FieldError, find_winner};
pub use game::{Game, MoveError};
pub use line::{Line, LineKind};
pub use mark::Mark;
pub use outcome::{Outcome, Win};
pub use shape::{Rules, RulesError};
