//! Hints, the overlay and the review.

use tictactoe::{Cell, Level, Rules, Value};

use super::Tester;
use crate::{control::MistakeKind, matches::Seat, tui::event::Key};

fn lost_to_the_expert() -> Tester {
    let mut game = Tester::ann_against(Level::Expert, Seat::First);
    for digit in "284136579".chars() {
        game = game.press(Key::Char(digit)).engine_answers();
    }
    assert_eq!(game.score(), [0, 1, 0]);
    game
}

#[test]
fn hints_use_plain_words_and_light_what_they_speak_of() {
    for (digits, words, lit) in [
        ("1425", "Hint: 3 wins on the top row", 3),
        ("152", "Hint: 3 blocks the top row. It keeps the draw", 3),
        (
            "1259",
            "makes two lines at once, and Ben can only block one. It wins in 2",
            5,
        ),
        (
            "159",
            "stops Ann from making two lines at once. It keeps the draw",
            5,
        ),
        ("52", "wins in 3, whatever Ben does", 0),
    ] {
        let game = Tester::ann_and_ben().plays(digits).hint();
        assert!(game.detail().ends_with(words), "{}", game.detail());
        assert!(
            game.controller().found_hint().unwrap().concerns.len() >= lit,
            "{digits}"
        );
    }
}

#[test]
fn the_overlay_follows_the_play_and_never_shows_an_old_position() {
    let game = Tester::ann_and_ben().plays("5").values();
    assert_eq!(game.controller().values().len(), 8);
    assert_eq!(game.clone().press(Key::Up).detail(), "2 loses in 3");

    let played = game.plays("2");
    assert_eq!((played.moves(), played.controller().values().len()), (2, 0));
    let answered = played.engine_answers();
    assert_eq!(answered.controller().values()[0].worth.value(), Value::Win);
    assert_eq!(answered.toggle_values().controller().values().len(), 0);
}

#[test]
fn the_overlay_does_not_keep_the_computer_from_replying() {
    let game = Tester::ann_against(Level::Expert, Seat::First)
        .toggle_values()
        .plays("1");
    let game = game.engine_answers_once(false);
    assert_eq!(game.moves(), 2);
    assert_eq!(game.engine_answers().controller().values().len(), 7);
}

#[test]
fn the_review_opens_on_the_players_mistake_and_enter_retries_it() {
    let game = lost_to_the_expert();
    let opened = game.clone().review();
    assert!(
        opened.headline().contains("Ann played")
            && opened.headline().ends_with("threw away the draw")
    );
    let mistake = opened.open_review().shown();
    // Enter may come at once, after the engine has done, or at the round's last move.
    for review in [
        game.ask_for_review(),
        opened.clone(),
        opened.press(Key::End),
    ] {
        let practice = review.press(Key::Enter).engine_answers();
        assert_eq!(
            (practice.moves(), practice.headline().as_str()),
            (mistake - 1, "Ann's turn (X)")
        );
    }
}

#[test]
fn space_steps_through_the_line_that_punishes_a_mistake() {
    let game = Tester::ann_and_ben().opener_wins().review();
    let end = (0..5).fold(game.clone(), |game, _| game.space());
    assert_eq!(end.headline(), "After move 2: Ann wins in 3");
    assert!(end.detail().starts_with("X ") && end.detail().split(", ").count() == 5);
    assert_eq!(
        end.open_review().shown_game().legal_moves(),
        Vec::<Cell>::new()
    );
    assert_eq!(end.clone().space().headline(), game.headline());
    assert_eq!(end.back().headline(), game.headline());
}

#[test]
fn a_review_in_the_middle_of_a_round_asks_first() {
    let asked = Tester::ann_and_ben().plays("12").ask_for_review();
    assert_eq!(asked.form().title, "Review now?");
    assert_eq!(asked.clone().press(Key::Enter).headline(), "Ann's turn (X)");
    let review = asked.choose("Yes, review").engine_answers();
    assert_eq!(
        review.headline(),
        "The round turned on move 2: Ben played 2, which threw away the draw"
    );
    assert_eq!(review.back().moves(), 2);
}

#[test]
fn thrown_away_moves_of_gomoku_are_marked_before_anything_is_proved() {
    let game = Tester::ann_and_ben_on(Rules::new(15, 15, 5).unwrap())
        .places("h8 a1 i8 a15 j8 o1 k8 o15 l8");
    let mut game = game.ask_for_review();
    while !game.open_review().analysis().is_first_pass_done() {
        game = game.engine_answers_once(false);
    }
    let turn = game.open_review().analysis().turning_point().unwrap();
    assert_eq!((turn.number, turn.kind), (2, MistakeKind::LargeDrop));
    assert!(
        game.headline()
            .starts_with("The round turned on move 2: Ben played a1")
    );
}
