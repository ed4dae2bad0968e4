//! Running the binary to its end with pipes for its input and output, under a deadline.

use std::{
    io::{self, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::tempdir;

use crate::BINARY;

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(20);

pub struct Piped {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Runs the binary with the space-separated `args`, and `input` on its standard input.
#[track_caller]
pub fn pipe(args: &str, input: impl AsRef<[u8]>) -> Piped {
    let mut command = Command::new(BINARY);
    command.args(args.split_whitespace()).stdout(Stdio::piped());
    run(command, input.as_ref())
}

/// Also checks what holds for every piped run: it saves nothing and prints no control characters.
#[track_caller]
pub fn run(mut command: Command, input: &[u8]) -> Piped {
    let home = tempdir().unwrap();
    command.env("TICTACTOE_HOME", home.path());
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());

    // All three threads end when the child does.
    let (status, out, err) = thread::scope(|scope| {
        // The program may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        let out = scope.spawn(|| read_to_end(stdout));
        let err = scope.spawn(|| read_to_end(stderr));
        let status = wait_or_kill(&mut child);
        (status, out.join().unwrap(), err.join().unwrap())
    });
    let Some(status) = status else {
        panic!("timed out waiting for {command:?} to exit. It printed:\n{out}{err}");
    };

    let has_control = |text: &str| text.contains(|c: char| c.is_control() && c != '\n');
    assert!(!has_control(&out) && !has_control(&err), "{out:?} {err:?}");
    assert_eq!(home.path().read_dir().unwrap().count(), 0, "it saved files");
    let status = status.code();
    Piped { status, out, err }
}

fn read_to_end(pipe: Option<impl Read>) -> String {
    pipe.map_or(String::new(), |pipe| io::read_to_string(pipe).unwrap())
}

/// `None` if the child had to be killed.
fn wait_or_kill(child: &mut Child) -> Option<ExitStatus> {
    let start = Instant::now();
    while start.elapsed() < TIMEOUT {
        if let Some(status) = child.try_wait().unwrap() {
            return Some(status);
        }
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    None
}

impl Piped {
    /// It succeeded, with `phrase` on its standard output.
    #[track_caller]
    pub fn prints(&self, phrase: &str) -> &Self {
        let out = self.stdout_of_success();
        assert!(out.contains(phrase), "no {phrase:?} in:\n{out}");
        self
    }

    /// It succeeded, without `phrase` on its standard output.
    #[track_caller]
    pub fn does_not_print(&self, phrase: &str) -> &Self {
        let out = self.stdout_of_success();
        assert!(!out.contains(phrase), "{phrase:?} in:\n{out}");
        self
    }

    /// It succeeded, with `phrase` on its standard error.
    #[track_caller]
    pub fn warns(&self, phrase: &str) -> &Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        assert!(self.err.contains(phrase), "no {phrase:?} in:\n{}", self.err);
        self
    }

    /// It failed with a one-line error that contains `cause`.
    #[track_caller]
    pub fn fails_with(&self, cause: &str) {
        let err = &self.err;
        assert_eq!((self.status, err.lines().count()), (Some(2), 1), "{err}");
        assert!(err.contains(cause), "no {cause:?} in:\n{err}");
    }

    /// Like [`Self::fails_with`], and it printed nothing else.
    #[track_caller]
    pub fn is_refused_with(&self, cause: &str) {
        self.fails_with(cause);
        assert_eq!(self.out, "");
    }

    #[track_caller]
    fn stdout_of_success(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        &self.out
    }
}
