//! A position as the prover sees it: each side's live lines, each as the cells that it still needs.

use std::cmp::Reverse;

use super::cells::{LiveCell, LiveCellSet};
use crate::{Cell, Game, Line, engine::side::Side};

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
    pub exact: Option<Box<ExactLines>>,
}

/// What else matters under exact rules, where a mark can spoil its own side's line. A side may have to do that
/// once the harmless cells run out, so every free cell counts.
#[derive(Clone)]
pub struct ExactLines {
    /// For each of [`LiveLines::lines`], the free cells on which its side would make it an overline.
    pub flanks: [Vec<LiveCellSet>; 2],
    pub free: LiveCellSet,
}

impl LiveLines {
    /// With us to move in `game`. `lines` are each side's live lines, and `cells` numbers the live cells.
    pub fn new(game: &Game, lines: &[Vec<Line>; 2], cells: &[Cell]) -> Self {
        let rules = game.rules();
        let live_cell = |cell| LiveCell::find(cells, cell).filter(|_| game.mark_at(cell).is_none());
        let needed = |line: &Line| line.cells().filter_map(live_cell).collect();
        let flanks = |&line: &Line| rules.flanks(line).filter_map(live_cell).collect();
        let exact = || ExactLines {
            flanks: lines
                .each_ref()
                .map(|lines| lines.iter().map(flanks).collect()),
            free: game.free_cells().filter_map(live_cell).collect(),
        };
        Self {
            lines: lines
                .each_ref()
                .map(|lines| lines.iter().map(needed).collect()),
            mover: Side::Us,
            k: rules.k() as u32,
            exact: rules.is_exact().then(exact).map(Box::new),
        }
    }

    /// Hashes the lines and not the marks, so positions that differ only in irrelevant marks share an entry.
    pub fn hash(&self, attacker: Side) -> u64 {
        let sum = |side: Side| {
            let hashes = self.lines[side].iter().map(|line| line.hash());
            let Some(exact) = &self.exact else {
                return hashes.fold(0, u64::wrapping_add);
            };
            let flanked = hashes.zip(&exact.flanks[side]);
            let hashes = flanked.map(|(line, flanks)| line.wrapping_mul(flanks.hash() | 1));
            hashes.fold(exact.free.hash().rotate_left(7), u64::wrapping_add)
        };
        let hash = sum(attacker) ^ sum(attacker.other()).rotate_left(u64::BITS / 2);
        if self.mover == attacker { hash } else { !hash }
    }

    pub fn line_count(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// The live cells. Under exact rules those are all the free cells.
    pub fn cells(&self) -> LiveCellSet {
        self.exact
            .as_ref()
            .map_or_else(|| union(&self.lines), |exact| exact.free)
    }

    /// The moves that can differ in their result. As long as an extra mark never hurts, those are the cells
    /// on live lines. Under exact rules the flanks count too, and one harmless cell stands for all the others.
    pub fn distinct_moves(&self) -> LiveCellSet {
        let on_lines = union(&self.lines);
        let Some(exact) = &self.exact else {
            return on_lines;
        };
        let relevant = on_lines | union(&exact.flanks);
        relevant | (exact.free - relevant).first().into_iter().collect()
    }

    /// The most moves that `side` can make before no live cell is left.
    pub fn moves_left(&self, side: Side) -> u32 {
        (self.cells().len() + u32::from(side == self.mover)) / 2
    }

    /// The mover takes `cell`, or with `None` a cell on no line.
    pub fn after(&self, cell: Option<LiveCell>) -> Self {
        let taken = cell.map_or(LiveCellSet::NONE, LiveCellSet::only);
        let (mut next, opponent) = (self.clone(), self.mover.other());
        next.mover = opponent;
        next.retain(opponent, |line, _| (line & taken).is_empty());
        for line in &mut next.lines[self.mover] {
            *line = *line - taken;
        }
        if next.exact.is_some() {
            next.retain(self.mover, |_, flanks| (flanks & taken).is_empty());
        }
        if let Some(exact) = &mut next.exact {
            for cells in exact.flanks[opponent].iter_mut().chain([&mut exact.free]) {
                *cells = *cells - taken;
            }
        }
        next
    }

    /// Keeps the lines of `side` for which `keeps` holds, given the cells that each needs and its flanks.
    fn retain(&mut self, side: Side, keeps: impl Fn(LiveCellSet, LiveCellSet) -> bool) {
        let Some(exact) = &mut self.exact else {
            return self.lines[side].retain(|&line| keeps(line, LiveCellSet::NONE));
        };
        let flanked = self.lines[side]
            .iter()
            .copied()
            .zip(exact.flanks[side].iter().copied());
        (self.lines[side], exact.flanks[side]) = flanked
            .filter(|&(line, flanks)| keeps(line, flanks))
            .unzip();
    }

    /// The position in which every set of cells is replaced by its `image`.
    pub fn mapped(&self, image: impl Fn(LiveCellSet) -> LiveCellSet) -> Self {
        let images = |sets: &Vec<LiveCellSet>| sets.iter().copied().map(&image).collect();
        let exact = self.exact.as_ref().map(|exact| ExactLines {
            flanks: exact.flanks.each_ref().map(images),
            free: image(exact.free),
        });
        Self {
            lines: self.lines.each_ref().map(images),
            exact: exact.map(Box::new),
            ..*self
        }
    }

    /// Drops the lines of `side` that need more than `moves` cells.
    pub fn drop_lines_longer_than(&mut self, side: Side, moves: u32) {
        // Most limits are too high to drop anything, and counting every line is slow.
        if moves < self.k {
            self.retain(side, |line, _| line.len() <= moves);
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

fn union(sets: &[Vec<LiveCellSet>; 2]) -> LiveCellSet {
    let sets = sets.iter().flatten();
    sets.fold(LiveCellSet::NONE, |all, &set| all | set)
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
