//! Arguments in, exit code out.

mod bots;
mod cli;
mod coach;
mod control;
mod matches;
mod net;
mod notation;
mod parallel;
mod plain;
mod runtime;
mod statistics;
mod store;
mod tui;
mod wording;

use std::{
    io::{self, Write},
    process::ExitCode,
};

fn main() -> ExitCode {
    match cli::run() {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // Errors quote files and arguments, so this is where their text is made safe.
            let _ = writeln!(
                io::stderr(),
                "error: {}",
                notation::text::escaped(&format!("{error:#}"))
            );
            ExitCode::from(2)
        }
    }
}

/// Whoever read our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
