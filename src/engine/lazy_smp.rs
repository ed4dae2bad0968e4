//! Searches on several threads, by Lazy SMP.
//!
//! Every thread works on the same position, and the helpers' answers are thrown away. What they find is in the
//! shared transposition tables too, where the main thread reads it instead of searching. Threads that meet
//! inside a proof divide its moves, as `prover/abdada.rs` describes.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use fastrand::Rng;

use super::{alpha_beta::ONE_PLY, budget::TimeManager, tables::Tables};
use crate::{Cell, Scope};

/// One of the threads of a search. The main one has index 0.
#[derive(Clone, Copy)]
pub struct SearchThread {
    index: usize,
    count: usize,
}

impl SearchThread {
    pub const ALONE: Self = Self { index: 0, count: 1 };

    /// Threads at the same depth would mostly repeat each other's work. So a helper leaves out every other
    /// pass of iterative deepening, and is usually one ahead.
    pub fn skips_depth(self, depth: i32) -> bool {
        let plies = (depth / ONE_PLY) as usize;
        self.index > 0 && (plies + self.index).is_multiple_of(2)
    }

    /// Each thread has other noise, which sends it down other lines first.
    pub fn rng(self, seed: u64) -> Rng {
        Rng::with_seed(seed.wrapping_add(self.index as u64))
    }

    /// The main thread looks for the best move first. Meanwhile the helpers rate the others.
    pub fn only_rates_moves(self, scope: Scope) -> bool {
        scope == Scope::EveryMove && self.index > 0
    }

    /// All of `moves`, starting at a different one for each thread.
    pub fn rotated(self, mut moves: Vec<Cell>) -> Vec<Cell> {
        let first = self.index * moves.len() / self.count;
        moves.rotate_left(first);
        moves
    }
}

/// Does `work` on each of the budget's threads, and returns the main one's answer. The helpers' nodes are added to
/// the `manager`'s. Before any helper starts, `grow` must give the `tables` their final size, because a table that
/// grows is no longer shared.
pub fn on_threads<T>(
    tables: &mut Tables,
    manager: &mut TimeManager,
    grow: impl FnOnce(&mut Tables, &TimeManager),
    work: impl Fn(SearchThread, &mut Tables, &mut TimeManager) -> T + Sync,
) -> T {
    let budget = manager.budget();
    let count = budget.threads;
    if count > 1 {
        grow(tables, manager);
    }
    let (is_done, helpers_nodes) = (AtomicBool::new(false), AtomicU64::new(0));
    let help = |index, mut tables: Tables| {
        let manager = &mut TimeManager::new(budget.cancelled_by(&is_done));
        work(SearchThread { index, count }, &mut tables, manager);
        helpers_nodes.fetch_add(manager.nodes, Relaxed);
    };
    let answer = thread::scope(|scope| {
        for index in 1..count {
            let tables = tables.share();
            // If the system has no more threads to give, the main one does the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || help(index, tables));
        }
        let answer = work(SearchThread { index: 0, count }, tables, manager);
        is_done.store(true, Relaxed);
        answer
    });
    manager.nodes += helpers_nodes.into_inner();
    answer
}
