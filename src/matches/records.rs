//! Finished rounds: the record of one, and the totals for each pair of players and game.

use std::{collections::HashMap, fmt, num::ParseIntError, str::FromStr, time::Duration};

use serde::{Deserialize, Deserializer, Serialize, de};
use tictactoe::Variant;

use super::{BySeat, MatchSettings, Players, Round, RoundResult, Score, Seat};

/// Tells one finished round from every other, in any match on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoundId(pub u64);

serde_plain::derive_serialize_from_display!(RoundId);
serde_plain::derive_deserialize_from_fromstr!(RoundId, "16 hexadecimal digits");

impl fmt::Display for RoundId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for RoundId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

/// A finished round, as it is saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundRecord {
    pub id: RoundId,
    /// An earlier finish of the same round, which undo took back. That one no longer counts.
    pub replaces: Option<RoundId>,
    #[serde(flatten, deserialize_with = "finished_round")]
    pub round: Round,
    /// It was played with hints, values or the review.
    #[serde(rename = "helped", default)]
    pub is_helped: bool,
}

fn finished_round<'de, D: Deserializer<'de>>(from: D) -> Result<Round, D::Error> {
    let round = Some(Round::deserialize(from)?).filter(Round::is_over);
    round.ok_or_else(|| de::Error::custom("the round is not over"))
}

impl RoundRecord {
    /// The record of `round`, which has just finished. `earlier` is its last one, if it had one.
    pub(super) fn of(round: &Round, is_helped: bool, earlier: Option<Self>) -> Self {
        match earlier {
            // An undo and a redo change nothing.
            Some(earlier)
                if (earlier.round.actions(), earlier.round.ending())
                    == (round.actions(), round.ending()) =>
            {
                earlier
            }
            _ => Self {
                id: RoundId(fastrand::u64(..)),
                replaces: earlier.map(|earlier| earlier.id),
                round: round.clone(),
                is_helped,
            },
        }
    }
}

/// The totals of two players on one board. Who sat where does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// Seated as in their latest round.
    pub players: Players,
    pub variant: Variant,
    pub score: Score,
    /// Who has won the latest rounds, and how many.
    pub streak: Option<(Seat, u32)>,
    pub best_streaks: BySeat<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastRound {
    pub id: RoundId,
    pub round: Round,
    pub is_helped: bool,
    pub age: Duration,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// The most recently played first, like `recent`.
    pub tallies: Vec<Tally>,
    pub recent: Vec<PastRound>,
    pub rounds: usize,
}

impl Records {
    const RECENT: usize = 100;

    pub fn new(newest_first: impl Iterator<Item = PastRound>) -> Self {
        let mut records = Self::default();
        let (mut pairings, mut histories) = (HashMap::new(), Vec::new());
        for past in newest_first {
            let Some(result) = past.round.result() else {
                continue;
            };
            let MatchSettings {
                players, variant, ..
            } = past.round.settings();
            // Sorting the two players gives a key that does not depend on who sat where.
            let seated = Seat::BOTH.map(|seat| {
                (
                    players[seat].name.normalized(),
                    players[seat].kind.to_string(),
                )
            });
            let is_sorted = seated.is_sorted();
            let mut pair = seated;
            pair.sort();
            let (place, was_sorted) = *pairings.entry((pair, *variant)).or_insert_with(|| {
                histories.push((players.clone(), *variant, Vec::new()));
                (histories.len() - 1, is_sorted)
            });
            let (.., results) = &mut histories[place];
            let sat_the_other_way = is_sorted != was_sorted;
            results.push(match result {
                RoundResult::Won(seat) if sat_the_other_way => RoundResult::Won(seat.other()),
                result => result,
            });
            records.rounds += 1;
            if records.recent.len() < Self::RECENT {
                records.recent.push(past);
            }
        }
        records.tallies = histories.into_iter().map(Tally::new).collect();
        records
    }
}

impl Tally {
    fn new((players, variant, newest_first): (Players, Variant, Vec<RoundResult>)) -> Self {
        let (mut score, mut streak, mut best_streaks) = (Score::default(), None, BySeat([0; 2]));
        for result in newest_first.into_iter().rev() {
            score = score.with(result);
            streak = match (result, streak) {
                (RoundResult::Won(seat), Some((holder, wins))) if holder == seat => {
                    Some((seat, wins + 1))
                }
                (RoundResult::Won(seat), _) => Some((seat, 1)),
                (RoundResult::Drawn, _) => None,
            };
            if let Some((seat, wins)) = streak {
                best_streaks[seat] = wins.max(best_streaks[seat]);
            }
        }
        Self {
            players,
            variant,
            score,
            streak,
            best_streaks,
        }
    }
}
