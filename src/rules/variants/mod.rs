//! The games other than k in a row, and what all the games have in common.

mod any_game;
pub(crate) mod bitboard;
mod guide;
pub(crate) mod misere;
mod playable;
pub(crate) mod small_board;
pub(crate) mod ultimate;
pub(crate) mod vanishing;
mod variant;

pub use any_game::AnyGame;
pub(crate) use any_game::GameKind;
pub use guide::Guide;
pub use playable::{Foul, Playable};
pub use small_board::SmallBoard;
pub use variant::{ParseVariantError, Variant};
