//! What a mark on a free cell would make, along one direction.
//!
//! The names are gomoku's. For any k, a "five" is a line, a "four" is one mark short of one, and so on.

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

pub const PATTERN_COUNT: usize = Pattern::Five as usize + 1;

impl Pattern {
    pub const ALL: [Self; PATTERN_COUNT] = [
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
        // Each run of k cells through the mark that is not blocked, as the gap that it has yet to fill.
        let runs = (0..k)
            .map(|start| ((1_u64 << k) - 1) << start)
            .filter(|run| run & blocked == 0);
        let gaps = runs.map(|run| run & !own);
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

/// The patterns of one cell in all four directions, as four bits each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellPatterns(u16);

impl CellPatterns {
    const BITS: usize = 4;
    const MASK: u16 = (1 << Self::BITS) - 1;
    /// Every [`Self::index`] is below this.
    pub const INDICES: usize = PATTERN_COUNT << (3 * Self::BITS);

    pub fn new(patterns: [Pattern; 4]) -> Self {
        let with = |all: Self, (direction, pattern)| all.with(direction, pattern);
        patterns.into_iter().enumerate().fold(Self::default(), with)
    }

    pub fn with(self, direction: usize, pattern: Pattern) -> Self {
        let shift = Self::BITS * direction;
        Self(self.0 & !(Self::MASK << shift) | (pattern as u16) << shift)
    }

    pub fn along(self, direction: usize) -> Pattern {
        Pattern::ALL[usize::from(self.0 >> (Self::BITS * direction) & Self::MASK)]
    }

    pub fn to_array(self) -> [Pattern; 4] {
        std::array::from_fn(|direction| self.along(direction))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}
