//! The time of day, by which what is saved is dated.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::app::puzzles::Day;

pub fn today() -> Day {
    const SECONDS_A_DAY: u64 = 24 * 60 * 60;
    Day(since_1970().as_secs() / SECONDS_A_DAY)
}

pub fn since_1970() -> Duration {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
}
