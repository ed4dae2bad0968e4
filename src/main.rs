//! Arguments in, exit code out.

mod app;
mod cli;
mod input;
mod runtime;
mod text;
mod ui;

use std::{
    env,
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use app::{App, Chance, Digits, Match, Options};
use cli::{Command, Flags};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // Errors quote files and arguments, so this is where their text is made safe.
            let _ = writeln!(io::stderr(), "error: {}", text::escaped(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn run() -> anyhow::Result<()> {
    let flags = cli::parse()?;
    match &flags.command {
        Some(Command::Check(check)) => check.run(),
        Some(Command::Analyze(analyze)) => analyze.run(),
        None => play(&flags),
    }
}

fn play(flags: &Flags) -> anyhow::Result<()> {
    let settings = flags.game.settings()?;
    let digits = if flags.numpad { Digits::Numpad } else { Digits::Phone };
    let options = Options { digits, ascii: flags.ascii, ..Options::default() };
    let chance =
        Chance { seed: flags.seed.unwrap_or_else(|| fastrand::u64(..)), exact: flags.seed.is_some() };
    let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if flags.plain || !at_terminal || env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return Ok(cli::plain::run(settings, options, chance)?);
    }
    runtime::run(match settings {
        Some(settings) => App::playing(Match::new(settings), options, chance),
        None => App::setting_up(options, chance),
    })
}

/// Whoever read our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
