//! The options, the puzzle progress, and the data directory itself.

use super::*;

#[test]
fn two_windows_change_different_options() {
    let home = tempdir().unwrap();
    let (one, other, default) = (
        TestGame::launch(&home),
        TestGame::launch(&home),
        Options::default(),
    );
    one.request(StoreRequest::SaveOption(
        OptionKey::Motion,
        Options {
            motion: false,
            ..default
        },
    ));
    other.request(StoreRequest::SaveOption(
        OptionKey::Colours,
        Options {
            colours: Colours::None,
            ..default
        },
    ));
    assert_eq!(
        TestGame::launch(&home).options,
        Options {
            motion: false,
            colours: Colours::None,
            ..default
        }
    );
}

#[cfg(unix)]
#[test]
fn new_folders_are_private() {
    use std::os::unix::fs::PermissionsExt;

    let parent = tempdir().unwrap();
    let (mut store, _) = Store::open_in(DataDir::at(&parent.path().join("share/game")));
    store.handle(StoreRequest::SaveMatch(Box::new(
        TestGame::launch(&tempdir().unwrap()).play("5").match_,
    )));
    store.flush(Duration::ZERO).unwrap();
    for folder in ["share", "share/game", "share/game/matches"] {
        let mode = fs::metadata(parent.path().join(folder))
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o700, "{folder}");
    }
}

#[test]
fn puzzles_from_two_windows_and_from_a_full_disk_all_count() {
    let solved = |day| {
        StoreRequest::CountPuzzle(Solved {
            on: Day(day),
            is_daily: false,
        })
    };
    let home = fixtures("format-2");
    let (first, second) = (TestGame::launch(&home), TestGame::launch(&home));
    first.request(solved(20_001));
    set_disk_full(&home, true);
    let second = second.request(solved(20_002));
    assert!(second.flushed.is_err());
    set_disk_full(&home, false);
    let reports = second
        .request(StoreRequest::ReadProgress)
        .store
        .take_events();
    let Some(StoreEvent::Progress(progress)) = reports.last() else {
        panic!("{reports:?}")
    };
    assert_eq!(
        (progress.solved, progress.streak, progress.best_streak),
        (14, 5, 5)
    );
    assert!(
        fs::read_to_string(home.path().join("puzzles.json"))
            .unwrap()
            .contains("\"solved\": 14")
    );
}

#[test]
fn damaged_puzzle_progress_keeps_its_valid_fields_and_is_backed_up() {
    let home = tempdir().unwrap();
    fs::write(
        home.path().join("puzzles.json"),
        r#"{"version":2,"solved":7,"ru"#,
    )
    .unwrap();
    let reports = TestGame::launch(&home)
        .request(StoreRequest::ReadProgress)
        .store
        .take_events();
    assert!(matches!(
        reports[..],
        [
            StoreEvent::Alert(_),
            StoreEvent::Progress(Progress { solved: 7, .. })
        ]
    ));
    assert!(home.path().join("puzzles.json.damaged-1").exists());
}
