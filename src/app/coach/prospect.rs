//! How a round stands at one point, and what a move did to that.

use tictactoe::{Mark, Worth};

/// An estimate that falls by this many points has had a large drop. So has one that is halved, unless it
/// was next to nothing before.
const LARGE_DROP: u16 = 15;
const LEAST_DROP: u16 = 5;

/// What best play leads to from one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Wins(Mark),
    Draw,
    /// X's chance in percent. Nothing is proved.
    Estimate(u16),
    Pending,
}

/// What a mistake did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    ThrewAwayTheWin,
    ThrewAwayTheDraw,
    /// An estimate on one side of the move, or on both, so it is no proof.
    LargeDrop,
}

impl Prospect {
    /// Of a position that has this `worth` for `mover`.
    pub fn of(worth: Worth, mover: Mark) -> Self {
        match (worth, worth.chance()) {
            (_, Some(chance)) if mover == Mark::X => Self::Estimate(chance.percent()),
            (_, Some(chance)) => Self::Estimate(100 - chance.percent()),
            (Worth::WinsIn(_), _) => Self::Wins(mover),
            (Worth::LosesIn(_), _) => Self::Wins(mover.other()),
            _ => Self::Draw,
        }
    }

    /// The score that `mark` can expect, in percent.
    pub fn percent_for(self, mark: Mark) -> Option<u16> {
        match self {
            Self::Wins(winner) => Some(if winner == mark { 100 } else { 0 }),
            Self::Draw => Some(50),
            Self::Estimate(percent) => Some(if mark == Mark::X {
                percent
            } else {
                100 - percent
            }),
            Self::Pending => None,
        }
    }

    pub fn is_proved(self) -> bool {
        matches!(self, Self::Wins(_) | Self::Draw)
    }

    /// What `mover` did to its prospects by going from this to `after`, and how many points that cost.
    pub fn harm(self, after: Self, mover: Mark) -> Option<(Harm, u16)> {
        let (had, has) = (self.percent_for(mover)?, after.percent_for(mover)?);
        let drop = had.checked_sub(has).filter(|&drop| drop >= LEAST_DROP)?;
        let harm = match self {
            Self::Wins(_) if after.is_proved() => Harm::ThrewAwayTheWin,
            Self::Draw if after.is_proved() => Harm::ThrewAwayTheDraw,
            _ if drop >= LARGE_DROP || drop >= has => Harm::LargeDrop,
            _ => return None,
        };
        Some((harm, drop))
    }
}
