//! A disk that is full or locked, and files that are damaged or missing.

use super::*;

#[test]
fn every_outage_is_trouble_for_as_long_as_it_lasts() {
    let home = tempdir().unwrap();
    let mut run = Run::launch(&home).play("5");
    for digit in ["1", "2"] {
        set_full(&home, true);
        run = run.play(digit).saved();
        assert!(run.trouble.is_some());
        set_full(&home, false);
        run = run.saved();
        assert_eq!(run.trouble, None);
    }
    assert_eq!(Run::launch(&home).moves(), 3);
}

#[test]
fn rounds_and_matches_played_on_a_full_disk_are_saved_once_when_it_is_freed() {
    let home = tempdir().unwrap();
    let run = Run::launch(&home).play("1256");
    set_full(&home, true);
    let run = a_moment_later(run.play("9").obey(Command::NextRound).play("12569"));
    let mut run = run.new_match(0).play("5");
    assert_eq!((run.listing().matches.len(), run.records().rounds), (2, 0));
    set_full(&home, false);
    assert_eq!(run.saved().trouble, None);

    let mut run = Run::launch(&home).resume(1);
    assert_eq!(
        (run.match_.score().wins.0, run.records().rounds),
        ([1, 1], 2)
    );
}

#[test]
fn a_round_that_cannot_reach_the_log_waits_in_its_match() {
    let home = tempdir().unwrap();
    let log = home.path().join("rounds.jsonl");
    fs::create_dir(&log).unwrap();
    let run = Run::launch(&home)
        .play("12569")
        .obey(Command::NextRound)
        .play("5");
    assert!(run.trouble.unwrap().contains("rounds.jsonl"));
    fs::remove_dir(&log).unwrap();
    for _ in 0..2 {
        let mut run = Run::launch(&home);
        assert_eq!((run.moves(), run.records().rounds), (1, 1));
    }
}

#[test]
fn a_lock_that_is_held_is_trouble_until_it_is_let_go() {
    let home = tempdir().unwrap();
    let folder = Folder::at(home.path());
    let held = folder.lock(Duration::ZERO).unwrap();
    let run = Run::launch(&home).play("5");
    assert!(
        run.trouble
            .as_ref()
            .unwrap()
            .starts_with("Another program holds the lock")
    );
    drop(held);
    assert_eq!(run.saved().trouble, None);
    assert_eq!(Run::launch(&home).moves(), 1);
}

#[test]
fn a_lost_record_is_not_taken_for_that_of_a_like_round() {
    let home = tempdir().unwrap();
    let resigned = Run::launch(&home).play("5").obey(Command::Resign);
    let mut like = Round::new(Settings::default(), 1);
    like.place(Cell::new(1, 1)).unwrap();
    like.end(Ending::Resigned(Seat::First)).unwrap();
    let folder = Folder::at(home.path());
    assert_eq!(
        rounds::find(&folder, resigned.match_.round()).as_ref(),
        resigned.match_.record()
    );
    assert_eq!(rounds::find(&folder, &like), None);
}
