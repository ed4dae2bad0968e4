//! Spreads independent tasks over threads. The binary and the tuner each compile this file.

use std::{
    iter,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The result of `task` for each of `items`, in their order. Each of the `threads`, of which the caller's
/// is one, takes the next item whenever it is free.
pub fn map_in_parallel<I: Sync, T: Send>(
    items: &[I],
    threads: usize,
    task: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    let work = || {
        let indices = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < items.len()) {
            let _ = sender.send((index, task(&items[index])));
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, the rest do the work.
        for _ in 1..threads.min(items.len()) {
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut results: Vec<(usize, T)> = results.try_iter().collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
