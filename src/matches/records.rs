//! Finished rounds: the record of one, and the totals for each pair of players and game.

use std::{collections::HashMap, time::Duration};

use tictactoe::Variant;

use super::{BySeat, MatchSettings, Players, Round, RoundResult, Score, Seat};

/// Tells one finished round from every other, in any match on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoundId(pub u64);

/// A finished round, as it is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundRecord {
    pub id: RoundId,
    /// An earlier finish of the same round, which undo took back. That one no longer counts.
    pub replaces: Option<RoundId>,
    pub round: Round,
}

impl RoundRecord {
    /// The record of `round`, which has just finished. `earlier` is its last one, if it had one.
    pub(super) fn of(round: &Round, earlier: Option<Self>) -> Self {
        match earlier {
            // An undo and a redo change nothing.
            Some(earlier)
                if (earlier.round.moves(), earlier.round.ending())
                    == (round.moves(), round.ending()) =>
            {
                earlier
            }
            _ => Self {
                id: RoundId(fastrand::u64(..)),
                replaces: earlier.map(|earlier| earlier.id),
                round: round.clone(),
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
    /// The streak being counted, going back in time.
    run: Option<(Seat, u32)>,
    is_latest_run: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastRound {
    pub round: Round,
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
        let mut pairings = HashMap::new();
        for past in newest_first {
            let Some(result) = past.round.result() else {
                continue;
            };
            let MatchSettings {
                players, variant, ..
            } = past.round.settings();
            // Sorting the two players gives a key that does not depend on who sat where.
            let seated =
                Seat::BOTH.map(|seat| (players[seat].name.normalized(), players[seat].kind));
            let is_sorted = seated.is_sorted();
            let mut pair = seated;
            pair.rotate_left(usize::from(!is_sorted));
            let (place, was_sorted) = *pairings.entry((pair, *variant)).or_insert_with(|| {
                records.tallies.push(Tally::new(players.clone(), *variant));
                (records.tallies.len() - 1, is_sorted)
            });
            let tally = &mut records.tallies[place];
            let sat_the_other_way = is_sorted != was_sorted;
            tally.add_earlier(match result {
                RoundResult::Won(seat) if sat_the_other_way => RoundResult::Won(seat.other()),
                result => result,
            });
            records.rounds += 1;
            if records.recent.len() < Self::RECENT {
                records.recent.push(past);
            }
        }
        records
    }
}

impl Tally {
    fn new(players: Players, variant: Variant) -> Self {
        Self {
            players,
            variant,
            score: Score::default(),
            streak: None,
            best_streaks: BySeat::default(),
            run: None,
            is_latest_run: true,
        }
    }

    fn add_earlier(&mut self, result: RoundResult) {
        self.score = self.score.with(result);
        let run = match (result, self.run) {
            (RoundResult::Won(seat), Some((runner, length))) if runner == seat => {
                Some((seat, length + 1))
            }
            (RoundResult::Won(seat), _) => Some((seat, 1)),
            (RoundResult::Drawn, _) => None,
        };
        self.is_latest_run &=
            run.is_some_and(|(seat, _)| self.run.is_none_or(|(runner, _)| runner == seat));
        if let Some((seat, length)) = run {
            self.best_streaks[seat] = self.best_streaks[seat].max(length);
        }
        self.streak = if self.is_latest_run { run } else { self.streak };
        self.run = run;
    }
}
