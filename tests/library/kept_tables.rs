//! An [`Engine`] keeps its tables, and what is in them must stay true wherever the game goes next.

use fastrand::Rng;
use tictactoe::{
    Budget, Cell, Engine, Game, Level, Mark, Outcome, Rules, Scope, Variant, choose_move,
};

use crate::{
    negamax::Negamax,
    variants::{cells_left, negamax, random_game},
};

fn standard(rows: usize, cols: usize, k: usize) -> Variant {
    Variant::Standard(Rules::new(rows, cols, k).unwrap())
}

/// Asks `engine` about each position of a random walk from `start`, and has `check` judge its move. The
/// walk takes that move or another, takes moves back, starts again and swaps the marks.
fn walk(
    engine: &mut Engine,
    start: &Game,
    length: usize,
    rng: &mut Rng,
    mut check: impl FnMut(&mut Game, Cell),
) {
    let mut game = start.clone();
    for _ in 0..length {
        let budget = Budget::steps(200_000);
        let cell = engine.choose_move(&game, Level::Expert, rng.u64(..), budget);
        let cell = cell.unwrap();
        check(&mut game, cell);
        match rng.u8(..12) {
            0 => game = start.clone(),
            1 => game.swap_marks(),
            2..4 if game.moves().len() > start.moves().len() => drop(game.undo()),
            4..8 => game.play(cell).unwrap(),
            _ => {
                let any = rng.choice(game.legal_moves()).unwrap();
                game.play(any).unwrap();
            }
        }
        if game.outcome() != Outcome::Open {
            game.undo();
        }
    }
}

#[test]
fn its_first_move_is_that_of_a_call_without_tables() {
    let mut rng = Rng::with_seed(1);
    for &variant in Variant::ALL.iter().chain(&[standard(9, 9, 5)]) {
        let game = random_game(variant, &mut rng, |game| game.moves().len() == 3).unwrap();
        for level in Level::ALL {
            let (seed, budget) = (rng.u64(..), Budget::steps(2000));
            let expected = choose_move(&game, level, seed, budget);
            assert_eq!(
                Engine::new().choose_move(&game, level, seed, budget),
                expected
            );
        }
    }
}

#[test]
fn k_in_a_row_gets_the_move_of_negamax_whatever_the_board_was_before() {
    let mut rng = Rng::with_seed(2);
    for mut engine in [Engine::new(), Engine::with_memory_limit(0)] {
        for (variant, opening) in [
            (standard(3, 3, 3), 0),
            (standard(3, 4, 3), 2),
            (standard(4, 3, 3), 2),
            (standard(4, 4, 3), 6),
            (standard(4, 4, 4), 6),
        ] {
            let start = (0..)
                .find_map(|_| random_game(variant, &mut rng, |game| game.moves().len() == opening));
            let mut oracle = Negamax::default();
            walk(&mut engine, &start.unwrap(), 150, &mut rng, |game, cell| {
                assert_eq!(
                    oracle.score_of(game, cell),
                    oracle.score(game),
                    "{cell}\n{game}"
                );
            });
        }
    }
}

/// Checks that `cell` keeps the value of a game that ends within ten moves.
fn keeps_the_value(game: &mut Game, cell: Cell) {
    let value = negamax(game, 10);
    game.play(cell).unwrap();
    assert_eq!(-negamax(game, 9), value, "{:?}", game.moves());
    game.undo();
}

#[test]
fn ultimates_endings_get_the_move_of_negamax_under_either_rule() {
    let (mut engine, mut rng, mut endings) = (Engine::new(), Rng::with_seed(3), 0);
    for _ in 0..100 {
        let Some(start) = random_game(Variant::Ultimate, &mut rng, |game| cells_left(game) <= 9)
        else {
            continue;
        };
        let mut for_most_boards = Game::new(Variant::UltimateMostBoards, Mark::X);
        for &cell in start.moves() {
            for_most_boards.play(cell).unwrap();
        }
        walk(&mut engine, &start, 15, &mut rng, keeps_the_value);
        walk(&mut engine, &for_most_boards, 15, &mut rng, keeps_the_value);
        endings += 1;
    }
    assert!(endings >= 20, "{endings}");
}

#[test]
fn misere_gets_the_move_of_negamax_also_before_the_position_that_was_solved() {
    let (mut engine, mut rng) = (Engine::new(), Rng::with_seed(4));
    for length in [4, 3, 2, 2] {
        let start = random_game(Variant::Misere, &mut rng, |game| {
            game.moves().len() == length
        });
        walk(&mut engine, &start.unwrap(), 40, &mut rng, keeps_the_value);
    }
}

#[test]
fn vanishings_tablebase_is_solved_again_when_a_repetition_changes_it() {
    let (mut engine, mut rng) = (Engine::new(), Rng::with_seed(5));
    let is_as_good_as_any = |game: &mut Game, cell| {
        let analysis = Engine::new()
            .analyze(game, Scope::EveryMove, Budget::steps(0))
            .unwrap();
        let rated = analysis
            .moves
            .iter()
            .find(|rated| rated.cell == cell)
            .unwrap();
        assert_eq!(rated.value, analysis.value, "{:?}", game.moves());
    };
    // Nobody makes a line in this cycle, and each time round repeats its positions.
    let cycle = ["a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3"].map(|name| name.parse().unwrap());
    let mut game = Game::new(Variant::Vanishing, Mark::X);
    for (number, cell) in cycle.into_iter().cycle().take(21).enumerate() {
        game.play(cell).unwrap();
        if number >= 10 {
            walk(&mut engine, &game, 2, &mut rng, is_as_good_as_any);
        }
    }
}
