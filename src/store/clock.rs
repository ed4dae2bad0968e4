//! The wall clock, for the timestamps in saved files and for the daily puzzle.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use jiff::{Timestamp, tz::TimeZone};

use crate::matches::progress::Day;

/// In the system's time zone, or in UTC if it has none.
pub fn today() -> Day {
    // `Timestamp::now` would panic on a clock that is set beyond the year 9999.
    let now = Timestamp::try_from(SystemTime::now()).unwrap_or_default();
    Day(TimeZone::system().to_datetime(now).date())
}

pub fn unix_time() -> Duration {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
}
