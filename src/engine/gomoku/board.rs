//! A board that updates the patterns, threats and evaluation of its free cells incrementally, move by move.
//!
//! A *lane* is a whole row, column or diagonal, held as bits. A cell's *segment* is the 2k - 1 cells of a
//! lane that are centred on it, and is all that its pattern in that direction depends on.

use super::{
    cell_set::CellSet,
    cell_value::{CellValue, THREAT_COUNT, Threat},
    pattern::{CellPatterns, Pattern},
};
use crate::{
    Game, Line, LineKind, Rules,
    engine::{side::Side, transposition::zobrist_keys},
};

/// The bits of wall before each lane, so that no segment starts below bit 0.
const WALL_BITS: usize = 18;
/// Up to this k, the patterns of each segment are cached, in a table of 4^(2k - 1) entries.
const MAX_CACHED_K: usize = 5;

/// Sums over the whole board. Undo restores them from a copy.
#[derive(Clone, Copy, Default)]
struct BoardTotals {
    /// For each side, its free cells by [`Threat`].
    threats: [[CellSet; THREAT_COUNT]; 2],
    /// For each side, the sums of the [`CellValue`] fields of the same names.
    score_to_move: [i32; 2],
    score_not_to_move: [i32; 2],
    /// The Zobrist hash.
    hash: u64,
}

impl BoardTotals {
    /// Adds a free cell's `value` to `side`, or with a `sign` of -1 takes it out.
    fn add(&mut self, cell: usize, side: Side, value: &CellValue, sign: i32) {
        self.threats[side][value.threat as usize].toggle(cell);
        self.score_to_move[side] += sign * i32::from(value.score_to_move);
        self.score_not_to_move[side] += sign * i32::from(value.score_not_to_move);
    }
}

/// A move, and what is needed to undo it.
struct PlayedMove {
    cell: usize,
    totals_before: BoardTotals,
    /// Where its entries in [`PatternBoard::old_patterns`] start.
    old_patterns_start: usize,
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
    /// For each cell and side. A taken cell keeps the patterns that it had.
    patterns: Vec<[CellPatterns; 2]>,
    totals: BoardTotals,
    history: Vec<PlayedMove>,
    /// The undo log: each cell that a move in `history` changed, with its patterns before the change.
    old_patterns: Vec<(u16, [CellPatterns; 2])>,
    /// Both sides' patterns, by the bits of a segment. Empty if k is too large.
    pattern_cache: Vec<Option<[Pattern; 2]>>,
    zobrist_keys: Vec<[u64; 2]>,
    cell_values: &'static [CellValue],
}

impl PatternBoard {
    pub fn new(game: &Game) -> Self {
        let (rules, k) = (game.rules(), game.rules().k());
        let cache_size = if k <= MAX_CACHED_K {
            1 << (4 * k - 2)
        } else {
            0
        };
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
            patterns: vec![[CellPatterns::default(); 2]; rules.area()],
            totals: BoardTotals::default(),
            history: Vec::new(),
            old_patterns: Vec::new(),
            pattern_cache: vec![None; cache_size],
            zobrist_keys: keys,
            cell_values: CellValue::table(),
        };
        board.lay_out_lanes(rules);
        for cell in 0..rules.area() {
            board.add_to_totals(cell, 1);
            for direction in 0..4 {
                board.update_cell(cell, direction, board.segment(cell, direction));
            }
        }
        for &cell in game.moves() {
            board.play(rules.index(cell));
        }
        board
    }

    fn lay_out_lanes(&mut self, rules: Rules) {
        for (direction, kind) in LineKind::ALL.into_iter().enumerate() {
            let starts_a_lane = |&cell: &_| !rules.contains(kind.advance(cell, -1));
            for first in rules.cells().filter(starts_a_lane) {
                let lane = Line::through(first, kind, |cell| rules.contains(cell));
                for (bit, cell) in (WALL_BITS..).zip(lane.cells()) {
                    self.lane_bits[rules.index(cell)][direction] = (self.lanes.len(), bit);
                }
                let on_the_board: u64 = ((1 << lane.length()) - 1) << WALL_BITS;
                self.lanes.push([!on_the_board; 2]);
            }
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

    /// What a move costs in steps of the budget: a large k has no pattern cache.
    pub fn move_cost(&self) -> u64 {
        if self.pattern_cache.is_empty() {
            self.k as u64
        } else {
            1
        }
    }

    /// The sum of the patterns of the side to move, and that of its opponent's.
    pub fn pattern_scores(&self) -> (i32, i32) {
        let mover = self.mover();
        (
            self.totals.score_to_move[mover],
            self.totals.score_not_to_move[mover.other()],
        )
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
        self.cells_with_at_least(Side::Us, Threat::Active)
            | self.cells_with_at_least(Side::Them, Threat::Active)
    }

    /// The threat that the side to move would make on `cell`.
    pub fn threat_on(&self, cell: usize) -> Threat {
        self.value(cell, self.mover()).threat
    }

    pub fn patterns(&self, cell: usize, side: Side) -> [Pattern; 4] {
        self.patterns[cell][side].to_array()
    }

    pub fn value(&self, cell: usize, side: Side) -> CellValue {
        self.cell_values[self.patterns[cell][side].index()]
    }

    /// The free cells that can be part of one line with `cell`.
    pub fn in_line_with(&self, cell: usize) -> CellSet {
        let mut cells = CellSet::default();
        for direction in 0..4 {
            self.free_near(cell, direction)
                .for_each(|near| cells.toggle(near));
        }
        cells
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
            .filter(move |&near| self.patterns[near][side].along(direction) >= Pattern::Four)
    }

    /// Whether two cells can be part of one line.
    pub fn are_in_line(&self, a: usize, b: usize) -> bool {
        self.lane_bits[a].iter().zip(self.lane_bits[b]).any(
            |(&(lane_a, bit_a), (lane_b, bit_b))| {
                lane_a == lane_b && bit_a.abs_diff(bit_b) < self.k
            },
        )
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
        let side = self.mover();
        self.history.push(PlayedMove {
            cell,
            totals_before: self.totals,
            old_patterns_start: self.old_patterns.len(),
        });
        self.totals.hash ^= self.zobrist_keys[cell][side];
        self.add_to_totals(cell, -1);
        for direction in 0..4 {
            let (lane, bit) = self.lane_bits[cell][direction];
            self.lanes[lane][side] |= 1 << bit;
            self.update_neighbours(cell, direction);
        }
    }

    pub fn undo(&mut self) {
        let Some(played) = self.history.pop() else {
            return;
        };
        let side = self.mover();
        self.totals = played.totals_before;
        // One move changes a cell at most once, so the order does not matter.
        for (cell, patterns) in self.old_patterns.drain(played.old_patterns_start..) {
            self.patterns[usize::from(cell)] = patterns;
        }
        for &(lane, bit) in &self.lane_bits[played.cell] {
            self.lanes[lane][side] &= !(1 << bit);
        }
    }

    /// The other free cells within k - 1 of `cell` along `direction`.
    fn free_near(&self, cell: usize, direction: usize) -> impl Iterator<Item = usize> + use<> {
        let (reach, stride) = (self.k - 1, self.strides[direction]);
        let [ours, theirs] = self.segment(cell, direction);
        let free = !(ours | theirs | 1 << reach) & segment_mask(reach);
        set_bits(free).map(move |bit| {
            let offset = bit.cast_signed() - reach.cast_signed();
            cell.wrapping_add_signed(offset * stride)
        })
    }

    /// Each side's bits for the 2k - 1 cells around `cell`.
    fn segment(&self, cell: usize, direction: usize) -> [u64; 2] {
        let (lane, bit) = self.lane_bits[cell][direction];
        segment_at(self.lanes[lane], bit, self.k - 1)
    }

    /// Updates the free cells whose segments hold `cell`. Most of the search's time is spent here.
    fn update_neighbours(&mut self, cell: usize, direction: usize) {
        let (reach, stride) = (self.k - 1, self.strides[direction]);
        let (lane, bit) = self.lane_bits[cell][direction];
        let lane @ [ours, theirs] = self.lanes[lane];
        let free = !(ours | theirs) & segment_mask(reach) << (bit - reach);
        for near in set_bits(free) {
            let offset = near.cast_signed() - bit.cast_signed();
            let neighbour = cell.wrapping_add_signed(offset * stride);
            self.update_cell(neighbour, direction, segment_at(lane, near, reach));
        }
    }

    /// Brings the patterns of `cell` along `direction`, and the totals, up to date with its `segment`.
    #[inline(always)] // Measured: saves a twelfth of the search's instructions.
    fn update_cell(&mut self, cell: usize, direction: usize, segment: [u64; 2]) {
        let new_patterns = self.patterns_in(segment);
        let before = self.patterns[cell];
        self.old_patterns.push((cell as u16, before));
        for side in Side::BOTH {
            let after = before[side].with(direction, new_patterns[side]);
            self.patterns[cell][side] = after;
            if after != before[side] {
                let values = self.cell_values;
                self.totals
                    .add(cell, side, &values[before[side].index()], -1);
                self.totals.add(cell, side, &values[after.index()], 1);
            }
        }
    }

    /// Each side's pattern in a segment, from the cache if there is one.
    fn patterns_in(&mut self, [ours, theirs]: [u64; 2]) -> [Pattern; 2] {
        let k = self.k;
        let index = (ours << (2 * k - 1) | theirs) as usize;
        match self.pattern_cache.get_mut(index) {
            Some(cached) => *cached.get_or_insert_with(|| classify(ours, theirs, k)),
            None => classify(ours, theirs, k),
        }
    }

    /// Adds a free cell to the totals, or with a `sign` of -1 takes it out.
    fn add_to_totals(&mut self, cell: usize, sign: i32) {
        for side in Side::BOTH {
            self.totals.add(cell, side, &self.value(cell, side), sign);
        }
    }
}

#[cold] // Measured: keeping this rare call out of the inner loop saves a twentieth of the instructions.
fn classify(ours: u64, theirs: u64, k: usize) -> [Pattern; 2] {
    [Pattern::of(ours, theirs, k), Pattern::of(theirs, ours, k)]
}

/// Each side's bits of `lane` that lie within `reach` of `bit`.
fn segment_at(lane: [u64; 2], bit: usize, reach: usize) -> [u64; 2] {
    lane.map(|bits| bits >> (bit - reach) & segment_mask(reach))
}

fn segment_mask(reach: usize) -> u64 {
    (1 << (2 * reach + 1)) - 1
}

/// The indices of the bits that are set, lowest first.
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
