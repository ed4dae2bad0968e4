//! How far a win is, the expected line, the chances, and the value of every move.

use fastrand::Rng;
use tictactoe::{
    Analysis, Budget, Cell, Engine, Game, Level, Mark, Outcome, Rules, Scope, Value, Variant,
    choose_move,
};

use crate::{
    negamax::Negamax,
    oracle::{classic_positions, random_game},
};

/// Also checks what holds of any analysis: every legal move once, best first, and a line that can be played.
#[track_caller]
fn analysis_of(game: &Game, steps: u64) -> (Analysis, Game) {
    let analysis = Engine::new()
        .analyze(game, Scope::EveryMove, Budget::steps(steps))
        .unwrap();
    let mut cells: Vec<Cell> = analysis.moves.iter().map(|rated| rated.cell).collect();
    assert_eq!((cells[0], analysis.line[0]), (analysis.best, analysis.best));
    if analysis.moves[0].value != Value::Draws || analysis.value.is_proved() {
        assert_eq!(analysis.moves[0].value, analysis.value);
    }
    assert!(
        analysis
            .moves
            .is_sorted_by(|a, b| a.value.score() >= b.value.score()),
        "{analysis:?}"
    );
    cells.sort();
    assert_eq!(cells, game.legal_moves());
    let mut end = game.clone();
    analysis
        .line
        .iter()
        .for_each(|&cell| end.play(cell).unwrap());
    (analysis, end)
}

/// Every move has its exact value, and the line is a whole game of that length and result.
#[track_caller]
fn assert_exact(game: &Game, negamax: &mut Negamax) {
    let (analysis, end) = analysis_of(game, 2_000_000);
    for rated in &analysis.moves {
        assert_eq!(
            rated.value,
            negamax.value_of(game, rated.cell),
            "{} in {game:?}",
            rated.cell
        );
    }
    match analysis.value {
        Value::WinsIn(moves) => assert_eq!(analysis.line.len(), 2 * moves as usize - 1, "{game:?}"),
        Value::LosesIn(moves) => assert_eq!(analysis.line.len(), 2 * moves as usize, "{game:?}"),
        _ => {
            return assert!(
                !end.can_be_won() && !matches!(end.outcome(), Outcome::Win(_)),
                "{game:?}"
            );
        }
    }
    assert!(matches!(end.outcome(), Outcome::Win(_)), "{game:?}");
}

#[test]
fn every_move_of_every_classic_position_has_its_exact_value() {
    let mut negamax = Negamax::default();
    let open = classic_positions()
        .into_iter()
        .filter(|game| game.outcome() == Outcome::Open);
    open.for_each(|game| assert_exact(&game, &mut negamax));
}

#[test]
fn every_move_of_an_ending_on_other_boards_has_its_exact_value() {
    let (mut rng, mut endings) = (Rng::with_seed(21), 0);
    while endings < 200 {
        let (rows, cols) = (rng.usize(3..6), rng.usize(4..7));
        let rules = Rules::new(rows, cols, rng.usize(3..5)).unwrap();
        let game = random_game(rules, rows * cols - rng.usize(6..10), &mut rng);
        if game.free_cells().count() < 10 {
            assert_exact(&game, &mut Negamax::default());
            endings += 1;
        }
    }
}

#[test]
fn any_game_is_analysed_whole_on_any_budget() {
    let mut rng = Rng::with_seed(22);
    let standard = |side, k| Variant::Standard(Rules::new(side, side, k).unwrap());
    for variant in [
        standard(4, 4),
        standard(7, 5),
        standard(10, 4),
        standard(15, 5),
        Variant::Ultimate,
        Variant::Misere,
        Variant::Vanishing,
    ] {
        let mut game = Game::new(variant, Mark::X);
        while game.outcome() == Outcome::Open {
            analysis_of(&game, rng.choice([0, 100, 3000]).unwrap());
            let cell = rng.choice(game.legal_moves()).unwrap();
            game.play(cell).unwrap();
        }
    }
}

#[test]
fn the_small_games_count_the_winners_own_moves() {
    let (vanishing, end) = analysis_of(&Game::new(Variant::Vanishing, Mark::X), 0);
    assert_eq!(
        (vanishing.value, vanishing.line.len()),
        (Value::WinsIn(7), 13)
    );
    assert!(matches!(end.outcome(), Outcome::Win(win) if *win.symbol() == Mark::X));

    let (misere, _) = analysis_of(&Game::new(Variant::Misere, Mark::X), 0);
    assert_eq!((misere.best, misere.value), (Cell::new(1, 1), Value::Draws));
    assert!(misere.moves[1..].iter().all(|rated| rated.value.is_loss()));
}

#[test]
fn a_side_whose_stones_are_scattered_is_given_a_poor_chance() {
    let chance_after = |moves: &str| {
        let moves = moves.split(' ').map(|name| name.parse().unwrap());
        let game = Game::from_moves(Rules::new(15, 15, 5).unwrap(), Mark::X, moves).unwrap();
        analysis_of(&game, 4000).0.value.score()
    };
    let (even, behind) = (chance_after("h8 i9 i7"), chance_after("h8 a1 i9"));
    assert!(
        behind < 0.3 && behind < even && even < 0.6,
        "{behind} {even}"
    );
}

#[test]
fn several_threads_prove_what_one_does() {
    let mut ultimate = Game::new(Variant::Ultimate, Mark::X);
    for seed in 0..44 {
        let cell = choose_move(&ultimate, Level::Medium, seed, Budget::steps(100));
        ultimate.play(cell.unwrap()).unwrap();
    }
    let four_in_a_row = |rows, cols| Variant::Standard(Rules::new(rows, cols, 4).unwrap());
    let (drawn, won) = (four_in_a_row(5, 4), four_in_a_row(5, 6));
    for game in [Game::new(drawn, Mark::X), Game::new(won, Mark::X), ultimate] {
        let values = |threads| {
            let budget = Budget::steps(u64::MAX).on_threads(threads);
            let mut moves = Engine::new()
                .analyze(&game, Scope::EveryMove, budget)
                .unwrap()
                .moves;
            moves.sort_by_key(|rated| (rated.cell.row, rated.cell.col));
            Vec::from_iter(moves.iter().map(|rated| (rated.cell, rated.value.score())))
        };
        let alone = values(1);
        assert!(
            alone
                .iter()
                .all(|&(_, value)| [0.0, 0.5, 1.0].contains(&value))
        );
        assert_eq!(values(3), alone);
    }
}

#[test]
fn a_move_at_the_edge_is_rated_as_poor_and_one_that_was_not_searched_is_not_rated() {
    let game =
        Game::from_moves(Rules::new(15, 15, 5).unwrap(), Mark::X, [Cell::new(0, 0)]).unwrap();
    let moves = Engine::new()
        .analyze(&game, Scope::EveryMove, Budget::steps(100_000))
        .unwrap()
        .moves;
    let value_at = |row, col| {
        moves
            .iter()
            .find(|it| it.cell == Cell::new(row, col))
            .unwrap()
            .value
    };
    for (row, col) in [(0, 14), (14, 0), (14, 14), (14, 7), (13, 13)] {
        assert!(
            value_at(row, col).score() < 0.45,
            "{row} {col}: {}",
            value_at(row, col)
        );
    }
    assert!(value_at(7, 7).score() > 0.6);

    for game in [game, Game::new(tictactoe::Variant::Ultimate, Mark::X)] {
        let moves = Engine::new()
            .analyze(&game, Scope::EveryMove, Budget::steps(0))
            .unwrap()
            .moves;
        assert!(moves[40..].iter().all(|it| it.value == Value::Unrated));
    }
}
