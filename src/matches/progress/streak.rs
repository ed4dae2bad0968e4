//! The run of consecutive days on which a puzzle was solved.

use jiff::{civil::Time, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::Day;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    pub days: u32,
    /// A puzzle adds a day only if it is solved after this one.
    pub last_day: Day,
    /// The last day on which it can be continued.
    pub deadline: Day,
}

impl Streak {
    /// The streak once a puzzle has been solved `today`, from the one that was alive.
    pub fn extended(alive: Option<Self>, today: Day) -> Self {
        match alive {
            // A clock that has been put back neither adds a day nor ends the streak.
            Some(streak) if today <= streak.last_day => streak,
            _ => Self {
                days: alive.map_or(0, |streak| streak.days).saturating_add(1),
                last_day: today,
                deadline: today.plus(1),
            },
        }
    }

    /// For a streak that was counted in UTC. Its last day overlaps two days in `zone`, and it is not known on
    /// which the player solved. So the later one can still add a day, and the streak also survives without that.
    pub fn from_utc(days: u32, last_day: Day, zone: &TimeZone) -> Self {
        let local_day = |time| match TimeZone::UTC.to_timestamp(last_day.0.to_datetime(time)) {
            Ok(moment) => Day(zone.to_datetime(moment).date()),
            Err(_) => last_day,
        };
        Self {
            days,
            last_day: local_day(Time::MIN),
            deadline: local_day(Time::MAX).plus(1),
        }
    }

    /// The day before its first counts, since a player who travels west may go back to that.
    pub fn is_alive_on(self, today: Day) -> bool {
        (self.last_day.plus(-i64::from(self.days))..=self.deadline).contains(&today)
    }

    /// Whether `day` is one of its days. If [its end is uncertain](Self::from_utc), it leaves no gap before `today`.
    pub fn includes(self, day: Day, today: Day) -> bool {
        let end = self.deadline.min(today).plus(-1).max(self.last_day);
        day <= end && day > end.plus(-i64::from(self.days))
    }
}
