//! Rates every move on several threads, by Lazy SMP.
//!
//! Each helper rates all the moves, starting at a different one, and its results are thrown away. They
//! are in the shared transposition tables too, where the main thread finds them instead of searching.
//! Threads that meet inside a proof divide its moves, as `prover/abdada.rs` describes.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{budget::NodeCounter, tables::Tables};
use crate::{Budget, Cell, Study};

/// Makes the `study`, while the budget's other threads `rate` the `moves`. The `tables` must have their
/// final size, because one that grows is no longer shared.
pub fn study_with_helpers(
    moves: &[Cell],
    tables: &mut Tables,
    budget: Budget<'_>,
    rate: impl Fn(&[Cell], &mut Tables, &mut NodeCounter) + Sync,
    study: impl FnOnce(&mut Tables) -> Option<Study>,
) -> Option<Study> {
    let (is_done, helpers_nodes) = (AtomicBool::new(false), AtomicU64::new(0));
    let help = |helper: usize, mut tables: Tables| {
        let mut moves = moves.to_vec();
        let first = helper * moves.len() / budget.threads;
        moves.rotate_left(first);
        let counter = &mut NodeCounter::new(budget.cancelled_by(&is_done));
        rate(&moves, &mut tables, counter);
        helpers_nodes.fetch_add(counter.nodes, Relaxed);
    };
    let mut study = thread::scope(|scope| {
        for helper in 1..budget.threads.min(moves.len()) {
            let tables = tables.share();
            // If the system has no more threads to give, the main one does the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || help(helper, tables));
        }
        let study = study(tables);
        is_done.store(true, Relaxed);
        study
    })?;
    study.analysis.nodes += helpers_nodes.into_inner();
    Some(study)
}
