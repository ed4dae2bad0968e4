//! Each screen as text, and drawing under random input and window sizes.

use std::time::Duration;

use fastrand::Rng;
use insta::assert_snapshot;
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::{Color, Modifier},
};
use tictactoe::{Cell, Game, Level, PuzzleKind, Rules, Variant};
use unicode_width::UnicodeWidthStr;

use super::{Tester, puzzles};
use crate::{
    matches::{MatchSettings, PastRound, PlayerKind, Records, RoundId, Seat, progress::PuzzleGame},
    store::{Alert, FileId, MatchListing, MatchSummary, StoreEvent},
    tui::{
        event::{ClickTarget, Input, Key},
        geometry::{Geometry, to_u16},
        layout::BoardLayout,
        widgets::FrameInfo,
    },
};

pub fn frame(game: &Tester, width: u16, height: u16, colour: bool) -> (Buffer, FrameInfo) {
    let mut buf = Buffer::empty(Rect::new(0, 0, width, height));
    let info = game.app.draw(&mut buf, &game.cx, colour);
    (buf, info)
}

pub fn text(game: &Tester, width: u16, height: u16) -> String {
    let (buf, _) = frame(game, width, height, true);
    let row = |y| {
        let mut line = String::new();
        while line.width() < width.into() {
            line.push_str(buf[(to_u16(line.width()), y)].symbol());
        }
        format!("{}\n", line.trim_end())
    };
    (0..height).map(row).collect()
}

pub fn geometry(window: Rect, game: &Game) -> Geometry {
    BoardLayout::new(window, game).unwrap().geometry(game)
}

/// The cells whose middle is in reverse video, without colour, at 80x24.
fn lit_cells(game: &Tester) -> Vec<(usize, usize)> {
    let (buf, _) = frame(game, 80, 24, false);
    let game = game.controller().round().game();
    let (rules, geometry) = (game.rules(), geometry(buf.area, game));
    let is_lit = |&cell: &Cell| {
        buf[geometry.middle(cell)]
            .modifier
            .contains(Modifier::REVERSED)
    };
    rules
        .cells()
        .filter(is_lit)
        .map(|cell| (cell.row, cell.col))
        .collect()
}

fn after(digits: &str) -> Tester {
    Tester::ann_and_ben().plays(digits)
}

pub fn square(side: usize, k: usize) -> Tester {
    Tester::ann_and_ben_on(Rules::new(side, side, k).unwrap())
}

/// With the centre board won, and a free move.
fn ultimate() -> Tester {
    Tester::ann_and_ben_at(Variant::Ultimate).places("e5 d4 b2 e4 e2 f4 h2")
}

fn in_ascii(game: Tester) -> Tester {
    game.menu()
        .choose("Options")
        .set("Characters", "ASCII")
        .back()
        .back()
}

pub fn with_records() -> Tester {
    let (won, drawn) = (
        Tester::ann_and_ben().opener_wins(),
        Tester::ann_and_ben().ends_in_a_draw(),
    );
    let lost = won.clone().restart().opener_wins();
    let past = |(hours, game): (u64, &Tester)| PastRound {
        id: RoundId(0),
        round: game.controller().round().clone(),
        is_helped: game.controller().match_().is_helped(),
        age: Duration::from_secs(hours * 3600),
    };
    let rounds = (0..)
        .step_by(15)
        .zip([&won, &won, &drawn, &lost, &won, &won, &won]);
    let game = after("").menu().choose("History");
    game.store_answers(StoreEvent::Matches(MatchListing::default()))
        .store_answers(StoreEvent::Records(Records::new(rounds.map(past))))
}

pub fn with_matches() -> Tester {
    let games = [
        Tester::ann_and_ben().opener_wins(),
        square(15, 5),
        Tester::ann_against(Level::Hard, Seat::First),
    ];
    let kept = |(days, game): (u64, &Tester)| MatchSummary {
        file: FileId(days),
        id: Some(game.controller().match_().id()),
        settings: game.controller().round().settings().clone(),
        moves: game.moves(),
        score: game.controller().match_().score(),
        age: Duration::from_secs(days * 86_400),
    };
    let listing = MatchListing {
        matches: (0..).zip(&games).map(kept).collect(),
        unreadable: 0,
    };
    let game = games[0].clone().menu().choose("History");
    game.store_answers(StoreEvent::Matches(listing))
}

#[test]
fn an_error_in_saving_shows_and_hides_no_cell() {
    for (mut game, width, height) in [
        (after("5"), 40, 12),
        (after("5"), 80, 24),
        (square(20, 5), 80, 24),
    ] {
        game.cx.save_error = Some("No space left on device".to_owned());
        let screen = text(&game.clone().waits(60_000).types("x"), width, height);
        let band = screen
            .lines()
            .position(|line| line.contains("Not saving. No space"))
            .unwrap();
        let (_, info) = frame(&game, width, height, true);
        let target = |x| info.target_at((x, to_u16(band)).into());
        assert!(!(0..width).any(|x| matches!(target(x), Some(ClickTarget::Cell(_)))));
        assert!(screen.contains("'s turn"));
    }
}

/// Each is compared with its snapshot here, and drawn at many sizes in `window_sizes.rs`.
pub fn every_screen() -> Vec<(&'static str, Tester)> {
    let at_mistake = Tester::ann_and_ben().opener_wins().review();
    vec![
        ("home", Tester::at_home()),
        (
            "home_adaptive",
            Tester::at_home().set("Player 2", "adaptive"),
        ),
        ("adaptive", Tester::ann_against_adaptive().resign()),
        (
            "home_ultimate",
            Tester::at_home()
                .set("Game", "Ultimate")
                .set("Player 2", "medium"),
        ),
        (
            "home_more",
            Tester::at_home().choose_more().set("Columns", "4"),
        ),
        (
            "home_error",
            Tester::at_home().types("Player 2").choose("Start"),
        ),
        ("network", Tester::at_home().choose("Play a friend")),
        ("playing", after("1256").press(Key::Down)),
        ("won", Tester::ann_and_ben().opener_wins().waits(1000)),
        ("menu", after("1").menu()),
        ("reset", after("").menu().choose("Reset score")),
        ("players", after("").menu().choose("Players")),
        ("options", after("").menu().choose("Options")),
        ("ascii", in_ascii(after("15"))),
        (
            "computer",
            Tester::ann_against(Level::Expert, Seat::First)
                .plays("1")
                .engine_answers(),
        ),
        (
            "watching",
            Tester::two_computers().engine_answers_once(false),
        ),
        ("hint", after("152").hint()),
        ("review", at_mistake.clone()),
        ("review_line", at_mistake.clone().space().space().space()),
        ("hint_fork", after("1259").hint()),
        ("values", after("52").values()),
        (
            "values_small_cells",
            square(5, 4).places("c3 b3 c2 a1 c4").values(),
        ),
        ("puzzle", Tester::at_puzzle(3, 1)),
        (
            "puzzle_solved",
            puzzles::solve(puzzles::of_series(PuzzleKind::Win, PuzzleGame::KInARow)),
        ),
        ("puzzle_hint", Tester::at_puzzle(3, 1).hint().hint()),
        (
            "puzzle_refuted",
            puzzles::play_wrongly(puzzles::of_series(PuzzleKind::Defend, PuzzleGame::KInARow))
                .waits(2000),
        ),
        (
            "puzzle_ultimate",
            puzzles::of_series(PuzzleKind::Win, PuzzleGame::ULTIMATE),
        ),
        ("puzzle_solution", Tester::at_puzzle(5, 1).show_solution()),
        ("review_help", at_mistake.clone().help()),
        ("practice", at_mistake.press(Key::Enter)),
        ("records", with_records()),
        ("matches", with_matches()),
        ("delete", with_matches().press(Key::Down).press(Key::Delete)),
        (
            "match_won",
            Tester::at_home()
                .choose_more()
                .set("Length", "First to 1")
                .press(Key::Enter)
                .opener_wins()
                .waits(1000),
        ),
        ("ultimate", ultimate().places("g7")),
        ("ultimate_free_move", ultimate()),
        ("ultimate_help", ultimate().help()),
        ("ultimate_ascii", in_ascii(ultimate().places("g7"))),
        (
            "vanishing",
            Tester::ann_and_ben_at(Variant::Vanishing).plays("123587"),
        ),
        (
            "misere",
            Tester::ann_and_ben_at(Variant::Misere)
                .plays("14253")
                .waits(1000),
        ),
        ("share", after("51").menu().choose("Share")),
        ("help", after("").help()),
        ("five_by_five", square(5, 4).places("c3 b3").press(Key::Up)),
        (
            "stones",
            square(9, 5).places("e5 d4 e4 e3").press(Key::Left),
        ),
        (
            "stones_review",
            square(9, 3).places("e5 a1 e4 i9 e3").waits(1000).review(),
        ),
        ("ultimate_prompt", ultimate().open_prompt()),
        (
            "prompt",
            square(7, 4).places("d4").open_prompt().types("c3"),
        ),
        (
            "largest_board",
            square(19, 5).places("j10 i10").press(Key::Up).plays("5"),
        ),
    ]
}

#[test]
fn every_screen_matches_its_snapshot() {
    for (name, game) in every_screen() {
        assert_snapshot!(name, text(&game, 80, 24));
    }
    assert_snapshot!("smallest_window", text(&after("155"), 40, 12));
    assert_snapshot!(
        "smallest_menu",
        text(
            &Tester::ann_against(Level::Medium, Seat::First).menu(),
            40,
            12
        )
    );
    assert_snapshot!("too_small", text(&after("1"), 30, 8));
}

#[test]
fn wide_names_keep_the_borders_in_line() {
    let game = Tester::playing(
        ["山田太郎山田太郎山田", "Zoe\u{308}"],
        [PlayerKind::Human, PlayerKind::Human],
        MatchSettings::default(),
    );
    assert_snapshot!("wide_names", text(&game, 40, 12));
}

#[test]
fn both_winning_lines_show_without_colour() {
    assert_eq!(
        lit_cells(&after("253648791").waits(1000)),
        [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)]
    );
}

#[test]
fn a_winning_line_lights_from_one_end_to_the_other() {
    let won = after("14253");
    let lit = [0, 110, 220, 330].map(|time| lit_cells(&won.clone().waits(time)).len());
    assert_eq!(lit, [0, 1, 2, 3]);
}

#[test]
fn the_last_move_shows_without_colour_even_beside_the_cursor() {
    let game = square(15, 5).places("g8 i8 h8").press(Key::Right);
    let (buf, _) = frame(&game, 80, 24, false);
    let last = geometry(buf.area, game.controller().round().game()).middle(Cell::new(7, 7));
    assert!(buf[last].modifier.contains(Modifier::UNDERLINED));
    assert!(text(&game, 80, 24).contains("●▸●[◉]·"));
}

#[test]
fn the_moves_line_up_past_move_99() {
    let cells = Rules::new(19, 19, 19).unwrap().cells().take(102);
    let game = cells.fold(square(19, 19), |game, cell| {
        game.input(Input::Click(ClickTarget::Cell(cell)))
    });
    let screen = text(&game, 80, 24);
    let column = |number: &str| {
        let before = screen
            .lines()
            .find_map(|line| Some(line.split_once(number)?.0));
        before.unwrap().width() + number.len()
    };
    assert_eq!(
        (column("99. X"), column("98. O")),
        (column("101. X"), column("100. O"))
    );
}

#[test]
fn the_terminals_palette_has_no_dark_grey() {
    let game = after("15")
        .menu()
        .choose("Options")
        .set("Colours", "Terminal's own");
    let (buf, _) = frame(&game, 80, 24, true);
    assert!(buf.content.iter().all(|cell| cell.fg != Color::DarkGray));
    assert!(
        buf.content
            .iter()
            .any(|cell| cell.modifier.contains(Modifier::DIM))
    );
}

#[test]
fn every_board_fits_80x24_and_the_size_it_asks_for_with_each_cell_clickable() {
    let grids = Rules::SIDES
        .flat_map(|rows| Rules::SIDES.map(move |cols| Rules::new(rows, cols, 3).unwrap()));
    for variant in grids.map(Variant::Standard).chain([Variant::Ultimate]) {
        let tester = Tester::ann_and_ben_at(variant);
        let (game, rules) = (tester.controller().round().game(), variant.rules());
        let least = BoardLayout::new(Rect::ZERO, game).unwrap_err().0;
        for size in [Size::new(80, 24), Size::new(120, 40), least] {
            let (buf, info) = frame(&tester, size.width, size.height, true);
            let layout = BoardLayout::new(buf.area, game).unwrap();
            assert!(
                !layout.board.intersects(layout.side) && !layout.board.intersects(layout.status)
            );
            assert_eq!(layout.board.intersection(buf.area), layout.board);
            let geometry = geometry(buf.area, game);
            for cell in rules.cells() {
                assert_eq!(
                    info.target_at(geometry.middle(cell)),
                    Some(ClickTarget::Cell(cell))
                );
            }
        }
    }
}

#[test]
fn any_state_draws_in_any_window_without_colour_or_stray_bytes() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let mut game = in_ascii(square(rng.choice([3, 3, 4, 9, 20]).unwrap(), 3));
        if seed % 5 == 1 {
            game = in_ascii(ultimate());
        }
        if seed % 10 == 2 {
            game = game.menu().choose("New match").choose("Today's puzzle");
        }
        if seed % 5 == 0 {
            game = with_records().store_answers(StoreEvent::Alert(Alert::MatchIsGone));
        }
        for _ in 0..300 {
            game = game.random_step(&mut rng);
            let (buf, _) = frame(&game, rng.u16(..130), rng.u16(..45), false);
            let is_allowed =
                |c: char| !game.cx.options.ascii || c.is_ascii() || "山\u{301}\u{200d}".contains(c);
            for cell in &buf.content {
                assert_eq!((cell.fg, cell.bg), (Color::Reset, Color::Reset));
                assert!(
                    cell.symbol()
                        .chars()
                        .all(|c| !c.is_control() && is_allowed(c)),
                    "seed {seed}: {cell:?}"
                );
            }
        }
    }
}

#[test]
fn the_overlay_reads_without_colour_in_the_smallest_window() {
    let screen = text(&after("52").values(), 40, 12);
    assert_eq!(
        (screen.matches("W3").count(), screen.matches('=').count()),
        (7, 2),
        "{screen}"
    );
}
