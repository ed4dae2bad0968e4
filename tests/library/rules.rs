//! Legal games: the known counts of 3x3, and every shape against the oracle.

use std::collections::HashSet;

use fastrand::Rng;
use tictactoe::{Cell, Game, Mark, MoveError, Outcome, Rules, RulesError};

use crate::oracle::{after, classic_positions, field, random_move, runs, runs_of};

/// Counts a finished game under X wins, O wins or draws.
fn tally(game: &Game, counts: &mut [u32; 3]) {
    match game.outcome() {
        Outcome::Win(win) => counts[usize::from(*win.symbol() == Mark::O)] += 1,
        Outcome::Draw => counts[2] += 1,
        Outcome::Open => {}
    }
}

#[test]
fn classic_has_255168_games() {
    fn walk(game: &mut Game, counts: &mut [u32; 3]) {
        tally(game, counts);
        for cell in Rules::CLASSIC.cells() {
            if game.play(cell).is_ok() {
                walk(game, counts);
                game.undo();
            }
        }
    }
    let mut counts = [0; 3];
    walk(&mut Game::new(Rules::CLASSIC, Mark::X), &mut counts);
    assert_eq!(counts, [131_184, 77_904, 46_080]);
}

#[test]
fn classic_has_5478_positions_958_final_and_765_up_to_symmetry() {
    let positions = classic_positions();
    assert_eq!(positions.len(), 5478);

    let mut finals = [0; 3];
    positions.iter().for_each(|game| tally(game, &mut finals));
    assert_eq!(finals, [626, 316, 16]);

    let image = |game: &Game, symmetry: u8| -> Vec<Option<bool>> {
        let flip = |n: usize, bit: u8| if symmetry & bit == 0 { n } else { 2 - n };
        let moved = |Cell { row, col }| match symmetry & 4 {
            0 => Cell::new(flip(row, 1), flip(col, 2)),
            _ => Cell::new(flip(col, 1), flip(row, 2)),
        };
        Rules::CLASSIC
            .cells()
            .map(|cell| game.mark_at(moved(cell)).map(|mark| mark == Mark::X))
            .collect()
    };
    let classes: HashSet<_> = positions
        .iter()
        .map(|game| (0..8).map(|n| image(game, n)).min())
        .collect();
    assert_eq!(classes.len(), 765);
}

#[test]
fn every_shape_agrees_with_the_oracle() {
    let mut rng = Rng::with_seed(1);
    for (rows, cols) in Rules::SIDES.flat_map(|rows| Rules::SIDES.map(move |cols| (rows, cols))) {
        for k in 3..=rows.max(cols) {
            let start = Game::new(
                Rules::new(rows, cols, k).unwrap(),
                if rng.bool() { Mark::X } else { Mark::O },
            );
            let mut game = start.clone();
            while game.outcome() == Outcome::Open {
                game.play(random_move(&game, &mut rng)).unwrap();
            }
            let expected = runs(&field(&game), k);
            match game.outcome() {
                Outcome::Win(win) => assert_eq!(runs_of(&win), expected),
                _ => assert!(expected.is_empty() && game.free_cells().count() == 0),
            }
            // Marks are only added, so a line missed earlier would still be here.
            game.undo();
            assert_eq!(runs(&field(&game), k), []);
            while game.undo().is_some() {}
            assert_eq!(game, start);
        }
    }
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let mut game = after(&Game::new(Rules::CLASSIC, Mark::O), Cell::new(0, 0));
    let before = game.clone();
    assert_eq!(game.play(Cell::new(0, 0)), Err(MoveError::Taken(Mark::O)));
    assert_eq!(game.play(Cell::new(0, 3)), Err(MoveError::OffBoard));
    assert_eq!(
        game.play(Cell::new(usize::MAX, 0)),
        Err(MoveError::OffBoard)
    );
    assert_eq!(game, before);
    for (row, col) in [(1, 0), (0, 1), (1, 1), (0, 2)] {
        game.play(Cell::new(row, col)).unwrap();
    }
    assert_eq!(game.play(Cell::new(2, 2)), Err(MoveError::GameOver));
}

#[test]
fn swapping_marks_equals_the_other_opener() {
    let opened_by = |mark| after(&Game::new(Rules::CLASSIC, mark), Cell::new(1, 2));
    let mut game = opened_by(Mark::X);
    game.swap_marks();
    assert_eq!(game, opened_by(Mark::O));
}

#[test]
fn rules_have_limits() {
    assert_eq!(
        Rules::new(2, 3, 3),
        Err(RulesError::Size { rows: 2, cols: 3 })
    );
    assert_eq!(
        Rules::new(3, 21, 3),
        Err(RulesError::Size { rows: 3, cols: 21 })
    );
    assert_eq!(
        Rules::new(3, 7, 8),
        Err(RulesError::WinLength { k: 8, longest: 7 })
    );
    assert_eq!(
        Rules::new(3, 7, 2),
        Err(RulesError::WinLength { k: 2, longest: 7 })
    );
    assert_eq!(
        [(3, 9), (4, 4), (19, 19)].map(|(rows, cols)| Rules::default_k(rows, cols)),
        [3, 4, 5]
    );
}

#[test]
fn cells_and_levels_read_back_from_their_names() {
    for (row, col, name) in [
        (0, 0, "a1"),
        (18, 25, "z19"),
        (0, 26, "aa1"),
        (2047, 2047, "bzt2048"),
    ] {
        assert_eq!(Cell::new(row, col).to_string(), name);
        assert_eq!(name.to_uppercase().parse(), Ok(Cell::new(row, col)));
    }
    for text in [
        "",
        "a",
        "7",
        "a0",
        "a-1",
        "é1",
        "1a",
        "aaaaaaaaaaaaaaaaaaaa1",
    ] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
    for level in tictactoe::Level::ALL {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
}

#[test]
fn a_list_of_moves_is_refused_for_its_first_illegal_one() {
    let moves = [(1, 1), (0, 0), (1, 1)].map(|(row, col)| Cell::new(row, col));
    let error = Game::from_moves(Rules::CLASSIC, Mark::O, moves).unwrap_err();
    assert_eq!(error.to_string(), "the cell is taken by O");
}

#[test]
fn a_grid_gives_a_game_exactly_if_one_can_lead_to_it() {
    let grid_of =
        |game: &Game| [0, 1, 2].map(|row| [0, 1, 2].map(|col| game.mark_at(Cell::new(row, col))));
    let reachable: HashSet<_> = classic_positions().iter().map(grid_of).collect();
    let mut built = HashSet::new();
    for number in 0..3_usize.pow(9) {
        let mark = |place| [None, Some(Mark::X), Some(Mark::O)][number / 3_usize.pow(place) % 3];
        let grid = [0, 1, 2].map(|row| [0, 1, 2].map(|col| mark(3 * row + col)));
        let game = Game::from_grid(Rules::CLASSIC, &grid, None)
            .ok()
            .filter(|game| game.opener() == Mark::X);
        assert_eq!(game.as_ref().map(grid_of), reachable.get(&grid).copied());
        built.extend(game);
    }
    assert_eq!(built.len(), 5478);
}
