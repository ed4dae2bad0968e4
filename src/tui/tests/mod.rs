//! Whole matches, played without a terminal.

mod adaptive;
mod against_the_computer;
mod at_the_board;
mod cell_names;
mod coach;
mod drawing;
mod endings;
mod forms;
mod history;
mod home;
mod layouts;
mod menu;
mod most_boards;
mod pair;
mod puzzles;
mod stones;
#[cfg(unix)]
mod terminal_bytes;
mod terminal_keys;
mod tester;
mod tournament;
mod two_machines;
mod variants;
mod what_happened;
mod window_sizes;

use tester::Tester;
