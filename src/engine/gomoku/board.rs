//! A board that updates the patterns and threats of its free cells incrementally, move by move.
//!
//! A *lane* is a whole row, column or diagonal, held as bits.

use std::slice;

use super::{
    cell_set::CellSet,
    cell_threat::{THREAT_COUNT, Threat, ThreatTable},
    pattern::{CellPatterns, Pattern},
    segment::{Segment, SegmentClassifier},
};
use crate::{
    Game, Line, LineKind, Rules,
    engine::{bits::set_bits, neurons::with_simd, side::Side, transposition::zobrist_keys},
};

/// The bits of wall before each lane, so that no segment starts below bit 0.
const WALL_BITS: usize = 20;

/// What is known about the whole board. Undo restores it from a copy.
#[derive(Clone, Copy, Default)]
struct BoardTotals {
    /// For each side, its free cells by [`Threat`].
    threats: [[CellSet; THREAT_COUNT]; 2],
    /// The Zobrist hash.
    hash: u64,
}

/// A move, and what is needed to undo it.
struct PlayedMove {
    cell: usize,
    /// Where its entries in [`PatternBoard::changes`] start.
    changes_start: usize,
}

/// A free cell whose patterns a move has changed.
#[derive(Clone, Copy)]
struct PatternChange {
    cell: u16,
    before: CellPatterns,
}

/// Every lane of the board, with its direction.
pub fn lanes(rules: Rules) -> impl Iterator<Item = (usize, Line)> {
    let lanes_along = move |(direction, kind): (usize, LineKind)| {
        let starts_a_lane = move |&cell: &_| !rules.contains(kind.advance(cell, -1));
        let lane_from = move |first| Line::through(first, kind, |cell| rules.contains(cell));
        let firsts = rules.cells().filter(starts_a_lane);
        firsts.map(move |first| (direction, lane_from(first)))
    };
    LineKind::ALL.into_iter().enumerate().flat_map(lanes_along)
}

pub struct PatternBoard {
    k: usize,
    /// How many moves were on the board at the root.
    root_moves: usize,
    /// The change of cell index along each direction.
    strides: [isize; 4],
    /// For each lane and side, that side's marks. The bits beyond the board's edges are set for both.
    lanes: Vec<[u64; 2]>,
    /// For each cell and direction: its lane, and its bit in that lane.
    lane_bits: Vec<[(usize, usize); 4]>,
    /// For each cell, the others that can share a line with it, whether or not they are free.
    in_line: Vec<CellSet>,
    /// For each cell. A taken cell keeps the patterns that it had.
    patterns: Vec<CellPatterns>,
    totals: BoardTotals,
    history: Vec<PlayedMove>,
    /// The totals before each of those moves.
    earlier_totals: Vec<BoardTotals>,
    /// The undo log: what the moves in `history` did to other cells.
    changes: Vec<PatternChange>,
    classifier: SegmentClassifier,
    zobrist_keys: Vec<[u64; 2]>,
    threat_table: &'static ThreatTable,
}

impl PatternBoard {
    pub fn new(game: &Game) -> Self {
        let (rules, k) = (game.rules(), game.rules().k());
        let stride = |(down, right): (isize, isize)| down * rules.cols().cast_signed() + right;
        // The opener always gets the first of a cell's two keys, so the hash does not depend on the root.
        let mut keys = zobrist_keys(rules.area());
        if game.turn() != game.opener() {
            keys.iter_mut().for_each(|pair| pair.reverse());
        }
        let mut board = Self {
            k,
            root_moves: game.moves().len(),
            strides: LineKind::ALL.map(LineKind::step).map(stride),
            lanes: Vec::new(),
            lane_bits: vec![[(0, 0); 4]; rules.area()],
            in_line: Vec::new(),
            patterns: vec![CellPatterns::default(); rules.area()],
            totals: BoardTotals::default(),
            history: Vec::new(),
            earlier_totals: Vec::new(),
            changes: Vec::new(),
            classifier: SegmentClassifier::new(rules),
            zobrist_keys: keys,
            threat_table: Threat::table(),
        };
        board.lay_out_lanes(rules);
        for cell in 0..rules.area() {
            for direction in 0..4 {
                board.update_cell(cell, direction, board.segment(cell, direction));
            }
            board.toggle_threats(cell);
            let near = (0..4).flat_map(|direction| board.free_near(cell, direction));
            board.in_line.push(near.collect());
        }
        for &cell in game.moves() {
            board.play(rules.index(cell));
        }
        board
    }

    fn lay_out_lanes(&mut self, rules: Rules) {
        for (direction, lane) in lanes(rules) {
            for (bit, cell) in (WALL_BITS..).zip(lane.cells()) {
                self.lane_bits[rules.index(cell)][direction] = (self.lanes.len(), bit);
            }
            let on_the_board: u64 = ((1 << lane.length()) - 1) << WALL_BITS;
            self.lanes.push([!on_the_board; 2]);
        }
    }

    /// The side to move.
    pub fn mover(&self) -> Side {
        Side::after(self.history.len().abs_diff(self.root_moves))
    }

    /// The distance from the root.
    pub fn ply(&self) -> i32 {
        (self.history.len() - self.root_moves) as i32
    }

    pub fn hash(&self) -> u64 {
        self.totals.hash
    }

    /// What a move costs in steps of the budget: a large k has no table of patterns.
    pub fn move_cost(&self) -> u64 {
        if self.classifier.has_table() {
            1
        } else {
            self.k as u64
        }
    }

    /// The move that was made `plies` ago, counting the last as 1.
    pub fn earlier_move(&self, plies: usize) -> Option<usize> {
        let index = self.history.len().checked_sub(plies)?;
        Some(self.history.get(index)?.cell)
    }

    /// The cells on which `side` would make exactly `threat`.
    pub fn cells_with(&self, side: Side, threat: Threat) -> CellSet {
        self.totals.threats[side][threat as usize]
    }

    /// The cells on which `side` would make `threat`, or a greater one.
    pub fn cells_with_at_least(&self, side: Side, threat: Threat) -> CellSet {
        let sets = &self.totals.threats[side][threat as usize..];
        sets.iter().fold(CellSet::default(), |all, &set| all | set)
    }

    pub fn free_cells(&self) -> CellSet {
        self.cells_with_at_least(self.mover(), Threat::None)
    }

    /// The cells that are worth searching: those that make a useful pattern for either side.
    pub fn active_cells(&self) -> CellSet {
        self.either_sides_cells(Threat::Active)
    }

    /// The cells on which either side would make a three or more, or two open twos.
    pub fn strong_cells(&self) -> CellSet {
        self.either_sides_cells(Threat::Strong)
    }

    fn either_sides_cells(&self, least: Threat) -> CellSet {
        self.cells_with_at_least(Side::Us, least) | self.cells_with_at_least(Side::Them, least)
    }

    /// The threat that `side` would make on `cell`.
    pub fn threat_on(&self, cell: usize, side: Side) -> Threat {
        self.threat_table[self.patterns[cell].index(side)]
    }

    pub fn patterns(&self, cell: usize, side: Side) -> [Pattern; 4] {
        self.patterns[cell].0.map(|pair| pair.of(side))
    }

    pub fn both_patterns(&self, cell: usize) -> CellPatterns {
        self.patterns[cell]
    }

    /// The other cells that can be part of one line with `cell`.
    pub fn in_line_with(&self, cell: usize) -> CellSet {
        self.in_line[cell]
    }

    /// The cell on which the opponent must block once `side` has made a four on `four`.
    pub fn block_of(&self, four: usize, side: Side) -> Option<usize> {
        let direction = self
            .patterns(four, side)
            .iter()
            .position(|&pattern| pattern == Pattern::Four)?;
        let mut blocks = self.four_partners(four, side, direction);
        // A second cell belongs to a different four, and it would take more work to tell them apart.
        blocks.next().filter(|_| blocks.next().is_none())
    }

    /// The free cells near `cell` along `direction` on which `side` would make a four in that direction.
    fn four_partners(
        &self,
        cell: usize,
        side: Side,
        direction: usize,
    ) -> impl Iterator<Item = usize> {
        self.free_near(cell, direction)
            .filter(move |&near| self.patterns[near].0[direction].of(side) >= Pattern::Four)
    }

    /// Every cell that could stop `side`'s fork on `fork`: that cell, and those that share a four with it.
    pub fn fork_defences(&self, fork: usize, side: Side) -> CellSet {
        let mut cells = CellSet::default();
        cells.toggle(fork);
        for (direction, pattern) in self.patterns(fork, side).into_iter().enumerate() {
            if pattern >= Pattern::Four {
                self.four_partners(fork, side, direction)
                    .for_each(|cell| cells.toggle(cell));
            }
        }
        cells
    }

    pub fn play(&mut self, cell: usize) {
        // Measured: the newer instruction sets' shifts make the search a twentieth quicker.
        with_simd!(_ => self.place_mark(cell));
    }

    #[inline(always)]
    fn place_mark(&mut self, cell: usize) {
        let (side, changes_start) = (self.mover(), self.changes.len());
        self.history.push(PlayedMove {
            cell,
            changes_start,
        });
        // `push` would copy these 900 bytes twice.
        self.earlier_totals
            .extend_from_slice(slice::from_ref(&self.totals));
        self.totals.hash ^= self.zobrist_keys[cell][side];
        self.toggle_threats(cell);
        for direction in 0..4 {
            let (lane, bit) = self.lane_bits[cell][direction];
            self.lanes[lane][side] |= 1 << bit;
            self.update_neighbours(cell, direction);
        }
        self.update_threats(changes_start);
    }

    pub fn undo(&mut self) {
        let Some(played) = self.history.pop() else {
            return;
        };
        let side = self.mover();
        self.totals = self.earlier_totals[self.history.len()];
        self.earlier_totals.truncate(self.history.len());
        // One move changes a cell at most once, so the order does not matter.
        for change in self.changes.drain(played.changes_start..) {
            self.patterns[usize::from(change.cell)] = change.before;
        }
        for &(lane, bit) in &self.lane_bits[played.cell] {
            self.lanes[lane][side] &= !(1 << bit);
        }
    }

    /// The other free cells within k - 1 of `cell` along `direction`.
    fn free_near(&self, cell: usize, direction: usize) -> impl Iterator<Item = usize> + use<> {
        let (reach, stride) = (self.k - 1, self.strides[direction]);
        let (lane, bit) = self.lane_bits[cell][direction];
        let [ours, theirs] = segment_at(self.lanes[lane], bit, reach);
        let free = !(ours | theirs | 1 << reach) & segment_mask(reach);
        set_bits(free).map(move |bit| {
            let offset = bit.cast_signed() - reach.cast_signed();
            cell.wrapping_add_signed(offset * stride)
        })
    }

    fn segment(&self, cell: usize, direction: usize) -> Segment {
        let (lane, bit) = self.lane_bits[cell][direction];
        segment_at(self.lanes[lane], bit, self.classifier.reach)
    }

    /// Updates the free cells whose segments hold `cell`.
    #[inline(always)]
    fn update_neighbours(&mut self, cell: usize, direction: usize) {
        let (reach, stride) = (self.classifier.reach, self.strides[direction]);
        let (lane, bit) = self.lane_bits[cell][direction];
        let lane @ [ours, theirs] = self.lanes[lane];
        let free = !(ours | theirs) & segment_mask(reach) << (bit - reach);
        for near in set_bits(free) {
            let offset = near.cast_signed() - bit.cast_signed();
            let neighbour = cell.wrapping_add_signed(offset * stride);
            self.update_cell(neighbour, direction, segment_at(lane, near, reach));
        }
    }

    /// Brings the patterns of `cell` along `direction` up to date with its `segment`, and logs any change.
    #[inline(always)] // Measured: saves a twelfth of the search's instructions.
    fn update_cell(&mut self, cell: usize, direction: usize, segment: Segment) {
        let before = self.patterns[cell];
        let (old_pair, new_pair) = (before.along(direction), self.classifier.patterns(segment));
        self.patterns[cell] = before.with(direction, new_pair);
        // Taking the entry back is quicker than a branch that the processor cannot predict.
        let kept = self.changes.len() + usize::from(new_pair != old_pair);
        self.changes.push(PatternChange {
            cell: cell as u16,
            before,
        });
        self.changes.truncate(kept);
    }

    /// Moves each cell that has changed since `changes_start` to the sets of its new threats.
    #[inline(always)]
    fn update_threats(&mut self, changes_start: usize) {
        for change in &self.changes[changes_start..] {
            let cell = usize::from(change.cell);
            for side in Side::BOTH {
                let old = self.threat_table[change.before.index(side)];
                let new = self.threat_table[self.patterns[cell].index(side)];
                // If they are the same, the second toggle undoes the first. That is quicker than a branch.
                self.totals.threats[side][old as usize].toggle(cell);
                self.totals.threats[side][new as usize].toggle(cell);
            }
        }
    }

    /// Adds a free cell to the sets of its threats, or takes it out of them.
    fn toggle_threats(&mut self, cell: usize) {
        for side in Side::BOTH {
            let threat = self.threat_on(cell, side);
            self.totals.threats[side][threat as usize].toggle(cell);
        }
    }
}

/// Each side's bits of `lane` that lie within `reach` of `bit`.
fn segment_at(lane: [u64; 2], bit: usize, reach: usize) -> Segment {
    lane.map(|bits| bits >> (bit - reach) & segment_mask(reach))
}

fn segment_mask(reach: usize) -> u64 {
    (1 << (2 * reach + 1)) - 1
}
