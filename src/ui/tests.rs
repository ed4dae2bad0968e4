//! Each screen as text, and drawing under random actions and window sizes.

use std::time::Duration;

use fastrand::Rng;
use insta::assert_snapshot;
use ratatui::{
    layout::Position,
    style::{Color, Modifier},
};
use tictactoe::{Cell, Level, Rules};
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::app::{
    Action, Players, Report, Seat, Settings,
    records::{PastRound, Records},
    tests::{after, ann_against, ann_and_ben, at_setup, playing, settled, stir},
};

fn frame(app: &App, width: u16, height: u16, colour: bool) -> (Buffer, Targets) {
    let mut buf = Buffer::empty(Rect::new(0, 0, width, height));
    let targets = draw(&mut buf, app, colour);
    (buf, targets)
}

fn text(app: &App, width: u16, height: u16) -> String {
    let (buf, _) = frame(app, width, height, true);
    let row = |y| {
        let mut line = String::new();
        while line.width() < width.into() {
            line.push_str(buf[(extent(line.width()), y)].symbol());
        }
        format!("{}\n", line.trim_end())
    };
    (0..height).map(row).collect()
}

fn classic(script: &str) -> App {
    after(ann_and_ben(3, 3), script)
}

fn with_records() -> App {
    let rounds = [
        "12569",
        "12569",
        "213546879",
        "12569r12569",
        "12569",
        "12569",
        "12569",
    ]
    .map(classic);
    let past = |(hours, app): (u64, App)| PastRound {
        contest: app.play().contest.clone(),
        age: Duration::from_secs(hours * 3600),
    };
    let mut app = classic("m^^^.");
    app.report(
        Report::Records(Records::new((0..).step_by(15).zip(rounds).map(past))),
        Duration::ZERO,
    );
    app
}

#[test]
fn every_screen() {
    let setup = at_setup();
    for (name, app) in [
        ("setup", setup.clone()),
        ("setup_custom", after(setup, "^^<")),
        ("playing", classic("1256v")),
        ("won", classic("12569")),
        ("menu", classic("1m")),
        ("reset", classic("mvvvv.")),
        ("options", classic("mvvvvv.")),
        ("ascii", classic("15mvvvvv.vv>~~")),
        (
            "computer",
            settled(after(ann_against(Level::Expert, Seat::First), "1")),
        ),
        ("hint", settled(classic("152t"))),
        ("review", after(settled(classic("12569w")), "^")),
        ("practice", after(settled(classic("12569w")), "^.")),
        ("records", with_records()),
        ("help", classic("?")),
        ("five_by_five", after(ann_and_ben(5, 4), ".<.^")),
        ("largest_board", after(ann_and_ben(19, 5), ".<.^5")),
    ] {
        assert_snapshot!(name, text(&app, 80, 24));
    }
    assert_snapshot!("smallest_window", text(&classic("155"), 40, 12));
    assert_snapshot!("too_small", text(&classic("1"), 30, 8));
}

#[test]
fn wide_names_keep_the_borders_in_line() {
    let players = Players::new("山田太郎山田太郎山田", "Zoe\u{308}", None).unwrap();
    let app = playing(Settings {
        players,
        ..Settings::default()
    });
    assert_snapshot!("wide_names", text(&app, 40, 12));
}

#[test]
fn both_winning_lines_show_without_colour() {
    let (buf, _) = frame(&classic("253648791"), 80, 24, false);
    let board = Layout::new(buf.area, Rules::CLASSIC).unwrap().board;
    let lit = |&cell: &Cell| {
        buf[board.cell(cell).as_position()]
            .modifier
            .contains(Modifier::REVERSED)
    };
    let lit: Vec<_> = Rules::CLASSIC
        .cells()
        .filter(lit)
        .map(|cell| (cell.row, cell.col))
        .collect();
    assert_eq!(lit, [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)]);
}

#[test]
fn every_board_fits_80x24_and_the_size_it_asks_for_with_each_cell_clickable() {
    for (rows, cols) in Rules::SIDES.flat_map(|rows| Rules::SIDES.map(move |cols| (rows, cols))) {
        let rules = Rules::new(rows, cols, 3).unwrap();
        let app = playing(Settings {
            rules,
            ..Settings::default()
        });
        let need = Layout::new(Rect::ZERO, rules).unwrap_err();
        for size in [Size::new(80, 24), need] {
            let (buf, targets) = frame(&app, size.width, size.height, true);
            let layout = Layout::new(buf.area, rules).unwrap();
            assert!(
                !layout.board.grid.intersects(layout.side)
                    && !layout.board.grid.intersects(layout.status)
            );
            for cell in rules.cells() {
                let area = layout.board.cell(cell);
                assert_eq!(
                    targets.click(Position::new(area.x + 1, area.y)),
                    Some(Action::Place(cell))
                );
            }
        }
    }
}

#[test]
fn any_state_draws_in_any_window_without_colour_or_stray_bytes() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let mut app = after(
            ann_and_ben(rng.choice([3, 3, 4, 9, 19]).unwrap(), 3),
            "mvvvvv.vv>~~",
        );
        if seed % 5 == 0 {
            app = with_records();
            app.report(
                Report::Alert("A saved file was damaged".to_owned()),
                Duration::from_secs(20),
            );
        }
        for second in 0..300 {
            stir(&mut app, &mut rng, second);
            let (buf, _) = frame(&app, rng.u16(..130), rng.u16(..45), false);
            for cell in &buf.content {
                assert_eq!((cell.fg, cell.bg), (Color::Reset, Color::Reset));
                let allowed = |c: char| {
                    !app.options().ascii || c.is_ascii() || "山\u{301}\u{200d}".contains(c)
                };
                assert!(
                    cell.symbol().chars().all(|c| !c.is_control() && allowed(c)),
                    "seed {seed}: {cell:?}"
                );
            }
        }
    }
}
