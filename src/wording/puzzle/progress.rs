//! What is said about the player's progress in puzzles.

use crate::{
    control::PuzzleController,
    matches::progress::{Day, DayResult, PuzzleGame, Series},
    notation::presets::Preset,
};

/// As in "win in 3" or "Ultimate defend in 2".
pub fn puzzle_name(series: Series, length: u32) -> String {
    match series.game {
        PuzzleGame::KInARow => level_name(series, length),
        PuzzleGame::Only(variant) => format!(
            "{} {}",
            Preset::of(variant, false).name,
            level_name(series, length)
        ),
    }
}

pub fn level_name(series: Series, length: u32) -> String {
    format!("{} in {length}", series.kind)
}

pub fn day_result(result: Option<DayResult>) -> &'static str {
    match result {
        Some(DayResult::Solved) => "solved",
        Some(DayResult::Helped) => "helped",
        None => "none",
    }
}

/// All that the full screen has in its panel.
pub fn summary(puzzles: &PuzzleController, today: Day) -> Vec<String> {
    let progress = puzzles.progress();
    let day = |(day, result): (Day, _)| format!("{} {}", day.weekday(), day_result(result));
    vec![
        format!(
            "Puzzles solved: {}. Days in a row: {}. Longest run: {}",
            progress.solved,
            progress.streak_on(today),
            progress.best_streak
        ),
        format!(
            "Last days: {}",
            progress.last_days(today).map(day).join(", ")
        ),
        format!(
            "Level: {}. Your mistakes to solve: {}",
            level_name(puzzles.series(), puzzles.level()),
            puzzles.mistakes().count()
        ),
    ]
}
