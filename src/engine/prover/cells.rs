//! The live cells, numbered from 0 so that a set of them fits in one word on a board of any size.

use std::ops::{BitAnd, BitOr, Sub};

use crate::{Cell, engine::transposition::HASH_MULTIPLIER};

/// A free cell that lies on one of the root's live lines, by its number among those cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LiveCell(u8);

impl LiveCell {
    pub const MAX_COUNT: usize = 64;

    /// `index` must be below [`Self::MAX_COUNT`].
    pub fn new(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::MAX_COUNT
    }

    /// The number of `cell` among the live `cells`. `None` if it is not live.
    pub fn find(cells: &[Cell], cell: Cell) -> Option<Self> {
        cells.iter().position(|&other| other == cell).map(Self::new)
    }
}

/// A bitboard of live cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LiveCellSet(u64);

impl LiveCellSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn only(cell: LiveCell) -> Self {
        Self(1 << cell.index())
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The same as a length below two, without counting.
    pub fn has_at_most_one(self) -> bool {
        self.without_first().is_empty()
    }

    pub fn contains(self, cell: LiveCell) -> bool {
        !(self & Self::only(cell)).is_empty()
    }

    pub fn first(self) -> Option<LiveCell> {
        (!self.is_empty()).then(|| LiveCell(self.0.trailing_zeros() as u8))
    }

    pub fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// Its bits, eight cells at a time.
    pub fn bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    /// Mixes the bits, so that similar sets get unrelated numbers. No two sets get the same one.
    pub fn hash(self) -> u64 {
        let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(HASH_MULTIPLIER);
        let mixed = mix(mix(mix(self.0)));
        mixed ^ mixed >> 32
    }

    pub fn iter(mut self) -> impl Iterator<Item = LiveCell> {
        std::iter::from_fn(move || {
            let first = self.first();
            self = self.without_first();
            first
        })
    }
}

impl FromIterator<LiveCell> for LiveCellSet {
    fn from_iter<I: IntoIterator<Item = LiveCell>>(cells: I) -> Self {
        cells
            .into_iter()
            .map(Self::only)
            .fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for LiveCellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for LiveCellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for LiveCellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
