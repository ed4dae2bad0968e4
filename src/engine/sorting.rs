//! The one sort that the engine's rankings share.

use std::cmp::Reverse;

/// Sorts by `merit`, and keeps the order of equals. Each type of key brings its own large copy of the
/// sorting code into the program's memory, so the rankings all use this one.
pub fn best_first<T>(items: &mut [T], mut merit: impl FnMut(&T) -> i64) {
    items.sort_by_cached_key(|item| Reverse(merit(item)));
}
