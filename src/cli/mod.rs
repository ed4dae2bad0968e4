//! The command line: the commands, with one file for each, and the flags that they share.

mod analyze;
mod arena;
mod bot;
mod check;
mod flags;
mod json;
mod launch;
mod network;
mod position;
mod printed;
mod puzzle;
mod record;
mod report;
mod review;
mod symbols;
mod values;

use std::{
    env,
    io::{self, Write},
    process::ExitCode,
};

use analyze::AnalyzeFlags;
use anyhow::anyhow;
use arena::ArenaFlags;
use bot::BotFlags;
use check::CheckFlags;
use clap::{Arg, Command, CommandFactory, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use flags::{GameFlags, PlayingFlags};
use launch::play;
use network::{HostFlags, JoinFlags};
use puzzle::PuzzleFlags;
use review::ReviewFlags;

use crate::control::LaunchTarget;

const EXAMPLES: &str = "Examples:
  tictactoe                              resume the last match, or set one up
  tictactoe --name Ann --name Ben        two people on 3x3
  tictactoe --vs expert --size 15        gomoku against the computer
  tictactoe --name Ann --vs adaptive     an opponent that finds Ann's level
  tictactoe --variant ultimate --vs hard nine boards in one
  tictactoe --as hard --vs expert        watch the computer play itself
  tictactoe host --name Ann              play a friend at another machine
  tictactoe puzzle                       today's puzzle, and more without end
  tictactoe review --moves '1 2 5 9 7'   where did that round go wrong?
  echo 'XO./.XO/..X' | tictactoe check   who has won this board?
  tictactoe analyze --size 5 --win 4     who wins 5x5 with four in a row?
  tictactoe arena 'codingame:python3 bot.py' hard
                                         how strong is my bot?";

/// Tic-tac-toe, gomoku and everything between, in your terminal.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Flags {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(
        flatten,
        next_help_heading = "A new match (any of these skips the home screen)"
    )]
    game: GameFlags,
    #[command(flatten)]
    playing: PlayingFlags,
    /// Make the computer's play repeat exactly
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true, help_heading = "Playing")]
    seed: Option<u64>,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    /// Wait for a friend at another machine
    Host(HostFlags),
    /// Join a friend who is hosting
    Join(JoinFlags),
    /// Solve puzzles, beginning with today's
    Puzzle(PuzzleFlags),
    /// Go over a round with the coach
    Review(ReviewFlags),
    /// Find the winner of any board
    Check(CheckFlags),
    /// Find the best move in a position, and prove its value
    Analyze(AnalyzeFlags),
    /// Play two bots or levels against each other, or test whether a bot is unbeatable
    Arena(Box<ArenaFlags>),
    /// Play as a bot, over the protocol of CodinGame or Gomocup
    Bot(BotFlags),
    /// Print completions for a shell
    Completions { shell: Shell },
}

pub fn run() -> anyhow::Result<ExitCode> {
    let flags = parse()?;
    let result = match &flags.command {
        // The one command whose answer is its exit status.
        Some(CliCommand::Arena(flags)) => return arena::run(flags),
        Some(CliCommand::Check(check)) => check.run(),
        Some(CliCommand::Analyze(analyze)) => analyze.run(),
        Some(CliCommand::Review(review)) => review.run(),
        Some(CliCommand::Bot(bot)) => bot.run(),
        Some(CliCommand::Completions { shell }) => Ok(print_completions(*shell)?),
        Some(CliCommand::Puzzle(puzzle)) if puzzle.json => puzzle.print_json(),
        Some(CliCommand::Puzzle(puzzle)) => {
            let first = puzzle.first()?;
            play(&puzzle.playing, puzzle.seed, |saved| {
                LaunchTarget::Puzzles {
                    first,
                    last_settings: saved.map(|match_| match_.round().settings().clone()),
                }
            })
        }
        Some(CliCommand::Host(host)) => {
            let (plan, may_resume) = (host.plan()?, !host.new);
            play(&host.playing, None, |_| LaunchTarget::Lobby {
                plan,
                may_resume,
            })
        }
        Some(CliCommand::Join(join)) => {
            let (plan, may_resume) = (join.plan()?, true);
            play(&join.playing, None, |_| LaunchTarget::Lobby {
                plan,
                may_resume,
            })
        }
        None => {
            let (settings, round) = (
                flags.game.settings()?,
                flags.game.round(flags.playing.numpad)?,
            );
            play(&flags.playing, flags.seed, |saved| {
                match (round, settings, saved) {
                    (Some(round), ..) => LaunchTarget::Import(round),
                    (_, Some(settings), _) => LaunchTarget::NewMatch(settings),
                    (.., Some(match_)) => LaunchTarget::Resume(Box::new(match_)),
                    (None, None, None) => LaunchTarget::Home,
                }
            })
        }
    };
    result.map(|()| ExitCode::SUCCESS)
}

/// Reads the arguments. `--help` and `--version` print and exit here.
fn parse() -> anyhow::Result<Flags> {
    Flags::try_parse_from(bot::with_implied_command(env::args_os())).map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        // clap's message and its tip, without the usage that follows them, on one line.
        let text = error.to_string();
        let lines = text
            .lines()
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let parts: Vec<&str> = lines
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        anyhow!(
            "{}",
            parts
                .join("; ")
                .trim_start_matches("error: ")
                .replace(":;", ":")
        )
    })
}

/// A script for a shell, which knows the values of the flags.
fn print_completions(shell: Shell) -> io::Result<()> {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    let mut command = with_values(Flags::command());
    clap_complete::generate(shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
    io::stdout().write_all(&script)
}

fn with_values(command: Command) -> Command {
    command.mut_args(offer_values).mut_subcommands(with_values)
}

/// Without a word from us, a shell offers file names. These flags take more than a fixed list of words, so clap
/// knows of none.
fn offer_values(arg: Arg) -> Arg {
    match arg.get_long() {
        Some("vs" | "as") => arg.value_parser([
            "human", "easy", "medium", "hard", "expert", "adaptive", "random",
        ]),
        Some("to-move") => arg.value_parser(["x", "o"]),
        Some("in") => arg.value_parser(["2", "3", "4", "5", "6"]),
        Some("log" | "book" | "sgf") => arg,
        Some(_) if arg.get_action().takes_values() => arg.value_hint(ValueHint::Other),
        Some(_) | None => arg,
    }
}
