//! The fields of the progress at puzzles, which came with format 2.

use super::{
    Document,
    values::{nullable, number},
};
use crate::app::puzzles::{Day, Progress};

pub fn read_progress(document: &mut Document) -> Progress {
    let [solved, run, best_run] =
        ["solved", "run", "best_run"].map(|key| document.get(key, number).unwrap_or(0));
    let [last_day, last_daily] =
        ["last_day", "last_daily"].map(|key| document.get(key, nullable(number))?.map(Day));
    Progress {
        solved,
        run,
        best_run,
        last_day,
        last_daily,
    }
}

pub fn write_progress(progress: Progress) -> Document {
    let day = |day: Option<Day>| day.map(|Day(number)| number).into();
    Document::of([
        ("solved", progress.solved.into()),
        ("run", progress.run.into()),
        ("best_run", progress.best_run.into()),
        ("last_day", day(progress.last_day)),
        ("last_daily", day(progress.last_daily)),
    ])
}
