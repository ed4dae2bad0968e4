//! End-to-end tests of the real binary, through pipes and through a pseudo-terminal.

mod analyze;
mod arena;
mod bot;
mod check;
mod coach;
mod flags;
mod most_boards;
#[path = "../support/piped.rs"]
mod piped;
mod pipelines;
mod plain;
mod puzzle;
mod records;
#[cfg(unix)]
mod scripted_bots;
#[cfg(unix)]
mod terminal;
mod tournament;

use piped::pipe;

const BINARY: &str = env!("CARGO_BIN_EXE_tictactoe");
const ANN_AND_BEN: &str = "--name Ann --name Ben";
