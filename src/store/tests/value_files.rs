//! The options, and the data directory itself.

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
    store.handle(StoreRequest::SaveMatch(
        Box::new(TestGame::launch(&tempdir().unwrap()).play("5").match_),
        Default::default(),
    ));
    store.flush(Duration::ZERO).unwrap();
    for folder in ["share", "share/game", "share/game/matches"] {
        let mode = fs::metadata(parent.path().join(folder))
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o700, "{folder}");
    }
}
