//! The table of the two alpha-beta searches, which can also keep a proof whole.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use super::{
    alpha_beta::{PROVED, TableEntry},
    transposition::TranspositionTable,
};

/// About 17 MiB. A search that proves more than this keeps only part of its proof.
const MAX_KEPT_WINS: usize = 7 << 17;
/// 2 MiB. A larger evaluation cache is seldom hit more often.
const MAX_EVALUATIONS: u64 = 1 << 17;

/// A transposition table forgets an entry whenever another needs its slot, and one lost entry can cost
/// the proof of a win. So every proved win can be copied to a map that forgets nothing.
///
/// A clone shares everything, for another thread. A proof is whole only with the parts that every thread has found.
#[derive(Clone)]
pub struct SearchTable {
    entries: TranspositionTable<TableEntry>,
    /// The evaluation cache: what gomoku's network has said of each position. Ultimate's is too quick to need one.
    evaluations: TranspositionTable<u64>,
    /// For each hash the shortest win, as a packed entry. `None` if no proof is to be kept.
    wins: Option<Arc<Mutex<HashMap<u64, u64>>>>,
}

impl SearchTable {
    pub fn new(entries: u64) -> Self {
        Self {
            entries: TranspositionTable::new(entries),
            evaluations: TranspositionTable::new(entries.min(MAX_EVALUATIONS)),
            wins: None,
        }
    }

    pub fn keeping_wins() -> Self {
        Self {
            wins: Some(Arc::default()),
            ..Self::new(0)
        }
    }

    pub fn grow_to(&mut self, entries: u64) {
        self.entries.grow_to(entries);
        self.evaluations.grow_to(entries.min(MAX_EVALUATIONS));
    }

    pub fn drop_all_but_wins(&mut self) {
        self.entries = TranspositionTable::new(0);
        self.evaluations = TranspositionTable::new(0);
    }

    /// A handle on the evaluation cache.
    pub fn evaluations(&self) -> TranspositionTable<u64> {
        self.evaluations.clone()
    }

    pub fn prefetch(&self, hash: u64) {
        self.entries.prefetch(hash);
    }

    pub fn probe(&self, hash: u64) -> Option<TableEntry> {
        self.entries.probe(hash)
    }

    pub fn store(&mut self, hash: u64, entry: TableEntry) {
        // Another thread may have proved the position while this one was searching it.
        let would_lose_a_proof = self.entries.is_shared()
            && !entry.is_proved()
            && self.probe(hash).is_some_and(TableEntry::is_proved);
        if !would_lose_a_proof {
            self.entries.store(hash, entry);
        }
        if entry.is_at_least(PROVED) {
            self.keep_win(hash, entry);
        }
    }

    fn keep_win(&self, hash: u64, entry: TableEntry) {
        let is_slower = |&kept: &u64| TableEntry::from(kept).score < entry.score;
        if let Some(mut wins) = self.wins()
            && wins.len() < MAX_KEPT_WINS
            && wins.get(&hash).is_none_or(is_slower)
        {
            wins.insert(hash, entry.into());
        }
    }

    fn wins(&self) -> Option<MutexGuard<'_, HashMap<u64, u64>>> {
        self.wins.as_ref()?.lock().ok()
    }

    pub fn keeps_wins(&self) -> bool {
        self.wins.is_some()
    }

    pub fn kept_win(&self, hash: u64) -> Option<TableEntry> {
        self.wins()?.get(&hash).map(|&word| word.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::alpha_beta::{Bound, WIN};

    #[test]
    fn a_win_that_a_helper_proves_is_kept_and_outlasts_a_later_estimate() {
        let mut main = SearchTable::keeping_wins();
        let mut helper = main.clone();
        let win = TableEntry::without_depth(WIN - 9, Bound::Lower, 7);
        helper.store(42, win);
        main.store(42, TableEntry::without_depth(120, Bound::Exact, 8));
        assert_eq!([main.probe(42), main.kept_win(42)], [Some(win); 2]);
    }
}
