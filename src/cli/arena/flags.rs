//! The flags of `tictactoe arena`, and their limits.

use std::{fmt::Write, num::NonZeroUsize, ops::RangeInclusive, path::PathBuf, time::Duration};

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use tictactoe::{Game, Rules, Variant};

use super::games::{Roster, shell_word};
use crate::{
    bots::{
        TimeControl,
        arena::{Openings, schedule::Schedule},
        referee::Contestant,
    },
    cli::{flags::RuleFlags, values},
    matches::{BotCommand, PlayerKind},
    notation::{games, records::book},
    parallel,
    statistics::Sprt,
};

const DEFAULT_GAMES: usize = 100;
/// In one run.
const MAX_GAMES: usize = 10_000_000;
const MAX_PLAYERS: usize = 20;
/// Each job may hold two engines' tables.
const MAX_DEFAULT_JOBS: usize = 8;
const MAX_JOBS: usize = 256;
const DEFAULT_TIME: Duration = Duration::from_millis(100);
/// `--exhaustive` asks whether a bot is sound, and a plain minimax needs seconds for its first move.
const DEFAULT_EXHAUSTIVE_TIME: Duration = Duration::from_secs(1);
const MAX_TIME_MS: u64 = 3_600_000;
const MAX_SPRT_ELO: f64 = 1000.0;

#[derive(Debug, Args)]
pub struct ArenaFlags {
    /// easy, medium, hard, expert, random, 'codingame:COMMAND' or 'gomocup:COMMAND'
    #[arg(value_parser = contestant)]
    player: Contestant,
    /// Its opponent, in the same words; with more than one, everyone plays everyone
    #[arg(value_parser = contestant, required_unless_present = "exhaustive")]
    opponent: Vec<Contestant>,
    /// Play every line of 3x3 against PLAYER, and exit with 1 if it ever loses
    #[arg(long, conflicts_with_all = ["opponent", "games", "sprt", "log", "openings", "no_openings", "book", "sgf", "swap2"])]
    pub exhaustive: bool,
    /// How many games each two players play [default: 100, or no limit with --sprt]
    #[arg(long, value_name = "N", value_parser = game_count, allow_negative_numbers = true)]
    games: Option<usize>,
    /// Play until it is clear whether PLAYER leads by ELO1 (exit with 0) or only by ELO0 (exit with 1)
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// The milliseconds for a move [default: 100, or 1000 with --exhaustive]
    #[arg(long, value_name = "MS", value_parser = time, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// How many milliseconds late a bot may be [default: 200 for codingame, 1000 for gomocup]
    #[arg(long, value_name = "MS", value_parser = margin, allow_negative_numbers = true)]
    margin: Option<Duration>,
    /// How many games to play at once [default: the number of cores, at most 8]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    jobs: Option<usize>,
    /// Make the openings, the lists of moves and the built-in players repeat exactly
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Insist on openings: a CodinGame bot that ignores its list of moves is an error
    #[arg(long)]
    openings: bool,
    /// Start every game from the empty board
    #[arg(long, conflicts_with = "openings")]
    no_openings: bool,
    /// Take the openings from FILE, one on each line, as offsets from the centre or as cells
    #[arg(long, value_name = "FILE", conflicts_with = "no_openings")]
    book: Option<PathBuf>,
    /// Append each game to FILE as SGF
    #[arg(long, value_name = "FILE")]
    pub sgf: Option<PathBuf>,
    /// A player's name; give it once for each player [default: the bot's file]
    #[arg(long)]
    name: Vec<String>,
    /// Append each game to FILE as a line of JSON; the same command then goes on where it stopped
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl ArenaFlags {
    pub fn roster(&self) -> anyhow::Result<Roster> {
        let players = [&self.player].into_iter().chain(&self.opponent);
        let players: Vec<Contestant> = players.cloned().collect();
        ensure!(
            players.len() <= MAX_PLAYERS,
            "the arena takes at most {MAX_PLAYERS} players"
        );
        ensure!(
            self.sprt.is_none() || players.len() == 2,
            "--sprt compares exactly two players"
        );
        Roster::new(players, &self.name)
    }

    pub fn variant(&self, roster: &Roster) -> anyhow::Result<Variant> {
        let variant = self.rules.variant()?;
        ensure!(
            !self.exhaustive || variant == Variant::Standard(Rules::CLASSIC),
            "--exhaustive is for classic 3x3 only"
        );
        ensure!(
            self.sgf.is_none() || variant.is_resizable(),
            "--sgf is for games of k in a row"
        );
        ensure!(
            !self.rules.swap2() || self.book.is_none() && !self.openings,
            "in Swap2 the players make the openings, so it takes no --book or --openings"
        );
        for (player, name) in roster.players.iter().zip(&roster.names) {
            if let Some(bot) = player.bot() {
                (bot.protocol.check(variant, self.rules.swap2()))
                    .map_err(|why| anyhow!("{name}: {why}"))?;
            }
        }
        Ok(variant)
    }

    pub fn schedule(&self) -> anyhow::Result<Schedule> {
        let usual = self.sprt.map_or(DEFAULT_GAMES, |_| MAX_GAMES);
        let schedule = Schedule::round_robin(1 + self.opponent.len(), self.games.unwrap_or(usual));
        ensure!(
            schedule.games() <= MAX_GAMES,
            "that makes {} games, and one run has at most {MAX_GAMES}",
            schedule.games()
        );
        Ok(schedule)
    }

    pub fn time_control(&self) -> TimeControl {
        let usual = if self.exhaustive {
            DEFAULT_EXHAUSTIVE_TIME
        } else {
            DEFAULT_TIME
        };
        TimeControl {
            per_move: self.time.unwrap_or(usual),
            margin: self.margin,
        }
    }

    pub fn jobs(&self) -> usize {
        let usual = parallel::cores().min(MAX_DEFAULT_JOBS);
        self.jobs.map_or(usual, |jobs| jobs.min(MAX_JOBS))
    }

    pub fn openings(&self) -> Openings {
        match (self.openings || self.book.is_some(), self.no_openings) {
            _ if self.rules.swap2() => Openings::Swap2,
            (true, _) => Openings::Always,
            (_, true) => Openings::Never,
            _ => Openings::WherePossible,
        }
    }

    /// It is empty without `--book`.
    pub fn book(&self, variant: Variant) -> anyhow::Result<Vec<Game>> {
        let Some(path) = &self.book else {
            return Ok(Vec::new());
        };
        book::read(path, variant).with_context(|| format!("--book {}", path.display()))
    }

    /// The command in one spelling, without the flags that change no game. A log is kept for it.
    pub fn normal_form(&self, roster: &Roster, variant: Variant) -> anyhow::Result<String> {
        let mut command = format!(
            "tictactoe arena {}",
            games::flags(variant, self.rules.swap2())
        );
        for player in &roster.players {
            write!(command, " {}", shell_word(&player.to_string()))?;
        }
        let milliseconds = |time: Duration| time.as_millis().to_string();
        let games = self.games.or(self.sprt.is_none().then_some(DEFAULT_GAMES));
        let values = [
            ("games", games.map(|games| games.to_string())),
            (
                "sprt",
                self.sprt.map(|it| format!("{},{}", it.elo0, it.elo1)),
            ),
            ("time", Some(milliseconds(self.time_control().per_move))),
            ("margin", self.margin.map(milliseconds)),
            (
                "book",
                (self.book.as_ref()).map(|path| shell_word(&path.to_string_lossy()).into_owned()),
            ),
            ("seed", self.seed.map(|seed| seed.to_string())),
        ];
        for (flag, value) in values {
            if let Some(value) = value {
                write!(command, " --{flag} {value}")?;
            }
        }
        command += match self.openings() {
            Openings::Always => " --openings",
            Openings::Never => " --no-openings",
            Openings::WherePossible | Openings::Swap2 => "",
        };
        Ok(command + &roster.name_flags(0..roster.players.len()))
    }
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

fn count(text: &str) -> Result<usize, &'static str> {
    values::positive(text).map(NonZeroUsize::get)
}

fn game_count(text: &str) -> Result<usize, String> {
    let games = count(text).ok().filter(|&games| games <= MAX_GAMES);
    games.ok_or_else(|| format!("use a whole number from 1 up to {MAX_GAMES}"))
}

fn time(text: &str) -> Result<Duration, String> {
    milliseconds_within(text, 1..=MAX_TIME_MS)
}

fn margin(text: &str) -> Result<Duration, String> {
    milliseconds_within(text, 0..=MAX_TIME_MS)
}

fn milliseconds_within(text: &str, range: RangeInclusive<u64>) -> Result<Duration, String> {
    let milliseconds = text.parse().ok().filter(|ms| range.contains(ms));
    let (least, most) = range.into_inner();
    (milliseconds.map(Duration::from_millis))
        .ok_or_else(|| format!("use a whole number of milliseconds, from {least} to {most}"))
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let elo = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|elo: &f64| elo.abs() <= MAX_SPRT_ELO)
    };
    match text
        .split_once(',')
        .map(|(low, high)| (elo(low), elo(high)))
    {
        Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Sprt { elo0, elo1 }),
        _ => Err(format!(
            "use two Elo differences from -{MAX_SPRT_ELO} to {MAX_SPRT_ELO}, the lower first, such as 0,10"
        )),
    }
}
