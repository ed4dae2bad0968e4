//! The games other than k in a row, and what all the games have in common.

mod any_game;
pub(crate) mod misere;
pub(crate) mod nine;
mod playable;
mod standard;
pub(crate) mod ultimate;
pub(crate) mod vanishing;
mod variant;

pub use any_game::AnyGame;
pub(crate) use any_game::Kind;
pub use playable::{Foul, Playable};
pub use ultimate::SmallBoard;
pub use variant::{Guide, Variant};
