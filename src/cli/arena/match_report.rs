//! The result of a match in the arena, as text or as JSON.

use std::{
    io::{self, Write},
    time::Duration,
};

use serde::Serialize;

use super::games::{GameJson, ScoreJson, score_of, short_name, tally, write_forfeits};
use crate::{
    bots::{
        arena::Arena,
        elo::EloEstimate,
        referee::{FinishedGame, shortest_loss},
    },
    cli::json::write_json,
    matches::{BySeat, Seat},
    notation::{DigitLayout, share_command},
    wording::counted,
};

pub struct MatchReport<'a> {
    arena: &'a Arena<'a>,
    games: Vec<FinishedGame>,
    names: BySeat<String>,
}

/// An Elo figure that is infinite becomes `null`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MatchJson {
    players: [String; 2],
    #[serde(flatten)]
    results: ScoreJson,
    score: Option<f64>,
    elo: Option<f64>,
    elo_interval: Option<[f64; 2]>,
    move_times: [Option<MoveTimes>; 2],
    seed: u64,
    interrupted: bool,
    shortest_loss: Option<GameJson>,
    games: Vec<GameJson>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveTimes {
    mean_ms: f64,
    longest_ms: f64,
}

impl<'a> MatchReport<'a> {
    pub fn new(arena: &'a Arena<'a>, games: Vec<FinishedGame>) -> Self {
        let mut names = BySeat::from_fn(|seat| short_name(&arena.players[seat]));
        if names[Seat::First] == names[Seat::Second] {
            names = BySeat::from_fn(|seat| format!("{} ({})", names[seat], seat.number()));
        }
        Self {
            arena,
            games,
            names,
        }
    }

    pub fn write(&self, out: &mut impl Write, as_json: bool) -> io::Result<()> {
        if as_json {
            write_json(out, &self.json())
        } else {
            self.write_text(out)
        }
    }

    fn json(&self) -> MatchJson {
        let estimate = EloEstimate::of(score_of(&self.games));
        MatchJson {
            players: Seat::BOTH.map(|seat| self.arena.players[seat].to_string()),
            results: score_of(&self.games).into(),
            score: estimate.map(|it| it.score),
            elo: estimate.map(|it| it.difference),
            elo_interval: estimate.map(|it| it.interval),
            move_times: Seat::BOTH.map(|seat| self.move_times(seat)),
            seed: self.arena.seed,
            interrupted: self.games.len() < self.arena.games,
            shortest_loss: shortest_loss(&self.games).map(GameJson::from),
            games: self.games.iter().map(GameJson::from).collect(),
        }
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (arena, BySeat([first, second])) = (self.arena, &self.names);
        let (game, time) = (
            arena.variant.guide().name,
            arena.conditions.time.per_move.as_millis(),
        );
        let rules = arena.variant.guide().summary;
        writeln!(
            out,
            "{first} against {second}: {game} ({rules}), {time} ms a move, seed {}.",
            arena.seed
        )?;
        let (played, score) = (counted(self.games.len(), "game"), score_of(&self.games));
        if self.games.len() < arena.games {
            writeln!(out, "Stopped after {played} of {}.", arena.games)?;
        }
        let Some(estimate) = EloEstimate::of(score) else {
            return Ok(());
        };
        writeln!(out, "In {played}, {first} has {}.", tally(score))?;
        let [low, high] = estimate.interval.map(elo);
        let (percent, difference) = (100.0 * estimate.score, elo(estimate.difference));
        writeln!(
            out,
            "Score: {percent:.1}%. Elo difference: {difference} (95% interval: {low} to {high})."
        )?;
        for seat in Seat::BOTH {
            if let Some(MoveTimes {
                mean_ms,
                longest_ms,
            }) = self.move_times(seat)
            {
                let name = &self.names[seat];
                writeln!(
                    out,
                    "Move time of {name}: mean {mean_ms:.2} ms, longest {longest_ms:.2} ms."
                )?;
            }
        }
        write_forfeits(out, &self.games, &self.names)?;
        // A forfeit has just been shown, and has no review.
        if let Some(loss) = shortest_loss(&self.games).filter(|loss| loss.forfeit.is_none()) {
            let (moves, mark) = (loss.game.moves().len(), loss.mark_of(Seat::First));
            writeln!(
                out,
                "\nThe shortest loss of {first} took {moves} moves, as {mark}. To review it:"
            )?;
            writeln!(out, "  {}", share_command(&loss.game, DigitLayout::Phone))?;
        }
        Ok(())
    }

    /// `None` if that player never moved.
    fn move_times(&self, seat: Seat) -> Option<MoveTimes> {
        let times = || self.games.iter().flat_map(|game| &game.move_times[seat]);
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let longest = *times().max()?;
        let mean = times().sum::<Duration>().div_f64(times().count() as f64);
        Some(MoveTimes {
            mean_ms: milliseconds(mean),
            longest_ms: milliseconds(longest),
        })
    }
}

fn elo(points: f64) -> String {
    if points.is_infinite() {
        format!("{}infinity", if points > 0.0 { '+' } else { '-' })
    } else {
        // As a whole number it has no negative zero.
        format!("{:+}", points.round() as i64)
    }
}
