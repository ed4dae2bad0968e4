//! Bots: other people's programs, which play through one of two protocols on their standard
//! input and output. docs/bots.md describes them.
//!
//! A [`Bot`] asks such a program for moves. The [`arena`] plays matches with it, and [`exhaustive`]
//! plays every line of 3x3 against it. [`serve`] is the other side: our own engine as a bot.

pub mod arena;
mod bot;
mod codingame;
mod error;
pub mod exhaustive;
mod gomocup;
mod process;
mod process_group;
pub mod referee;
pub mod serve;
mod session;

pub use bot::Bot;
pub use codingame::ListOrder;
pub use error::{BotError, Forfeit, Offence};
pub use process::Transcript;
pub use session::{Answer, TimeControl};
