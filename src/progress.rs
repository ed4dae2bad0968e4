//! The saved progress in puzzles: how many are solved, and the streak of days.

/// Counted from 1970 in UTC, so that the day's puzzle changes at one moment for everyone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub u64);

/// A puzzle was solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    pub on: Day,
    /// It was the daily puzzle, which counts once however often it is solved.
    pub is_daily: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub solved: u32,
    /// The days in a row on which a puzzle was solved, up to `last_day`.
    pub streak: u32,
    pub best_streak: u32,
    pub last_day: Option<Day>,
    /// The last day on which the daily puzzle was solved.
    pub last_daily: Option<Day>,
}

impl Progress {
    pub fn add(&mut self, Solved { on, is_daily }: Solved) {
        if is_daily && self.last_daily.replace(on) == Some(on) {
            return;
        }
        self.solved = self.solved.saturating_add(1);
        // A clock that has been put back neither adds a day nor ends the streak.
        if self.last_day < Some(on) {
            self.streak = self.streak_on(on).saturating_add(1);
            self.best_streak = self.best_streak.max(self.streak);
            self.last_day = Some(on);
        }
    }

    /// The streak as it stands today. It ends once a whole day has passed without a solved puzzle.
    pub fn streak_on(self, Day(today): Day) -> u32 {
        let is_alive = self
            .last_day
            .is_some_and(|Day(last)| today.saturating_sub(last) <= 1);
        if is_alive { self.streak } else { 0 }
    }
}
