//! What the prover is asked, and what it answers.

use super::cells::{LiveCell, LiveCells};
use crate::engine::side::Side;

/// That `attacker` wins within `moves` of its own. The other side's aim is to show that it does not.
#[derive(Clone, Copy)]
pub struct Claim {
    pub attacker: Side,
    pub moves: u32,
}

impl Claim {
    /// That `attacker` wins at all.
    pub fn outright(attacker: Side) -> Self {
        Self {
            attacker,
            moves: u32::MAX,
        }
    }
}

/// What became of a claim.
#[derive(Clone, Copy)]
pub struct Answer {
    /// If it holds, the moves that the attacker needs by the way that was found.
    pub wins_in: Option<u32>,
    /// The mover's best cell, unless any on a live line will do.
    pub cell: Option<LiveCell>,
    /// If the defender holds by a pairing, the cells that it needs. The attacker may have all the others.
    pub needs: Option<LiveCells>,
}

impl Answer {
    pub const HELD: Self = Self {
        wins_in: None,
        cell: None,
        needs: None,
    };
}
