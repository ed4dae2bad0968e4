//! Arguments in, exit code out.

mod app;
mod boards;
mod cli;
mod input;
mod matches;
mod net;
mod runtime;
mod store;
mod text;
mod ui;

use std::{
    env,
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use app::friend::Plan;
use cli::{PlayingFlags, Task};
use runtime::EventLoop;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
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

fn run() -> anyhow::Result<()> {
    let flags = cli::parse()?;
    match &flags.command {
        Some(Task::Check(check)) => check.run(),
        Some(Task::Analyze(analyze)) => analyze.run(),
        Some(Task::Completions { shell }) => Ok(cli::print_completions(*shell)?),
        Some(Task::Puzzle(puzzle)) if puzzle.json => puzzle.print_json(),
        Some(Task::Puzzle(puzzle)) => play(&puzzle.playing, |at_terminal| {
            Ok(cli::launch_puzzles(puzzle, at_terminal))
        }),
        Some(Task::Host(host)) => play_a_friend(host.plan()?, !host.new, &host.playing),
        Some(Task::Join(join)) => play_a_friend(join.plan()?, true, &join.playing),
        None => play(&flags.playing, |at_terminal| {
            cli::launch(&flags, at_terminal)
        }),
    }
}

fn play_a_friend(plan: Plan, goes_on: bool, flags: &PlayingFlags) -> anyhow::Result<()> {
    play(flags, |at_terminal| {
        Ok(cli::launch_with_a_friend(plan, goes_on, flags, at_terminal))
    })
}

fn play(
    flags: &PlayingFlags,
    launch: impl FnOnce(bool) -> anyhow::Result<EventLoop>,
) -> anyhow::Result<()> {
    let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    // A limit on file size would kill the game; with its signal caught, it is one more full disk.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let event_loop = launch(at_terminal)?;
    if flags.plain || !at_terminal || env::var_os("TERM").is_some_and(|term| term == "dumb") {
        cli::play_line_by_line(event_loop)
    } else {
        runtime::play_full_screen(event_loop)
    }
}

/// Whoever read our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
