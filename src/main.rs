//! Arguments in, exit code out.

mod boards;
mod bots;
mod cli;
mod control;
mod invitation;
mod matches;
mod net;
mod notation;
mod options;
mod parallel;
mod plain;
mod presets;
mod progress;
mod runtime;
mod store;
mod text;
mod tui;
mod values;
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
                text::escaped(&format!("{error:#}"))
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
