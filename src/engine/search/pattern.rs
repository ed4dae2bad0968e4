//! What a mark on a free cell would make, along one direction.
//!
//! The names are gomoku's, and count from the top for any k: a "four" is one mark short of a line.

/// "Open" patterns can grow in more ways than one mark can block.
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

pub const PATTERNS: usize = Pattern::Five as usize + 1;

impl Pattern {
    pub const ALL: [Self; PATTERNS] = [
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

    /// `own` and `blocked` hold the 2k - 1 cells that are centred on the new mark.
    /// The patterns from `OpenThree` up are exact, because proofs rest on them.
    pub fn of(own: u64, blocked: u64, k: usize) -> Self {
        let own = own | 1 << (k - 1);
        let windows = (0..k)
            .map(|start| ((1_u64 << k) - 1) << start)
            .filter(|window| window & blocked == 0);
        let gaps = windows.map(|window| window & !own);
        let Some(needed) = gaps.clone().map(u64::count_ones).min() else {
            return Self::Nothing;
        };
        // Each cell more that can fill the nearest gaps is one more way to grow.
        let nearest_gaps = gaps.filter(|gap| gap.count_ones() == needed);
        let nearest = nearest_gaps.clone().fold(0, |all, gap| all | gap);
        // A three is open only if one mark can fill half of two different gaps.
        let can_fork = || {
            let overlaps = |gap| {
                nearest_gaps
                    .clone()
                    .any(|other| other != gap && other & gap != 0)
            };
            nearest_gaps.clone().any(overlaps)
        };
        match (needed, nearest.count_ones() - needed) {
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

/// The patterns of one cell in all four directions, as four bits each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Patterns(u16);

impl Patterns {
    const BITS: usize = 4;
    const MASK: u16 = (1 << Self::BITS) - 1;
    /// More than any [`Self::index`].
    pub const INDICES: usize = PATTERNS << (3 * Self::BITS);

    pub fn new(patterns: [Pattern; 4]) -> Self {
        let with = |all: Self, (direction, pattern)| all.with(direction, pattern);
        patterns.into_iter().enumerate().fold(Self::default(), with)
    }

    #[inline]
    pub fn with(self, direction: usize, pattern: Pattern) -> Self {
        let shift = Self::BITS * direction;
        Self(self.0 & !(Self::MASK << shift) | (pattern as u16) << shift)
    }

    #[inline]
    pub fn along(self, direction: usize) -> Pattern {
        Pattern::ALL[usize::from(self.0 >> (Self::BITS * direction) & Self::MASK)]
    }

    #[inline]
    pub fn each(self) -> [Pattern; 4] {
        [self.along(0), self.along(1), self.along(2), self.along(3)]
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}
