//! A day of the calendar.

use std::{fmt, str::FromStr};

use jiff::{SignedDuration, civil::Date};

const EPOCH: Date = Date::constant(1970, 1, 1);
const FORMAT: &str = "%Y-%m-%d";

/// A date without a time zone. As text it is `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub Date);

impl Day {
    /// The inverse of [`Self::number`]. Beyond the calendar's ends it gives the first or the last day.
    pub fn from_number(number: i64) -> Self {
        Self(EPOCH).plus(number)
    }

    /// The days since 1 January 1970.
    pub fn number(self) -> i64 {
        self.0.duration_since(EPOCH).as_hours() / 24
    }

    pub fn plus(self, days: i64) -> Self {
        let duration = SignedDuration::from_secs(days.saturating_mul(24 * 60 * 60));
        Self(self.0.saturating_add(duration))
    }

    /// As in "Fri".
    pub fn weekday(self) -> String {
        self.0.strftime("%a").to_string()
    }
}

serde_plain::derive_serialize_from_display!(Day);
serde_plain::derive_deserialize_from_fromstr!(Day, "a date");

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // `strptime` would also take 26-12-25, for a day in the year 26.
        let has_whole_year = text.find('-') == Some(4);
        let date = Date::strptime(FORMAT, text).ok().filter(|_| has_whole_year);
        date.map(Self)
            .ok_or("use a day of the calendar as YYYY-MM-DD, such as 2026-12-25")
    }
}
