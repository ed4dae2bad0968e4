//! The rules of tournament gomoku: exactly k in a row, and Swap2.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use tictactoe::{
    Action, Budget, Cell, Engine, Game, Level, Mark, MoveTheme, Outcome, Rules, Scope, Swap2,
    Swap2Choice, Value, analyze, find_exact_winner,
};

use crate::oracle::{after, field, random_game, runs, runs_of};

type Solutions = HashMap<Vec<Vec<Option<Mark>>>, Value>;

/// Plain minimax over every move, for the side that plays `cell`.
fn value_of_move(game: &Game, cell: Cell, solved: &mut Solutions) -> Value {
    let next = after(game, cell);
    let (marks, k) = (field(&next), game.rules().k());
    if let Some(&value) = solved.get(&marks) {
        return value;
    }
    let value = if runs(&marks, k)
        .iter()
        .any(|(_, (_, cells))| cells.len() == k)
    {
        Value::WinsIn(1)
    } else {
        let replies = Vec::from_iter(next.free_cells());
        match replies
            .into_iter()
            .map(|reply| value_of_move(&next, reply, solved))
            .max()
        {
            Some(Value::WinsIn(moves)) => Value::LosesIn(moves),
            Some(Value::LosesIn(moves)) => Value::WinsIn(moves + 1),
            _ => Value::Draws,
        }
    };
    solved.insert(marks, value);
    value
}

/// Long thin boards with a short line are full of overlines.
fn endings(count: usize, free_cells: usize) -> impl Iterator<Item = Game> {
    let mut rng = Rng::with_seed(33);
    let games = (0..).map(move |_| {
        let (rows, cols) = (rng.usize(3..6), rng.usize(4..8));
        let rules = Rules::new(rows, cols, rng.usize(3..5)).unwrap().exact();
        random_game(rules, rows * cols - free_cells, &mut rng)
    });
    games
        .filter(move |game| game.rules().is_exact() && game.free_cells().count() == free_cells)
        .take(count)
}

fn exact_gomoku(moves: &str) -> Game {
    Game::from_moves(
        Rules::GOMOKU.exact(),
        Mark::X,
        moves.split(' ').flat_map(str::parse),
    )
    .unwrap()
}

#[test]
fn every_move_of_an_ending_has_the_value_that_minimax_gives_it() {
    let mut results = HashSet::new();
    for game in endings(300, 8).chain(endings(20, 10)) {
        let solved = &mut Solutions::new();
        let analysis = Engine::new().analyze(&game, Scope::EveryMove, Budget::steps(1_000_000));
        for rated in analysis.unwrap().moves {
            let truth = value_of_move(&game, rated.cell, solved);
            assert_eq!(rated.value, truth, "{} in\n{game}", rated.cell);
            results.insert(truth.to_string());
        }
    }
    assert!(results.len() >= 8, "{results:?}");
}

#[test]
fn a_grid_with_overlines_has_no_winner_and_makes_a_game() {
    let mut overlines = 0;
    for game in endings(500, 2) {
        let (marks, k) = (field(&game), game.rules().k());
        overlines += runs(&marks, k).len();
        assert_eq!(find_exact_winner(&marks, k), Ok(Outcome::Open));
        let rebuilt = Game::from_grid(game.rules(), &marks, Some(game.turn())).unwrap();
        assert_eq!(field(&rebuilt), marks);
    }
    assert!(overlines >= 100, "{overlines}");
}

#[test]
fn an_overline_one_way_and_five_another_way_wins() {
    let game = exact_gomoku("a1 a9 b1 b9 c1 c9 e1 e9 f1 f9 d2 a11 d3 b11 d4 c11 d5 e11 d1");
    let Outcome::Win(win) = game.outcome() else {
        panic!("{game}")
    };
    assert!(matches!(&runs_of(&win)[..], [(Mark::X, (_, cells))] if cells.len() == 5));
}

#[test]
fn the_gap_of_a_would_be_overline_is_no_threat() {
    let game = exact_gomoku("b8 a8 c8 a1 d8 o1 g8 o15 e8");
    let themes = game.themes("k12".parse().unwrap());
    assert!(
        themes
            .iter()
            .all(|tactic| tactic.theme != MoveTheme::IgnoresThreat)
    );
    let analysis = analyze(&after(&game, "k12".parse().unwrap()), Budget::steps(5_000)).unwrap();
    assert_ne!(analysis.value, Value::WinsIn(1));
}

#[test]
fn in_swap2_whoever_has_the_side_to_move_moves_next() {
    use Swap2Choice::{PlaceTwo, Stay, Swap};
    for (choices, marks, proposer_has_x) in [
        (&[Stay][..], 3, true),
        (&[Swap], 3, false),
        (&[PlaceTwo, Stay], 5, false),
        (&[PlaceTwo, Swap], 5, true),
    ] {
        let choose = |swap2: Swap2, &choice| swap2.after(swap2.marks(), choice).unwrap();
        let swap2 = choices.iter().fold(Swap2::default(), choose);
        assert_eq!(
            (swap2.marks(), swap2.proposer_has_opening_side()),
            (marks, proposer_has_x)
        );
        assert_eq!(swap2.is_proposers_turn(marks), !proposer_has_x);
        assert_eq!(
            (swap2.after(marks, Swap), swap2.rewound(2)),
            (None, Swap2::default())
        );
    }
}

#[test]
fn the_expert_proposes_varied_and_even_openings_and_takes_the_better_side() {
    let (empty, swap2) = (Game::new(Rules::GOMOKU.exact(), Mark::X), Swap2::default());
    let mut openings = HashSet::new();
    for seed in 0..4 {
        let mut game = empty.clone();
        for action in swap2.play(&empty, Level::Expert, seed, Budget::steps(200_000)) {
            let Action::Place(cell) = action else {
                panic!("{action}")
            };
            game.play(cell).unwrap();
        }
        let score = analyze(&game, Budget::steps(50_000)).unwrap().value.score();
        assert!(
            (0.4..=0.6).contains(&score) && game.moves().len() == 3,
            "{score} for\n{game}"
        );
        assert!(openings.insert(game));
    }
    for (moves, choice) in [
        ("h8 a1 h9", Swap2Choice::Swap),
        ("a1 h8 o15", Swap2Choice::Stay),
    ] {
        let actions = swap2.play(
            &exact_gomoku(moves),
            Level::Expert,
            1,
            Budget::steps(20_000),
        );
        assert_eq!(actions, [Action::Choose(choice)]);
    }
}
