//! What a mark on a free cell would make, along one direction.
//!
//! The names are gomoku's. For any k, a "five" is a line, a "four" is one mark short of one, and so on.

use crate::engine::side::Side;

/// Weakest first. An open pattern can grow in more ways than one mark can block, and a wide one in still more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Nothing,
    One,
    Two,
    OpenTwo,
    WideTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

impl Pattern {
    pub const ALL: [Self; 11] = [
        Self::Nothing,
        Self::One,
        Self::Two,
        Self::OpenTwo,
        Self::WideTwo,
        Self::Three,
        Self::OpenThree,
        Self::WideThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];

    /// A lower bound on the marks that a line through the cell still needs.
    pub fn marks_missing(self) -> i32 {
        match self {
            Self::Five => 0,
            Self::Four | Self::OpenFour => 1,
            Self::Three | Self::OpenThree | Self::WideThree => 2,
            Self::Two | Self::OpenTwo | Self::WideTwo => 3,
            Self::One | Self::Nothing => 4,
        }
    }

    /// Each of the `gaps` is the cells that one line through the new mark has yet to fill, as bits.
    /// The patterns from `OpenThree` up are exact, because proofs rest on them.
    pub fn of(gaps: impl Iterator<Item = u64> + Clone) -> Self {
        let Some(needed) = gaps.clone().map(u64::count_ones).min() else {
            return Self::Nothing;
        };
        // Each useful cell beyond the `needed` number is one more way to grow.
        let smallest_gaps = gaps.filter(|gap| gap.count_ones() == needed);
        let useful_cells = smallest_gaps.clone().fold(0, |all, gap| all | gap);
        // A three is open only if one mark can fill half of two different gaps.
        let can_fork = || {
            let overlaps = |gap| {
                smallest_gaps
                    .clone()
                    .any(|other| other != gap && other & gap != 0)
            };
            smallest_gaps.clone().any(overlaps)
        };
        match (needed, useful_cells.count_ones() - needed) {
            (0, _) => Self::Five,
            (1, 0) => Self::Four,
            (1, _) => Self::OpenFour,
            (2, _) if !can_fork() => Self::Three,
            (2, 1) => Self::OpenThree,
            (2, _) => Self::WideThree,
            (3, 0) => Self::Two,
            (3, 1) => Self::OpenTwo,
            (3, _) => Self::WideTwo,
            (4, 2..) => Self::One,
            _ => Self::Nothing,
        }
    }
}

/// Both sides' patterns on one cell in one direction, as four bits each. Ours are the lower four.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PatternPair(u8);

impl PatternPair {
    /// Every [`Self::index`] is below this.
    pub const INDICES: usize = 1 << u8::BITS;

    pub fn new(ours: Pattern, theirs: Pattern) -> Self {
        Self((theirs as u8) << 4 | ours as u8)
    }

    pub fn of(self, side: Side) -> Pattern {
        Pattern::ALL[self.seen_by(side).index() & 0xf]
    }

    /// The pair as it would be if `side` were us.
    pub fn seen_by(self, side: Side) -> Self {
        Self(self.0.rotate_left(4 * side as u32))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The patterns of one cell in all four directions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellPatterns(pub [PatternPair; 4]);

impl CellPatterns {
    pub fn along(self, direction: usize) -> PatternPair {
        PatternPair((self.to_word() >> (8 * direction)) as u8)
    }

    pub fn with(self, direction: usize, pair: PatternPair) -> Self {
        // As one word, because a store of one byte would stall the load of all four that follows.
        let shift = 8 * direction;
        Self::from_word(self.to_word() & !(0xff << shift) | u32::from(pair.0) << shift)
    }

    /// The patterns as they would be if `side` were us.
    pub fn seen_by(self, side: Side) -> Self {
        let (word, low_halves) = (self.to_word(), 0x0f0f_0f0f);
        let swapped = (word & low_halves) << 4 | word >> 4 & low_halves;
        Self::from_word(if side == Side::Us { word } else { swapped })
    }

    /// The four patterns of `side`, packed into four bits each.
    pub fn index(self, side: Side) -> usize {
        let spread_out = self.to_word() >> (4 * side as u32) & 0x0f0f_0f0f;
        usize::from((spread_out | spread_out >> 12) as u16)
    }

    fn from_word(word: u32) -> Self {
        Self(word.to_le_bytes().map(PatternPair))
    }

    fn to_word(self) -> u32 {
        u32::from_le_bytes(self.0.map(|PatternPair(bits)| bits))
    }
}
