//! A program on a pseudo-terminal: type at it, and read its screen. The tests, the benchmarks and
//! the README's picture all drive the real binary through this. Every wait has a deadline, and
//! shows the screen when it fails.

#![allow(
    dead_code,
    reason = "each target that includes this file uses a part of it"
)]

use std::{
    ffi::OsStr,
    io::{ErrorKind, Read, Write},
    os::fd::{AsFd, OwnedFd},
    path::Path,
    process::{Child, ExitStatus},
    thread,
    time::{Duration, Instant},
};

use pty_process::{
    Size,
    blocking::{Command, Pty},
};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::ioctl_fionbio,
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, tcgetattr},
};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(20);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct Window {
    /// `None` after a hang-up.
    master: Option<Pty>,
    /// Held open, so that the modes can still be read once the program has ended.
    slave: OwnedFd,
    child: Child,
    parser: vt100::Parser,
    /// Every byte that the program has written.
    pub output: Vec<u8>,
}

/// `program` with a clean environment, and its files under `home`.
pub fn command(program: impl AsRef<OsStr>, home: &Path) -> Command {
    Command::new(program)
        .env_clear()
        .env("TERM", "xterm-256color")
        .env("TICTACTOE_HOME", home)
}

impl Window {
    /// Starts `command` in an 80x24 window.
    pub fn start(command: Command) -> Self {
        let (master, slave) = pty_process::blocking::open().unwrap();
        master.resize(Size::new(24, 80)).unwrap();
        // A blocking write would hang if the program stopped reading.
        ioctl_fionbio(&master, true).unwrap();
        let slave_copy = slave.as_fd().try_clone_to_owned().unwrap();
        let child = command.spawn(slave).unwrap();
        Self {
            master: Some(master),
            slave: slave_copy,
            child,
            parser: vt100::Parser::new(24, 80, 0),
            output: Vec::new(),
        }
    }

    #[track_caller]
    pub fn send(&mut self, keys: &str) -> &mut Self {
        let start = Instant::now();
        let mut unsent = keys.as_bytes();
        while !unsent.is_empty() {
            match self.master.as_ref().unwrap().write(unsent) {
                Ok(length) => unsent = &unsent[length..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.check_deadline(start, "the program to read its input");
                    self.settle(POLL_INTERVAL);
                }
                Err(error) => panic!("cannot type {keys:?}: {error}"),
            }
        }
        self
    }

    /// Whether output arrives within `timeout`.
    pub fn readable(&self, timeout: Duration) -> bool {
        let Some(master) = &self.master else {
            thread::sleep(timeout);
            return false;
        };
        let timeout = Timespec::try_from(timeout).unwrap();
        poll(&mut [PollFd::new(master, PollFlags::IN)], Some(&timeout)) == Ok(1)
    }

    /// Reads until the program has been silent for `quiet`.
    #[track_caller]
    pub fn settle(&mut self, quiet: Duration) -> &mut Self {
        let start = Instant::now();
        while self.readable(quiet) {
            self.check_deadline(start, "the output to stop");
            self.read_chunk();
        }
        self
    }

    /// Reads until the output pauses, or for a while if it never does, as with the arena's progress.
    fn read_until_pause(&mut self) -> &mut Self {
        const LONGEST: Duration = Duration::from_millis(500);
        let start = Instant::now();
        while start.elapsed() < LONGEST && self.readable(POLL_INTERVAL) {
            self.read_chunk();
        }
        self
    }

    fn read_chunk(&mut self) {
        let mut chunk = [0; 1 << 14];
        let length = self.master.as_ref().unwrap().read(&mut chunk).unwrap();
        self.parser.process(&chunk[..length]);
        self.output.extend(&chunk[..length]);
    }

    /// Reads until `done`. The failure message says that it was waiting for `what`.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !done(self.read_until_pause()) {
            self.check_deadline(start, what);
        }
        self
    }

    #[track_caller]
    fn check_deadline(&self, start: Instant, what: &str) {
        assert!(
            start.elapsed() < TIMEOUT,
            "timed out waiting for {what}. The screen:\n{}",
            self.text()
        );
    }

    /// Waits until `phrase` is on the screen.
    #[track_caller]
    pub fn shows(&mut self, phrase: &str) -> &mut Self {
        self.until(&format!("{phrase:?}"), |window| {
            window.text().contains(phrase)
        })
    }

    /// Waits for the program to end.
    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        self.until("the program to exit", |window| {
            window.child.try_wait().unwrap().is_some()
        });
        self.settle(POLL_INTERVAL).child.wait().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen()
            .rows(0, self.screen().size().1)
            .map(|row| row + "\n")
            .collect()
    }

    /// Waits for `phrase`, and clicks on its first character.
    #[track_caller]
    pub fn click(&mut self, phrase: &str) -> &mut Self {
        let text = self.shows(phrase).text();
        let found = text
            .lines()
            .zip(1..)
            .find_map(|(line, row)| Some((line.split_once(phrase)?.0, row)));
        let (before, row) = found.unwrap();
        let col = before.chars().count() + 1;
        self.send(&format!("\x1b[<0;{col};{row}M\x1b[<0;{col};{row}m"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.max(2), cols.max(2));
        self.master
            .as_ref()
            .unwrap()
            .resize(Size::new(rows, cols))
            .unwrap();
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Closes the terminal under the program, as closing its window does.
    pub fn hang_up(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    /// Whether every mode is as a shell expects it.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        tcgetattr(&self.slave)
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON)
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
