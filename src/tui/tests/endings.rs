//! Resigning, and matches that end.

use tictactoe::{Level, Mark};

use super::Tester;
use crate::{coach::Evaluation, matches::Seat, tui::event::Key};

#[test]
fn the_player_on_turn_resigns_after_a_question() {
    let game = Tester::ann_and_ben().plays("5");
    assert_eq!(
        game.clone()
            .menu()
            .choose("Resign")
            .press(Key::Enter)
            .score(),
        [0, 0, 0]
    );
    let game = game.resign();
    assert_eq!(game.headline(), "Congratulations Ann, you have won!");
    assert_eq!(
        (game.detail().as_str(), game.score()),
        ("Ben resigned the round", [1, 0, 0])
    );
    let undone = game.undo();
    assert_eq!((undone.moves(), undone.score()), (1, [0, 0, 0]));
    assert_eq!(undone.redo().score(), [1, 0, 0]);
}

#[test]
fn it_is_the_human_who_resigns_even_on_the_computers_turn() {
    let game = Tester::ann_against(Level::Easy, Seat::First)
        .plays("5")
        .resign()
        .engine_answers();
    assert_eq!((game.moves(), game.score()), (1, [0, 1, 0]));
}

#[test]
fn the_review_of_a_resigned_round_says_what_the_position_was_worth() {
    for (digits, last) in [("", Evaluation::Draw), ("5219", Evaluation::Win(Mark::X))] {
        let game = Tester::ann_and_ben().plays(digits).resign().review();
        assert_eq!(
            game.open_review().analysis().evaluations()[digits.len()],
            last
        );
        assert!(game.press(Key::End).detail().starts_with("Ann resigned. "));
    }
}

#[test]
fn a_match_ends_at_its_number_of_wins_and_enter_starts_a_rematch() {
    let game = Tester::at_home()
        .types("Ann")
        .choose_more()
        .set("Length", "First to 2")
        .press(Key::Enter);
    let game = game
        .opener_wins()
        .restart()
        .opener_wins()
        .restart()
        .opener_wins();
    assert_eq!(game.headline(), "Congratulations Ann, you have won!");
    assert_eq!(game.detail(), "Ann wins the match, 2-1");
    assert_eq!(game.clone().undo().detail(), "");

    let rematch = game.waits(1000).press(Key::Enter);
    assert_eq!(
        (rematch.score(), rematch.controller().round().number()),
        ([0, 0, 0], 1)
    );
    assert_eq!(rematch.headline(), "Player 2's turn (O)");
    assert_eq!(
        rematch
            .controller()
            .round()
            .settings()
            .first_to
            .map(u32::from),
        Some(2)
    );
}
