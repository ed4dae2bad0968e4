//! The menu's items.

use super::Match;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
    Resume,
    Restart,
    Swap,
    NewMatch,
    ResetScore,
    LeavePractice,
    Options,
    Level,
    Records,
    Help,
    Quit,
}

impl MenuItem {
    /// The items that make sense for `contest`.
    pub fn all_for(contest: &Match) -> Vec<Self> {
        let mut items = vec![Self::Resume, Self::Restart, Self::Swap];
        items.extend(if contest.is_practice() {
            &[Self::LeavePractice][..]
        } else {
            &[Self::NewMatch, Self::ResetScore]
        });
        items.push(Self::Options);
        items.extend(contest.settings().players.computer().map(|_| Self::Level));
        items.extend((!contest.is_practice()).then_some(Self::Records));
        items.extend([Self::Help, Self::Quit]);
        items
    }
}

/// The answers to "Reset the score?", the harmless one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResetChoice {
    Keep,
    Reset,
}

impl ResetChoice {
    pub const ALL: [Self; 2] = [Self::Keep, Self::Reset];
}
