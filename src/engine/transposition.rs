//! The transposition table: a cache of search results, keyed by a hash of the position. A transposition
//! is a position that different orders of moves reach, and the table saves searching it again.

use std::marker::PhantomData;

use fastrand::Rng;

/// Fixed in size, so a long search takes no more memory. A new entry replaces the one in its slot.
pub struct TranspositionTable<Entry> {
    /// A hash and its entry, packed into plain words. The system supplies zeroed memory on first use, so
    /// a short search pays only for the pages that it touches.
    slots: Vec<[u64; 2]>,
    entry: PhantomData<Entry>,
}

impl<Entry: From<u64> + Into<u64>> TranspositionTable<Entry> {
    const MIN_SLOTS: u64 = 1 << 8;
    /// 32 MiB.
    const MAX_SLOTS: u64 = 1 << 21;

    /// A table for about so many `entries`.
    pub fn new(entries: u64) -> Self {
        let slots = entries.clamp(Self::MIN_SLOTS, Self::MAX_SLOTS);
        Self {
            slots: vec![[0; 2]; slots.next_power_of_two() as usize],
            entry: PhantomData,
        }
    }

    pub fn probe(&self, hash: u64) -> Option<Entry> {
        let [stored_hash, entry] = self.slots[self.slot(hash)];
        (stored_hash == hash | 1).then(|| entry.into())
    }

    pub fn store(&mut self, hash: u64, entry: Entry) {
        let slot = self.slot(hash);
        // Setting the low bit tells an entry from an empty slot. The slot's index still holds that bit.
        self.slots[slot] = [hash | 1, entry.into()];
    }

    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.slots.len() - 1)
    }
}

/// A random key for each cell and side. A position's Zobrist hash is the XOR of the keys of its marks,
/// so a move updates it with one XOR.
pub fn zobrist_keys(cells: usize) -> Vec<[u64; 2]> {
    let mut rng = Rng::with_seed(0);
    (0..cells).map(|_| [rng.u64(..), rng.u64(..)]).collect()
}
