//! The line that shows a run's progress, if standard error is a terminal.

use std::{
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use super::games::{Roster, tally};
use crate::{
    bots::arena::{Arena, results::Results},
    matches::{Score, Seat},
    notation::text::cut,
    statistics::DECISIVE_LOG_RATIO,
};

const BAR_COLUMNS: usize = 16;
/// Built-in players can finish games faster than a terminal draws.
const REDRAW_INTERVAL: Duration = Duration::from_millis(50);

/// Dropping it clears the line.
pub struct ProgressLine {
    is_terminal: bool,
    last_drawn: Option<Instant>,
}

impl ProgressLine {
    pub fn new() -> Self {
        Self {
            is_terminal: io::stderr().is_terminal(),
            last_drawn: None,
        }
    }

    /// For a run whose length is not known.
    pub fn show_score(&mut self, score: Score) {
        self.draw(|| format!("So far: {}", tally(score)));
    }

    /// In an SPRT, the bar shows how near a verdict is.
    pub fn show(&mut self, results: &Results, arena: &Arena, roster: &Roster) {
        self.draw(|| {
            let (played, total) = (results.played(), arena.schedule.games());
            let score = match &results.pairings[..] {
                [only] => tally(only.score),
                _ => leader(results, roster),
            };
            let Some(sprt) = results.sprt else {
                let bar = bar(played as f64 / total as f64);
                return format!("{bar} {played} of {total}: {score}");
            };
            let ratio = sprt.log_likelihood_ratio(results.pairings[0].pairs);
            let bar = bar(ratio.abs() / DECISIVE_LOG_RATIO);
            format!("{bar} SPRT: LLR {ratio:+.2} of {DECISIVE_LOG_RATIO:.2}; {score}")
        });
    }

    fn draw(&mut self, line: impl FnOnce() -> String) {
        let is_due = (self.last_drawn).is_none_or(|drawn| drawn.elapsed() >= REDRAW_INTERVAL);
        if self.is_terminal && is_due {
            self.last_drawn = Some(Instant::now());
            overwrite(&line());
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.last_drawn.is_some() {
            overwrite("");
        }
    }
}

/// The spaces cover the line before, and the ^C of an interruption. A line that wrapped could not be covered.
fn overwrite(line: &str) {
    let columns = crossterm::terminal::size().map_or(80, |(columns, _)| usize::from(columns));
    let width = columns.saturating_sub(1);
    let _ = write!(io::stderr(), "\r{:width$}\r{}\r", "", cut(line, width));
}

fn bar(share: f64) -> String {
    let filled = "#".repeat((share.min(1.0) * BAR_COLUMNS as f64) as usize);
    format!("[{filled:-<BAR_COLUMNS$}]")
}

fn leader(results: &Results, roster: &Roster) -> String {
    let lead = |&player: &usize| {
        let wins = results.score_of(player).wins;
        i64::from(wins[Seat::First]) - i64::from(wins[Seat::Second])
    };
    let player = (0..roster.names.len()).max_by_key(lead).unwrap_or(0);
    let (name, score) = (&roster.names[player], results.score_of(player));
    format!("{name} leads, with {}", tally(score))
}
