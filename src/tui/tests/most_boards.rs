//! Ultimate where most boards win.

use tictactoe::Variant;

use super::{
    Tester,
    pair::{GUEST, HOST, Pair},
};
use crate::{matches::MatchSettings, notation::share_command};

/// X has four boards and O three, and X closes the last with 17.
const BEFORE_X_WINS: &str = "57 75 52 28 83 31 15 53 34 45 56 69 96 66 63 39 94 46 61 14 47 73 \
    32 25 55 58 85 54 49 98 87 77 95 59 62 22 48 35 51 19 13 18";
/// O closes the last board, and has three to X's five.
const O_CLOSES_AND_LOSES: &str = "24 45 51 14 48 85 56 63 31 17 79 97 72 26 65 54 41 11 33 38 84 43 \
    32 28 87 73 81 47 77 76 69 94 78 91 61 59 55 52 21 22 27 53 58 57";
const FOUR_EACH: &str = "87 73 34 45 54 46 65 53 39 91 18 88 85 51 19 95 55 52 23 36 64 44 \
    66 99 17 79 83 31 33 37 77 76 38 28 21 26 22 35 32";

fn ann_and_ben() -> Tester {
    Tester::ann_and_ben_at(Variant::UltimateMostBoards)
}

fn settings() -> MatchSettings {
    MatchSettings {
        variant: Variant::UltimateMostBoards,
        ..MatchSettings::default()
    }
}

#[test]
fn the_rule_is_chosen_under_more_and_holds_only_for_ultimate() {
    let home = Tester::at_home().set("Game", "Ultimate").choose_more();
    let home = home.set("No line", "Most boards win").choose("Done");
    let command = |home: Tester| {
        share_command(
            home.choose("Start").controller().round().game(),
            None,
            Default::default(),
        )
    };
    assert_eq!(
        command(home.clone()),
        "tictactoe --variant ultimate --most-boards"
    );
    let classic = home.set("Game", "Classic");
    let more = classic.clone().choose_more();
    assert!(
        more.form()
            .fields
            .iter()
            .all(|field| field.label != "No line")
    );
    assert_eq!(command(classic), "tictactoe --size 3");
}

#[test]
fn more_boards_win_whoever_closes_the_last_and_undo_takes_the_point_back() {
    for moves in [&format!("{BEFORE_X_WINS} 17"), O_CLOSES_AND_LOSES] {
        let game = ann_and_ben().places(moves);
        assert_eq!(game.headline(), "Congratulations Ann, you have won!");
        assert_eq!(game.detail(), "X wins 5 boards to 3");
        assert_eq!(game.score().iter().sum::<u32>(), 1);
        assert_eq!(game.clone().undo().score(), [0, 0, 0]);
        assert_eq!(game.undo().redo().detail(), "X wins 5 boards to 3");

        let plain = Tester::ann_and_ben_at(Variant::Ultimate).places(moves);
        assert_eq!(plain.headline(), "This is a draw game");
    }
}

#[test]
fn equal_boards_are_a_draw() {
    let game = ann_and_ben().places(FOUR_EACH);
    assert_eq!(game.headline(), "This is a draw game");
    assert_eq!(game.detail(), "The boards are level, 4 to 4");
}

#[test]
fn level_boards_that_nobody_can_add_to_may_be_called_a_draw() {
    let game = ann_and_ben().places(FOUR_EACH.trim_end_matches(" 32"));
    let detail = game.detail();
    assert!(detail.contains("nobody can win another"), "{detail}");
    assert_eq!(game.call_draw().detail(), "The boards are level, 4 to 4");
}

#[test]
fn a_round_without_a_line_left_is_not_dead_while_the_count_can_win_it() {
    let game = ann_and_ben().places(BEFORE_X_WINS);
    assert_eq!(
        game.clone().call_draw().detail(),
        "The round can still be won, so play on"
    );
    let hint = game.hint().detail();
    assert!(
        hint.contains("closes the last board and wins with more boards"),
        "{hint}"
    );
}

#[test]
fn two_machines_agree_on_a_win_by_count() {
    let mut pair = Pair::at(settings());
    for (cell, side) in O_CLOSES_AND_LOSES
        .split(' ')
        .zip([HOST, GUEST].into_iter().cycle())
    {
        pair.does(side, |player| player.places(cell));
    }
    assert_eq!(
        pair.headlines(),
        ["Congratulations Ann, you have won!", "Ann wins"]
    );
}
