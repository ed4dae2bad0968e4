//! `tictactoe arena`: plays a match between two programs, or every line of 3x3 against one.

mod exhaustive_report;
mod games;
mod match_report;

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    process::ExitCode,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::{anyhow, ensure};
use clap::Args;
use exhaustive_report::ExhaustiveReport;
use games::tally;
use match_report::MatchReport;
use signal_hook::consts::{SIGINT, SIGTERM};
use tictactoe::{Rules, Variant};

use super::flags::RuleFlags;
use crate::{
    bots::{
        BotError, TimeControl,
        arena::Arena,
        exhaustive,
        referee::{Conditions, Contestant, FinishedGame},
    },
    cli::values,
    matches::{BotCommand, BySeat, PlayerKind, Score, Seat},
    parallel,
};

const MAX_TIME_MS: u64 = 3_600_000;
/// Without `--jobs`. Each job may hold two engines' tables.
const MAX_DEFAULT_JOBS: usize = 8;
const DEFAULT_TIME: Duration = Duration::from_millis(100);
/// `--exhaustive` asks whether a bot is sound, and a plain minimax needs seconds for its first move.
const DEFAULT_EXHAUSTIVE_TIME: Duration = Duration::from_secs(1);
/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

#[derive(Debug, Args)]
pub struct ArenaFlags {
    /// easy, medium, hard, expert, random, 'codingame:COMMAND' or 'gomocup:COMMAND'
    #[arg(value_parser = contestant)]
    player: Contestant,
    /// Its opponent, in the same words
    #[arg(value_parser = contestant, required_unless_present = "exhaustive")]
    opponent: Option<Contestant>,
    /// Play every line of 3x3 against PLAYER, and exit with 1 if it ever loses
    #[arg(long, conflicts_with_all = ["opponent", "games"])]
    exhaustive: bool,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "100", value_parser = count, allow_negative_numbers = true)]
    games: NonZeroUsize,
    /// The milliseconds for a move [default: 100, or 1000 with --exhaustive]
    #[arg(long, value_name = "MS", value_parser = time, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// How many games to play at once [default: the number of cores, at most 8]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    jobs: Option<NonZeroUsize>,
    /// Make the openings and the built-in players repeat exactly
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Give CodinGame bots openings too, by listing only one legal move. They must choose from the list
    #[arg(long, conflicts_with = "exhaustive")]
    openings: bool,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn contestant(text: &str) -> Result<Contestant, String> {
    if BotCommand::is_meant(text) {
        return text.parse().map(Contestant::Bot);
    }
    let contestant = PlayerKind::typed(text).ok().and_then(Contestant::of);
    let choices =
        "use easy, medium, hard, expert, random, 'codingame:COMMAND' or 'gomocup:COMMAND'";
    contestant.ok_or_else(|| choices.to_owned())
}

fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up")
}

fn time(text: &str) -> Result<Duration, String> {
    let milliseconds = text
        .parse()
        .ok()
        .filter(|ms| (1..=MAX_TIME_MS).contains(ms));
    (milliseconds.map(Duration::from_millis))
        .ok_or_else(|| format!("use a whole number of milliseconds, from 1 to {MAX_TIME_MS}"))
}

impl ArenaFlags {
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        let variant = self.variant()?;
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        let usual_time = if self.exhaustive {
            DEFAULT_EXHAUSTIVE_TIME
        } else {
            DEFAULT_TIME
        };
        let conditions = Conditions {
            time: TimeControl::strict(self.time.unwrap_or(usual_time)),
            is_exact: self.seed.is_some(),
            cancelled: &interrupted,
        };
        // A seed of 32 bits is easy to type again, and no reader of JSON rounds it.
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let cores = parallel::cores();
        let jobs = self
            .jobs
            .map_or(cores.min(MAX_DEFAULT_JOBS), NonZeroUsize::get);

        let mut has_failed = false;
        let out = &mut io::stdout();
        if let Some(opponent) = &self.opponent {
            let arena = Arena {
                players: BySeat([self.player.clone(), opponent.clone()]),
                variant,
                games: self.games.get(),
                jobs,
                seed,
                dictates_openings: self.openings,
                conditions,
            };
            let games = with_progress(Some(arena.games), |on_game| arena.run(on_game))?;
            MatchReport::new(&arena, games).write(out, self.json)?;
        } else {
            let result = with_progress(None, |on_game| {
                exhaustive::play_every_line(&self.player, jobs, seed, conditions, on_game)
            })?;
            let is_complete = !interrupted.load(Ordering::Relaxed);
            let report = ExhaustiveReport::new(&self.player, result, is_complete);
            has_failed = report.has_loss();
            report.write(out, self.json)?;
        }
        Ok(if interrupted.load(Ordering::Relaxed) {
            ExitCode::from(INTERRUPTED)
        } else {
            ExitCode::from(u8::from(has_failed))
        })
    }

    fn variant(&self) -> anyhow::Result<Variant> {
        let variant = self.rules.variant()?;
        ensure!(
            !self.exhaustive || variant == Variant::Standard(Rules::CLASSIC),
            "--exhaustive is for classic 3x3 only"
        );
        let players = [Some(&self.player), self.opponent.as_ref()];
        for bot in players.into_iter().flatten().filter_map(Contestant::bot) {
            bot.protocol.check(variant).map_err(|why| anyhow!(why))?;
        }
        Ok(variant)
    }
}

/// Calls `run`, which reports each game. If standard error is a terminal, it shows the score meanwhile.
fn with_progress<T>(
    total: Option<usize>,
    run: impl FnOnce(&(dyn Fn(&FinishedGame) + Sync)) -> Result<T, BotError>,
) -> anyhow::Result<T> {
    let show = |line: &str| {
        if io::stderr().is_terminal() {
            // The spaces cover the line before, and the ^C of an interruption.
            let _ = write!(io::stderr(), "\r{line:<72}\r");
        }
    };
    let of_total = total
        .map(|total| format!(" of {total}"))
        .unwrap_or_default();
    let show_score = |score: Score| {
        let played = score.wins[Seat::First] + score.wins[Seat::Second] + score.draws;
        show(&format!("Played {played}{of_total}: {}", tally(score)));
    };
    let score = Mutex::new(Score::default());
    show_score(Score::default());
    let result = run(&|game| {
        if let Ok(mut score) = score.lock() {
            *score = score.with(game.result());
            show_score(*score);
        }
    });
    show("");
    Ok(result?)
}
