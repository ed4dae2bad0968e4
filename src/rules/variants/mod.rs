//! The games other than k in a row, and what all the games have in common.

mod any_game;
mod guide;
pub(crate) mod misere;
pub(crate) mod nine;
mod playable;
mod small_board;
pub(crate) mod spot;
mod standard;
pub(crate) mod ultimate;
pub(crate) mod vanishing;
mod variant;

pub use any_game::AnyGame;
pub(crate) use any_game::Kind;
pub use guide::Guide;
pub use playable::{Foul, Playable};
pub use small_board::SmallBoard;
pub use variant::Variant;
