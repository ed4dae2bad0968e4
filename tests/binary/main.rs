//! The real binary, through a pseudo-terminal and through pipes.

mod analyze;
mod check;
mod coach;
mod flags;
mod plain;
mod puzzle;
#[cfg(unix)]
mod terminal;

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

use tempfile::tempdir;

const BINARY: &str = env!("CARGO_BIN_EXE_tictactoe");
const ANN_AND_BEN: &str = "--name Ann --name Ben";

struct Piped {
    status: Option<i32>,
    out: String,
    err: String,
}

/// Runs the binary with `input` on a pipe, and holds it to never saving and never printing a code.
fn pipe(args: &str, input: impl AsRef<[u8]> + Sync) -> Piped {
    let home = tempdir().unwrap();
    let mut command = Command::new(BINARY);
    command
        .args(args.split_whitespace())
        .env("TICTACTOE_HOME", home.path());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The program may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        !out.chars()
            .chain(err.chars())
            .any(|c| c.is_control() && c != '\n'),
        "{out:?} {err:?}"
    );
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    Piped {
        status: output.status.code(),
        out,
        err,
    }
}

impl Piped {
    /// It may have said what it was trying before.
    #[cfg(unix)]
    #[track_caller]
    fn fails_with(&self, cause: &str) {
        assert_eq!(
            (self.status, self.err.lines().count()),
            (Some(2), 1),
            "{}",
            self.err
        );
        assert!(self.err.contains(cause), "{}", self.err);
    }

    #[track_caller]
    fn is_refused_with(&self, cause: &str) {
        assert_eq!(
            (self.status, self.out.as_str(), self.err.lines().count()),
            (Some(2), "", 1),
            "{}",
            self.err
        );
        assert!(self.err.contains(cause), "{}", self.err);
    }
}
