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
