//! Rates every move on several threads, by Lazy SMP.
//!
//! Each helper rates all the moves, starting at a different one, and its results are thrown away. They
//! are in the shared transposition tables too, where the main thread finds them instead of searching.
//! Threads that meet inside a proof divide its moves, as `prover/abdada.rs` describes.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{budget::TimeManager, tables::Tables};
use crate::{Analysis, Budget, Cell};

/// Calls `analyze`, while the budget's other threads `rate` the `moves`. The `tables` must have their
/// final size, because one that grows is no longer shared.
pub fn analyze_with_helpers(
    moves: &[Cell],
    tables: &mut Tables,
    budget: Budget<'_>,
    rate: impl Fn(&[Cell], &mut Tables, &mut TimeManager) + Sync,
    analyze: impl FnOnce(&mut Tables) -> Option<Analysis>,
) -> Option<Analysis> {
    let (is_done, helpers_nodes) = (AtomicBool::new(false), AtomicU64::new(0));
    let help = |helper: usize, mut tables: Tables| {
        let mut moves = moves.to_vec();
        let first = helper * moves.len() / budget.threads;
        moves.rotate_left(first);
        let manager = &mut TimeManager::new(budget.cancelled_by(&is_done));
        rate(&moves, &mut tables, manager);
        helpers_nodes.fetch_add(manager.nodes, Relaxed);
    };
    let mut analysis = thread::scope(|scope| {
        for helper in 1..budget.threads.min(moves.len()) {
            let tables = tables.share();
            // If the system has no more threads to give, the main one does the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || help(helper, tables));
        }
        let analysis = analyze(tables);
        is_done.store(true, Relaxed);
        analysis
    })?;
    analysis.nodes += helpers_nodes.into_inner();
    Some(analysis)
}
