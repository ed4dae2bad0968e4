//! A board that keeps the patterns, threats and score of its free cells up to date move by move.

use super::{
    cell_set::CellSet,
    pattern::{Pattern, Patterns},
    promise::{Promise, THREATS, Threat},
};
use crate::{
    Game, Line, LineKind,
    engine::{
        side::Side::{self, Them, Us},
        table::hash_keys,
    },
};

/// Bits of wall before each track, so that a window never shifts below zero.
const WALL: usize = 18;
/// Up to this k, patterns are remembered in a table of 4^(2k - 1) entries.
const LARGEST_CACHED_K: usize = 5;

/// Everything that undo restores by copying.
#[derive(Clone, Copy, Default)]
struct Totals {
    /// For each side, its free cells by [`Threat`].
    threats: [[CellSet; THREATS]; 2],
    /// For each side, its score if it is to move, and if it is not.
    moving: [i32; 2],
    waiting: [i32; 2],
    hash: u64,
}

pub struct PatternBoard {
    k: usize,
    /// The moves that were on the board when the engine was asked.
    root_moves: usize,
    /// The change of cell index along each direction.
    strides: [isize; 4],
    /// Each whole row, column and diagonal as bits, for each side. Walls are set for both.
    tracks: Vec<[u64; 2]>,
    /// For each cell and direction: its track, and its bit in that.
    places: Vec<[(usize, usize); 4]>,
    /// For each cell and side. A taken cell keeps what it had.
    patterns: Vec<[Patterns; 2]>,
    totals: Totals,
    /// Each move, with the totals and the length of `changes` before it.
    history: Vec<(usize, Totals, usize)>,
    changes: Vec<(u16, [Patterns; 2])>,
    cache: Vec<Option<[Pattern; 2]>>,
    keys: Vec<[u64; 2]>,
    promises: &'static [Promise],
}

impl PatternBoard {
    pub fn new(game: &Game) -> Self {
        let (rules, k) = (game.rules(), game.rules().k());
        let mut board = Self {
            k,
            root_moves: game.moves().len(),
            strides: LineKind::ALL
                .map(|kind| kind.step().0 * rules.cols().cast_signed() + kind.step().1),
            tracks: Vec::new(),
            places: vec![[(0, 0); 4]; rules.area()],
            patterns: vec![[Patterns::default(); 2]; rules.area()],
            totals: Totals::default(),
            history: Vec::new(),
            changes: Vec::new(),
            // This fills by copying, which is many times quicker than `vec!` is in a build for size.
            cache: [None].repeat(if k <= LARGEST_CACHED_K {
                1 << (4 * k - 2)
            } else {
                0
            }),
            // The opener always has the first of a cell's two keys, so a position has one hash whoever asks.
            keys: hash_keys(rules.area())
                .into_iter()
                .map(|mut pair| {
                    pair.rotate_left(game.moves().len() % 2);
                    pair
                })
                .collect(),
            promises: Promise::table(),
        };
        for (direction, kind) in LineKind::ALL.into_iter().enumerate() {
            for first in rules
                .cells()
                .filter(|&cell| !rules.contains(kind.advance(cell, -1)))
            {
                let track = Line::through(first, kind, |cell| rules.contains(cell));
                for (bit, cell) in (WALL..).zip(track.cells()) {
                    board.places[rules.index(cell)][direction] = (board.tracks.len(), bit);
                }
                board
                    .tracks
                    .push([!(((1 << track.length()) - 1) << WALL); 2]);
            }
        }
        for cell in 0..rules.area() {
            board.count(cell, 1);
            (0..4).for_each(|direction| {
                board.refresh(cell, direction, board.window(cell, direction))
            });
        }
        game.moves()
            .iter()
            .for_each(|&cell| board.play(rules.index(cell)));
        board
    }

    /// The side to move.
    pub fn mover(&self) -> Side {
        Side::after(self.history.len().abs_diff(self.root_moves))
    }

    pub fn hash(&self) -> u64 {
        self.totals.hash
    }

    /// What a move costs in steps of the budget: long lines are not cached.
    pub fn move_cost(&self) -> u64 {
        if self.cache.is_empty() {
            self.k as u64
        } else {
            1
        }
    }

    /// What its patterns are worth to the side to move, and to the other.
    pub fn scores(&self) -> (i32, i32) {
        let mover = self.mover();
        (
            self.totals.moving[mover],
            self.totals.waiting[mover.other()],
        )
    }

    /// The move that was made `plies` ago, counting the last as 1.
    pub fn earlier_move(&self, plies: usize) -> Option<usize> {
        let index = self.history.len().checked_sub(plies)?;
        Some(self.history.get(index)?.0)
    }

    #[inline]
    pub fn cells(&self, side: Side, threat: Threat) -> CellSet {
        self.totals.threats[side][threat as usize]
    }

    /// The cells on which `side` would make `threat`, or a greater one.
    #[inline]
    pub fn cells_from(&self, side: Side, threat: Threat) -> CellSet {
        let sets = &self.totals.threats[side][threat as usize..];
        sets.iter().fold(CellSet::default(), |all, &set| all | set)
    }

    pub fn patterns(&self, cell: usize, side: Side) -> [Pattern; 4] {
        self.patterns[cell][side].each()
    }

    #[inline]
    pub fn promise(&self, cell: usize, side: Side) -> Promise {
        self.promises[self.patterns[cell][side].index()]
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
        let mut partners = self.partners(four, side, direction);
        // A second cell belongs to a different four, and it would take more work to tell them apart.
        partners.next().filter(|_| partners.next().is_none())
    }

    /// The free cells near `cell` along `direction` on which `side` would make a four in that direction.
    fn partners(&self, cell: usize, side: Side, direction: usize) -> impl Iterator<Item = usize> {
        self.free_near(cell, direction)
            .filter(move |&near| self.patterns[near][side].along(direction) >= Pattern::Four)
    }

    /// Whether two cells can be part of one line.
    pub fn are_in_line(&self, a: usize, b: usize) -> bool {
        self.places[a]
            .iter()
            .zip(self.places[b])
            .any(|(a, b)| a.0 == b.0 && a.1.abs_diff(b.1) < self.k)
    }

    /// Every cell that could spoil `side`'s fork on `fork`: that cell, and those that share a four with it.
    pub fn spoilers(&self, fork: usize, side: Side) -> CellSet {
        let mut cells = CellSet::default();
        cells.toggle(fork);
        for (direction, pattern) in self.patterns(fork, side).into_iter().enumerate() {
            if pattern >= Pattern::Four {
                self.partners(fork, side, direction)
                    .for_each(|cell| cells.toggle(cell));
            }
        }
        cells
    }

    pub fn play(&mut self, cell: usize) {
        let side = self.mover();
        self.history.push((cell, self.totals, self.changes.len()));
        self.totals.hash ^= self.keys[cell][side];
        self.count(cell, -1);
        for direction in 0..4 {
            let (track, bit) = self.places[cell][direction];
            self.tracks[track][side] |= 1 << bit;
            self.refresh_near(cell, direction);
        }
    }

    pub fn undo(&mut self) {
        let Some((cell, totals, changes)) = self.history.pop() else {
            return;
        };
        let side = self.mover();
        self.totals = totals;
        // One move changes a cell at most once, so the order does not matter.
        for &(cell, patterns) in &self.changes[changes..] {
            self.patterns[usize::from(cell)] = patterns;
        }
        self.changes.truncate(changes);
        for &(track, bit) in &self.places[cell] {
            self.tracks[track][side] &= !(1 << bit);
        }
    }

    /// The other free cells within k - 1 of `cell` along `direction`.
    #[inline]
    fn free_near(&self, cell: usize, direction: usize) -> impl Iterator<Item = usize> + use<> {
        let (reach, stride) = (self.k - 1, self.strides[direction]);
        let [first, second] = self.window(cell, direction);
        let mut free = !(first | second | 1 << reach) & window_mask(reach);
        std::iter::from_fn(move || {
            let offset =
                (free != 0).then(|| free.trailing_zeros() as isize - reach.cast_signed())?;
            free &= free - 1;
            Some(cell.wrapping_add_signed(offset * stride))
        })
    }

    /// Each side's bits for the 2k - 1 cells around `cell`.
    #[inline]
    fn window(&self, cell: usize, direction: usize) -> [u64; 2] {
        let (track, bit) = self.places[cell][direction];
        window_at(self.tracks[track], bit, self.k - 1)
    }

    /// Most of the search's time is spent here.
    #[inline]
    fn refresh_near(&mut self, cell: usize, direction: usize) {
        let (reach, stride) = (self.k - 1, self.strides[direction]);
        let (track, bit) = self.places[cell][direction];
        let track = self.tracks[track];
        let mut free = !(track[0] | track[1]) & window_mask(reach) << (bit - reach);
        while free != 0 {
            let near = free.trailing_zeros() as usize;
            free &= free - 1;
            let cell = cell.wrapping_add_signed((near.cast_signed() - bit.cast_signed()) * stride);
            self.refresh(cell, direction, window_at(track, near, reach));
        }
    }

    /// Brings `cell` up to date with its `window` along `direction`.
    #[inline(always)]
    fn refresh(&mut self, cell: usize, direction: usize, [first, second]: [u64; 2]) {
        let k = self.k;
        let [ours, theirs] = match self.cache.get_mut((first << (2 * k - 1) | second) as usize) {
            Some(known) => *known.get_or_insert_with(|| classify(first, second, k)),
            None => classify(first, second, k),
        };
        let before = self.patterns[cell];
        let after = [
            before[Us].with(direction, ours),
            before[Them].with(direction, theirs),
        ];
        self.patterns[cell] = after;
        self.changes.push((cell as u16, before));
        self.recount(cell, Us, before[Us], after[Us]);
        self.recount(cell, Them, before[Them], after[Them]);
    }

    #[inline(always)]
    fn recount(&mut self, cell: usize, side: Side, before: Patterns, after: Patterns) {
        if before != after {
            self.totals
                .count(cell, side, &self.promises[before.index()], -1);
            self.totals
                .count(cell, side, &self.promises[after.index()], 1);
        }
    }

    /// Adds a free cell to the totals, or with a `sign` of -1 takes it out.
    #[inline]
    fn count(&mut self, cell: usize, sign: i32) {
        self.totals.count(cell, Us, &self.promise(cell, Us), sign);
        self.totals
            .count(cell, Them, &self.promise(cell, Them), sign);
    }
}

/// Each side's bits of `track` that lie within `reach` of `bit`.
#[inline]
fn window_at([first, second]: [u64; 2], bit: usize, reach: usize) -> [u64; 2] {
    let cut = |bits: u64| bits >> (bit - reach) & window_mask(reach);
    [cut(first), cut(second)]
}

#[inline]
fn window_mask(reach: usize) -> u64 {
    (1 << (2 * reach + 1)) - 1
}

/// Each side's pattern in a window. It is seldom needed, and would crowd the code that asks for it.
#[cold]
fn classify(first: u64, second: u64, k: usize) -> [Pattern; 2] {
    [Pattern::of(first, second, k), Pattern::of(second, first, k)]
}

impl Totals {
    #[inline]
    fn count(&mut self, cell: usize, side: Side, promise: &Promise, sign: i32) {
        self.threats[side][promise.threat as usize].toggle(cell);
        self.moving[side] += sign * i32::from(promise.to_the_mover);
        self.waiting[side] += sign * i32::from(promise.to_the_waiter);
    }
}
