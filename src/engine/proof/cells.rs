//! The free cells that still matter, at most 64 of them, and sets of those as bits.

use std::ops::{BitAnd, BitOr, Sub};

use crate::Cell;

/// One of those cells, by its number among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LiveCell(u8);

impl LiveCell {
    pub const MOST: usize = 64;

    /// `index` must be below [`Self::MOST`].
    pub fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::MOST
    }
}

/// Which of the live `cells` that is. `None` for a cell on no live line.
pub fn live_cell(cells: &[Cell], cell: Cell) -> Option<LiveCell> {
    cells
        .iter()
        .position(|&other| other == cell)
        .map(LiveCell::new)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LiveCells(u64);

impl LiveCells {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    #[inline]
    pub fn only(cell: LiveCell) -> Self {
        Self(1 << cell.index())
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The same as a length below two, without counting.
    #[inline]
    pub fn has_at_most_one(self) -> bool {
        self.without_first().is_empty()
    }

    #[inline]
    pub fn contains(self, cell: LiveCell) -> bool {
        !(self & Self::only(cell)).is_empty()
    }

    #[inline]
    pub fn first(self) -> Option<LiveCell> {
        (!self.is_empty()).then(|| LiveCell(self.0.trailing_zeros() as u8))
    }

    #[inline]
    pub fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// Its bits, eight cells at a time.
    #[inline]
    pub fn eights(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    /// A number that looks random, and differs for each set.
    #[inline]
    pub fn scrambled(self) -> u64 {
        let stir = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let stirred = stir(stir(stir(self.0)));
        stirred ^ stirred >> 32
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = LiveCell> {
        std::iter::from_fn(move || {
            let first = self.first();
            self = self.without_first();
            first
        })
    }
}

impl FromIterator<LiveCell> for LiveCells {
    fn from_iter<I: IntoIterator<Item = LiveCell>>(cells: I) -> Self {
        cells
            .into_iter()
            .map(Self::only)
            .fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for LiveCells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for LiveCells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for LiveCells {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
