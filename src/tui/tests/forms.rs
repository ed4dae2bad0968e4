//! The set-up, the menu and the screens that it opens.

use tictactoe::Rules;

use super::Tester;
use crate::tui::{event::Key, form::FormMessage, screens::Screen};

#[test]
fn one_enter_starts_the_classic_game() {
    let game = Tester::at_setup().press(Key::Enter);
    assert_eq!(game.controller().round().game().grid(), Rules::CLASSIC);
    assert_eq!(game.headline(), "Player 1's turn (X)");
}

#[test]
fn enter_after_typing_a_name_goes_to_the_next_row() {
    let setup = Tester::at_setup()
        .types("Lily")
        .press(Key::Enter)
        .types("Max")
        .press(Key::Enter);
    assert!(setup.app.board().is_none());
    assert_eq!(
        setup.press(Key::Enter).plays("5").headline(),
        "Max's turn (O)"
    );
}

#[test]
fn the_setup_refuses_equal_names_and_keeps_the_form() {
    let setup = Tester::at_setup().types("Player 2").choose("Start");
    assert_eq!(
        setup.form().message,
        Some(FormMessage::Error(
            "the names must differ, but both are Player 2"
        ))
    );
}

#[test]
fn the_setup_builds_a_custom_match() {
    let setup = Tester::at_setup()
        .set("Game", "Custom")
        .set("Rows", "4")
        .set("Columns", "7")
        .set("In a row", "5");
    let game = setup
        .set("Opens", "Player 2")
        .set("Symbol", "O for Player 1")
        .choose("Start");
    assert_eq!(
        game.controller().round().game().grid(),
        Rules::new(4, 7, 5).unwrap()
    );
    assert_eq!(game.headline(), "Player 2's turn (X)");
}

#[test]
fn the_menu_begins_with_resume_restart_and_swap() {
    for game in [Tester::ann_and_ben(), Tester::two_computers()] {
        let menu = game.menu();
        let labels: Vec<&str> = menu.form().fields.iter().map(|field| field.label).collect();
        assert_eq!(labels[..3], ["Resume", "Restart round", "Swap symbols"]);
    }
}

#[test]
fn reset_asks_first() {
    let asked = Tester::ann_and_ben()
        .opener_wins()
        .restart()
        .plays("12")
        .menu()
        .choose("Reset score");
    assert_eq!(asked.clone().press(Key::Enter).score(), [1, 0, 0]);
    let reset = asked.choose("Yes, back to zero");
    assert_eq!((reset.score(), reset.moves()), ([0, 0, 0], 2));
}

#[test]
fn the_players_can_be_renamed_in_the_middle_of_a_match() {
    let game = Tester::ann_and_ben().opener_wins().restart().plays("5");
    let form = game.menu().choose("Rename players").press(Key::ClearLine);
    let refused = form.clone().types("Ben").choose("Done");
    assert_eq!(
        refused.form().message,
        Some(FormMessage::Error(
            "the names must differ, but both are Ben"
        ))
    );
    let renamed = form.types("Eve").choose("Done");
    assert_eq!(renamed.headline(), "Eve's turn (X)");
    assert_eq!((renamed.score(), renamed.moves()), ([1, 0, 0], 1));
}

#[test]
fn the_help_is_about_the_screen_on_show() {
    let won = Tester::ann_and_ben().opener_wins();
    for (game, title, key) in [
        (Tester::at_setup(), "New match", "ctrl-u"),
        (Tester::ann_and_ben(), "Tic-Tac-Toe", "1-9"),
        (won.clone().review(), "Review", "home"),
        (won.menu().choose("Records"), "Records", "←→"),
    ] {
        let game = game.help();
        let Screen::Help(help) = game.app.top() else {
            panic!("no help")
        };
        assert_eq!(help.topic.title, title);
        assert!(help.keys.iter().any(|hint| hint.label == key), "{title}");
    }
}
