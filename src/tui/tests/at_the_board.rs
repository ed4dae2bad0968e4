//! Two people at one board.

use fastrand::Rng;
use tictactoe::{Cell, Level, Mark, Rules, Variant};

use super::Tester;
use crate::{
    coach::Evaluation,
    control::Effect,
    matches::{MatchChange, Seat},
    tui::event::{Event, Key, WindowFit},
};

/// Ann and Ben, after these digits.
fn after(digits: &str) -> Tester {
    Tester::ann_and_ben().plays(digits)
}

fn ann_has_won() -> Tester {
    Tester::ann_and_ben().opener_wins()
}

#[test]
fn an_invalid_move_names_its_cause_and_keeps_the_turn() {
    let said = |game: Tester| format!("{} / {}", game.headline(), game.detail());
    assert_eq!(
        said(after("155")),
        "This is an invalid move, enter another number / 5 is taken by Ben. Ann's turn (X)"
    );
    assert_eq!(
        said(after("0")),
        "This is an invalid move, enter another number / 0 is not a cell. Ann's turn (X)"
    );
    assert_eq!(
        said(after("5").press(Key::Enter)),
        "This is an invalid move, pick another cell / 5 is taken by Ann. Ben's turn (O)"
    );
}

#[test]
fn the_prompt_places_a_mark_by_its_coordinate() {
    let gomoku = Tester::ann_and_ben_on(Rules::new(15, 15, 5).unwrap());
    assert!(
        gomoku
            .clone()
            .plays("5")
            .detail()
            .contains("press : and type a cell")
    );
    let game = gomoku.places("h8 K12");
    assert_eq!(
        game.controller().round().moves(),
        [Cell::new(7, 7), Cell::new(11, 10)]
    );
    assert_eq!(
        game.clone().places("q1").detail(),
        "q1 is not a cell from a1 to o15. Ann's turn (X)"
    );
    assert_eq!(game.open_prompt().types("a1").back().moves(), 2);
}

#[test]
fn undo_takes_a_point_back_and_redo_returns_it() {
    assert_eq!(ann_has_won().score(), [1, 0, 0]);
    assert_eq!(ann_has_won().undo().score(), [0, 0, 0]);
    assert_eq!(ann_has_won().undo().undo().redo().redo().score(), [1, 0, 0]);
    assert_eq!(
        after("12").undo().plays("3").redo().moves(),
        2,
        "a new move ends redo"
    );
}

#[test]
fn restart_keeps_the_score_and_can_be_redone() {
    let game = ann_has_won().restart().plays("123").restart();
    assert_eq!((game.moves(), game.score()), (0, [1, 0, 0]));
    assert_eq!(game.headline(), "Ben's turn (O)", "the opener alternates");
    assert_eq!(game.restart().redo().moves(), 3);
}

#[test]
fn swap_leaves_the_turn_and_the_score_with_the_people() {
    let game = ann_has_won().restart().plays("1").swap();
    assert_eq!(game.headline(), "Ann's turn (O)");
    assert_eq!(
        game.controller().round().game().mark_at(Cell::new(0, 0)),
        Some(Mark::X)
    );
    assert_eq!(game.score(), [1, 0, 0]);
    assert_eq!(
        ann_has_won().swap().headline(),
        "Congratulations Ann, you have won!"
    );
}

#[test]
fn a_held_enter_does_not_skip_the_result() {
    let held = (0..60).fold(ann_has_won(), |game, _| game.waits(30).press(Key::Enter));
    assert_eq!(held.controller().round().number(), 1);
    let next = held.waits(300).press(Key::Enter);
    assert_eq!((next.controller().round().number(), next.moves()), (2, 0));
}

#[test]
fn a_win_moves_for_a_third_of_a_second_unless_motion_is_off() {
    assert!(ann_has_won().waits(300).is_animating());
    assert!(!ann_has_won().waits(350).is_animating());
    assert!(
        !Tester::ann_and_ben().ends_in_a_draw().is_animating(),
        "a draw has no line"
    );
    let still = after("1256")
        .menu()
        .choose("Options")
        .set("Motion", "Off")
        .back()
        .back();
    assert!(!still.plays("9").is_animating());
}

#[test]
fn a_hint_lasts_as_long_as_its_position() {
    let game = after("152").hint();
    assert_eq!(
        game.clone().swap().press(Key::Left).detail(),
        "Hint: 3 blocks the top row. It keeps the draw"
    );
    for changed in [game.clone().plays("4"), game.clone().undo(), game.restart()] {
        assert_eq!(changed.controller().hint(), None);
    }
}

#[test]
fn a_dead_round_can_be_called_a_draw() {
    assert_eq!(after("15").call_draw().score(), [0, 0, 0]);
    let dead = after("15237468");
    assert!(dead.detail().starts_with("No line can be completed"));
    let drawn = dead.call_draw();
    assert_eq!(drawn.clone().plays("9").score(), [0, 0, 1]);
    let undone = drawn.undo();
    assert_eq!((undone.moves(), undone.score()), (8, [0, 0, 0]));
    assert_eq!(undone.redo().score(), [0, 0, 1]);
}

#[test]
fn the_review_finds_the_mistakes_and_practice_leaves_the_match_alone() {
    let game = ann_has_won().review();
    let evaluations = game.open_review().analysis().evaluations();
    let (draw, x) = (Evaluation::Draw, Evaluation::Win(Mark::X));
    assert_eq!(evaluations, [draw, draw, x, x, x, x]);

    let mut at_mistake = game;
    assert_eq!(
        at_mistake.headline(),
        "Move 2, a blunder by Ben: cell 2 allows 5, which leads to a fork at 7"
    );
    assert_eq!(
        at_mistake.detail(),
        "Better is 5: it keeps the draw. Ben threw away the draw. Now Ann wins in 3"
    );

    at_mistake.effects.clear();
    let practice = at_mistake.press(Key::Enter).plays("52347");
    assert_eq!(practice.headline(), "Congratulations Ben, you have won!");
    assert_eq!(practice.clone().restart().moves(), 1);
    let strayed = practice.clone().restart().undo().plays("9").restart();
    assert_eq!(strayed.controller().round().moves(), [Cell::new(0, 0)]);
    let left = practice.back().back();
    assert_eq!((left.moves(), left.score()), (5, [1, 0, 0]));
    let saves = |effect: &Effect| matches!(effect, Effect::Store(_));
    assert!(!left.effects.iter().any(saves));
}

#[test]
fn nothing_is_searched_unless_it_was_asked_for() {
    let game = ann_has_won()
        .undo()
        .restart()
        .swap()
        .help()
        .back()
        .menu()
        .back();
    assert!(
        !game
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Engine(Some(_))))
    );
    assert_eq!(
        Tester::ann_against(Level::Expert, Seat::First).query(),
        None
    );
}

#[test]
fn nothing_is_played_on_a_board_that_does_not_fit_but_the_menu_opens() {
    let game = Tester::ann_and_ben().gets(Event::Drawn(WindowFit::TooSmall));
    let game = game.plays("5").press(Key::Enter).menu();
    assert_eq!((game.moves(), game.form().title), (0, "Menu"));
}

#[test]
fn random_input_keeps_the_score_and_undo_honest() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut game = match seed % 6 {
            0 => Tester::ann_and_ben(),
            1 => Tester::ann_and_ben_on(Rules::new(4, 4, 3).unwrap()),
            2 => Tester::ann_against(Level::Easy, Seat::Second),
            3 => Tester::ann_and_ben_at(Variant::Ultimate),
            4 => Tester::ann_and_ben_at(Variant::Misere),
            _ => Tester::two_computers(),
        };
        for _ in 0..1500 {
            game = game.random_step(&mut rng);
            let (match_, round) = (game.controller().match_(), game.controller().round());
            assert!(round.game().rules().contains(game.cursor()));
            let finished = round.number() - u32::from(!round.is_over());
            assert!(game.score().iter().sum::<u32>() <= finished);
            let mut copy = match_.clone();
            if copy.apply(Seat::First, MatchChange::Undo).is_ok() {
                assert!(!copy.round().is_over());
                assert_eq!(copy.apply(Seat::First, MatchChange::Redo), Ok(()));
                assert_eq!(
                    (copy.round(), copy.score()),
                    (round, match_.score()),
                    "seed {seed}"
                );
            }
        }
    }
}
