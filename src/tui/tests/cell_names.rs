//! Typing a cell's name straight at the board.

use tictactoe::{Rules, Variant};

use super::{
    Tester,
    drawing::text,
    pair::{GUEST, HOST, Pair},
};
use crate::{matches::MatchSettings, notation::move_list, tui::event::Key};

fn on_side(side: usize) -> Tester {
    Tester::ann_and_ben_on(Rules::new(side, side, side.min(5)).unwrap())
}

fn moves_after(game: &Tester, name: &str) -> String {
    let game = game.clone().types(name).press(Key::Enter);
    assert!(
        game.app.top().board().is_some() && !game.controller().shows_values(),
        "{name}"
    );
    move_list(game.controller().round().moves())
}

#[test]
fn every_coordinate_plays_its_cell_although_its_letter_is_a_shortcut() {
    for game in [
        on_side(3),
        on_side(5),
        on_side(15),
        Tester::ann_and_ben_at(Variant::Ultimate),
    ] {
        for cell in game.controller().round().game().rules().cells() {
            assert_eq!(moves_after(&game, &cell.to_string()), cell.to_string());
        }
    }
    assert_eq!(moves_after(&on_side(15), "J10"), "j10");
    assert_eq!(moves_after(&on_side(15), "z10"), "");
}

#[test]
fn ultimates_pairs_play_one_cell() {
    let game = Tester::ann_and_ben_at(Variant::Ultimate);
    for (pair, cell) in [("53", "f4"), ("ec", "f4"), ("ae", "b2"), ("ea", "d4")] {
        assert_eq!(moves_after(&game, pair), cell);
    }
    assert_eq!(moves_after(&game, "hh"), "c5");
}

#[test]
fn a_name_whose_letter_has_changed_the_round_plays_nothing_and_says_how_to_type_it() {
    let game = on_side(19).places("j10 k11");
    let restarted = game.clone().types("r12").press(Key::Enter);
    assert!(text(&restarted, 80, 30).contains("press : first"));
    assert_eq!((restarted.moves(), restarted.redo().moves()), (0, 2));
    assert_eq!(moves_after(&game, "s5"), "j10 k11");
}

#[test]
fn after_a_look_at_the_values_a_digit_is_a_move() {
    let game = on_side(3).values().waits(1000).types("2");
    assert_eq!(move_list(game.controller().round().moves()), "b1");
}

#[test]
fn a_name_that_begins_with_a_key_of_the_coach_is_no_help_unless_there_was_time_to_look() {
    let is_helped = |game: Tester| {
        let game = game.types("8").press(Key::Enter).engine_answers();
        assert_eq!(game.moves(), 5);
        game.controller().match_().is_helped()
    };
    let game = on_side(20).places("j10 j11 k10 k11");
    for letter in ["a", "t"] {
        let shown = game.clone().types(letter).engine_answers_once(true);
        assert!(shown.controller().match_().is_helped());
        assert!(!is_helped(shown.clone()), "{letter}");
        assert!(is_helped(shown.waits(1000)), "{letter}");
    }
}

#[test]
fn a_name_offers_a_friend_nothing_and_its_letter_alone_asks_first() {
    let on_19x19 = || {
        let variant = Rules::new(19, 19, 5).unwrap().into();
        let mut pair = Pair::at(MatchSettings {
            variant,
            ..MatchSettings::default()
        });
        pair.does(HOST, |host| host.places("j10"));
        pair
    };
    for letter in ["d", "r", "s"] {
        let pair = &mut on_19x19();
        pair.does(GUEST, |guest| guest.types(letter).types("8"));
        assert!(
            !pair.sides[HOST].controller().has_offer_to_answer(),
            "{letter}"
        );
        pair.does(GUEST, |guest| guest.press(Key::Enter));
        assert_eq!(pair.sides[HOST].moves(), 2);

        pair.does(GUEST, |guest| guest.types(letter).accept());
        assert!(
            pair.sides[HOST].controller().has_offer_to_answer(),
            "{letter}"
        );
        pair.does(HOST, |host| host.types(letter).types("9").press(Key::Enter));
        assert_eq!(pair.sides[GUEST].moves(), 3);
    }
}
