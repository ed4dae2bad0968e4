//! Saving matches, also from two windows (processes) at once.

use super::*;
use crate::store::Alert;

#[test]
fn a_match_without_a_move_writes_no_files() {
    let home = tempdir().unwrap();
    TestGame::launch(&home)
        .apply(MatchChange::SwapSymbols)
        .new_match(3);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_new_match_keeps_the_old_one_and_a_launch_resumes_the_one_played_last() {
    let home = tempdir().unwrap();
    let first = after_clock_tick(TestGame::launch(&home).play("125"));
    after_clock_tick(first.new_match(0).play("9")).new_match(0);
    let game = TestGame::launch(&home);
    assert_eq!(game.moves(), 1);
    assert_eq!(game.resume(1).moves(), 3);
    assert_eq!(TestGame::launch(&home).moves(), 3);

    fs::remove_file(home.path().join("latest")).unwrap();
    assert_eq!(
        TestGame::launch(&home).moves(),
        3,
        "`latest` is only a cache"
    );
}

#[test]
fn a_match_that_ends_is_no_longer_kept_unless_its_end_is_undone() {
    let home = tempdir().unwrap();
    let mut game = after_clock_tick(TestGame::launch(&home).play("5"))
        .new_match(1)
        .play("12569");
    assert_eq!(
        (game.listing().matches.len(), game.records().rounds),
        (1, 1)
    );
    assert_eq!(TestGame::launch(&home).moves(), 1);
    assert_eq!(game.apply(MatchChange::Undo).listing().matches.len(), 2);
}

#[test]
fn a_deleted_match_leaves_its_rounds_in_the_records() {
    let home = tempdir().unwrap();
    let mut game = TestGame::launch(&home).play("12569");
    let file = game.listing().matches[0].file;
    game.request(StoreRequest::DeleteMatch(file));
    let mut game = TestGame::launch(&home);
    assert_eq!(
        (game.moves(), game.listing(), game.records().rounds),
        (0, MatchListing::default(), 1)
    );
}

#[test]
fn two_windows_on_one_match_each_keep_their_moves() {
    let home = tempdir().unwrap();
    TestGame::launch(&home).play("5");
    let (one, other) = (TestGame::launch(&home), TestGame::launch(&home));
    let one = one.play("1");
    let mut other = other.play("9");
    assert_eq!(
        other.store.take_events(),
        [StoreEvent::Alert(Alert::Forked)]
    );
    after_clock_tick(one.play("2"));
    after_clock_tick(other.play("87"));

    let game = TestGame::launch(&home);
    assert_eq!(game.moves(), 4);
    let mut game = game.resume(1);
    assert_eq!((game.moves(), game.listing().matches.len()), (3, 2));
}

#[test]
fn a_forked_match_leaves_the_other_windows_round_in_the_records() {
    let home = tempdir().unwrap();
    let (one, other) = (
        TestGame::launch(&home).play("14253"),
        TestGame::launch(&home),
    );
    one.apply(MatchChange::NextRound).play("5");
    let mut other = other.apply(MatchChange::Undo).play("86");
    assert_eq!(other.records().rounds, 2);
}

#[test]
fn the_same_finish_in_two_windows_is_one_round() {
    let home = tempdir().unwrap();
    let (one, other) = (
        TestGame::launch(&home).play("1425"),
        TestGame::launch(&home),
    );
    one.play("3");
    let mut other = other.play("3");
    assert_eq!(other.records().rounds, 1);
    assert_eq!(
        other.apply(MatchChange::Undo).play("86").records().rounds,
        1
    );
}

#[test]
fn a_match_that_another_window_has_ended_is_saved_again_with_an_alert() {
    let home = tempdir().unwrap();
    let (one, other) = (
        TestGame::launch(&home).new_match(1).play("1425"),
        TestGame::launch(&home),
    );
    one.play("3");
    let mut other = other.play("9");
    assert_eq!(
        other.store.take_events(),
        [StoreEvent::Alert(Alert::Recreated)]
    );
    assert_eq!(TestGame::launch(&home).moves(), 5);
}
