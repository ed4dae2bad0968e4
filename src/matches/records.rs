//! What the finished rounds add up to: totals for each pairing and board, and the latest rounds.

use std::{collections::HashMap, time::Duration};

use tictactoe::Variant;

use super::{BySeat, Round, RoundResult, Score, Seat, Settings};

/// The totals of two players on one board. Who sat where does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// Seated as in their latest round.
    pub titles: BySeat<String>,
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
            let Settings {
                players, variant, ..
            } = past.round.settings();
            let seated = Seat::BOTH.map(|seat| (players[seat].name.look(), players[seat].mover));
            let is_sorted = seated.is_sorted();
            let mut pair = seated;
            pair.rotate_left(usize::from(!is_sorted));
            let (place, was_sorted) = *pairings.entry((pair, *variant)).or_insert_with(|| {
                records.tallies.push(Tally::new(
                    BySeat::from_fn(|seat| players[seat].title()),
                    *variant,
                ));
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
    fn new(titles: BySeat<String>, variant: Variant) -> Self {
        Self {
            titles,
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
