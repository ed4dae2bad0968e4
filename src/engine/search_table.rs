//! The table of the two alpha-beta searches, which can also keep a proof whole.

use std::collections::HashMap;

use super::{
    alpha_beta::{PROVED, TableEntry},
    transposition::TranspositionTable,
};

/// About 17 MiB. A search that proves more than this keeps only part of its proof.
const MAX_KEPT_WINS: usize = 7 << 17;

/// A transposition table forgets an entry whenever another needs its slot, and one lost entry can cost
/// the proof of a win. So every proved win can be copied to a map that forgets nothing.
pub struct SearchTable {
    entries: TranspositionTable<TableEntry>,
    /// For each hash the shortest win, as a packed entry. `None` if no proof is to be kept.
    wins: Option<HashMap<u64, u64>>,
}

impl SearchTable {
    pub fn new(entries: u64) -> Self {
        Self {
            entries: TranspositionTable::new(entries),
            wins: None,
        }
    }

    pub fn keeping_wins() -> Self {
        Self {
            wins: Some(HashMap::new()),
            ..Self::new(0)
        }
    }

    /// A table for another thread, which shares the entries.
    pub fn share(&self) -> Self {
        Self {
            entries: self.entries.clone(),
            wins: None,
        }
    }

    pub fn grow_to(&mut self, entries: u64) {
        self.entries.grow_to(entries);
    }

    pub fn drop_all_but_wins(&mut self) {
        self.entries = TranspositionTable::new(0);
    }

    pub fn probe(&self, hash: u64) -> Option<TableEntry> {
        self.entries.probe(hash)
    }

    pub fn store(&mut self, hash: u64, entry: TableEntry) {
        self.entries.store(hash, entry);
        self.keep_if_win(hash, entry);
    }

    fn keep_if_win(&mut self, hash: u64, entry: TableEntry) {
        if entry.is_at_least(PROVED)
            && self
                .kept_win(hash)
                .is_none_or(|kept| kept.score < entry.score)
            && let Some(wins) = self.wins.as_mut().filter(|wins| wins.len() < MAX_KEPT_WINS)
        {
            wins.insert(hash, entry.into());
        }
    }

    pub fn keeps_wins(&self) -> bool {
        self.wins.is_some()
    }

    pub fn kept_win(&self, hash: u64) -> Option<TableEntry> {
        self.wins.as_ref()?.get(&hash).map(|&word| word.into())
    }
}
