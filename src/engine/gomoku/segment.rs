//! From the marks around a cell to its patterns.
//!
//! A cell's *segment* is the part of one row, column or diagonal that is centred on it, and on which its pattern
//! in that direction depends. It reaches k - 1 cells each way. Under exact rules it reaches one further, to the
//! marks that would make an overline.

use std::sync::OnceLock;

use super::pattern::{Pattern, PatternPair};
use crate::Rules;

/// Up to this k, the patterns of every segment are looked up in a table.
const MAX_TABULATED_K: usize = 5;

/// One bit for each cell, for each side. A cell beyond the board's edge is set for both.
pub type Segment = [u64; 2];

pub struct SegmentClassifier {
    k: usize,
    /// How many cells a segment has on each side of its middle.
    pub reach: usize,
    /// Empty if k is too large.
    table: &'static [PatternPair],
}

impl SegmentClassifier {
    pub fn new(rules: Rules) -> Self {
        /// By k, and then by whether the rules are exact.
        static TABLES: [[OnceLock<Vec<PatternPair>>; 2]; MAX_TABULATED_K + 1] =
            [const { [OnceLock::new(), OnceLock::new()] }; _];
        let (k, exact) = (rules.k(), usize::from(rules.is_exact()));
        let mut classifier = Self {
            k,
            reach: k - 1 + exact,
            table: &[],
        };
        if let Some(tables) = TABLES.get(k) {
            classifier.table = tables[exact].get_or_init(|| classifier.tabulate());
        }
        classifier
    }

    /// The patterns of the free cell in the middle of `segment`.
    pub fn patterns(&self, segment: Segment) -> PatternPair {
        match self.table.get(self.table_index(segment)) {
            Some(&patterns) => patterns,
            None => self.classify(segment),
        }
    }

    pub fn has_table(&self) -> bool {
        !self.table.is_empty()
    }

    fn table_index(&self, [ours, theirs]: Segment) -> usize {
        (ours << (2 * self.reach + 1) | theirs) as usize
    }

    /// Fills in only the segments that can occur, which takes a tenth of the time: the middle is free, and
    /// the edge of the board is at the ends.
    fn tabulate(&self) -> Vec<PatternPair> {
        let (length, middle) = (2 * self.reach + 1, 1_u64 << self.reach);
        let mut table = vec![PatternPair::default(); 1 << (2 * length)];
        let sets = (0..1_u64 << length).filter(|set| set & middle == 0);
        for ours in sets.clone() {
            for theirs in sets.clone() {
                let on_the_board = !(ours & theirs) & ((1 << length) - 1);
                let is_unbroken =
                    ((on_the_board >> on_the_board.trailing_zeros()) + 1).is_power_of_two();
                if is_unbroken {
                    table[self.table_index([ours, theirs])] = self.classify([ours, theirs]);
                }
            }
        }
        table
    }

    #[cold] // Measured: keeping this rare call out of the inner loop saves a twentieth of the instructions.
    fn classify(&self, [ours, theirs]: Segment) -> PatternPair {
        PatternPair::new(self.pattern(ours, theirs), self.pattern(theirs, ours))
    }

    fn pattern(&self, own: u64, blocked: u64) -> Pattern {
        let (k, is_exact) = (self.k, self.reach == self.k);
        let own = (own | 1 << self.reach) & !blocked;
        let runs = (self.reach + 1 - k..=self.reach).map(|start| ((1_u64 << k) - 1) << start);
        let is_overline = |run: u64| is_exact && (run << 1 | run >> 1) & !run & own != 0;
        let live_runs = runs.filter(|&run| run & blocked == 0 && !is_overline(run));
        Pattern::of(live_runs.map(|run| run & !own))
    }
}
