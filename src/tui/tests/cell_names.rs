//! Typing a cell's name straight at the board.

use tictactoe::{Rules, Variant};

use super::{Tester, drawing::text};
use crate::{notation::move_list, tui::event::Key};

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
