//! The records screen: totals for each pairing and board, and the latest rounds.

use std::{collections::HashMap, time::Duration};

use tictactoe::Rules;

use super::{Action, BySeat, Match, RoundResult, Seat, contest::Score};

/// The totals of two players on one board. Who sat where does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// Seated as in their latest round.
    pub titles: BySeat<String>,
    pub rules: Rules,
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
    pub contest: Match,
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
        let mut places = HashMap::new();
        for round in newest_first {
            let (settings, Some(result)) = (round.contest.settings(), round.contest.result())
            else {
                continue;
            };
            let titles = BySeat::from_fn(|seat| settings.players.title(seat));
            let mut pair = titles.0.clone();
            pair.sort();
            let place = *places
                .entry((pair, settings.players.computer(), settings.rules))
                .or_insert(records.tallies.len());
            if place == records.tallies.len() {
                records
                    .tallies
                    .push(Tally::new(titles.clone(), settings.rules));
            }
            let tally = &mut records.tallies[place];
            tally.add_earlier(match result {
                RoundResult::Won(seat) if titles != tally.titles => RoundResult::Won(seat.other()),
                result => result,
            });
            records.rounds += 1;
            if records.recent.len() < Self::RECENT {
                records.recent.push(round);
            }
        }
        records
    }
}

impl Tally {
    fn new(titles: BySeat<String>, rules: Rules) -> Self {
        Self {
            titles,
            rules,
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecordsScreen {
    /// `None` until the store has read them.
    pub records: Option<Records>,
    /// The first tally on show.
    pub first_tally: usize,
    /// The chosen one of the recent rounds.
    pub focus: usize,
}

impl RecordsScreen {
    /// Returns the round that the player opens.
    pub fn update(&mut self, action: Action) -> Option<Match> {
        let records = self.records.as_ref()?;
        let last = records.recent.len().checked_sub(1)?;
        match action {
            Action::Up => self.focus = self.focus.saturating_sub(1),
            Action::Down => self.focus = last.min(self.focus + 1),
            Action::Left => self.first_tally = self.first_tally.saturating_sub(1),
            Action::Right if self.first_tally + 1 < records.tallies.len() => self.first_tally += 1,
            Action::ClickRow(row, _) => self.focus = row.min(last),
            _ => {}
        }
        matches!(action, Action::Confirm | Action::ClickRow(..))
            .then(|| records.recent[self.focus].contest.clone())
    }
}
