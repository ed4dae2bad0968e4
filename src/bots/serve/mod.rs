//! Our engine as a bot: it reads a manager's requests on standard input, and answers them.

pub mod codingame;
pub mod gomocup;
mod input;
mod player;

pub use player::{EnginePlayer, MoveTime};
