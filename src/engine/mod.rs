//! The computer player and the coach. [`Engine`] is the way in, and picks a search for the game.
//!
//! | Game | Engine |
//! |---|---|
//! | k in a row | [`k_in_a_row`], which tries the exact [`prover`] and then the [`gomoku`] search |
//! | Ultimate | the [`ultimate`] search |
//! | Vanishing, Misère | [`retrograde`] analysis of the whole game |
//!
//! Each of them starts with empty [`tables`], which an [`Engine`] keeps from one move to the next.
//!
//! The two searches share one [`root`] driver. They evaluate positions with a neural [`network`], which the
//! `tuner` folder trains.
//!
//! docs/internals/engine.md explains each technique. A *ply* is one move by one side.

mod alpha_beta;
mod analysis;
mod bits;
mod budget;
mod gomoku;
mod k_in_a_row;
mod lazy_smp;
mod level;
mod move_stack;
mod network;
mod neurons;
mod prover;
mod puzzle;
mod retrograde;
mod root;
mod search_table;
mod side;
mod skill;
mod stateful;
mod swap2;
mod tables;
mod tactics;
mod transposition;
#[cfg(feature = "tuner")]
mod tuner;
mod ultimate;
mod value;

pub use analysis::{Analysis, Scope};
pub use budget::Budget;
pub use level::{Level, ParseLevelError};
pub use puzzle::{BestPlay, Puzzle, PuzzleKind};
pub use skill::Skill;
pub use stateful::{Engine, analyze, choose_move};
#[cfg(feature = "tuner")]
pub use tuner::Tuner;
pub use value::{Chance, RatedMove, Value};
