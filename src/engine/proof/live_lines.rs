//! A position as the prover sees it: each side's live lines, each as the cells that it still needs.

use super::cells::{LiveCell, LiveCells};
use crate::engine::side::Side;

/// What a line that needs two, three and four cells adds to each of them, in the order of the moves.
/// These were found by trying, to make the proofs of the hardest draws small.
type LineWeights = [u32; 3];
/// The attacker goes for its threats, and hardly minds the defender's lines.
const ATTACKING_ITS_OWN: LineWeights = [1545, 426, 93];
const ATTACKING_THE_OTHERS: LineWeights = [100, 49, 47];
/// The defender's forcing moves come first, since they leave the attacker one reply to be refuted.
const DEFENDING_ITS_OWN: LineWeights = [3192, 288, 42];
const DEFENDING_THE_OTHERS: LineWeights = [600, 245, 123];

#[derive(Clone)]
pub struct LiveLines {
    pub lines: [Vec<LiveCells>; 2],
    pub mover: Side,
    /// No line needs more cells than this.
    pub longest: u32,
}

impl LiveLines {
    /// Of the lines and not of the marks, so that positions which differ in dead marks are one.
    pub fn hash(&self, attacker: Side) -> u64 {
        let sum = |side: Side| {
            let hashes = self.lines[side].iter().map(|line| line.scrambled());
            hashes.fold(0, u64::wrapping_add)
        };
        let hash = sum(attacker) ^ sum(attacker.other()).rotate_left(u64::BITS / 2);
        if self.mover == attacker { hash } else { !hash }
    }

    pub fn count(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// The cells that lie on any line.
    pub fn cells(&self) -> LiveCells {
        let mut cells = LiveCells::NONE;
        for lines in &self.lines {
            for &line in lines {
                cells = cells | line;
            }
        }
        cells
    }

    /// The most moves that `side` can make before no such cell is left.
    pub fn moves_left(&self, side: Side) -> u32 {
        (self.cells().len() + u32::from(side == self.mover)) / 2
    }

    /// The mover takes `cell`, or with `None` a cell on no line.
    pub fn after(&self, cell: Option<LiveCell>) -> Self {
        let taken = cell.map_or(LiveCells::NONE, LiveCells::only);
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

    /// Drops the lines of `side` that need more than `moves`.
    pub fn limit(&mut self, side: Side, moves: u32) {
        // Counting is slow, and most limits are far away.
        if moves < self.longest {
            self.lines[side].retain(|line| line.len() <= moves);
        }
    }

    /// The `cells`, heaviest first. A cell weighs what its lines do together.
    pub fn ordered(&self, cells: LiveCells, attacker: Side) -> Vec<LiveCell> {
        let mut weights = [0_u32; LiveCell::MOST];
        for side in Side::BOTH {
            let by_length = match (self.mover == attacker, side == self.mover) {
                (true, true) => ATTACKING_ITS_OWN,
                (true, false) => ATTACKING_THE_OTHERS,
                (false, true) => DEFENDING_ITS_OWN,
                (false, false) => DEFENDING_THE_OTHERS,
            };
            for &line in &self.lines[side] {
                let weight = weight(by_length, line.len());
                (line & cells)
                    .iter()
                    .for_each(|cell| weights[cell.index()] += weight);
            }
        }
        // A weight and its cell in one number, which sorts much faster than a pair does.
        let most = LiveCell::MOST as u64;
        let key = |cell: LiveCell| u64::from(!weights[cell.index()]) * most + cell.index() as u64;
        let mut keys = [0; LiveCell::MOST];
        let keys = &mut keys[..cells.len() as usize];
        for (slot, cell) in keys.iter_mut().zip(cells.iter()) {
            *slot = key(cell);
        }
        keys.sort_unstable();
        keys.iter()
            .map(|key| LiveCell::new((key % most) as usize))
            .collect()
    }
}

/// Beyond four cells, a line weighs half as much for each one more (as Erdős and Selfridge would have it).
fn weight([two, three, four]: LineWeights, length: u32) -> u32 {
    const FINENESS: u32 = 6;
    match length {
        ..=2 => two << FINENESS,
        3 => three << FINENESS,
        _ => four << FINENESS >> (length - 4),
    }
}
