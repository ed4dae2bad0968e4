//! Puzzles: which comes next, how a try at one goes, and what is kept of them.

mod attempt;
mod commentary;
mod progress;
mod recipe;

pub use attempt::{Attempt, Phase};
pub use progress::{Day, Progress, Solved};
pub use recipe::{Performance, Recipe};
