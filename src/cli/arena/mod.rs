//! `tictactoe arena`: plays matches between programs, or every line of 3x3 against one.

mod exhaustive_report;
mod flags;
mod games;
mod log;
mod match_report;
mod progress;
mod standings;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    process::ExitCode,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::{Context, anyhow};
use exhaustive_report::ExhaustiveReport;
pub use flags::ArenaFlags;
use games::Roster;
use log::GameLog;
use match_report::MatchReport;
use progress::ProgressLine;
use signal_hook::consts::{SIGINT, SIGTERM};
use tictactoe::Variant;

use crate::{
    bots::{
        BotError,
        arena::{Arena, PlayedGame, PlayerError, results::Results},
        exhaustive::ExhaustiveTest,
        referee::{Conditions, RefereedGame},
    },
    matches::Score,
    statistics::SprtVerdict,
};

const PASSED: u8 = 0;
const FAILED: u8 = 1;
/// An SPRT ran out of games, or of games that differ.
const UNDECIDED: u8 = 3;
/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// One run of the command.
struct ArenaRun<'a> {
    flags: &'a ArenaFlags,
    roster: Roster,
    variant: Variant,
    /// Ctrl-C sets their `cancelled`, and so does the end of a run.
    conditions: Conditions<'a>,
    interrupted: &'a AtomicBool,
}

pub fn run(flags: &ArenaFlags) -> anyhow::Result<ExitCode> {
    let [interrupted, cancelled] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    for flag in [&interrupted, &cancelled] {
        signal_hook::flag::register(SIGINT, Arc::clone(flag))?;
        signal_hook::flag::register(SIGTERM, Arc::clone(flag))?;
    }
    let roster = flags.roster()?;
    let run = ArenaRun {
        flags,
        variant: flags.variant(&roster)?,
        roster,
        conditions: Conditions {
            time: flags.time_control(),
            is_deterministic: flags.seed.is_some(),
            cancelled: &cancelled,
        },
        interrupted: &interrupted,
    };
    let status = if flags.exhaustive {
        run.test_every_line()?
    } else {
        run.play_matches()?
    };
    Ok(ExitCode::from(if run.is_interrupted() {
        INTERRUPTED
    } else {
        status
    }))
}

impl ArenaRun<'_> {
    fn test_every_line(&self) -> anyhow::Result<u8> {
        let progress = Mutex::new((ProgressLine::new(), Score::default()));
        let on_game = |game: &RefereedGame| {
            if let Ok((progress, score)) = progress.lock().as_deref_mut() {
                *score = score.with(game.result());
                progress.show_score(*score);
            }
        };
        let test = ExhaustiveTest {
            player: &self.roster.players[0],
            jobs: self.flags.jobs(),
            seed: self.flags.seed.unwrap_or_else(new_seed),
            conditions: self.conditions,
            on_game: &on_game,
        };
        let result = test.run().map_err(|error| self.explained((0, error)))?;
        drop(progress);
        let report = ExhaustiveReport::new(&self.roster, result, !self.is_interrupted());
        ignoring_closed_pipe(report.write(&mut io::stdout(), self.flags.json))?;
        Ok(if report.has_loss() { FAILED } else { PASSED })
    }

    fn play_matches(&self) -> anyhow::Result<u8> {
        let (flags, schedule) = (self.flags, self.flags.schedule()?);
        let mut results =
            Results::new(&schedule, self.roster.players.len(), flags.sprt, flags.json);
        let mut seed = flags.seed.unwrap_or_else(new_seed);
        let book = flags.book(self.variant)?;
        let mut log = None;
        if let Some(path) = &flags.log {
            let command = flags.normal_form(&self.roster, self.variant)?;
            let log = log.insert(GameLog::open(path, command, seed)?);
            log.read_into(&mut results, &schedule, self.variant, &book)?;
            seed = log.seed();
        }
        let arena = Arena {
            players: &self.roster.players,
            schedule,
            variant: self.variant,
            jobs: flags.jobs(),
            seed,
            openings: flags.openings(),
            book: &book,
            conditions: self.conditions,
        };
        let mut without_openings = Vec::new();
        if results.played() < arena.schedule.games() && !results.is_test_over() {
            without_openings = self.unless_interrupted(arena.try_players())?;
            self.play_missing_games(&arena, &without_openings, &mut results, log)?;
        }
        results.close();
        let report = MatchReport {
            arena: &arena,
            roster: &self.roster,
            results: &results,
            without_openings: &without_openings,
        };
        ignoring_closed_pipe(report.write(&mut io::stdout(), flags.json))?;
        Ok(match (flags.sprt, results.verdict()) {
            (None, _) | (_, Some(SprtVerdict::Pass)) => PASSED,
            (_, Some(SprtVerdict::Fail)) => FAILED,
            (_, None) => UNDECIDED,
        })
    }

    fn play_missing_games(
        &self,
        arena: &Arena,
        without_openings: &[usize],
        results: &mut Results,
        mut log: Option<GameLog>,
    ) -> anyhow::Result<()> {
        let mut sgf = self.flags.sgf.as_deref().map(log::open_sgf).transpose()?;
        let mut keep = |played: &PlayedGame| {
            if let Some(file) = &mut sgf {
                let text = self
                    .roster
                    .game_sgf(played.fixture.players, &played.finished);
                file.write_all(text.as_bytes())
                    .context("cannot write the file of --sgf")?;
            }
            log.as_mut()
                .map_or(Ok(()), |log| log.append(played, &self.roster))
        };
        let (mut progress, mut logged) = (ProgressLine::new(), Ok(()));
        progress.show(results, arena, &self.roster);
        let end = arena.run(results.missing(), without_openings, |played| {
            logged = keep(&played);
            results.add(played.fixture, played.finished);
            progress.show(results, arena, &self.roster);
            if logged.is_err() || results.is_test_over() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        logged.and(self.unless_interrupted(end))
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Ctrl-C is no error: what has been played is reported.
    fn unless_interrupted<T: Default>(&self, result: Result<T, PlayerError>) -> anyhow::Result<T> {
        match result {
            Err((_, BotError::Cancelled)) => Ok(T::default()),
            result => result.map_err(|error| self.explained(error)),
        }
    }

    fn explained(&self, (player, error): PlayerError) -> anyhow::Error {
        let name = &self.roster.names[player];
        match error {
            BotError::Forfeit(forfeit) => {
                let remedy = (forfeit.remedy.as_ref()).map(|remedy| format!(". {remedy}"));
                let (cause, remedy) = (forfeit.with_last_words(), remedy.unwrap_or_default());
                anyhow!("{name} never made a move: it {cause}{remedy}")
            }
            BotError::LeftOpening => anyhow!(
                "{name} {error}, so it cannot be given openings. \
                 Leave out --openings and --book, or have it always choose from the list"
            ),
            BotError::CannotStart(why) => anyhow!("{name}: {why}"),
            error => anyhow!("{name} {error}"),
        }
    }
}

/// The exit status is the verdict, also if `head` has stopped reading the report.
fn ignoring_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// A seed of 32 bits is easy to type again, and no reader of JSON rounds it.
fn new_seed() -> u64 {
    fastrand::u32(..).into()
}
