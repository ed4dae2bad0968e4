//! The menu and the screens that it opens.

use super::Tester;
use crate::tui::{event::Key, form::FormMessage, screens::Screen};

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
    let form = game.menu().choose("Players").press(Key::ClearLine);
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
        (Tester::at_home(), "Home screen", "ctrl-u"),
        (Tester::ann_and_ben(), "Tic-Tac-Toe", "1-9"),
        (won.clone().review(), "Review", "home"),
        (won.menu().choose("History").types("r"), "History", "←→"),
    ] {
        let game = game.help();
        let Screen::Help(help) = game.app.top() else {
            panic!("no help")
        };
        assert_eq!(help.topic.title, title);
        assert!(help.keys.iter().any(|hint| hint.label == key), "{title}");
    }
}
