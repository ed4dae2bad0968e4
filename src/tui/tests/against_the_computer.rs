//! The computer in either seat, and in both.

use tictactoe::Level;

use super::{Tester, drawing::text};
use crate::{
    bots::BotError,
    control::{Effect, EngineResult},
    matches::{MatchSettings, PlayerKind, Seat},
    tui::event::Key,
};

#[test]
fn a_move_typed_on_the_computers_turn_is_not_played() {
    let game = Tester::ann_against(Level::Expert, Seat::First)
        .plays("123")
        .press(Key::Enter);
    assert_eq!(
        (game.moves(), game.headline().as_str()),
        (1, "Computer's turn (O)")
    );
    let game = game.engine_answers();
    assert_eq!(
        (game.moves(), game.detail().as_str()),
        (2, "Computer played 5")
    );
}

#[test]
fn the_computer_can_take_the_first_seat() {
    let setup = Tester::at_home().go_to("Player 2").types("Ben");
    let game = setup
        .set("Player 1", "expert")
        .choose("Start")
        .engine_answers();
    assert_eq!(
        (game.moves(), game.headline().as_str()),
        (1, "Ben's turn (O)")
    );
    assert_eq!(game.undo().detail(), "Nothing to undo");
}

#[test]
fn space_pauses_two_computers_and_so_does_undo() {
    let game = Tester::two_computers().engine_answers_once(false);
    let paused = game.clone().space().engine_answers();
    assert_eq!((paused.moves(), paused.detail().as_str()), (1, "Paused"));
    assert_eq!(paused.space().engine_answers().moves(), 9);
    assert_eq!(game.undo().engine_answers().moves(), 0);
}

#[test]
fn share_has_the_moves_that_were_made_while_the_menu_was_open() {
    let game = Tester::ann_against(Level::Expert, Seat::First)
        .plays("1")
        .menu()
        .engine_answers()
        .choose("Share");
    let command = r#"tictactoe --size 3 --moves "1 5""#.to_owned();
    assert!(game.effects.contains(&Effect::Copy(command)));
}

#[test]
fn a_bots_command_is_shown_whole_before_it_runs_or_not_asked_about_at_all() {
    let command = format!(
        "codingame:bot {}last-word",
        "--long-option=abcdefghij ".repeat(18)
    );
    let kinds = [PlayerKind::typed(&command).unwrap(), PlayerKind::Human];
    let game = Tester::playing(["", "Ann"], kinds, MatchSettings::default());
    let query = game.query().unwrap();
    let waiting = game.engine_returns(&query, &EngineResult::BotFailed(BotError::NotApproved));
    assert_eq!(
        (waiting.headline().as_str(), waiting.query()),
        ("bot runs only if you agree", None)
    );

    let asked = waiting.press(Key::Enter);
    assert!(text(&asked, 80, 24).contains("last-word"));
    assert!(text(&asked, 40, 12).contains("Too small"));
    assert_eq!(asked.choose("Yes, run it").query(), Some(query));
}
