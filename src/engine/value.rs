//! The evaluation of a position or a move: proved, with the distance to the win, or else estimated.

use std::{cmp::Ordering, fmt};

use crate::Cell;

/// What best play by both sides leads to, for the side to move: a proved result, or else an estimate.
/// Greater is better.
///
/// A distance counts the winner's own moves. It is exact on 3x3, and elsewhere the win may come sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// Proved to win within this many moves.
    WinsIn(u32),
    /// Proved that neither side can force a win.
    Draws,
    /// Proved that the opponent wins within this many moves. It is 0 for a move that itself loses, such as one
    /// that makes a line in Misère.
    LosesIn(u32),
    /// Nothing is proved, and this is what the search expects.
    Estimate(Chance),
    /// Nothing is known, because the move was not searched. Only a move can be unrated, and never the best.
    Unrated,
}

impl Value {
    /// Whether it is a proved win.
    pub fn is_win(self) -> bool {
        matches!(self, Self::WinsIn(_))
    }

    /// Whether it is a proved loss.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::LosesIn(_))
    }

    /// How many moves the winner needs, if a win or a loss is proved.
    pub fn distance(self) -> Option<u32> {
        match self {
            Self::WinsIn(moves) | Self::LosesIn(moves) => Some(moves),
            Self::Draws | Self::Estimate(_) | Self::Unrated => None,
        }
    }

    /// The estimate, if nothing is proved.
    pub fn chance(self) -> Option<Chance> {
        match self {
            Self::Estimate(chance) => Some(chance),
            _ => None,
        }
    }

    /// The expected score, proved or not: 1 for a win, a half for a draw and 0 for a loss.
    /// It is 0 for an unrated move too, since nothing speaks for that.
    pub fn score(self) -> f64 {
        match self {
            Self::WinsIn(_) => 1.0,
            Self::Draws => 0.5,
            Self::LosesIn(_) | Self::Unrated => 0.0,
            Self::Estimate(chance) => chance.score(),
        }
    }

    /// Only what is proved of a move that has not been searched.
    pub(super) fn without_estimate(self) -> Self {
        if self.is_proved() {
            self
        } else {
            Self::Unrated
        }
    }

    /// Whether it is a proved win, draw or loss.
    pub fn is_proved(self) -> bool {
        !matches!(self, Self::Estimate(_) | Self::Unrated)
    }

    /// A win in `plies`, which count both sides' moves.
    pub(super) fn win_after(plies: u32) -> Self {
        Self::WinsIn(plies.div_ceil(2))
    }

    /// A loss in `plies`, which count both sides' moves.
    pub(super) fn loss_after(plies: u32) -> Self {
        Self::LosesIn(plies / 2)
    }

    /// A proved draw sorts just above an even chance, and an unrated move below every estimate.
    fn sort_key(self) -> i64 {
        const WON: i64 = 1 << 40;
        match self {
            Self::WinsIn(moves) => WON - i64::from(moves),
            Self::LosesIn(moves) => i64::from(moves) - WON,
            Self::Draws => Self::Estimate(Chance::EVEN).sort_key() + 1,
            Self::Estimate(chance) => 2 * i64::from(chance.thousandths),
            Self::Unrated => 0,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// "wins in 2", "draws", "loses in 3", "about 64%" or "is not rated".
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WinsIn(moves) => write!(f, "wins in {moves}"),
            Self::Draws => f.write_str("draws"),
            Self::LosesIn(0) => f.write_str("loses at once"),
            Self::LosesIn(moves) => write!(f, "loses in {moves}"),
            Self::Estimate(chance) => write!(f, "about {}%", chance.percent()),
            Self::Unrated => f.write_str("is not rated"),
        }
    }
}

/// An estimate of the score to expect, fitted to games that the engine played against itself.
/// It stays between 0.01 and 0.99, because only a proof is certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chance {
    thousandths: u16,
}

impl Chance {
    pub(super) const EVEN: Self = Self { thousandths: 500 };

    /// The logistic function. The odds are the expected score divided by the opponent's.
    pub(super) fn from_log_odds(log_odds: f64) -> Self {
        let score = 1.0 / (1.0 + (-log_odds).exp());
        Self {
            thousandths: (1000.0 * score.clamp(0.01, 0.99)).round() as u16,
        }
    }

    /// From 0 to 1, with a draw counted as half a win.
    pub fn score(self) -> f64 {
        f64::from(self.thousandths) / 1000.0
    }

    /// The score in whole hundredths, from 1 to 99.
    pub fn percent(self) -> u16 {
        (self.thousandths + 5) / 10
    }
}

/// A move, and what it leads to for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedMove {
    /// Where it is played.
    pub cell: Cell,
    /// The move itself counts, so one that completes a line wins in 1.
    pub value: Value,
}
