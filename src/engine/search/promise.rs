//! What a mark on a free cell would make in all four directions together.

use std::sync::LazyLock;

use super::{
    pattern::{PATTERNS, Pattern, Patterns},
    weights::{self, PairWeights},
};

/// How urgent a cell is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    /// It builds something.
    Active,
    /// It leaves two open threes, and one mark can close only one.
    DoubleThree,
    /// It forces the reply.
    Four,
    /// It forces the reply, and leaves an open three.
    FourThree,
    /// It leaves two wins.
    Fork,
    Win,
}

pub const THREATS: usize = Threat::Win as usize + 1;

/// What one cell promises one side.
#[derive(Clone, Copy, Default)]
pub struct Promise {
    /// What it adds to that side's score when the side is to move, and when it is not.
    pub to_the_mover: i16,
    pub to_the_waiter: i16,
    /// How soon that side tries it, and how soon the other side does.
    pub attack: i16,
    pub defence: i16,
    pub threat: Threat,
}

impl Promise {
    /// The weakest of `patterns` comes first.
    fn new(patterns: [Pattern; 4]) -> Self {
        let [.., second, best] = patterns;
        let threat = match (best, second) {
            (Pattern::Five, _) => Threat::Win,
            (Pattern::OpenFour, _) | (_, Pattern::Four) => Threat::Fork,
            (Pattern::Four, Pattern::OpenThree | Pattern::WideThree) => Threat::FourThree,
            (Pattern::Four, _) => Threat::Four,
            (_, Pattern::OpenThree | Pattern::WideThree) => Threat::DoubleThree,
            _ if best >= Pattern::OpenTwo || second >= Pattern::Two => Threat::Active,
            _ => Threat::None,
        };
        let sum = |weights: &PairWeights| {
            let pairs = (0..4).flat_map(|high| (0..high).map(move |low| (high, low)));
            pairs
                .map(|(high, low)| weights.of(patterns[high], patterns[low]))
                .sum()
        };
        Self {
            to_the_mover: sum(&weights::TO_THE_MOVER),
            to_the_waiter: sum(&weights::TO_THE_WAITER),
            attack: sum(&weights::ATTACK),
            defence: sum(&weights::DEFENCE),
            threat,
        }
    }

    /// For every combination of four patterns, by [`Patterns::index`].
    pub fn table() -> &'static [Self] {
        static TABLE: LazyLock<Vec<Promise>> = LazyLock::new(|| {
            let mut table = vec![Promise::default(); Patterns::INDICES];
            for number in 0..PATTERNS.pow(4) {
                let patterns =
                    [3, 2, 1, 0].map(|digit| Pattern::ALL[number / PATTERNS.pow(digit) % PATTERNS]);
                let mut sorted = patterns;
                sorted.sort_unstable();
                // The order of the directions does not matter, and the sorted one has come first.
                table[Patterns::new(patterns).index()] = if patterns == sorted {
                    Promise::new(sorted)
                } else {
                    table[Patterns::new(sorted).index()]
                };
            }
            table
        });
        &TABLE
    }
}
