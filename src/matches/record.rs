//! A finished round, as it is kept.

use super::Round;

/// Tells one finished round from every other, in any match on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoundId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub id: RoundId,
    /// An earlier finish of the same round, which undo took back. That one no longer counts.
    pub replaces: Option<RoundId>,
    pub round: Round,
}

impl Record {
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
