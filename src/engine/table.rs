//! A transposition table: what is already known about a position, by its hash.

use fastrand::Rng;

/// Fixed in size, so a long think takes no more memory. A new entry replaces the old one.
pub struct Transpositions {
    /// A hash and its entry. Plain zeroed words, because the system hands those over untouched, and
    /// a short search then pays only for the pages it uses.
    slots: Vec<[u64; 2]>,
}

impl Transpositions {
    /// 32 MiB.
    const MOST_SLOTS: u64 = 1 << 21;

    pub fn new(entries: u64) -> Self {
        Self {
            slots: vec![
                [0; 2];
                entries.clamp(1 << 8, Self::MOST_SLOTS).next_power_of_two() as usize
            ],
        }
    }

    pub fn get(&self, hash: u64) -> Option<u64> {
        let [stored, entry] = self.slots[self.place(hash)];
        (stored == hash | 1).then_some(entry)
    }

    pub fn put(&mut self, hash: u64, entry: u64) {
        let place = self.place(hash);
        // The low bit tells an entry from an empty slot; the place already accounts for it.
        self.slots[place] = [hash | 1, entry];
    }

    fn place(&self, hash: u64) -> usize {
        hash as usize & (self.slots.len() - 1)
    }
}

/// A random word for each cell and side. A position's hash is the XOR of those of its marks.
pub fn hash_keys(cells: usize) -> Vec<[u64; 2]> {
    let mut rng = Rng::with_seed(0);
    (0..cells).map(|_| [rng.u64(..), rng.u64(..)]).collect()
}
