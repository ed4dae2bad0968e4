//! Each screen as text, and drawing under random input and window sizes.

use std::time::Duration;

use fastrand::Rng;
use insta::assert_snapshot;
use ratatui::{
    layout::{Rect, Size},
    style::{Color, Modifier},
};
use tictactoe::{AnyGame, Cell, Level, Rules, Variant};
use unicode_width::UnicodeWidthStr;

use super::{geometry::Geometry, page::Page, *};
use crate::{
    app::{FileId, Input, KeptMatch, Key, Listing, Report, Target, tests::Tester},
    matches::{Mover, PastRound, Records, Seat, Settings},
};

fn frame(game: &Tester, width: u16, height: u16, colour: bool) -> (Buffer, Drawn) {
    let mut buf = Buffer::empty(Rect::new(0, 0, width, height));
    let drawn = draw(&mut buf, &game.app, colour);
    (buf, drawn)
}

fn text(game: &Tester, width: u16, height: u16) -> String {
    let (buf, _) = frame(game, width, height, true);
    let row = |y| {
        let mut line = String::new();
        while line.width() < width.into() {
            line.push_str(buf[(extent(line.width()), y)].symbol());
        }
        format!("{}\n", line.trim_end())
    };
    (0..height).map(row).collect()
}

fn geometry(window: Rect, game: &AnyGame) -> Geometry {
    Page::new(window, game).unwrap().geometry(game)
}

/// The cells whose middle is in reverse video, without colour, at 80x24.
fn lit_cells(game: &Tester) -> Vec<(usize, usize)> {
    let (buf, _) = frame(game, 80, 24, false);
    let game = game.board().round().game();
    let (rules, geometry) = (game.grid(), geometry(buf.area, game));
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
    Tester::ann_and_ben().types(digits)
}

fn square(side: usize, k: usize) -> Tester {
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

fn with_records() -> Tester {
    let (won, drawn) = (after("12569"), after("213546879"));
    let lost = won.clone().restart().types("12569");
    let past = |(hours, game): (u64, &Tester)| PastRound {
        round: game.board().round().clone(),
        age: Duration::from_secs(hours * 3600),
    };
    let rounds = (0..)
        .step_by(15)
        .zip([&won, &won, &drawn, &lost, &won, &won, &won]);
    let mut game = after("").menu().choose("Records");
    game.app
        .report(Report::Records(Records::new(rounds.map(past))));
    game
}

fn with_matches() -> Tester {
    let games = [
        after("12569"),
        square(15, 5),
        Tester::ann_against(Level::Hard, Seat::First),
    ];
    let kept = |(days, game): (u64, &Tester)| KeptMatch {
        file: FileId(days),
        id: Some(game.board().match_().id()),
        settings: game.board().round().settings().clone(),
        moves: game.moves(),
        score: game.board().match_().score(),
        age: Duration::from_secs(days * 86_400),
    };
    let listing = Listing {
        matches: (0..).zip(&games).map(kept).collect(),
        unreadable: 0,
    };
    let mut game = games[0].clone().menu().choose("Matches");
    game.app.report(Report::Matches(listing));
    game
}

#[test]
fn trouble_with_saving_shows_and_hides_no_cell() {
    for (mut game, width, height) in [
        (after("5"), 40, 12),
        (after("5"), 80, 24),
        (square(19, 5), 80, 24),
    ] {
        game.app
            .set_trouble(Some("No space left on device".to_owned()));
        let screen = text(&game.clone().waits(60_000).types("x"), width, height);
        let band = screen
            .lines()
            .position(|line| line.contains("Not saving. No space"))
            .unwrap();
        let (_, drawn) = frame(&game, width, height, true);
        let target = |x| drawn.target_at((x, extent(band)).into());
        assert!(!(0..width).any(|x| matches!(target(x), Some(Target::Cell(_)))));
        assert!(screen.contains("'s turn"));
    }
}

#[test]
fn every_screen() {
    let at_mistake = after("12569").review();
    for (name, game) in [
        ("setup", Tester::at_setup()),
        ("setup_custom", Tester::at_setup().set("Game", "Custom")),
        (
            "network",
            Tester::at_setup().choose("Play a friend at another machine"),
        ),
        ("playing", after("1256").press(Key::Down)),
        ("won", after("12569").waits(1000)),
        ("menu", after("1").menu()),
        ("reset", after("").menu().choose("Reset score")),
        ("rename", after("").menu().choose("Rename players")),
        ("options", after("").menu().choose("Options")),
        ("ascii", in_ascii(after("15"))),
        (
            "computer",
            Tester::ann_against(Level::Expert, Seat::First)
                .types("1")
                .engine_answers(),
        ),
        (
            "watching",
            Tester::two_computers().engine_answers_once(false),
        ),
        ("hint", after("152").hint()),
        ("review", at_mistake.clone()),
        ("review_line", at_mistake.clone().types("   ")),
        ("hint_fork", after("1259").hint()),
        ("values", after("52").values()),
        (
            "values_small_cells",
            square(5, 4).places("c3 b3 c2 a1 c4").values(),
        ),
        ("puzzle", Tester::at_puzzle(3, 1)),
        (
            "puzzle_solution",
            Tester::at_puzzle(5, 1).types("s").engine_answers(),
        ),
        ("review_help", at_mistake.clone().help()),
        ("practice", at_mistake.press(Key::Enter)),
        ("records", with_records()),
        ("matches", with_matches()),
        ("delete", with_matches().press(Key::Down).types("d")),
        (
            "match_won",
            Tester::at_setup()
                .set("Length", "First to 1")
                .choose("Start")
                .types("12569")
                .waits(1000),
        ),
        ("ultimate", ultimate().places("g7")),
        ("ultimate_free_move", ultimate()),
        ("ultimate_help", ultimate().help()),
        ("ultimate_ascii", in_ascii(ultimate().places("g7"))),
        (
            "vanishing",
            Tester::ann_and_ben_at(Variant::Vanishing).types("123587"),
        ),
        (
            "misere",
            Tester::ann_and_ben_at(Variant::Misere)
                .types("14253")
                .waits(1000),
        ),
        ("share", after("51").menu().choose("Share")),
        ("help", after("").help()),
        ("five_by_five", square(5, 4).places("c3 b3").press(Key::Up)),
        ("prompt", square(7, 4).places("d4").types(":c3")),
        (
            "largest_board",
            square(19, 5).places("j10 i10").press(Key::Up).types("5"),
        ),
    ] {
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
        [Mover::Human; 2],
        Settings::default(),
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
    assert_eq!(lit_cells(&game), [(7, 7)]);
    assert!(text(&game, 80, 24).contains("X X[O]·"));
}

#[test]
fn the_moves_line_up_past_move_99() {
    let cells = Rules::new(19, 19, 19).unwrap().cells().take(102);
    let game = cells.fold(square(19, 19), |game, cell| {
        game.input(Input::Click(Target::Cell(cell)))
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
        let (game, rules) = (tester.board().round().game(), variant.grid());
        let least = Page::new(Rect::ZERO, game).unwrap_err();
        for size in [Size::new(80, 24), Size::new(120, 40), least] {
            let (buf, drawn) = frame(&tester, size.width, size.height, true);
            let page = Page::new(buf.area, game).unwrap();
            assert!(!page.board.intersects(page.side) && !page.board.intersects(page.status));
            assert_eq!(page.board.intersection(buf.area), page.board);
            let geometry = geometry(buf.area, game);
            for cell in rules.cells() {
                assert_eq!(
                    drawn.target_at(geometry.middle(cell)),
                    Some(Target::Cell(cell))
                );
            }
        }
    }
}

#[test]
fn any_state_draws_in_any_window_without_colour_or_stray_bytes() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let mut game = in_ascii(square(rng.choice([3, 3, 4, 9, 19]).unwrap(), 3));
        if seed % 5 == 1 {
            game = in_ascii(ultimate());
        }
        if seed % 10 == 2 {
            game = game.menu().choose("Puzzles");
        }
        if seed % 5 == 0 {
            game = with_records();
            game.app
                .report(Report::Alert("A saved file was damaged".to_owned()));
        }
        for _ in 0..300 {
            game = game.stir(&mut rng);
            let (buf, _) = frame(&game, rng.u16(..130), rng.u16(..45), false);
            let is_allowed = |c: char| {
                !game.app.options().ascii || c.is_ascii() || "山\u{301}\u{200d}".contains(c)
            };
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
