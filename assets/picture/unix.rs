//! Plays the real game on a pseudo-terminal, and records its screen for the README's animation.

#[path = "../../tests/support/pty.rs"]
mod pty;

use std::{env, fs, thread, time::Duration};

use anyhow::bail;
use pty::Window;

use crate::svg::{self, Frame};

/// The middle of a round, three moves before a small board is won.
const ULTIMATE: &str = "e6f8i5h4d2a6b7d1b1e1f2h6d9a8c5h5d6a7a3c9g9c7g3b9d8a5a4a2c4g2c6i7";
const GOMOKU: &str = "h8 i9 i7 g9 h9 h7 j8 g6 k8 i8 j6 k5 j7 j9 j5 j4 l9 m10 k7 l7 i5 h4";
const UP: &str = "\x1b[A";

/// How long a frame is shown: one with only a new mark, and one with something to read.
const GLANCE: Duration = Duration::from_millis(900);
const READ: Duration = Duration::from_millis(2200);
/// The time between frames while the game itself animates.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(110);
/// After this much silence the game has answered a key, or the coach has finished.
const KEY_SILENCE: Duration = Duration::from_millis(300);
const COACH_SILENCE: Duration = Duration::from_secs(3);

pub fn main() -> anyhow::Result<()> {
    let [_, binary, file] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: picture BINARY FILE")
    };
    let home = tempfile::tempdir()?;
    let launch = |args: &[&str]| {
        let names = ["--no-save", "--name", "Ann", "--name", "Ben"];
        let mut game = Window::start(pty::command(binary, home.path()).args(names).args(args));
        game.shows("quit");
        game
    };
    let mut recording = Recording::default();
    recording.match_won(&mut launch(&["--first-to", "2"]));
    recording.ultimate(&mut launch(&["--variant", "ultimate", "--moves", ULTIMATE]));
    recording.coach(&mut launch(&["--size", "15", "--moves", GOMOKU]));
    Ok(fs::write(file, svg::animation(&recording.frames))?)
}

#[derive(Default)]
struct Recording {
    frames: Vec<Frame>,
}

impl Recording {
    /// It starts in the deciding round, since the first frame is also the still picture.
    fn match_won(&mut self, game: &mut Window) {
        let two_rounds = "12569r12569r";
        self.press(game, &format!("{two_rounds}5219"), READ);
        self.press(game, "7", GLANCE);
        self.press(game, "3", GLANCE);
        game.send("4").shows("wins the match");
        while game.readable(KEY_SILENCE) {
            self.keep(game.settle(Duration::from_millis(3)), SAMPLE_INTERVAL);
            thread::sleep(SAMPLE_INTERVAL);
        }
        self.keep(game, READ);
    }

    fn ultimate(&mut self, game: &mut Window) {
        self.press(game, "", GLANCE);
        for digit in ["5", "3", "3"] {
            self.press(game, digit, READ);
        }
    }

    /// The review opens at the move on which the round turned.
    fn coach(&mut self, game: &mut Window) {
        game.send("vy");
        while game.readable(COACH_SILENCE) {
            game.settle(Duration::from_millis(3));
        }
        self.keep(game.shows("Move "), 2 * READ);
        for _ in 0..2 {
            self.press(game, UP, READ);
        }
    }

    fn press(&mut self, game: &mut Window, keys: &str, duration: Duration) {
        self.keep(game.send(keys).settle(KEY_SILENCE), duration);
    }

    fn keep(&mut self, game: &Window, duration: Duration) {
        let screen = game.screen().clone();
        self.frames.push(Frame { screen, duration });
    }
}
