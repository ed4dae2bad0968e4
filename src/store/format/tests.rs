//! A migrated file is written and read back unchanged, and damage costs only what it touches.

use serde_json::{Value, json};

use super::*;
use crate::matches::progress::HintStep;

const MATCH: &[u8] =
    include_bytes!("../../../tests/fixtures/format-2/matches/ef318ee9eee61fd9.json");
const PUZZLES: &[u8] =
    include_bytes!("../../../tests/fixtures/format-3-bot-and-puzzles/puzzles.json");

/// The match, and whether its file is damaged.
fn match_in(file: &[u8]) -> (Option<SavedMatch>, bool) {
    let mut document = Document::parse(file);
    let saved = read_match(&mut document, |_| None);
    (saved, document.is_damaged)
}

fn progress_in(file: &[u8]) -> (Progress, bool) {
    let mut document = Document::parse(file);
    let progress = read_progress(&mut document, &TimeZone::UTC);
    (progress, document.is_damaged)
}

fn newest_match_file() -> String {
    write_match(&match_in(MATCH).0.unwrap())
}

#[test]
fn a_migrated_file_reads_back_as_it_was() {
    let file = newest_match_file();
    let [old, new]: [Value; 2] =
        [MATCH, file.as_bytes()].map(|it| serde_json::from_slice(it).unwrap());
    for key in [
        "names",
        "movers",
        "first_to",
        "moves",
        "earlier_wins",
        "undone",
        "undone_ending",
        "played",
    ] {
        assert_eq!(new[key], old[key], "{key}");
    }
    assert!(!match_in(MATCH).1);
    let (again, is_damaged) = match_in(file.as_bytes());
    assert_eq!((write_match(&again.unwrap()), is_damaged), (file, false));

    let (progress, is_damaged) = progress_in(PUZZLES);
    let lengths = [
        progress.streaks.len(),
        progress.days.len(),
        progress.levels.len(),
        progress.solved_dailies.len(),
    ];
    assert_eq!((lengths, is_damaged), ([1; 4], false));
    assert_eq!(progress.attempts[0].hint, Some(HintStep::Theme));
    assert_eq!(
        progress_in(to_json_file(&progress).as_bytes()),
        (progress, false)
    );
}

#[test]
fn a_damaged_or_missing_field_of_a_match_is_noticed_and_spares_the_score_and_the_names() {
    let whole: Value = serde_json::from_str(&newest_match_file()).unwrap();
    for key in whole.as_object().unwrap().keys() {
        let (mut damaged, mut lacking) = (whole.clone(), whole.clone());
        damaged[key] = json!(-1);
        lacking.as_object_mut().unwrap().remove(key);
        for file in [damaged, lacking] {
            let (saved, is_damaged) = match_in(file.to_string().as_bytes());
            let Some(saved) = saved else {
                assert!(["variant", "board"].contains(&key.as_str()), "{key}");
                continue;
            };
            assert!(is_damaged, "{key}");
            let salvaged: Value = serde_json::from_str(&write_match(&saved)).unwrap();
            for other in ["names", "earlier_wins", "first_to", "moves", "played"] {
                assert!(
                    other == key || salvaged[other] == whole[other],
                    "{key} cost {other}"
                );
            }
        }
    }
}

#[test]
fn a_match_that_is_cut_short_keeps_the_fields_before_the_cut() {
    let file = newest_match_file();
    let moves = match_in(MATCH).0.unwrap().match_.round().moves().to_vec();
    for length in file.find("\"ending\"").unwrap()..file.trim_end().len() {
        let (saved, is_damaged) = match_in(&file.as_bytes()[..length]);
        assert!(
            is_damaged && saved.unwrap().match_.round().moves() == moves,
            "{length}"
        );
    }
}

#[test]
fn a_damaged_entry_of_the_progress_does_not_cost_the_others() {
    let (progress, _) = progress_in(PUZZLES);
    let mut file: Value = serde_json::from_str(&to_json_file(&progress)).unwrap();
    file["days"]["some day"] = json!("solved");
    for list in ["streaks", "levels", "solved_dailies", "attempts"] {
        file[list].as_array_mut().unwrap().insert(0, json!("junk"));
    }
    assert_eq!(progress_in(file.to_string().as_bytes()), (progress, true));
}
