//! What a mark on a free cell would make, along one direction and in all four together.
//!
//! The names are gomoku's, and count from the top for any k: a "four" is one mark short of a line.

use std::sync::LazyLock;

use super::tuning::{
    ORDER, ORDER_OF_A_PAIR_CAP, ORDER_OF_A_PAIR_DIVISOR, SCORE, SCORE_OF_A_PAIR_DIVISOR,
};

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
    const ALL: [Self; PATTERNS] = [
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
    /// `Four`, `OpenFour` and `Five` are exact, because proofs rest on them.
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
        let nearest = gaps
            .filter(|gap| gap.count_ones() == needed)
            .fold(0, |all, gap| all | gap);
        match (needed, nearest.count_ones() - needed) {
            (0, _) => Self::Five,
            (1, 0) => Self::Four,
            (1, _) => Self::OpenFour,
            (2, 0) => Self::Three,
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

/// How urgent a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// It builds something.
    Active,
    /// It forces the reply.
    Four,
    /// It leaves two wins.
    Fork,
    Win,
}

/// The judgement of one cell for one side.
#[derive(Clone, Copy)]
pub struct Worth {
    pub score: i16,
    /// How soon to try it.
    pub order: i16,
    pub threat: Threat,
}

/// Two patterns that meet on one cell are worth more than their sum.
fn pair_score(a: usize, b: usize) -> i16 {
    SCORE[a] + SCORE[b] + SCORE[a] * SCORE[b] / SCORE_OF_A_PAIR_DIVISOR
}

impl Worth {
    fn new(mut patterns: [usize; 4]) -> Self {
        patterns.sort_unstable();
        let [.., second, best] = patterns;
        let pairs =
            (0..4).flat_map(|high| (0..high).map(move |low| (patterns[high], patterns[low])));
        let threat = match (Pattern::ALL[best], Pattern::ALL[second]) {
            (Pattern::Five, _) => Threat::Win,
            (Pattern::OpenFour, _) | (_, Pattern::Four) => Threat::Fork,
            (Pattern::Four, _) => Threat::Four,
            (best, second) if best >= Pattern::OpenTwo || second >= Pattern::Two => Threat::Active,
            _ => Threat::None,
        };
        Self {
            score: pairs.map(|(a, b)| pair_score(a, b)).sum(),
            order: patterns.iter().map(|&pattern| ORDER[pattern]).sum::<i16>()
                + ORDER[second].min(ORDER_OF_A_PAIR_CAP) * ORDER[best].min(ORDER_OF_A_PAIR_CAP)
                    / ORDER_OF_A_PAIR_DIVISOR,
            threat,
        }
    }

    /// Every combination of four patterns, in the order of [`Self::place`].
    pub fn table() -> &'static [Self] {
        static TABLE: LazyLock<Vec<Worth>> = LazyLock::new(|| {
            let patterns =
                |place: usize| [3, 2, 1, 0].map(|digit| place / PATTERNS.pow(digit) % PATTERNS);
            (0..PATTERNS.pow(4))
                .map(|place| Worth::new(patterns(place)))
                .collect()
        });
        &TABLE
    }

    #[inline]
    pub fn place(patterns: [Pattern; 4]) -> usize {
        patterns
            .into_iter()
            .fold(0, |place, pattern| place * PATTERNS + pattern as usize)
    }
}
