//! What a mark on a free cell would make in all four directions together: its threat, score and priority.

use std::sync::LazyLock;

use super::{
    pattern::{CellPatterns, PATTERN_COUNT, Pattern},
    weights::{self, PairWeights},
};

/// The strongest threat that a mark on a cell would make, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    /// It makes a pattern that is worth searching, but no threat yet.
    Active,
    /// It leaves two open threes, and one mark can close only one.
    DoubleThree,
    /// It forces the reply.
    Four,
    /// It forces the reply, and leaves an open three.
    FourThree,
    /// It leaves two winning cells: an open four, or two fours.
    Fork,
    /// It completes a line.
    Win,
}

pub const THREAT_COUNT: usize = Threat::Win as usize + 1;

/// The value of one free cell to one side.
#[derive(Clone, Copy, Default)]
pub struct CellValue {
    /// What it adds to that side's static evaluation when the side is to move, and when it is not.
    pub score_to_move: i16,
    pub score_not_to_move: i16,
    /// What it adds to the cell's priority in the move order of that side, and of the other side.
    pub attack_priority: i16,
    pub defence_priority: i16,
    pub threat: Threat,
}

impl CellValue {
    /// `patterns` must be sorted, weakest first.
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
            score_to_move: sum(&weights::SCORE_TO_MOVE),
            score_not_to_move: sum(&weights::SCORE_NOT_TO_MOVE),
            attack_priority: sum(&weights::ATTACK_PRIORITY),
            defence_priority: sum(&weights::DEFENCE_PRIORITY),
            threat,
        }
    }

    /// The value of every combination of four patterns, by [`CellPatterns::index`].
    pub fn table() -> &'static [Self] {
        static TABLE: LazyLock<Vec<CellValue>> = LazyLock::new(|| {
            let mut table = vec![CellValue::default(); CellPatterns::INDICES];
            for number in 0..PATTERN_COUNT.pow(4) {
                let patterns = [3, 2, 1, 0]
                    .map(|digit| Pattern::ALL[number / PATTERN_COUNT.pow(digit) % PATTERN_COUNT]);
                let mut sorted = patterns;
                sorted.sort_unstable();
                // The order of the directions does not matter, and the sorted order was computed first.
                table[CellPatterns::new(patterns).index()] = if patterns == sorted {
                    CellValue::new(sorted)
                } else {
                    table[CellPatterns::new(sorted).index()]
                };
            }
            table
        });
        &TABLE
    }
}
