//! Bitboards for a 3x3 board, shared by Ultimate, Vanishing and Misère.

use std::ops::{BitAnd, BitOr, Not};

use crate::{Cell, Line, Rules};

/// One of the nine places, counted from 0 in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// `index` must be below 9.
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The place of `cell` within its own 3x3 board, wherever that board lies.
    pub const fn of(cell: Cell) -> Self {
        Self((cell.row % 3 * 3 + cell.col % 3) as u8)
    }

    pub const fn cell(self) -> Cell {
        Cell::new(self.index() / 3, self.index() % 3)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn name(self) -> &'static str {
        [
            "top left",
            "top",
            "top right",
            "left",
            "centre",
            "right",
            "bottom left",
            "bottom",
            "bottom right",
        ][self.index()]
    }
}

/// A set of places, as one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u16);

/// The rows, columns and diagonals, by the indices of their places.
pub const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

/// For each set, the places that would leave it with a line. A set that has one gets all nine.
static COMPLETING: [u16; Bitboard::COUNT] = {
    let mut table = [0; Bitboard::COUNT];
    let mut step = 0;
    while step < Bitboard::COUNT * LINES.len() {
        let (set, [a, b, c]) = (step / LINES.len(), LINES[step % LINES.len()]);
        let line: u16 = (1 << a) | (1 << b) | (1 << c);
        let missing = line & !(set as u16);
        table[set] |= match missing.count_ones() {
            0 => Bitboard::ALL.0,
            1 => missing,
            _ => 0,
        };
        step += 1;
    }
    table
};

impl Bitboard {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0o777);
    /// The number of different bitboards, so every [`Self::index`] is below it.
    pub const COUNT: usize = 1 << 9;

    pub const fn only(place: Square) -> Self {
        Self(1 << place.0)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub const fn contains(self, place: Square) -> bool {
        self.0 >> place.0 & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn places(mut self) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let lowest = (!self.is_empty()).then(|| Square(self.0.trailing_zeros() as u8));
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }

    /// The places on which one more mark makes a line, whether or not they are free.
    pub fn completing(self) -> Self {
        Self(COMPLETING[self.index()])
    }

    /// One of the set's own places is in [`Self::completing`] only if the set already has a line.
    pub fn has_line(self) -> bool {
        !(self.completing() & self).is_empty()
    }

    pub fn lines(self) -> Vec<Line> {
        let is_whole = |line: &Line| line.cells().all(|cell| self.contains(Square::of(cell)));
        Rules::CLASSIC.lines().filter(is_whole).collect()
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(places: I) -> Self {
        places
            .into_iter()
            .map(Self::only)
            .fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Bitboard {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}
