//! A position as the prover sees it: each side's live lines, each as the cells that it still needs.

use std::cmp::Reverse;

use super::cells::{LiveCell, LiveCellSet};
use crate::engine::side::Side;

/// For move ordering: the weight that a line adds to each of its cells, if it needs two, three or four.
/// These were tuned to make the proofs of the hardest draws small.
type LineWeights = [u32; 3];
/// The attacker prefers its own threats, and nearly ignores the defender's lines.
const ATTACKER_OWN_LINES: LineWeights = [1545, 426, 93];
const ATTACKER_OPPOSING_LINES: LineWeights = [100, 49, 47];
/// The defender's forcing moves come first, since they leave the attacker one reply to be refuted.
const DEFENDER_OWN_LINES: LineWeights = [3192, 288, 42];
const DEFENDER_OPPOSING_LINES: LineWeights = [600, 245, 123];

#[derive(Clone)]
pub struct LiveLines {
    pub lines: [Vec<LiveCellSet>; 2],
    pub mover: Side,
    /// No line needs more cells than this.
    pub k: u32,
}

impl LiveLines {
    /// Hashes the lines and not the marks, so positions that differ only in irrelevant marks share an entry.
    pub fn hash(&self, attacker: Side) -> u64 {
        let sum = |side: Side| {
            let hashes = self.lines[side].iter().map(|line| line.hash());
            hashes.fold(0, u64::wrapping_add)
        };
        let hash = sum(attacker) ^ sum(attacker.other()).rotate_left(u64::BITS / 2);
        if self.mover == attacker { hash } else { !hash }
    }

    pub fn line_count(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// The live cells.
    pub fn cells(&self) -> LiveCellSet {
        let lines = self.lines.iter().flatten();
        lines.fold(LiveCellSet::NONE, |cells, &line| cells | line)
    }

    /// The most moves that `side` can make before no live cell is left.
    pub fn moves_left(&self, side: Side) -> u32 {
        (self.cells().len() + u32::from(side == self.mover)) / 2
    }

    /// The mover takes `cell`, or with `None` a cell on no line.
    pub fn after(&self, cell: Option<LiveCell>) -> Self {
        let taken = cell.map_or(LiveCellSet::NONE, LiveCellSet::only);
        let mut lines = self.lines.clone();
        lines[self.mover.other()].retain(|&line| (line & taken).is_empty());
        for line in &mut lines[self.mover] {
            *line = *line - taken;
        }
        Self {
            lines,
            mover: self.mover.other(),
            ..*self
        }
    }

    /// Drops the lines of `side` that need more than `moves` cells.
    pub fn drop_lines_longer_than(&mut self, side: Side, moves: u32) {
        // Most limits are too high to drop anything, and counting every line is slow.
        if moves < self.k {
            self.lines[side].retain(|line| line.len() <= moves);
        }
    }

    /// Sorts `cells` by the sum of the weights of their lines, heaviest first.
    pub fn order_moves(&self, cells: LiveCellSet, attacker: Side) -> Vec<LiveCell> {
        let mut weights = [0_u32; LiveCell::MAX_COUNT];
        for side in Side::BOTH {
            let by_length = match (self.mover == attacker, side == self.mover) {
                (true, true) => ATTACKER_OWN_LINES,
                (true, false) => ATTACKER_OPPOSING_LINES,
                (false, true) => DEFENDER_OWN_LINES,
                (false, false) => DEFENDER_OPPOSING_LINES,
            };
            for &line in &self.lines[side] {
                let weight = weight(by_length, line.len());
                (line & cells)
                    .iter()
                    .for_each(|cell| weights[cell.index()] += weight);
            }
        }
        let mut moves = Vec::with_capacity(cells.len() as usize);
        moves.extend(cells.iter());
        moves.sort_by_key(|cell| Reverse(weights[cell.index()]));
        moves
    }
}

/// Beyond four cells, a line weighs half as much for each one more (as in the Erdős-Selfridge potential).
fn weight([two, three, four]: LineWeights, length: u32) -> u32 {
    const FRACTION_BITS: u32 = 6;
    match length {
        ..=2 => two << FRACTION_BITS,
        3 => three << FRACTION_BITS,
        _ => four << FRACTION_BITS >> (length - 4),
    }
}
