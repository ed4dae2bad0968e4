//! How far a win is, the expected line, the chances, and the worth of every move.

use fastrand::Rng;
use tictactoe::{
    AnyGame, Budget, Cell, Game, Level, Mark, Outcome, Rules, Scope, Study, Value, Variant, Worth,
};

use crate::{
    negamax::Negamax,
    oracle::{classic_positions, random_game},
};

/// Also checks what holds of any study: every legal move once, best first, and a line that can be played.
#[track_caller]
fn study_of(game: &AnyGame, steps: u64) -> (Study, AnyGame) {
    let study = game.study(Scope::EveryMove, Budget::steps(steps)).unwrap();
    let mut cells: Vec<Cell> = study.moves.iter().map(|rated| rated.cell).collect();
    assert_eq!(
        (cells[0], study.line[0]),
        (study.analysis.best, study.analysis.best)
    );
    if (study.moves[0].worth, study.analysis.value) != (Worth::Draws, Value::Unknown) {
        assert_eq!(study.moves[0].worth, study.analysis.worth);
    }
    assert_eq!(study.analysis.worth.value(), study.analysis.value);
    assert!(
        study
            .moves
            .is_sorted_by(|a, b| a.worth.score() >= b.worth.score()),
        "{study:?}"
    );
    cells.sort();
    assert_eq!(cells, game.legal_moves());
    let mut end = game.clone();
    study.line.iter().for_each(|&cell| end.play(cell).unwrap());
    (study, end)
}

/// Every move has its exact worth, and the line is a whole game of that length and result.
#[track_caller]
fn assert_exact(game: &Game, negamax: &mut Negamax) {
    let (study, end) = study_of(&game.clone().into(), 2_000_000);
    for rated in &study.moves {
        assert_eq!(
            rated.worth,
            negamax.worth_of(game, rated.cell),
            "{} in {game:?}",
            rated.cell
        );
    }
    match study.analysis.worth {
        Worth::WinsIn(moves) => assert_eq!(study.line.len(), 2 * moves as usize - 1, "{game:?}"),
        Worth::LosesIn(moves) => assert_eq!(study.line.len(), 2 * moves as usize, "{game:?}"),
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
fn every_move_of_every_classic_position_has_its_exact_worth() {
    let mut negamax = Negamax::default();
    let open = classic_positions()
        .into_iter()
        .filter(|game| game.outcome() == Outcome::Open);
    open.for_each(|game| assert_exact(&game, &mut negamax));
}

#[test]
fn every_move_of_an_ending_on_other_boards_has_its_exact_worth() {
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
fn any_game_is_studied_whole_on_any_budget() {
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
        let mut game = variant.start(Mark::X);
        while game.outcome() == Outcome::Open {
            study_of(&game, rng.choice([0, 100, 3000]).unwrap());
            let cell = rng.choice(game.legal_moves()).unwrap();
            game.play(cell).unwrap();
        }
    }
}

#[test]
fn the_small_games_count_the_winners_own_moves() {
    let (vanishing, end) = study_of(&Variant::Vanishing.start(Mark::X), 0);
    assert_eq!(
        (vanishing.analysis.worth, vanishing.line.len()),
        (Worth::WinsIn(7), 13)
    );
    assert!(matches!(end.outcome(), Outcome::Win(win) if *win.symbol() == Mark::X));

    let (misere, _) = study_of(&Variant::Misere.start(Mark::X), 0);
    assert_eq!(
        (misere.analysis.best, misere.analysis.worth),
        (Cell::new(1, 1), Worth::Draws)
    );
    assert!(
        misere.moves[1..]
            .iter()
            .all(|rated| rated.worth.value() == Value::Loss)
    );
}

#[test]
fn a_side_whose_stones_are_scattered_is_given_a_poor_chance() {
    let chance_after = |moves: &str| {
        let moves = moves.split(' ').map(|name| name.parse().unwrap());
        let game = Game::from_moves(Rules::new(15, 15, 5).unwrap(), Mark::X, moves).unwrap();
        study_of(&game.into(), 4000).0.analysis.worth.score()
    };
    let (even, behind) = (chance_after("h8 i9 i7"), chance_after("h8 a1 i9"));
    assert!(
        behind < 0.3 && behind < even && even < 0.6,
        "{behind} {even}"
    );
}

#[test]
fn a_game_is_studied_as_an_any_game_is_until_it_is_over() {
    let budget = Budget::steps(2000);
    let mut game = Game::new(Rules::new(4, 4, 3).unwrap(), Mark::X);
    while let Some(study) = game.study(Scope::EveryMove, budget) {
        let any = AnyGame::from(game.clone());
        assert_eq!(any.study(Scope::EveryMove, budget).as_ref(), Some(&study));
        game.play(study.analysis.best).unwrap();
    }
    assert!(matches!(game.outcome(), Outcome::Win(win) if *win.symbol() == Mark::X));
}

#[test]
fn several_threads_prove_what_one_does() {
    let mut ultimate = Variant::Ultimate.start(Mark::X);
    for seed in 0..44 {
        let cell = ultimate.choose_move(Level::Medium, seed, Budget::steps(100));
        ultimate.play(cell.unwrap()).unwrap();
    }
    let four_in_a_row = |rows, cols| Variant::Standard(Rules::new(rows, cols, 4).unwrap());
    let (drawn, won) = (four_in_a_row(5, 4), four_in_a_row(5, 6));
    for game in [drawn.start(Mark::X), won.start(Mark::X), ultimate] {
        let values = |threads| {
            let budget = Budget::steps(u64::MAX).on_threads(threads);
            let mut moves = game.study(Scope::EveryMove, budget).unwrap().moves;
            moves.sort_by_key(|rated| (rated.cell.row, rated.cell.col));
            Vec::from_iter(moves.iter().map(|rated| (rated.cell, rated.worth.value())))
        };
        let alone = values(1);
        assert!(alone.iter().all(|&(_, value)| value != Value::Unknown));
        assert_eq!(values(3), alone);
    }
}

#[test]
fn a_move_at_the_edge_is_rated_as_poor_and_one_that_was_not_searched_is_not_rated() {
    let game =
        Game::from_moves(Rules::new(15, 15, 5).unwrap(), Mark::X, [Cell::new(0, 0)]).unwrap();
    let moves = game
        .study(Scope::EveryMove, Budget::steps(100_000))
        .unwrap()
        .moves;
    let worth_at = |row, col| {
        moves
            .iter()
            .find(|it| it.cell == Cell::new(row, col))
            .unwrap()
            .worth
    };
    for (row, col) in [(0, 14), (14, 0), (14, 14), (14, 7), (13, 13)] {
        assert!(
            worth_at(row, col).score() < 0.45,
            "{row} {col}: {}",
            worth_at(row, col)
        );
    }
    assert!(worth_at(7, 7).score() > 0.6);

    for game in [game.into(), tictactoe::Variant::Ultimate.start(Mark::X)] {
        let moves = game
            .study(Scope::EveryMove, Budget::steps(0))
            .unwrap()
            .moves;
        assert!(moves[40..].iter().all(|it| it.worth == Worth::Unrated));
    }
}
