//! Files in every released format still open with nothing lost.

use tictactoe::{Skill, Variant};

use super::*;
use crate::matches::{SkillKey, Skills};

#[test]
fn an_interrupted_migration_loses_nothing_and_duplicates_nothing() {
    let home = fixtures("format-1");
    let old_file = home.path().join("match.json");
    let old_bytes = fs::read(&old_file).unwrap();

    // Before the new file is written.
    set_disk_full(&home, true);
    assert_eq!(TestGame::launch(&home).moves(), 2);
    set_disk_full(&home, false);
    assert!(old_file.exists());
    // After it is written, and before the old one is removed.
    TestGame::launch(&home).apply(MatchChange::Redo);
    fs::write(&old_file, old_bytes).unwrap();

    let mut game = TestGame::launch(&home);
    assert_eq!((game.moves(), game.match_.score().wins.0), (4, [0, 2]));
    assert_eq!(
        (game.listing().matches.len(), game.records().rounds),
        (1, 4)
    );
    assert!(!old_file.exists());
}

#[test]
fn format_1_keeps_names_that_look_alike_and_a_draw_to_redo() {
    let home = tempdir().unwrap();
    let moves = "a1 b2 b1 c1 a3 a2 c2 b3";
    let file = format!(
        r#"{{"version":1,"names":["é","e\u0301"],"opponent":"human","symbol":"X","first":1,"board":[3,3,3],
        "round":1,"moves":"{moves}","called_draw":false,"earlier_wins":[0,0],"earlier_draws":0,
        "undone":"{moves}","redo_stops":[8],"finish":null}}"#
    );
    fs::write(home.path().join("match.json"), file).unwrap();
    assert_eq!(TestGame::launch(&home).store.take_events(), []);
    let game = TestGame::launch(&home).apply(MatchChange::Redo);
    assert_eq!(game.match_.round().ending(), Some(EarlyEnding::CalledDraw));
    assert_eq!(
        game.match_.round().players()[Seat::Second].name.to_string(),
        "e\u{301}"
    );
}

#[test]
fn format_2_opens_whole() {
    let home = fixtures("format-2");
    let mut game = TestGame::launch(&home);
    assert_eq!(game.store.take_events(), []);
    assert!(!game.options.motion);
    assert_eq!(
        (
            game.listing().matches.len(),
            game.listing().unreadable,
            game.records().rounds
        ),
        (2, 0, 3)
    );
    assert_eq!(game.match_.round().settings().first_to, NonZeroU32::new(3));
    assert_eq!((game.moves(), game.match_.score().wins.0), (2, [1, 0]));

    let game = game.apply(MatchChange::Redo);
    assert_eq!(
        game.match_.round().ending(),
        Some(EarlyEnding::Resigned(Seat::Second))
    );
    let game = game.resume(1);
    assert_eq!(
        game.match_.round().players()[Seat::First].title(),
        "Computer (hard)"
    );
}

#[test]
fn format_2_opens_every_variant_and_both_ends_of_a_link() {
    let home = fixtures("format-2-variants-and-friends");
    let mut game = TestGame::launch(&home);
    assert_eq!(game.store.take_events(), []);
    assert!(!game.options.bell);
    let summary = |kept: MatchSummary| {
        format!(
            "{} {}: {}",
            kept.settings.variant,
            pairing(&kept.settings.players, Player::title),
            kept.moves
        )
    };
    let kept: Vec<String> = game.listing().matches.into_iter().map(summary).collect();
    assert_eq!(
        kept,
        [
            "ultimate Ann vs Ben (remote): 1",
            "standard Eve (remote) vs Ann: 1",
            "vanishing Player 1 vs Player 2: 7",
            "misere Zoë vs Computer (easy): 2",
        ]
    );
    assert_eq!(
        (game.records().rounds, game.match_.score().wins.0),
        (1, [1, 0])
    );

    let link = |game: &TestGame| {
        game.match_
            .link()
            .map(|link| (link.role, link.address.to_string()))
    };
    assert_eq!(link(&game), Some((Role::Host, "127.0.0.1:7333".to_owned())));
    assert_eq!(
        link(&game.resume(1)),
        Some((Role::Guest, "127.0.0.1:47530".to_owned()))
    );
}

fn remembered_level(home: &TempDir, settings: &MatchSettings) -> u8 {
    let (_, saved) = Store::open_in(DataDir::at(home.path()));
    saved.skills.get(&SkillKey::of(settings).unwrap()).level()
}

#[test]
fn format_3_opens_whole() {
    let home = fixtures("format-3");
    let mut game = TestGame::launch(&home);
    assert_eq!(game.store.take_events(), []);
    let round = game.match_.round().clone();
    assert_eq!((round.skill(), game.moves()), (Skill::new(3, 1), 1));
    assert_eq!(remembered_level(&home, round.settings()), 3);
    assert_eq!(game.records().recent[0].round.skill(), Skill::new(7, 0));
}

#[test]
fn format_3_opens_a_bot_and_the_rule_of_most_boards() {
    let home = fixtures("format-3-bot-and-puzzles");
    let mut game = TestGame::launch(&home);
    assert_eq!(game.store.take_events(), []);
    assert_eq!(
        game.match_.round().game().variant(),
        Variant::UltimateMostBoards
    );
    let game = game.apply(MatchChange::Redo);
    assert_eq!(game.moves(), 2);
    let game = game.resume(1);
    let bot = game.match_.round().players()[Seat::Second].kind.to_string();
    assert_eq!(
        (bot.as_str(), game.moves()),
        ("codingame:tictactoe bot codingame --level easy", 2)
    );
}

#[test]
fn a_damaged_level_does_not_cost_the_others() {
    let home = fixtures("format-3");
    let file = home.path().join("levels.json");
    let off_the_scale =
        r#"[{"name":"Ben","variant":"misere","board":[3,3,3],"level":21,"rounds_adapted":0},{"#;
    let damaged = fs::read_to_string(&file)
        .unwrap()
        .replace("[{", off_the_scale);
    fs::write(&file, &damaged).unwrap();

    let game = TestGame::launch(&home);
    assert_eq!(remembered_level(&home, game.match_.round().settings()), 3);
    let backup = fs::read_to_string(home.path().join("levels.json.damaged-1"));
    assert_eq!(backup.unwrap(), damaged);
}

/// Each of the files that a finished round changes fails to be written in turn, and the game is then killed.
#[test]
fn a_level_is_saved_with_its_round_or_not_at_all() {
    for blocked in [".draft", "rounds.jsonl", "levels.json"] {
        let home = fixtures("format-3");
        let mut game = TestGame::launch(&home);
        let settings = game.match_.round().settings().clone();
        let (path, aside) = (home.path().join(blocked), home.path().join("aside"));
        let _ = fs::rename(&path, &aside);
        fs::create_dir(&path).unwrap();

        game.match_.apply(Seat::First, MatchChange::Resign).unwrap();
        let mut levels = Skills::default();
        levels.set(SkillKey::of(&settings).unwrap(), Skill::new(1, 2).unwrap());
        let request = StoreRequest::SaveMatch(Box::new(game.match_.clone()), levels);
        assert!(game.request(request).flushed.is_err());

        fs::remove_dir(&path).unwrap();
        let _ = fs::rename(&aside, &path);
        let at_launch = remembered_level(&home, &settings);
        let is_over = TestGame::launch(&home).match_.round().is_over();
        assert_eq!(is_over, blocked != ".draft");
        let expected = if is_over { 1 } else { 3 };
        assert_eq!(
            [at_launch, remembered_level(&home, &settings)],
            [expected; 2]
        );
    }
}

#[test]
fn help_is_saved_with_the_match_and_with_its_record() {
    let home = tempdir().unwrap();
    let mut game = TestGame::launch(&home);
    game.match_.set_helped(true);
    drop(game.play("12"));
    let mut game = TestGame::launch(&home)
        .play("569")
        .apply(MatchChange::NextRound)
        .play("12569");
    let helped = game.records().recent.into_iter().map(|past| past.is_helped);
    assert_eq!(Vec::from_iter(helped), [false, true]);
}

#[test]
fn a_match_for_most_boards_keeps_its_rule() {
    let home = fixtures("format-3");
    let variant = Variant::UltimateMostBoards;
    let match_ = Match::new(MatchSettings {
        variant,
        ..MatchSettings::default()
    });
    let game = TestGame {
        match_,
        ..TestGame::launch(&home)
    };
    drop(game.play("5").apply(MatchChange::Resign));

    let mut game = TestGame::launch(&home);
    assert_eq!(game.match_.round().game().variant(), variant);
    assert_eq!(game.records().recent[0].round.game().variant(), variant);
}
