//! The home screen.

use tictactoe::{Level, Mark, Outcome, Rules, Variant};

use super::{Tester, drawing::text};
use crate::{
    matches::{PlayerKind, Seat},
    notation::presets::Preset,
    tui::{
        event::{ClickTarget, Input, Key},
        form::FormMessage,
        screens::Screen,
    },
};

#[test]
fn one_enter_starts_the_classic_game() {
    let game = Tester::at_home().press(Key::Enter);
    assert_eq!(game.controller().round().game().rules(), Rules::CLASSIC);
    assert_eq!(game.headline(), "Player 1's turn (X)");
}

#[test]
fn enter_after_typing_a_name_goes_to_the_next_row() {
    let home = Tester::at_home()
        .types("Lily")
        .press(Key::Enter)
        .types("Max")
        .press(Key::Enter);
    assert!(home.app.board().is_none());
    assert_eq!(
        home.press(Key::Enter).plays("5").headline(),
        "Max's turn (O)"
    );
}

#[test]
fn equal_names_are_refused() {
    let home = Tester::at_home().types("Player 2").choose("Start");
    assert_eq!(
        home.form().message,
        Some(FormMessage::Error(
            "the names must differ, but both are Player 2"
        ))
    );
}

#[test]
fn the_arrows_choose_the_game_from_the_start() {
    let game = Tester::at_home().press(Key::Right).press(Key::Enter);
    assert_eq!(
        game.controller().round().game().variant(),
        Variant::Ultimate
    );
}

#[test]
fn a_name_may_begin_with_a_letter_that_is_a_shortcut_elsewhere() {
    for name in ["Quinn", "lily"] {
        let game = Tester::at_home().types(name).choose("Start");
        assert_eq!(game.headline(), format!("{name}'s turn (X)"));
    }
}

#[test]
fn choosing_the_computer_keeps_a_typed_name() {
    let against_easy = Tester::at_home()
        .go_to("Player 2")
        .types("Ben")
        .press(Key::Right);
    let game = against_easy.clone().press(Key::Enter);
    let kinds = game.controller().round().players().player_kinds();
    assert_eq!(kinds[Seat::Second], PlayerKind::Computer(Level::Easy));

    let against_ben = against_easy.press(Key::Left).press(Key::Enter);
    assert_eq!(against_ben.plays("5").headline(), "Ben's turn (O)");
}

#[test]
fn the_arrows_move_the_caret_inside_a_name() {
    let home = Tester::at_home()
        .types("An")
        .press(Key::Left)
        .types("n")
        .press(Key::Right)
        .types("a");
    assert_eq!(home.choose("Start").headline(), "Anna's turn (X)");
}

#[test]
fn a_click_on_a_name_does_not_change_who_plays() {
    let home = Tester::at_home().input(Input::Click(ClickTarget::Name(Seat::Second)));
    let game = home.types("Ben").choose("Start");
    assert_eq!(game.plays("5").headline(), "Ben's turn (O)");
}

#[test]
fn more_builds_a_custom_match() {
    let more = Tester::at_home()
        .set("Symbols", "O")
        .choose_more()
        .set("Opens", "Player 2");
    let home = more
        .set("Rows", "4")
        .set("Columns", "7")
        .set("In a row", "5")
        .back();
    let game = home.press(Key::Enter);
    assert_eq!(
        game.controller().round().game().rules(),
        Rules::new(4, 7, 5).unwrap()
    );
    assert_eq!(game.headline(), "Player 2's turn (X)");
}

#[test]
fn more_offers_no_size_for_a_game_that_has_only_one() {
    let more = Tester::at_home().set("Game", "Ultimate").choose_more();
    let labels: Vec<&str> = more.form().fields.iter().map(|field| field.label).collect();
    assert_eq!(labels, ["Opens", "Length", "No line", "Done"]);
}

#[test]
fn the_puzzle_and_a_friend_are_one_choice_away() {
    let home = Tester::at_home();
    assert!(matches!(
        home.clone().choose("Today's puzzle").app.top(),
        Screen::Puzzle(_)
    ));
    assert!(matches!(
        home.choose("Play a friend").app.top(),
        Screen::Network(_)
    ));
}

#[test]
fn each_picture_shows_its_games_rule() {
    let sample = |word| {
        let preset = Preset::named(word).unwrap();
        preset.sample(preset.variant.unwrap(), Mark::X)
    };
    let winner = |word| match sample(word).outcome() {
        Outcome::Win(win) => Some(*win.symbol()),
        _ => None,
    };
    assert_eq!(["classic", "gomoku", "5x5"].map(winner), [Some(Mark::X); 3]);
    assert_eq!(winner("misere"), Some(Mark::O));
    assert!(sample("vanishing").vanishing().is_some());
    assert_eq!(sample("ultimate").moves().len(), 38);
}

#[test]
fn a_question_mark_opens_the_help_unless_a_name_is_being_typed() {
    assert!(matches!(
        Tester::at_home().types("?").app.top(),
        Screen::Help(_)
    ));
    assert!(text(&Tester::at_home().types("Who?"), 80, 24).contains("Who?"));
}
