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

use app::{App, Digits, Match, Options};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Errors quote files and arguments, so this is where their text is made safe.
            let _ = writeln!(io::stderr(), "error: {}", text::escaped(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn run() -> anyhow::Result<()> {
    let flags = cli::parse()?;
    let settings = flags.game.settings()?;
    let dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    anyhow::ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb,
        "the game needs a terminal"
    );
    let digits = if flags.numpad { Digits::Numpad } else { Digits::Phone };
    let options = Options { digits, ascii: flags.ascii, ..Options::default() };
    runtime::run(match settings {
        Some(settings) => App::playing(Match::new(settings), options),
        None => App::setting_up(options),
    })
}
