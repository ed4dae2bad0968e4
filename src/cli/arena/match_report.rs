//! The result of a match or a round robin, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    games::{GameJson, Roster, ScoreJson, elo_text, milliseconds, tally, write_forfeits},
    standings::{Standing, standings, write_table},
};
use crate::{
    bots::{
        arena::{
            Arena,
            elo::EloEstimate,
            results::{MoveTimes, PairingResult, PlayerConduct, Results},
            schedule::Fixture,
        },
        referee::RefereedGame,
    },
    cli::json::write_json,
    matches::Seat,
    statistics::{DECISIVE_LOG_RATIO, Sprt, SprtVerdict},
    wording::counted,
};

pub struct MatchReport<'a> {
    pub arena: &'a Arena<'a>,
    pub roster: &'a Roster,
    pub results: &'a Results,
    /// The CodinGame bots that cannot be led through openings.
    pub without_openings: &'a [usize],
}

/// The lists have an entry for each player, in the order of the command.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunJson<'a> {
    players: Vec<String>,
    names: &'a [String],
    #[serde(flatten)]
    outcome: OutcomeJson,
    move_times: Vec<Option<TimesJson>>,
    first_move_times: Vec<Option<TimesJson>>,
    late_moves: Vec<usize>,
    rejected_answers: Vec<usize>,
    seed: u64,
    interrupted: bool,
    games: Vec<GameJson>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum OutcomeJson {
    Match {
        #[serde(flatten)]
        pairing: PairingJson,
        sprt: Option<SprtJson>,
        shortest_loss: Option<Box<GameJson>>,
    },
    RoundRobin {
        standings: Vec<Standing>,
        pairings: Vec<PairingJson>,
        distinct_games: usize,
    },
}

/// An Elo figure that is infinite becomes `null`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PairingJson {
    between: [usize; 2],
    #[serde(flatten)]
    results: ScoreJson,
    distinct_games: usize,
    counted_pairs: usize,
    score: Option<f64>,
    elo: Option<f64>,
    elo_interval: Option<[f64; 2]>,
    no_elo_reason: Option<String>,
}

#[derive(Serialize)]
struct SprtJson {
    elo0: f64,
    elo1: f64,
    llr: f64,
    verdict: Option<&'static str>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct TimesJson {
    mean_ms: f64,
    longest_ms: f64,
}

impl TimesJson {
    fn of(times: MoveTimes) -> Option<Self> {
        let [mean_ms, longest_ms] = times.mean_and_longest()?.map(milliseconds);
        Some(Self {
            mean_ms,
            longest_ms,
        })
    }
}

impl MatchReport<'_> {
    pub fn write(&self, out: &mut impl Write, as_json: bool) -> io::Result<()> {
        if as_json {
            write_json(out, &self.json())
        } else {
            self.write_text(out)
        }
    }

    fn is_cut_short(&self) -> bool {
        self.results.played() < self.arena.schedule.games() && !self.results.is_test_over()
    }

    fn json(&self) -> RunJson<'_> {
        let (results, conducts) = (self.results, || self.results.players.iter());
        let game_json = |(fixture, finished): &(Fixture, RefereedGame)| {
            self.roster.game_json(fixture.players, finished)
        };
        let outcome = match &results.pairings[..] {
            [only] => OutcomeJson::Match {
                pairing: Self::pairing_json(only),
                sprt: results.sprt.map(|sprt| SprtJson {
                    elo0: sprt.elo0,
                    elo1: sprt.elo1,
                    llr: sprt.log_likelihood_ratio(only.pairs),
                    verdict: results.verdict().map(|verdict| match verdict {
                        SprtVerdict::Pass => "pass",
                        SprtVerdict::Fail => "fail",
                    }),
                }),
                shortest_loss: only.shortest_loss.as_ref().map(game_json).map(Box::new),
            },
            pairings => OutcomeJson::RoundRobin {
                standings: standings(results, self.roster),
                pairings: pairings.iter().map(Self::pairing_json).collect(),
                distinct_games: pairings.iter().map(PairingResult::distinct_games).sum(),
            },
        };
        RunJson {
            players: self
                .roster
                .players
                .iter()
                .map(ToString::to_string)
                .collect(),
            names: &self.roster.names,
            outcome,
            move_times: conducts().map(|it| TimesJson::of(it.later_moves)).collect(),
            first_move_times: conducts().map(|it| TimesJson::of(it.first_moves)).collect(),
            late_moves: conducts().map(|it| it.late_moves).collect(),
            rejected_answers: conducts().map(|it| it.malformed_answers).collect(),
            seed: self.arena.seed,
            interrupted: self.is_cut_short(),
            games: results.games.iter().flatten().map(game_json).collect(),
        }
    }

    fn pairing_json(pairing: &PairingResult) -> PairingJson {
        let estimate = pairing
            .has_enough_pairs()
            .then(|| EloEstimate::of(pairing.pairs));
        PairingJson {
            between: pairing.players.0.map(|player| player + 1),
            results: pairing.score.into(),
            distinct_games: pairing.distinct_games(),
            counted_pairs: pairing.pairs.count(),
            score: (pairing.pairs.count() > 0).then(|| pairing.pairs.mean()),
            elo: estimate.map(|it| it.elo),
            elo_interval: estimate.map(|it| it.interval),
            no_elo_reason: Self::why_no_elo(pairing),
        }
    }

    fn why_no_elo(pairing: &PairingResult) -> Option<String> {
        if pairing.has_enough_pairs() {
            return None;
        }
        if pairing.repeated_pairs == 0 {
            return Some("it takes at least two pairs of games.".to_owned());
        }
        let (distinct, played) = (pairing.distinct_games(), pairing.played());
        Some(format!(
            "only {distinct} of the {played} games differ, and a repeated game is no new evidence. \
             Games differ if a bot picks at random among equal moves, or if both start from many openings."
        ))
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (arena, results, names) = (self.arena, self.results, &self.roster.names);
        let who = match &names[..] {
            [first, second] => format!("{first} against {second}"),
            _ => format!("A round robin of {} players", names.len()),
        };
        let (guide, time) = (arena.variant.guide(), arena.conditions.time.per_move);
        let (game, rules, time) = (guide.name, guide.summary, time.as_millis());
        writeln!(
            out,
            "{who}: {game} ({rules}), {time} ms a move, seed {}.",
            arena.seed
        )?;
        if self.is_cut_short() {
            let played = counted(results.played(), "game");
            match results.sprt {
                Some(_) => writeln!(out, "Stopped after {played}.")?,
                None => writeln!(out, "Stopped after {played} of {}.", arena.schedule.games())?,
            }
        }
        if results.played() == 0 {
            return Ok(());
        }
        for name in self.without_openings.iter().map(|&player| &names[player]) {
            writeln!(
                out,
                "{name} does not keep to its list of moves, so its games start from the empty board."
            )?;
        }
        match &results.pairings[..] {
            [only] => self.write_match(out, only)?,
            pairings => self.write_round_robin(out, pairings)?,
        }
        for (name, conduct) in names.iter().zip(&results.players) {
            write_conduct(out, name, conduct)?;
        }
        for (name, conduct) in names.iter().zip(&results.players) {
            write_forfeits(out, name, &conduct.forfeits)?;
        }
        match &results.pairings[..] {
            [only] => self.write_shortest_loss(out, only),
            _ => Ok(()),
        }
    }

    fn write_match(&self, out: &mut impl Write, pairing: &PairingResult) -> io::Result<()> {
        let (first, played) = (&self.roster.names[0], counted(pairing.played(), "game"));
        writeln!(out, "In {played}, {first} has {}.", tally(pairing.score))?;
        if let Some(why) = Self::why_no_elo(pairing) {
            writeln!(out, "There is no Elo difference: {why}")?;
        } else {
            if pairing.repeated_pairs > 0 {
                let (distinct, pairs) = (pairing.distinct_games(), pairing.pairs.count());
                writeln!(
                    out,
                    "{distinct} of the games differ. The score is that of the {pairs} pairs that repeat no game."
                )?;
            }
            let EloEstimate { elo, interval } = EloEstimate::of(pairing.pairs);
            let [elo, low, high] = [elo, interval[0], interval[1]].map(elo_text);
            let percent = 100.0 * pairing.pairs.mean();
            writeln!(
                out,
                "Score: {percent:.1}%. Elo difference: {elo} (95% interval: {low} to {high})."
            )?;
        }
        match self.results.sprt {
            Some(sprt) => writeln!(out, "{}", self.sprt_sentence(sprt, pairing)),
            None => Ok(()),
        }
    }

    fn sprt_sentence(&self, sprt: Sprt, pairing: &PairingResult) -> String {
        let (name, Sprt { elo0, elo1 }) = (&self.roster.names[0], sprt);
        let finding = match self.results.verdict() {
            Some(SprtVerdict::Pass) => {
                format!("{name} passes: its lead is more than {elo0} Elo")
            }
            Some(SprtVerdict::Fail) => {
                format!("{name} fails: its lead is less than {elo1} Elo")
            }
            None if self.results.is_test_over() => {
                "no verdict, because the games only repeat".to_owned()
            }
            None => "no verdict yet".to_owned(),
        };
        let ratio = sprt.log_likelihood_ratio(pairing.pairs);
        format!(
            "SPRT: {finding} (LLR {ratio:+.2}, and {DECISIVE_LOG_RATIO:.2} either way decides)."
        )
    }

    fn write_round_robin(
        &self,
        out: &mut impl Write,
        pairings: &[PairingResult],
    ) -> io::Result<()> {
        writeln!(out)?;
        write_table(out, &standings(self.results, self.roster))?;
        writeln!(out)?;
        let distinct: usize = pairings.iter().map(PairingResult::distinct_games).sum();
        let played = counted(self.results.played(), "game");
        writeln!(
            out,
            "Of {played}, {distinct} differ. The ratings count only pairs that repeat no game, and average 0."
        )?;
        for pairing in pairings.iter().filter(|it| !it.has_enough_pairs()) {
            let [first, second] = pairing.players.0.map(|player| &self.roster.names[player]);
            let distinct = counted(pairing.distinct_games(), "different game");
            writeln!(
                out,
                "{first} and {second} played only {distinct}, which says little."
            )?;
        }
        Ok(())
    }

    fn write_shortest_loss(&self, out: &mut impl Write, pairing: &PairingResult) -> io::Result<()> {
        // A forfeit has just been shown, and has no review.
        let Some((fixture, loss)) =
            (pairing.shortest_loss.as_ref()).filter(|(_, it)| it.forfeit.is_none())
        else {
            return Ok(());
        };
        let (first, moves) = (&self.roster.names[0], loss.game.moves().len());
        let mark = loss.mark_of(Seat::First);
        writeln!(
            out,
            "\nThe shortest loss of {first} took {moves} moves, as {mark}. To review it:"
        )?;
        writeln!(
            out,
            "  {}",
            self.roster.replay_command(fixture.players, loss)
        )
    }
}

fn write_conduct(out: &mut impl Write, name: &str, conduct: &PlayerConduct) -> io::Result<()> {
    let summary = |times| {
        let TimesJson {
            mean_ms,
            longest_ms,
        } = TimesJson::of(times)?;
        Some(format!("mean {mean_ms:.2} ms, longest {longest_ms:.2} ms"))
    };
    match (summary(conduct.later_moves), summary(conduct.first_moves)) {
        (Some(later), Some(first)) => {
            writeln!(out, "Move time of {name}: {later}. First move: {first}.")?
        }
        (None, Some(first)) => writeln!(out, "First move of {name}: {first}.")?,
        (_, None) => {}
    }
    if conduct.late_moves > 0 {
        let moves = counted(conduct.late_moves, "move");
        writeln!(
            out,
            "{name} was late with {moves}: over the limit, but inside the margin."
        )?;
    }
    if conduct.malformed_answers > 0 {
        let answers = counted(conduct.malformed_answers, "answer");
        writeln!(
            out,
            "CodinGame would reject {answers} of {name}. Print no empty line, and no space before or after a move."
        )?;
    }
    Ok(())
}
