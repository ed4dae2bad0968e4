//! From the marks around a cell to its patterns.
//!
//! A cell's *segment* is the 2k - 1 cells of one row, column or diagonal that are centred on it. It is all
//! that the cell's pattern in that direction depends on.

use std::sync::OnceLock;

use super::pattern::{Pattern, PatternPair};

/// Up to this k, the patterns of every segment are looked up in a table of 4^(2k - 1) entries.
const MAX_TABULATED_K: usize = 5;

/// One bit for each cell, for each side. A cell beyond the board's edge is set for both.
pub type Segment = [u64; 2];

pub struct SegmentClassifier {
    k: usize,
    /// Empty if k is too large.
    table: &'static [PatternPair],
}

impl SegmentClassifier {
    pub fn new(k: usize) -> Self {
        static TABLES: [OnceLock<Vec<PatternPair>>; MAX_TABULATED_K + 1] =
            [const { OnceLock::new() }; _];
        let table = TABLES.get(k).map(|table| table.get_or_init(|| tabulate(k)));
        Self {
            k,
            table: table.map_or(&[], Vec::as_slice),
        }
    }

    /// The patterns of the free cell in the middle of `segment`.
    pub fn patterns(&self, segment: Segment) -> PatternPair {
        match self.table.get(table_index(segment, self.k)) {
            Some(&patterns) => patterns,
            None => classify(segment, self.k),
        }
    }

    pub fn has_table(&self) -> bool {
        !self.table.is_empty()
    }
}

fn table_index([ours, theirs]: Segment, k: usize) -> usize {
    (ours << (2 * k - 1) | theirs) as usize
}

/// Fills in only the segments that can occur, which takes a tenth of the time: the middle is free, and
/// the edge of the board is at the ends.
fn tabulate(k: usize) -> Vec<PatternPair> {
    let (length, middle) = (2 * k - 1, 1_u64 << (k - 1));
    let mut table = vec![PatternPair::default(); 1 << (2 * length)];
    let sets = (0..1_u64 << length).filter(|set| set & middle == 0);
    for ours in sets.clone() {
        for theirs in sets.clone() {
            let on_the_board = !(ours & theirs) & ((1 << length) - 1);
            let is_unbroken =
                ((on_the_board >> on_the_board.trailing_zeros()) + 1).is_power_of_two();
            if is_unbroken {
                table[table_index([ours, theirs], k)] = classify([ours, theirs], k);
            }
        }
    }
    table
}

#[cold] // Measured: keeping this rare call out of the inner loop saves a twentieth of the instructions.
fn classify([ours, theirs]: Segment, k: usize) -> PatternPair {
    PatternPair::new(Pattern::of(ours, theirs, k), Pattern::of(theirs, ours, k))
}
