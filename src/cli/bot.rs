//! `tictactoe bot`: our engine as a bot that another program runs.

use std::{ffi::OsString, io, path::Path, time::Duration};

use anyhow::ensure;
use clap::{Args, Subcommand};
use tictactoe::{Level, Rules};

use crate::{
    bots::serve::{EnginePlayer, codingame, gomocup},
    cli::values,
    notation::{games, presets::Preset},
};

/// Piskvork runs the programs whose names start with this, and gives them no arguments.
const GOMOCUP_PREFIX: &str = "pbrain-";

#[derive(Debug, Args)]
#[command(arg_required_else_help = false, disable_help_subcommand = true)]
pub struct BotFlags {
    #[command(subcommand)]
    protocol: ServedProtocol,
}

#[derive(Debug, Subcommand)]
enum ServedProtocol {
    /// Play 3x3 or Ultimate as a CodinGame bot
    Codingame(CodingameFlags),
    /// Play k in a row as a Gomocup bot, on the board that the manager asks for
    Gomocup(GomocupFlags),
}

#[derive(Debug, Args)]
struct CodingameFlags {
    /// The game: classic or ultimate, or for a manager that knows them vanishing, misere, gomoku or 5x5 [default: classic]
    #[arg(
        long,
        value_name = "GAME",
        ignore_case = true,
        hide_possible_values = true
    )]
    variant: Option<Preset>,
    /// In Ultimate, a round without a line goes to the side with more small boards, as it does on CodinGame
    #[arg(long)]
    most_boards: bool,
    /// The most milliseconds for a move; the first gets ten times as many. CodinGame allows 100
    #[arg(long, value_name = "MS", default_value = "90", value_parser = values::milliseconds, allow_negative_numbers = true)]
    time: Duration,
    #[command(flatten)]
    player: EnginePlayerFlags,
}

#[derive(Debug, Args)]
struct GomocupFlags {
    /// How many in a row win
    #[arg(long, value_name = "K", default_value = "5", value_parser = values::win_length, allow_negative_numbers = true)]
    win: usize,
    /// The most milliseconds for a move; a shorter limit from the manager counts instead [default: the manager's, or 1000]
    #[arg(long, value_name = "MS", value_parser = values::milliseconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    #[command(flatten)]
    player: EnginePlayerFlags,
}

#[derive(Debug, Args)]
struct EnginePlayerFlags {
    /// How well it plays: easy, medium, hard or expert
    #[arg(
        long,
        default_value = "expert",
        ignore_case = true,
        hide_possible_values = true
    )]
    level: Level,
    /// Make its play repeat exactly; the expert then uses only part of its time
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How many threads the expert thinks on, up to 64; with --seed it uses one
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::threads, allow_negative_numbers = true)]
    threads: usize,
}

impl EnginePlayerFlags {
    fn player(&self) -> EnginePlayer {
        EnginePlayer::new(self.level, self.seed).on_threads(self.threads)
    }
}

impl BotFlags {
    pub fn run(&self) -> anyhow::Result<()> {
        let (input, output) = (io::stdin().lock(), io::stdout().lock());
        match &self.protocol {
            ServedProtocol::Codingame(flags) => {
                let variant = games::game(flags.variant, None, None, flags.most_boards)?;
                codingame::serve(variant, flags.player.player(), flags.time, input, output)
            }
            ServedProtocol::Gomocup(flags) => {
                let (k, (least, most)) = (flags.win, Rules::SIDES.into_inner());
                ensure!(
                    Rules::SIDES.contains(&k),
                    "--win must be from {least} to {most}, not {k}"
                );
                gomocup::serve(k, flags.player.player(), flags.time, input, output)
            }
        }
    }
}

/// The program's `arguments`, with `bot gomocup` after its name if that is the name of a Gomocup bot.
pub fn with_implied_command(mut arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut all: Vec<OsString> = arguments.next().into_iter().collect();
    let name = all.first().and_then(|path| Path::new(path).file_name());
    // Windows ignores the case of a file's name.
    if name.is_some_and(|name| {
        name.to_string_lossy()
            .to_lowercase()
            .starts_with(GOMOCUP_PREFIX)
    }) {
        all.extend(["bot", "gomocup"].map(OsString::from));
    }
    all.extend(arguments);
    all
}
