//! Keeping matches, also from two windows at once.

use super::*;

#[test]
fn a_match_without_a_move_leaves_nothing_behind() {
    let home = tempdir().unwrap();
    Run::launch(&home).obey(Command::SwapSymbols).new_match(3);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_new_match_keeps_the_old_one_and_a_launch_resumes_the_one_played_last() {
    let home = tempdir().unwrap();
    let first = a_moment_later(Run::launch(&home).play("125"));
    a_moment_later(first.new_match(0).play("9")).new_match(0);
    let run = Run::launch(&home);
    assert_eq!(run.moves(), 1);
    assert_eq!(run.resume(1).moves(), 3);
    assert_eq!(Run::launch(&home).moves(), 3);

    fs::remove_file(home.path().join("latest")).unwrap();
    assert_eq!(Run::launch(&home).moves(), 3, "the short cut is not needed");
}

#[test]
fn a_match_that_ends_is_no_longer_kept_unless_its_end_is_undone() {
    let home = tempdir().unwrap();
    let mut run = a_moment_later(Run::launch(&home).play("5"))
        .new_match(1)
        .play("12569");
    assert_eq!((run.listing().matches.len(), run.records().rounds), (1, 1));
    assert_eq!(Run::launch(&home).moves(), 1);
    assert_eq!(run.obey(Command::Undo).listing().matches.len(), 2);
}

#[test]
fn a_deleted_match_leaves_its_rounds_in_the_records() {
    let home = tempdir().unwrap();
    let mut run = Run::launch(&home).play("12569");
    let file = run.listing().matches[0].file;
    run.ask(Request::DeleteMatch(file));
    let mut run = Run::launch(&home);
    assert_eq!(
        (run.moves(), run.listing(), run.records().rounds),
        (0, Listing::default(), 1)
    );
}

#[test]
fn two_windows_on_one_match_each_keep_their_moves() {
    let home = tempdir().unwrap();
    Run::launch(&home).play("5");
    let (one, other) = (Run::launch(&home), Run::launch(&home));
    let one = one.play("1");
    let mut other = other.play("9");
    assert!(
        matches!(&other.store.take_reports()[..], [Report::Alert(text)] if text.contains("as a copy"))
    );
    a_moment_later(one.play("2"));
    a_moment_later(other.play("87"));

    let run = Run::launch(&home);
    assert_eq!(run.moves(), 4);
    let mut run = run.resume(1);
    assert_eq!((run.moves(), run.listing().matches.len()), (3, 2));
}

#[test]
fn a_copy_leaves_the_other_windows_round_in_the_records() {
    let home = tempdir().unwrap();
    let (one, other) = (Run::launch(&home).play("14253"), Run::launch(&home));
    one.obey(Command::NextRound).play("5");
    let mut other = other.obey(Command::Undo).play("86");
    assert_eq!(other.records().rounds, 2);
}

#[test]
fn the_same_finish_in_two_windows_is_one_round() {
    let home = tempdir().unwrap();
    let (one, other) = (Run::launch(&home).play("1425"), Run::launch(&home));
    one.play("3");
    let mut other = other.play("3");
    assert_eq!(other.records().rounds, 1);
    assert_eq!(other.obey(Command::Undo).play("86").records().rounds, 1);
}

#[test]
fn a_match_that_another_window_has_ended_goes_on_with_a_word() {
    let home = tempdir().unwrap();
    let (one, other) = (
        Run::launch(&home).new_match(1).play("1425"),
        Run::launch(&home),
    );
    one.play("3");
    let mut other = other.play("9");
    assert!(
        matches!(&other.store.take_reports()[..], [Report::Alert(text)] if text.contains("ended or deleted"))
    );
    assert_eq!(Run::launch(&home).moves(), 5);
}
