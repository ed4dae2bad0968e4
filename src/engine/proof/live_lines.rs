//! A position as the prover sees it: each side's live lines, each as the cells that it still needs.

use std::cmp::Reverse;

use super::cells::{LiveCell, LiveCells};
use crate::engine::side::Side;

/// One number for each symmetry of the board.
pub type Hashes = [u64; 8];

/// What a line that needs nothing weighs, if it is the defender's and if it is the attacker's.
const DEFENDERS_LINE: u32 = 1 << 19;
const ATTACKERS_LINE: u32 = 3 * DEFENDERS_LINE;

#[derive(Clone)]
pub struct LiveLines {
    pub lines: [Vec<LiveCells>; 2],
    pub hashes: Hashes,
}

impl LiveLines {
    /// The same for positions that mirror each other.
    pub fn hash(&self) -> u64 {
        self.hashes.into_iter().min().unwrap_or(0)
    }

    pub fn count(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// The cells that lie on any line.
    pub fn cells(&self) -> LiveCells {
        self.lines
            .iter()
            .flatten()
            .fold(LiveCells::NONE, |all, &line| all | line)
    }

    /// `side` takes `cell`. `keys` are that mark's hash keys.
    pub fn after(&self, side: Side, cell: LiveCell, keys: &Hashes) -> Self {
        let mut lines = self.lines.clone();
        lines[side]
            .iter_mut()
            .for_each(|line| *line = *line - LiveCells::only(cell));
        lines[side.other()].retain(|line| !line.contains(cell));
        Self {
            lines,
            hashes: std::array::from_fn(|symmetry| self.hashes[symmetry] ^ keys[symmetry]),
        }
    }

    /// Drops the lines of `side` that need more than `moves`.
    pub fn limited(mut self, side: Side, moves: u32) -> Self {
        self.lines[side].retain(|line| line.len() <= moves);
        self
    }

    /// Those of `allowed` that lie on a live line, heaviest first. A line weighs half as much for each
    /// cell that it needs (Erdős and Selfridge).
    pub fn ordered(&self, allowed: LiveCells, attacker: Side) -> Vec<LiveCell> {
        let mut weights = [0_u32; LiveCell::MOST];
        for side in Side::BOTH {
            let whole = if side == attacker {
                ATTACKERS_LINE
            } else {
                DEFENDERS_LINE
            };
            for &line in &self.lines[side] {
                (line & allowed)
                    .iter()
                    .for_each(|cell| weights[cell.index()] += whole >> line.len());
            }
        }
        let mut cells: Vec<LiveCell> = (self.cells() & allowed).iter().collect();
        cells.sort_by_key(|cell| Reverse(weights[cell.index()]));
        cells
    }
}
