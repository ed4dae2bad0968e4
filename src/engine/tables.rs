//! The tables that the engines fill as they work.

use super::{
    budget::TimeManager, prover::Prover, retrograde::Tablebases, search_table::SearchTable,
};
use crate::Value;

/// What has been worked out about the positions of one variant.
pub struct Tables {
    /// The limit on the size of each transposition table.
    pub max_entries: u64,
    /// For the gomoku search or Ultimate's.
    search: SearchTable,
    /// The prover of the latest position, which holds its own table.
    pub prover: Option<Prover>,
    pub solved: Tablebases,
    /// Whether the last search that was not cancelled proved a win for the side to move.
    pub is_winning: bool,
}

impl Tables {
    pub fn new(max_entries: u64) -> Self {
        Self {
            max_entries,
            search: SearchTable::new(0),
            prover: None,
            solved: Tablebases::default(),
            is_winning: false,
        }
    }

    /// The search's table, with room for about so many `entries` if the limit allows.
    pub fn search_table(&mut self, entries: u64) -> &mut SearchTable {
        self.search.grow_to(entries.min(self.max_entries));
        &mut self.search
    }

    /// Tables for another thread, which share the transposition tables with these.
    pub fn share(&self) -> Self {
        Self {
            search: self.search.clone(),
            prover: self.prover.clone(),
            ..Self::new(self.max_entries)
        }
    }

    pub fn keeps_wins(&self) -> bool {
        self.search.keeps_wins()
    }

    pub fn note_result(&mut self, value: Value, manager: &TimeManager) {
        if !manager.is_cancelled() {
            self.is_winning = value.is_win();
        }
    }

    pub fn drop_all_but_proof(&mut self) {
        self.search.drop_all_but_wins();
        self.solved = Tablebases::default();
        if !self.is_winning {
            (self.search, self.prover) = (SearchTable::keeping_wins(), None);
        }
    }
}

impl Default for Tables {
    fn default() -> Self {
        Self::new(u64::MAX)
    }
}
