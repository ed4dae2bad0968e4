//! Correction history: a search learns where the network is wrong, and corrects its later evaluations.
//!
//! Positions with the same won boards and the same allowed boards tend to be misjudged alike. For each such group, this
//! keeps a running mean of how far the searches' scores were from the network's.

use crate::{
    engine::{
        alpha_beta::{Bound, ONE_PLY, TableEntry, is_heuristic},
        transposition::HASH_MULTIPLIER,
    },
    rules::ultimate::UltimatePosition,
};

const GROUP_BITS: u32 = 12;
/// A greater error comes from a tactic in one position, and says little about its group.
const MAX_ERROR: i32 = 500;
/// A mean is kept in so many parts of a point.
const PARTS: i32 = 16;
/// A search moves the mean towards its own error by its weight, divided by this. A deeper search weighs more.
const TOTAL_WEIGHT: i32 = 128;
const MAX_WEIGHT: i32 = 12;

/// There are too many groups to give each a mean of its own, so this is a hash.
#[derive(Clone, Copy)]
pub struct CorrectionGroup(usize);

impl CorrectionGroup {
    pub fn of(position: &UltimatePosition) -> Self {
        let sets = [position.mover.won, position.opponent.won, position.allowed];
        let key = sets
            .iter()
            .fold(0, |key, set| key << 9 | set.index() as u64);
        Self((key.wrapping_mul(HASH_MULTIPLIER) >> (u64::BITS - GROUP_BITS)) as usize)
    }
}

pub struct CorrectionHistory {
    mean_errors: Vec<i32>,
    /// How much of the mean error is added to an evaluation.
    percent: i32,
}

impl CorrectionHistory {
    pub fn new(percent: i32) -> Self {
        Self {
            mean_errors: vec![0; 1 << GROUP_BITS],
            percent,
        }
    }

    /// The static evaluation of a position in `group`, to which the network gives `network_score`.
    pub fn corrected(&self, group: CorrectionGroup, network_score: i32) -> i32 {
        network_score + self.mean_errors[group.0] * self.percent / (100 * PARTS)
    }

    /// Learns from the `result` of a search of such a position.
    pub fn record(&mut self, group: CorrectionGroup, network_score: i32, result: TableEntry) {
        let corrected = self.corrected(group, network_score);
        // A bound shows an error only if the evaluation is on the wrong side of it.
        let shows_error = match result.bound {
            Bound::Exact => true,
            Bound::Lower => result.score > corrected,
            Bound::Upper => result.score < corrected,
        };
        if shows_error && is_heuristic(result.score) {
            let error = (result.score - network_score).clamp(-MAX_ERROR, MAX_ERROR);
            let weight = (result.depth / ONE_PLY + 1).clamp(1, MAX_WEIGHT);
            let mean = &mut self.mean_errors[group.0];
            *mean += (PARTS * error - *mean) * weight / TOTAL_WEIGHT;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::alpha_beta::WIN;

    #[test]
    fn a_group_learns_from_searches_that_contradict_the_network_but_not_from_wins() {
        let after = |score, bound| {
            let mut history = CorrectionHistory::new(50);
            let result = TableEntry {
                score,
                bound,
                depth: 8 * ONE_PLY,
                best_move: 0,
            };
            (0..200).for_each(|_| history.record(CorrectionGroup(1), 100, result));
            [0, 1].map(|group| history.corrected(CorrectionGroup(group), 100))
        };
        assert_eq!(after(301, Bound::Lower), [100, 200]);
        assert_eq!(after(301, Bound::Upper), [100, 100]);
        assert_eq!(after(WIN - 5, Bound::Exact), [100, 100]);
    }
}
