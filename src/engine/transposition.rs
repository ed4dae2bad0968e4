//! The transposition table: a cache of search results, keyed by a hash of the position. A transposition
//! is a position that different orders of moves reach, and the table saves searching it again.

use std::{
    marker::PhantomData,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use fastrand::Rng;
use prefetch_index::prefetch_index;

/// Multiplying by this spreads a small number over all 64 bits. It is 2^64 divided by the golden ratio.
pub const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

const SLOT_BYTES: u64 = size_of::<[u64; 2]>() as u64;
const MIN_SLOTS: u64 = 1 << 8;
/// 32 MiB.
const MAX_SLOTS: u64 = 1 << 21;

/// The most entries that a table can be asked for, if it is to fit in `bytes`.
pub fn entries_within(bytes: u64) -> u64 {
    1 << (bytes / SLOT_BYTES).max(MIN_SLOTS).ilog2()
}

fn slots_for(entries: u64) -> usize {
    entries.clamp(MIN_SLOTS, MAX_SLOTS).next_power_of_two() as usize
}

/// Fixed in size, so a long search takes no more memory. A new entry replaces the one in its slot.
///
/// A clone shares the slots, so that threads can use each other's results. There is no lock. A slot holds
/// the entry, and the XOR of the entry and its hash, so a slot that two threads have each written half
/// of matches neither hash.
#[derive(Clone)]
pub struct TranspositionTable<Entry> {
    /// The system supplies zeroed memory on first use, so a short search pays only for the pages that it
    /// touches.
    slots: Arc<Box<[[AtomicU64; 2]]>>,
    entry: PhantomData<Entry>,
}

impl<Entry: From<u64> + Into<u64>> TranspositionTable<Entry> {
    /// A table for about so many `entries`.
    pub fn new(entries: u64) -> Self {
        Self {
            slots: Arc::new(bytemuck::zeroed_slice_box(slots_for(entries))),
            entry: PhantomData,
        }
    }

    /// Starts again with a larger table, unless this one is large enough for `entries`.
    pub fn grow_to(&mut self, entries: u64) {
        if self.slots.len() < slots_for(entries) {
            *self = Self::new(entries);
        }
    }

    pub fn slots(&self) -> u64 {
        self.slots.len() as u64
    }

    /// Whether another thread has a clone.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.slots) > 1
    }

    /// Starts to load the slot of `hash` into the processor's cache, so that a later probe need not wait for it.
    pub fn prefetch(&self, hash: u64) {
        prefetch_index(&**self.slots, self.index(hash));
    }

    pub fn probe(&self, hash: u64) -> Option<Entry> {
        let [check, entry] = self.slot(hash).each_ref().map(|word| word.load(Relaxed));
        (check ^ entry == hash | 1).then(|| entry.into())
    }

    /// [`Self::probe`] for a search that stores an entry after nearly every miss.
    ///
    /// A new page of memory that is read and then written takes two page faults, and the second interrupts
    /// every other thread. So this begins with a write that changes nothing.
    pub fn probe_before_store(&self, hash: u64) -> Option<Entry> {
        let _ = self.slot(hash)[0].compare_exchange(0, 0, Relaxed, Relaxed);
        self.probe(hash)
    }

    pub fn store(&mut self, hash: u64, entry: Entry) {
        let ([check, stored], entry) = (self.slot(hash), entry.into());
        // `| 1` keeps an empty slot from matching hash 0. Nothing is lost, since that bit also picks the slot.
        check.store((hash | 1) ^ entry, Relaxed);
        stored.store(entry, Relaxed);
    }

    fn slot(&self, hash: u64) -> &[AtomicU64; 2] {
        &self.slots[self.index(hash)]
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.slots.len() - 1)
    }
}

/// A random key for each cell and side. A position's Zobrist hash is the XOR of the keys of its marks,
/// so a move updates it with one XOR.
pub fn zobrist_keys(cells: usize) -> Vec<[u64; 2]> {
    let mut rng = Rng::with_seed(0);
    (0..cells).map(|_| [rng.u64(..), rng.u64(..)]).collect()
}
