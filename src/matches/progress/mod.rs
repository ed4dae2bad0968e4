//! The saved progress: the puzzles that are solved, begun and still to come, and the mistakes that have been found.

mod day;
mod habits;
mod puzzles;
mod streak;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use day::Day;
pub use habits::{Habit, Slip};
pub use puzzles::{
    Assistance, HintStep, OwnMistake, PuzzleGame, PuzzlePosition, PuzzleSeed, PuzzleSpec,
    SavedAttempt, Series,
};
use serde::{Deserialize, Serialize};
pub use streak::Streak;
use tictactoe::PuzzleKind;

use crate::matches::{RoundId, RoundRecord};

/// How many of the latest rounds are searched for mistakes.
pub const RECENT_ROUNDS: usize = 100;
const DAYS_SHOWN: usize = 7;
const MAX_STREAKS: usize = 3;
const MAX_ATTEMPTS: usize = 50;
const MAX_SLIPS: usize = 500;

/// The best that was done on one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DayResult {
    Helped,
    Solved,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProgressUpdate {
    SaveAttempt(SavedAttempt),
    DropAttempt(PuzzleSpec),
    /// A generated puzzle has its `spec`, and a mistake has none.
    CountSolved {
        spec: Option<PuzzleSpec>,
        assistance: Assistance,
        on: Day,
    },
    SetLevel(Series, u32),
    /// The round has been searched for mistakes, except for its first `moves_left`.
    Searched {
        round: RoundId,
        moves_left: usize,
        found: Option<OwnMistake>,
    },
    DropMistake(PuzzlePosition),
    NoteSlip(Slip),
}

/// Each list has its oldest entry first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub solved: u32,
    /// The last few. A puzzle that is solved by a wrong clock starts one of its own, and leaves the others be.
    pub streaks: Vec<Streak>,
    pub best_streak: u32,
    /// The last few days on which any puzzle was solved.
    pub days: BTreeMap<Day, DayResult>,
    /// The length of each series' next puzzle.
    pub levels: Vec<(Series, u32)>,
    /// The solved puzzles that have a date. They stay solved, and count once.
    pub solved_dailies: Vec<(PuzzleSpec, Assistance)>,
    pub attempts: Vec<SavedAttempt>,
    pub mistakes: Vec<OwnMistake>,
    /// The recent rounds that have been searched for mistakes, each with how many first moves are left.
    pub searched_rounds: Vec<(RoundId, usize)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slips: Vec<Slip>,
}

impl Progress {
    pub fn apply(&mut self, update: ProgressUpdate) {
        match update {
            // Another window may have solved it meanwhile.
            ProgressUpdate::SaveAttempt(attempt) if self.result_of(attempt.spec).is_some() => {}
            ProgressUpdate::SaveAttempt(attempt) => {
                self.drop_attempt(attempt.spec);
                self.attempts.push(attempt);
                keep_last(&mut self.attempts, MAX_ATTEMPTS);
            }
            ProgressUpdate::DropAttempt(spec) => self.drop_attempt(spec),
            ProgressUpdate::CountSolved {
                spec,
                assistance,
                on,
            } => self.count_solved(spec, assistance, on),
            ProgressUpdate::SetLevel(series, length) => {
                self.levels.retain(|&(other, _)| other != series);
                self.levels.push((series, length));
            }
            ProgressUpdate::Searched {
                round,
                moves_left,
                found,
            } => self.note_search(round, moves_left, found),
            ProgressUpdate::DropMistake(position) => self.drop_mistake(&position),
            ProgressUpdate::NoteSlip(slip) => {
                self.slips
                    .retain(|old| (old.round, old.number) != (slip.round, slip.number));
                self.slips.push(slip);
                keep_last(&mut self.slips, MAX_SLIPS);
            }
        }
    }

    /// Drops what no play could have led to. Returns whether there was any.
    pub fn drop_impossible(&mut self) -> bool {
        let before = self.clone();
        let is_possible = |series: Series, length| series.lengths().contains(&length);
        self.levels
            .retain(|&(series, length)| is_possible(series, length));
        self.solved_dailies
            .retain(|(spec, _)| is_possible(spec.series, spec.length));
        self.attempts
            .retain(|it| is_possible(it.spec.series, it.spec.length));
        self.mistakes.retain(|OwnMistake { position, played }| {
            position.length <= *PuzzleKind::Win.lengths().end()
                && position.game.legal_moves().contains(played)
        });
        *self != before
    }

    pub fn streak_on(&self, today: Day) -> u32 {
        self.current_streak(today).map_or(0, |streak| streak.days)
    }

    /// How many first moves of the round have yet to be searched for mistakes.
    pub fn unsearched_moves(&self, record: &RoundRecord) -> usize {
        self.moves_left_in(record.id)
            .min(record.round.moves().len())
    }

    fn moves_left_in(&self, round: RoundId) -> usize {
        let searched = self.searched_rounds.iter().find(|(id, _)| *id == round);
        searched.map_or(usize::MAX, |&(_, moves_left)| moves_left)
    }

    fn current_streak(&self, today: Day) -> Option<Streak> {
        let alive = self
            .streaks
            .iter()
            .copied()
            .filter(|streak| streak.is_alive_on(today));
        alive.max_by_key(|streak| streak.days)
    }

    /// The week that ends with `today`.
    pub fn last_days(&self, today: Day) -> [(Day, Option<DayResult>); DAYS_SHOWN] {
        let first = today.plus(1 - DAYS_SHOWN as i64);
        std::array::from_fn(|offset| {
            let day = first.plus(offset as i64);
            // A streak from format 2 comes without its days.
            let is_in_streak = self
                .streaks
                .iter()
                .any(|streak| streak.includes(day, today));
            let result = self.days.get(&day).copied();
            (day, result.or(is_in_streak.then_some(DayResult::Solved)))
        })
    }

    pub fn level(&self, series: Series) -> Option<u32> {
        let (_, length) = self.levels.iter().find(|&&(other, _)| other == series)?;
        Some(*length)
    }

    /// What it took, if `spec` has a date and is solved.
    pub fn result_of(&self, spec: PuzzleSpec) -> Option<Assistance> {
        let (_, assistance) = self
            .solved_dailies
            .iter()
            .find(|&&(other, _)| other == spec)?;
        Some(*assistance)
    }

    pub fn attempt_at(&self, spec: PuzzleSpec) -> Option<&SavedAttempt> {
        self.attempts.iter().find(|attempt| attempt.spec == spec)
    }

    fn count_solved(&mut self, spec: Option<PuzzleSpec>, assistance: Assistance, today: Day) {
        if let Some(spec) = spec {
            if self.result_of(spec).is_some() {
                return;
            }
            self.drop_attempt(spec);
            self.solved_dailies
                .extend(spec.day().map(|_| (spec, assistance)));
        }
        self.solved = self.solved.saturating_add(1);

        let current = self.current_streak(today);
        let streak = Streak::extended(current, today);
        self.streaks.retain(|&other| Some(other) != current);
        self.streaks.push(streak);
        keep_last(&mut self.streaks, MAX_STREAKS);
        self.best_streak = self.best_streak.max(streak.days);

        let result = if assistance.is_helped() {
            DayResult::Helped
        } else {
            DayResult::Solved
        };
        let best = self.days.entry(today).or_insert(result);
        *best = result.max(*best);
        // A week more than is shown, so that a wrong clock does not push the true days out.
        let farthest = self
            .days
            .keys()
            .copied()
            .max_by_key(|day| day.number().abs_diff(today.number()));
        if let Some(day) = farthest.filter(|_| self.days.len() > 2 * DAYS_SHOWN) {
            self.days.remove(&day);
        }
    }

    fn note_search(&mut self, round: RoundId, moves_left: usize, found: Option<OwnMistake>) {
        // Another window may have searched further, and its player solved what it found.
        if self.moves_left_in(round) <= moves_left {
            return;
        }
        self.searched_rounds.retain(|&(id, _)| id != round);
        self.searched_rounds.push((round, moves_left));
        // While a round is recent, fewer than this many others can be searched, older and newer together.
        keep_last(&mut self.searched_rounds, 2 * RECENT_ROUNDS);
        if let Some(mistake) = found {
            self.drop_mistake(&mistake.position);
            self.mistakes.push(mistake);
        }
    }

    fn drop_attempt(&mut self, spec: PuzzleSpec) {
        self.attempts.retain(|attempt| attempt.spec != spec);
    }

    fn drop_mistake(&mut self, position: &PuzzlePosition) {
        self.mistakes
            .retain(|mistake| mistake.position != *position);
    }
}

fn keep_last<T>(items: &mut Vec<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}
