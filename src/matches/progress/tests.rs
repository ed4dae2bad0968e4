//! The run of days, in any time zone.

use jiff::{
    SignedDuration, Timestamp,
    tz::{Offset, TimeZone},
};

use super::*;

fn solve_on(progress: &mut Progress, on: Day) {
    let (spec, assistance) = (None, Assistance::default());
    progress.apply(ProgressUpdate::CountSolved {
        spec,
        assistance,
        on,
    });
}

#[test]
fn a_run_of_days_lasts_until_a_day_is_missed() {
    let mut progress = Progress::default();
    for day in [10, 10, 11, 12, 9, 14] {
        solve_on(&mut progress, Day::from_number(day));
    }
    assert_eq!((progress.solved, progress.best_streak), (6, 3));
    let runs = [14, 15, 16].map(|day| progress.streak_on(Day::from_number(day)));
    assert_eq!(runs, [1, 1, 0]);

    let week = progress.last_days(Day::from_number(15));
    let is_solved = week.map(|(_, result)| result.is_some());
    assert_eq!(is_solved, [true, true, true, true, false, true, false]);
}

#[test]
fn a_corrected_clock_counts_again_and_has_lost_no_day() {
    for wrong_day in [1365, 1005, 635] {
        let mut progress = Progress::default();
        for day in [1000, 1001, wrong_day, 1002, 1003] {
            solve_on(&mut progress, Day::from_number(day));
        }
        assert_eq!(progress.streak_on(Day::from_number(1003)), 4, "{wrong_day}");
    }
}

/// For every zone, every hour of the last solved puzzle, and every hour of the next.
#[test]
fn a_run_counted_in_utc_goes_on_wherever_either_calendar_would_continue_it() {
    let utc_day = Day::from_number(20_000);
    let midnight = Timestamp::from_second(utc_day.number() * 24 * 60 * 60).unwrap();
    for offset in -12..=14 {
        let zone = TimeZone::fixed(Offset::constant(offset));
        let local_day = |hour| {
            let moment = midnight + SignedDuration::from_hours(hour);
            Day(zone.to_datetime(moment).date())
        };
        let carried_over = Progress {
            streaks: vec![Streak::from_utc(3, utc_day, &zone)],
            ..Progress::default()
        };
        for (solved_at, now) in (0..24).flat_map(|then| (then..72).map(move |now| (then, now))) {
            let today = local_day(now);
            let local_gap = today.number() - local_day(solved_at).number();
            let utc_gap = now / 24;

            let mut progress = carried_over.clone();
            solve_on(&mut progress, today);
            let runs = (carried_over.streak_on(today), progress.streak_on(today));
            match (local_gap, utc_gap) {
                (1, _) => assert_eq!(runs, (3, 4), "{offset} {solved_at} {now}"),
                (0, _) | (_, 0 | 1) => assert!(matches!(runs, (3, 3 | 4))),
                (3.., _) => {
                    let week = progress.last_days(today).map(|(_, result)| result);
                    assert_eq!(runs, (0, 1));
                    assert_eq!(week.iter().flatten().count(), 4);
                }
                _ => {}
            }
        }
    }
}

#[test]
fn a_day_is_read_only_as_a_whole_date() {
    let christmas: Day = "2026-12-25".parse().unwrap();
    assert_eq!(
        (christmas.number(), christmas.weekday()),
        (20_812, "Fri".to_owned())
    );
    for text in [
        "",
        "26-12-25",
        "2026-02-30",
        "2026-12-25T10:00",
        "25.12.2026",
    ] {
        assert!(text.parse::<Day>().is_err(), "{text}");
    }
    assert_eq!(Day::from_number(i64::MAX).plus(1).to_string(), "9999-12-31");
}
