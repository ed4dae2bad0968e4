//! A disk that is full or locked, and files that are damaged or missing.

use super::*;

#[test]
fn flush_fails_whenever_the_disk_is_full_and_recovers_each_time() {
    let home = tempdir().unwrap();
    let mut game = TestGame::launch(&home).play("5");
    for digit in ["1", "2"] {
        set_disk_full(&home, true);
        game = game.play(digit).save();
        assert!(game.flushed.is_err());
        set_disk_full(&home, false);
        game = game.save();
        game.flushed.as_ref().unwrap();
    }
    assert_eq!(TestGame::launch(&home).moves(), 3);
}

#[test]
fn rounds_and_matches_played_on_a_full_disk_are_saved_once_when_it_is_freed() {
    let home = tempdir().unwrap();
    let game = TestGame::launch(&home).play("1256");
    set_disk_full(&home, true);
    let game = after_clock_tick(game.play("9").apply(MatchChange::NextRound).play("12569"));
    let mut game = game.new_match(0).play("5");
    assert_eq!(
        (game.listing().matches.len(), game.records().rounds),
        (2, 0)
    );
    set_disk_full(&home, false);
    game.save().flushed.unwrap();

    let mut game = TestGame::launch(&home).resume(1);
    assert_eq!(
        (game.match_.score().wins.0, game.records().rounds),
        ([1, 1], 2)
    );
}

#[test]
fn a_round_that_cannot_be_logged_stays_in_its_match_file() {
    let home = tempdir().unwrap();
    let log = home.path().join("rounds.jsonl");
    fs::create_dir(&log).unwrap();
    let game = TestGame::launch(&home)
        .play("12569")
        .apply(MatchChange::NextRound)
        .play("5");
    assert!(matches!(game.flushed, Err(StoreError::Io(path, _)) if path == log));
    fs::remove_dir(&log).unwrap();
    for _ in 0..2 {
        let mut game = TestGame::launch(&home);
        assert_eq!((game.moves(), game.records().rounds), (1, 1));
    }
}

#[test]
fn flush_fails_until_the_lock_is_released() {
    let home = tempdir().unwrap();
    let dir = DataDir::at(home.path());
    let held = dir.lock(Duration::ZERO).unwrap();
    let game = TestGame::launch(&home).play("5");
    let error = game.flushed.as_ref().unwrap_err().to_string();
    assert!(error.starts_with("Another program holds the lock"));
    drop(held);
    game.save().flushed.unwrap();
    assert_eq!(TestGame::launch(&home).moves(), 1);
}

#[test]
fn a_similar_round_does_not_match_a_logged_record() {
    let home = tempdir().unwrap();
    let resigned = TestGame::launch(&home).play("5").apply(MatchChange::Resign);
    let mut similar = Round::new(MatchSettings::default(), 1);
    similar.act("b2".parse().unwrap()).unwrap();
    similar.end(EarlyEnding::Resigned(Seat::First)).unwrap();
    let dir = DataDir::at(home.path());
    assert_eq!(
        round_log::find_recent(&dir, resigned.match_.round()).as_ref(),
        resigned.match_.record()
    );
    assert_eq!(round_log::find_recent(&dir, &similar), None);
}
