//! How rounds end, and what they add up to.

use super::{BySeat, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    Won(Seat),
    Drawn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: BySeat<u32>,
    pub draws: u32,
}

impl Score {
    pub fn with(mut self, result: RoundResult) -> Self {
        let points = match result {
            RoundResult::Won(seat) => &mut self.wins[seat],
            RoundResult::Drawn => &mut self.draws,
        };
        *points = points.saturating_add(1);
        self
    }
}
