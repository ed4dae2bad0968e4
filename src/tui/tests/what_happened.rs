//! The screen says what happened: a match won, a small board won, a mark about to go, a line lost, a swap.

use std::num::NonZero;

use ratatui::{buffer::Buffer, layout::Rect, style::Modifier};
use tictactoe::{Cell, Level, Variant};

use super::Tester;
use crate::{
    control::{Effect, EngineResult},
    matches::{MatchSettings, PlayerKind},
    store::{StoreEvent, StoreRequest},
    tui::{event::Key, layout::BoardLayout},
};

const USUAL: Rect = Rect::new(0, 0, 80, 24);
const SMALLEST: Rect = Rect::new(0, 0, 40, 12);
/// Ann then wins the centre board with f6.
const BEFORE_A_SMALL_WIN: &str = "d6 b8 e6 e8";

/// Without colour.
fn frame(game: &Tester, window: Rect) -> Buffer {
    let mut buf = Buffer::empty(window);
    game.app.draw(&mut buf, &game.cx, false);
    buf
}

fn text_in(buf: &Buffer, area: Rect) -> String {
    area.positions().map(|at| buf[at].symbol()).collect()
}

fn cell_area(game: &Tester, window: Rect, cell: Cell) -> Rect {
    let game = game.controller().round().game();
    let layout = BoardLayout::new(window, game).unwrap();
    layout.geometry(game).cell(cell)
}

fn cell_text(game: &Tester, window: Rect, cell: Cell) -> String {
    text_in(&frame(game, window), cell_area(game, window, cell))
}

fn match_to(wins: u8) -> Tester {
    let settings = MatchSettings {
        first_to: NonZero::new(wins.into()),
        ..MatchSettings::default()
    };
    Tester::playing(
        ["Ann", "Ben"],
        [PlayerKind::Human, PlayerKind::Human],
        settings,
    )
}

fn ultimate_against_the_computer() -> Tester {
    let settings = MatchSettings {
        variant: Variant::Ultimate,
        ..MatchSettings::default()
    };
    let kinds = [PlayerKind::Human, PlayerKind::Computer(Level::Easy)];
    Tester::playing(["Ann", ""], kinds, settings)
}

impl Tester {
    fn computer_plays(self, cell: &str) -> Self {
        let query = self.query().unwrap();
        self.engine_returns(&query, &EngineResult::Turn(vec![cell.parse().unwrap()]))
    }

    /// The store answers the one question about that which the match must have asked.
    fn store_finds_a_newcomer(self) -> Self {
        let asked = self.effects.iter().filter_map(|effect| match effect {
            Effect::Store(StoreRequest::FindNewcomer(id, _)) => Some(*id),
            _ => None,
        });
        let [id] = asked.collect::<Vec<_>>()[..] else {
            panic!("the store is to be asked once");
        };
        self.store_answers(StoreEvent::Newcomer(id))
    }
}

#[test]
fn only_a_won_match_shows_a_final_score_and_it_leaves_the_board_alone() {
    let (round_won, match_won) = (match_to(2).opener_wins(), match_to(1).opener_wins());
    let (round_won, match_won) = (round_won.waits(800), match_won.waits(800));
    for window in [SMALLEST, USUAL] {
        let (plain, festive) = (frame(&round_won, window), frame(&match_won, window));
        assert!(!text_in(&plain, window).contains("Final score"));
        assert!(text_in(&festive, window).contains("Final score"));
        let game = match_won.controller().round().game();
        let board = BoardLayout::new(window, game).unwrap().board;
        assert_eq!(text_in(&plain, board), text_in(&festive, board));
    }
    assert!(!text_in(&frame(&match_won.undo(), USUAL), USUAL).contains("Final score"));
}

#[test]
fn confetti_falls_for_a_moment_unless_motion_is_off() {
    let falling = match_to(1).opener_wins().waits(800);
    let over = falling.clone().waits(800);
    assert!(falling.is_animating() && !over.is_animating());
    assert_ne!(frame(&falling, USUAL), frame(&over, USUAL));

    let mut still = match_to(1);
    still.cx.options.motion = false;
    let still = still.opener_wins();
    assert!(!still.is_animating());
    assert_eq!(frame(&still, USUAL), frame(&over, USUAL));
}

#[test]
fn a_key_ends_the_confetti_and_still_does_its_job() {
    let falling = match_to(1).opener_wins().waits(800);
    assert!(!falling.clone().press(Key::Left).is_animating());
    assert!(falling.clone().types("q").effects.contains(&Effect::Quit));
    let rematch = falling.press(Key::Enter);
    assert_eq!((rematch.score(), rematch.is_animating()), ([0; 3], false));
}

#[test]
fn ultimate_says_who_has_won_a_small_board() {
    let game = Tester::ann_and_ben_at(Variant::Ultimate).places(BEFORE_A_SMALL_WIN);
    let won = game.places("f6");
    assert!(
        won.detail()
            .starts_with("Ann won board 5 (centre). Play in board 9")
    );
    assert!(!won.places("g7").detail().contains("won"));
}

#[test]
fn the_computers_reply_does_not_hide_that_a_small_board_was_won() {
    let game = ultimate_against_the_computer()
        .places("d6")
        .computer_plays("b8");
    let won = game.places("e6").computer_plays("e8").places("f6");
    assert_eq!(won.detail(), "Ann won board 5 (centre). Thinking…");
    let detail = won.computer_plays("g7").detail();
    assert!(detail.starts_with("Ann won board 5 (centre). Computer played 91"));
}

#[test]
fn a_newcomer_is_told_where_each_move_sends_the_opponent() {
    let game = ultimate_against_the_computer().places("d4");
    assert_eq!(game.detail(), "Thinking…");
    let game = game.store_finds_a_newcomer();
    let lesson = "Your top left cell sends Computer to the top left board";
    assert!(game.detail().starts_with(lesson));
    let lesson = "Computer's right cell sends you to the right board";
    assert!(game.computer_plays("c2").detail().starts_with(lesson));
}

#[test]
fn the_lesson_covers_a_closed_board_and_ends_with_the_round() {
    let game = Tester::ann_and_ben_at(Variant::Ultimate).places(BEFORE_A_SMALL_WIN);
    let game = game.store_finds_a_newcomer().places("f6 h8");
    let lesson = "Ben's centre cell sends Ann to the centre board, which is closed. Play in any";
    assert!(game.detail().starts_with(lesson));
    assert!(
        !game
            .resign()
            .restart()
            .places("d4")
            .detail()
            .contains("sends")
    );
}

#[test]
fn vanishing_fades_the_oldest_mark_of_both_sides_and_the_movers_further() {
    let game = Tester::ann_and_ben_at(Variant::Vanishing).plays("12358");
    let [one, two, three] = [0, 1, 2].map(|col| Cell::new(0, col));
    assert_eq!(game.detail(), "The X on 1 goes when Ann moves");
    assert!(cell_text(&game, USUAL, one).contains('▒'));

    let game = game.plays("7");
    assert!(cell_text(&game, USUAL, one).contains('░'));
    assert!(cell_text(&game, USUAL, two).contains('▒'));
    assert!(cell_text(&game, USUAL, three).contains('█'));
    let letters = [one, two, three].map(|cell| cell_text(&game, SMALLEST, cell));
    assert_eq!(letters, [" x ", " o ", " X "]);
}

#[test]
fn a_losing_line_is_hatched_and_not_lit() {
    let game = Tester::ann_and_ben_at(Variant::Misere)
        .plays("14253")
        .waits(1000);
    for (window, sign) in [(USUAL, '╱'), (SMALLEST, '!')] {
        assert!(cell_text(&game, window, Cell::new(0, 2)).contains(sign));
        assert!(!cell_text(&game, window, Cell::new(1, 0)).contains(sign));
        let is_lit = |cell: &ratatui::buffer::Cell| cell.modifier.contains(Modifier::REVERSED);
        assert!(!frame(&game, window).content.iter().any(is_lit));
    }
}

#[test]
fn a_swap_says_what_it_did_and_how_to_take_it_back() {
    let game = Tester::ann_and_ben().plays("5");
    let swapped = game.clone().swap();
    assert_eq!(
        swapped.detail(),
        "Swapped: Ann is O, Ben is X. Press s to swap back"
    );
    assert_eq!(
        swapped.swap().controller().round(),
        game.controller().round()
    );
}
