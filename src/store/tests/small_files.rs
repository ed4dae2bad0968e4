//! The options, the count of puzzles, and the folder itself.

use super::*;

#[test]
fn two_windows_change_different_options() {
    let home = tempdir().unwrap();
    let (one, other, usual) = (Run::launch(&home), Run::launch(&home), Options::default());
    one.ask(Request::SaveOption(
        Preference::Motion,
        Options {
            motion: false,
            ..usual
        },
    ));
    other.ask(Request::SaveOption(
        Preference::Colours,
        Options {
            colours: Colours::None,
            ..usual
        },
    ));
    assert_eq!(
        Run::launch(&home).options,
        Options {
            motion: false,
            colours: Colours::None,
            ..usual
        }
    );
}

#[cfg(unix)]
#[test]
fn new_folders_are_private() {
    use std::os::unix::fs::PermissionsExt;

    let parent = tempdir().unwrap();
    let (mut store, _) = Store::open_in(Folder::at(&parent.path().join("share/game")));
    store.handle(Request::SaveMatch(Box::new(
        Run::launch(&tempdir().unwrap()).play("5").match_,
    )));
    assert_eq!(store.flush(Duration::ZERO), None);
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
        Request::CountPuzzle(Solved {
            on: Day(day),
            is_daily: false,
        })
    };
    let home = fixtures("format-2");
    let (first, second) = (Run::launch(&home), Run::launch(&home));
    first.ask(solved(20_001));
    set_full(&home, true);
    let second = second.ask(solved(20_002));
    assert!(second.trouble.is_some());
    set_full(&home, false);
    let reports = second.ask(Request::ReadProgress).store.take_reports();
    let Some(Report::Progress(progress)) = reports.last() else {
        panic!("{reports:?}")
    };
    assert_eq!(
        (progress.solved, progress.run, progress.best_run),
        (14, 5, 5)
    );
    assert!(
        fs::read_to_string(home.path().join("puzzles.json"))
            .unwrap()
            .contains("\"solved\": 14")
    );
}

#[test]
fn a_damaged_count_of_puzzles_keeps_its_sound_fields_and_its_bytes() {
    let home = tempdir().unwrap();
    fs::write(
        home.path().join("puzzles.json"),
        r#"{"version":2,"solved":7,"ru"#,
    )
    .unwrap();
    let reports = Run::launch(&home)
        .ask(Request::ReadProgress)
        .store
        .take_reports();
    assert!(matches!(
        reports[..],
        [
            Report::Alert(_),
            Report::Progress(Progress { solved: 7, .. })
        ]
    ));
    assert!(home.path().join("puzzles.json.damaged-1").exists());
}
