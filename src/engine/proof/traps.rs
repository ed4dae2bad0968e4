//! Choosing among the moves that draw, so that a person has a chance to go wrong.

use super::{
    POLISH_STEPS, Prover, cells::live_cell, claim::Claim, live_lines::LiveLines, threats::Threats,
};
use crate::{
    Cell,
    engine::{budget::Meter, side::Side::Us},
};

/// A trap is a reply that loses within this many moves.
const TRAP_MOVES: u32 = 4;

impl Prover {
    /// In a drawn position, the first of `candidates` that keeps the draw and sets a trap. Failing that,
    /// one that makes a plain threat, and failing that any that keeps the draw.
    pub fn trappiest(&mut self, candidates: &[Cell], meter: &mut Meter) -> Option<Cell> {
        meter.allow(1.0, 4 * POLISH_STEPS + meter.steps());
        let (mut threatening, mut quiet) = (None, None);
        for &cell in candidates {
            let live = live_cell(&self.cells, cell);
            if live.is_none() || !self.is_safe(cell, meter) {
                continue;
            }
            let next = self.root.after(live);
            if !Threats::of(&next.lines[Us]).wins.is_empty() {
                threatening = threatening.or(Some(cell));
            } else if self.has_a_reply_that_loses_soon(&next, meter) {
                return Some(cell);
            } else {
                quiet = quiet.or(Some(cell));
            }
        }
        threatening.or(quiet)
    }

    fn has_a_reply_that_loses_soon(&mut self, position: &LiveLines, meter: &mut Meter) -> bool {
        let soon = Claim {
            attacker: Us,
            moves: TRAP_MOVES,
        };
        position.cells().iter().any(|reply| {
            let answer = self.solver.ask(position.after(Some(reply)), soon, meter);
            answer.is_ok_and(|answer| answer.wins_in.is_some())
        })
    }
}
