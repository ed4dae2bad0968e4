//! The tests that need a pseudo-terminal, which only Unix has.

mod bots;
mod faults;
mod full_screen;
mod matches;
mod plain;
#[path = "../../support/pty.rs"]
mod pty;
mod puzzles;
mod relay;
mod saving;
mod steps;
mod two_machines;
mod what_happened;

use std::path::Path;

use pty::Window;
use tempfile::{TempDir, tempdir};

use crate::{ANN_AND_BEN, BINARY};

/// Starts the game with its saved files in `home`.
fn launch_in(home: &Path, args: &str) -> Window {
    Window::start(pty::command(BINARY, home).args(args.split_whitespace()))
}

/// The game at its first frame, and the empty folder that it may save in.
#[track_caller]
fn launch(args: &str) -> (Window, TempDir) {
    let home = tempdir().unwrap();
    let mut game = launch_in(home.path(), args);
    game.first_frame();
    (game, home)
}

/// Starts the game without flags, which must resume a match.
#[track_caller]
fn resume(home: &TempDir) -> Window {
    let mut game = launch_in(home.path(), "");
    game.shows("Resumed your match");
    game
}
