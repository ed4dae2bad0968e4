//! The kinds of mistake that a player can learn to avoid, and where each was made.

use serde::{Deserialize, Serialize};

use crate::matches::RoundId;

/// The plainest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    MissingWinInOne,
    IgnoringThreat,
    IgnoringOpenThree,
    AllowingFork,
    AllowingForcedWin,
    MissingForcedWin,
    BlockingWrongCell,
    WastingAttack,
    PlayingFarAway,
    GivingBoard,
    GivingFreeMove,
    MakingLine,
}

/// A move of a finished round in which a review, or the search for puzzles, has found a habit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slip {
    pub round: RoundId,
    /// Of the move, counted from 1.
    #[serde(rename = "move")]
    pub number: usize,
    pub habit: Habit,
}
