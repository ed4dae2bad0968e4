//! The wall clock, for the timestamps in saved files and for the daily puzzle.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::progress::Day;

pub fn today() -> Day {
    const SECONDS_PER_DAY: u64 = 24 * 60 * 60;
    Day(unix_time().as_secs() / SECONDS_PER_DAY)
}

pub fn unix_time() -> Duration {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
}
