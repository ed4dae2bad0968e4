//! The tests that need a pseudo-terminal, which only Unix has.

mod faults;
mod full_screen;
mod matches;
mod plain;
#[path = "../../support/pty.rs"]
mod pty;
mod puzzles;
mod relay;
mod saving;
mod two_machines;

use std::path::Path;

use pty::Window;
use tempfile::{TempDir, tempdir};

use crate::{ANN_AND_BEN, BINARY};

fn launch_in(home: &Path, args: &str) -> Window {
    Window::start(pty::command(BINARY, home).args(args.split_whitespace()))
}

/// The game at its first frame, and the empty folder that it may save in.
fn launch(args: &str) -> (Window, TempDir) {
    let home = tempdir().unwrap();
    let mut terminal = launch_in(home.path(), args);
    terminal.shows("quit");
    (terminal, home)
}

fn resume(home: &TempDir) -> Window {
    let mut game = launch_in(home.path(), "");
    game.shows("Resumed your match");
    game
}

#[track_caller]
fn quit(game: &mut Window) {
    assert!(game.send("\x03").exit().success());
}
