//! The progress in puzzles.

use tictactoe::{Game, Mark, PuzzleKind, Variant};

use super::*;
use crate::matches::{
    RoundRecord,
    progress::{
        Assistance, Day, HintStep, OwnMistake, ProgressUpdate, PuzzlePosition, PuzzleSeed,
        PuzzleSpec, SavedAttempt, Series,
    },
};

fn solved_on(day: i64) -> StoreRequest {
    StoreRequest::UpdateProgress(vec![ProgressUpdate::CountSolved {
        spec: None,
        assistance: Assistance::default(),
        on: Day::from_number(day),
    }])
}

/// The progress and the unsearched rounds, and whether there was an alert.
fn read(game: TestGame) -> (Progress, Vec<RoundRecord>, bool) {
    let mut events = game.request(StoreRequest::ReadProgress).store.take_events();
    let Some(StoreEvent::Progress(progress, rounds)) = events.pop() else {
        panic!("{events:?}")
    };
    (*progress, rounds, !events.is_empty())
}

#[test]
fn puzzles_from_two_windows_and_from_a_full_disk_all_count() {
    let home = fixtures("format-2");
    let (first, second) = (TestGame::launch(&home), TestGame::launch(&home));
    first.request(solved_on(20_001));
    set_disk_full(&home, true);
    let second = second.request(solved_on(20_002));
    assert!(second.flushed.is_err());
    set_disk_full(&home, false);
    for game in [second, TestGame::launch(&home)] {
        let (progress, ..) = read(game);
        let run = progress.streak_on(Day::from_number(20_002));
        assert_eq!((progress.solved, run, progress.best_streak), (14, 5, 5));
    }
}

#[test]
fn the_file_of_0_2_0_opens_whole_and_is_not_rewritten() {
    let home = fixtures("format-2");
    let bytes = || fs::read(home.path().join("puzzles.json")).unwrap();
    let before = bytes();
    let (progress, _, has_alert) = read(TestGame::launch(&home));
    let run = progress.streak_on(Day::from_number(20_001));
    assert_eq!((progress.solved, run, progress.best_streak), (12, 3, 4));
    assert!(
        progress
            .result_of(PuzzleSpec::of_day(Day::from_number(19_999)))
            .is_some()
    );
    assert!(!has_alert && bytes() == before);
}

#[test]
fn a_file_with_every_field_opens_whole() {
    let (progress, _, has_alert) = read(TestGame::launch(&fixtures("format-2-puzzles")));
    let (christmas, defences) = ("2026-12-25".parse().unwrap(), Series::ALL[1]);
    let defence = PuzzleSpec::new(defences, PuzzleSeed::Day(christmas));
    let half_solved = progress.attempt_at(PuzzleSpec::of_day(christmas)).unwrap();
    assert!(!has_alert && progress.result_of(defence).unwrap().is_helped());
    assert_eq!((half_solved.moves.len(), progress.mistakes.len()), (2, 1));
    assert_eq!(progress.level(defences), Some(2));
}

#[test]
fn all_that_is_saved_is_read_back() {
    let (home, day) = (fixtures("format-2"), Day::from_number(20_001));
    let (mut expected, rounds, _) = read(TestGame::launch(&home));
    let mut game = Game::new(Variant::Ultimate, Mark::O);
    game.play(Cell::new(4, 4)).unwrap();
    let assistance = Assistance {
        hint: Some(HintStep::Cell),
        wrong_moves: 2,
    };
    let mistake = OwnMistake {
        position: PuzzlePosition {
            game: game.clone(),
            kind: PuzzleKind::Defend,
            length: 1,
        },
        played: Cell::new(3, 3),
    };
    let updates = vec![
        ProgressUpdate::SetLevel(Series::ALL[3], 4),
        ProgressUpdate::Searched {
            round: rounds[0].id,
            moves_left: 2,
            found: Some(mistake),
        },
        ProgressUpdate::CountSolved {
            spec: None,
            assistance,
            on: day.plus(365),
        },
        ProgressUpdate::CountSolved {
            spec: Some(PuzzleSpec::of_day(day)),
            assistance,
            on: day,
        },
        ProgressUpdate::SaveAttempt(SavedAttempt {
            spec: PuzzleSpec::new(Series::ALL[2], PuzzleSeed::Number(u64::MAX)),
            start: game,
            moves: vec![Cell::new(3, 3)],
            hint: Some(HintStep::Line),
            assistance,
            has_seen_solution: true,
        }),
    ];
    TestGame::launch(&home).request(StoreRequest::UpdateProgress(updates.clone()));
    for update in updates {
        expected.apply(update);
    }
    assert_eq!(read(TestGame::launch(&home)), (expected, rounds, false));
}

#[test]
fn damaged_progress_keeps_what_is_valid_and_is_backed_up() {
    let cut_short =
        r#"{"version":2,"solved":7,"levels":[{"series":["standard","win"],"in":5}],"ru"#;
    let bad_entry = r#"{"version":2,"solved":7,"run":0,"best_run":0,"last_day":null,"last_daily":null,
        "levels":[{"series":["standard","defend"],"in":9},{"series":["standard","win"],"in":5}]}"#;
    for text in [cut_short, bad_entry] {
        let home = tempdir().unwrap();
        fs::write(home.path().join("puzzles.json"), text).unwrap();
        let (progress, _, has_alert) = read(TestGame::launch(&home));
        assert_eq!(
            (progress.solved, progress.levels),
            (7, vec![(Series::MAIN, 5)])
        );
        assert!(has_alert && home.path().join("puzzles.json.damaged-1").exists());
    }
}
