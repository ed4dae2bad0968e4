//! Large boards, and the panels beside them.

use ratatui::{layout::Rect, style::Modifier};
use tictactoe::{Cell, Variant};

use super::{
    Tester,
    drawing::{frame, geometry, square, text},
};
use crate::tui::{
    event::{ClickTarget, Key},
    geometry::Scale,
};

/// For each size of stone, a window in which 9x9 has it.
const WINDOWS: [(u16, u16); 4] = [(80, 24), (100, 34), (120, 40), (200, 55)];

/// What is drawn in `cell`, without colour.
fn picture(game: &Tester, (width, height): (u16, u16), cell: Cell) -> String {
    let (buf, _) = frame(game, width, height, false);
    let area = geometry(buf.area, game.controller().round().game()).cell(cell);
    area.positions().map(|at| buf[at].symbol()).collect()
}

#[test]
fn stones_are_as_large_as_fits() {
    let rows_apart = |side, (width, height)| {
        let (game, window) = (square(side, 4), Rect::new(0, 0, width, height));
        match geometry(window, game.controller().round().game()).scale {
            Scale::Stones(art) => Some(art.size().height),
            _ => None,
        }
    };
    let sizes = |side| WINDOWS.map(|window| rows_apart(side, window));
    assert_eq!(sizes(9), [Some(2), Some(3), Some(4), Some(5)]);
    assert_eq!(sizes(15), [None, Some(2), Some(2), Some(3)]);
    assert_eq!(sizes(19), [None, None, Some(2), Some(2)]);
    // A smaller board has its marks between the lines as soon as they fit there.
    assert_eq!(sizes(6), [Some(3), None, None, None]);
}

#[test]
fn x_and_o_differ_in_shape_and_no_sign_damages_them() {
    let (e5, f5) = (Cell::new(4, 4), Cell::new(4, 5));
    let far_away = square(9, 5).places("e5 f5 a1");
    let with_signs = square(9, 5).places("e5 f5");
    for window in WINDOWS {
        let stones = |game: &Tester| [e5, f5].map(|cell| picture(game, window, cell));
        let [x, o] = stones(&far_away);
        assert_ne!(x, o);
        for key in [Key::Left, Key::Up, Key::Down, Key::Right] {
            let game = with_signs.clone().press(key);
            assert_eq!(stones(&game), stones(&far_away));
            let screen = text(&game, window.0, window.1);
            assert!("►◄┏┓┗┛".chars().all(|c| screen.contains(c)), "{screen}");
        }
    }
}

#[test]
fn a_click_anywhere_on_the_grid_means_the_nearest_crossing() {
    let game = square(9, 5);
    for (width, height) in WINDOWS {
        let (buf, info) = frame(&game, width, height, true);
        let geometry = geometry(buf.area, game.controller().round().game());
        for at in geometry.grid.positions() {
            let Some(ClickTarget::Cell(cell)) = info.target_at(at) else {
                panic!("{at} is no cell");
            };
            let (crossing, size) = (geometry.middle(cell), geometry.click_area(cell));
            assert!(2 * crossing.x.abs_diff(at.x) <= size.width);
            assert!(2 * crossing.y.abs_diff(at.y) <= size.height);
        }
    }
}

#[test]
fn the_winning_stones_are_joined_in_turn_and_the_others_step_back() {
    let won = square(9, 3).places("a1 a9 b1 b9 c1");
    for (width, height) in WINDOWS {
        let links_after = |time| {
            let (buf, _) = frame(&won.clone().waits(time), width, height, false);
            let geometry = geometry(buf.area, won.controller().round().game());
            let is_dim = |row| {
                buf[geometry.middle(Cell::new(row, 0))]
                    .modifier
                    .contains(Modifier::DIM)
            };
            assert!(is_dim(8) && !is_dim(0));
            let gap = |col| {
                (
                    geometry.cell(Cell::new(0, col)).right(),
                    geometry.middle(Cell::new(0, col)).y,
                )
            };
            (0..8).filter(|&col| buf[gap(col)].symbol() != "─").count()
        };
        assert_eq!([0, 200, 330].map(links_after), [0, 1, 2]);
    }
}

#[test]
fn a_shape_that_the_coach_speaks_of_keeps_its_stones_as_they_are() {
    let game = square(15, 5).places("h8 a1 i8 a3 j8");
    let (three, hinted) = ([7, 8, 9].map(|col| Cell::new(7, col)), game.clone().hint());
    for (width, height) in WINDOWS {
        let [(plain, _), (marked, _)] =
            [&game, &hinted].map(|game| frame(game, width, height, true));
        let geometry = geometry(plain.area, game.controller().round().game());
        assert!(
            three
                .iter()
                .all(|&cell| plain[geometry.middle(cell)] == marked[geometry.middle(cell)])
        );
        let screen = text(&hinted, width, height);
        assert!(
            screen.contains("●━●━●") || screen.contains("═════"),
            "{screen}"
        );
    }
}

#[test]
fn values_leave_out_the_moves_that_only_lose() {
    let game = square(15, 5).places("h8 g8 i8 a3 j8 a5 k8").values();
    let screen = text(&game, 80, 24);
    assert!(
        screen.contains("Every other move loses") && !screen.contains("- -"),
        "{screen}"
    );
}

#[test]
fn the_status_keeps_its_frame_from_80x24_up() {
    let games = (3..=20).map(|side| square(side, 3));
    for game in games.chain([Tester::ann_and_ben_at(Variant::Ultimate)]) {
        for (width, height) in WINDOWS {
            let screen = text(&game, width, height);
            assert!(screen.contains("╭ Status ─"), "{screen}");
        }
    }
}

#[test]
fn the_columns_of_a_review_stay_apart() {
    let review = square(12, 3).places("a10 l12 a12 l10 j11 l11").review();
    let screen = text(&review, 120, 40);
    let row = screen.lines().find(|line| line.contains("5. X j11"));
    let (first, _) = row.unwrap().split_once(" 6. O l11").unwrap();
    assert!(first.contains("j11??") && first.ends_with("  "), "{screen}");
}

#[test]
fn star_points_give_way_to_the_values_among_which_a_plus_is_a_win() {
    let game = square(15, 5).places("h8 i9");
    let star_point = |game: &Tester| picture(game, (80, 24), Cell::new(3, 3)).contains('+');
    assert!(star_point(&game));
    assert!(!star_point(&game.values()));
}
