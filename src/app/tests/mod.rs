//! Whole matches, played without a terminal.

mod against_the_computer;
mod at_the_board;
mod coach;
mod endings;
mod forms;
mod puzzles;
mod tester;
mod two_machines;
mod variants;

pub use tester::Tester;
