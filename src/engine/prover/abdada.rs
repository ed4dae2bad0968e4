//! Divides one proof between threads, by the ABDADA algorithm.
//!
//! Threads that reach the same position would search its moves in the same order, and repeat each other's
//! work. So a thread defers a move that another is searching. By the time it comes back to that move, the
//! result is usually in the transposition table. A thread that works alone defers nothing.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::cells::{LiveCell, LiveCellSet};

/// Far more than the moves that are searched at one time, so that two rarely get the same slot.
const SLOTS: usize = 1 << 10;
const EMPTY: u64 = 0;

/// The hashes of the moves that threads are searching now. A clone shares them.
///
/// They only change the order of the moves, so a lost one costs time and never gives a wrong result.
#[derive(Clone)]
pub struct BusyMoves(Arc<[AtomicU64]>);

impl BusyMoves {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(EMPTY)).collect())
    }

    fn contains(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    fn insert(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }

    fn remove(&self, hash: u64) {
        self.slot(hash).store(EMPTY, Relaxed);
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[hash as usize % SLOTS]
    }
}

/// The moves of one position that this thread has still to search, best first.
pub struct MoveQueue {
    cells: Vec<LiveCell>,
    position_hash: u64,
    has_started: bool,
    /// The hash that this thread has put among the [`BusyMoves`].
    marked: Option<u64>,
}

impl MoveQueue {
    pub fn new(cells: Vec<LiveCell>, position_hash: u64) -> Self {
        Self {
            cells,
            position_hash,
            has_started: false,
            marked: None,
        }
    }

    /// A queue of one move. That is never deferred, so the position need not be hashed.
    pub fn forced(cell: LiveCell) -> Self {
        Self::new(vec![cell], EMPTY)
    }

    pub fn cells(&self) -> &[LiveCell] {
        &self.cells
    }

    /// Takes the best move that is not `busy`, or the best of all if every one is.
    pub fn start_move(&mut self, busy: &BusyMoves) -> Option<LiveCell> {
        if self.cells.is_empty() {
            return None;
        }
        // The first move often makes the others needless, so every thread searches that one.
        if !std::mem::replace(&mut self.has_started, true) {
            return Some(self.cells.remove(0));
        }
        let hash = |cell| self.position_hash ^ LiveCellSet::only(cell).hash();
        let idle = (self.cells.iter()).position(|&cell| !busy.contains(hash(cell)));
        let cell = self.cells.remove(idle.unwrap_or(0));
        busy.insert(hash(cell));
        self.marked = Some(hash(cell));
        Some(cell)
    }

    pub fn finish_move(&mut self, busy: &BusyMoves) {
        if let Some(hash) = self.marked.take() {
            busy.remove(hash);
        }
    }

    pub fn keep_only(&mut self, cells: LiveCellSet) {
        self.cells.retain(|&cell| cells.contains(cell));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_threads_share_the_first_move_and_divide_the_rest() {
        let busy = BusyMoves::new();
        let queue = || MoveQueue::new((0..4).map(LiveCell::new).collect(), 7);
        let next = |queue: &mut MoveQueue| {
            queue.finish_move(&busy);
            queue.start_move(&busy).map(LiveCell::index)
        };
        let (slow, quick) = (&mut queue(), &mut queue());
        assert_eq!([next(slow), next(slow)], [Some(0), Some(1)]);
        let order: Vec<usize> = std::iter::from_fn(|| next(quick)).collect();
        assert_eq!(order, [0, 2, 3, 1]);
    }
}
