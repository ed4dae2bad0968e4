//! "Wins in N" is a promise: with its proof kept, the count falls with every move against any defence.

use fastrand::Rng;
use tictactoe::{
    Budget, Engine, Game, Level, Mark, Outcome, Rules, Scope, Value, Variant, analyze, choose_move,
};

const STEPS: u64 = 6_000;
/// Far too few to prove a long win again.
const HASTY_STEPS: u64 = 20;

#[derive(Clone, Copy)]
enum Defender {
    Random,
    Level(Level),
    LongestResistance,
}

fn defend(game: &mut Game, defender: Defender, rng: &mut Rng) {
    let reply = match defender {
        Defender::Random => rng.choice(game.legal_moves()),
        Defender::Level(level) => choose_move(game, level, rng.u64(..), Budget::steps(500)),
        Defender::LongestResistance => analyze(game, Budget::steps(STEPS)).map(|it| it.best),
    };
    if let Some(reply) = reply {
        game.play(reply).unwrap();
    }
}

/// Follows hints against hard until one announces a win, and then hasty ones against `defender`.
/// Returns the first count, if there was one.
fn count_down(variant: Variant, defender: Defender, seed: u64, threads: usize) -> Option<u32> {
    let (mut game, mut rng) = (Game::new(variant, Mark::X), Rng::with_seed(seed));
    let (mut engine, mut counts) = (Engine::keeping_only_proofs(), Vec::new());
    while game.outcome() == Outcome::Open {
        let steps = if counts.is_empty() {
            STEPS
        } else {
            HASTY_STEPS
        };
        let budget = Budget::steps(steps).on_threads(threads);
        let hint = engine.analyze(&game, Scope::BestMove, budget)?;
        match (hint.value, counts.last()) {
            (Value::WinsIn(moves), last) if last.is_none_or(|&last| moves < last) => {
                counts.push(moves)
            }
            (value, Some(_)) => panic!("{value} after {counts:?} in {variant}: {:?}", game.moves()),
            (_, None) => {}
        }
        if !counts.is_empty() {
            // As when the moves' values are turned on after a hint.
            let again = engine.analyze(&game, Scope::EveryMove, Budget::steps(HASTY_STEPS))?;
            assert!(
                again.value >= hint.value,
                "{} after {counts:?} in\n{game}",
                again.value
            );
        }
        game.play(hint.best).unwrap();
        let defender = if counts.is_empty() {
            Defender::Level(Level::Hard)
        } else {
            defender
        };
        defend(&mut game, defender, &mut rng);
    }
    let has_won = matches!(game.outcome(), Outcome::Win(win) if *win.symbol() == Mark::X);
    assert!(counts.is_empty() || has_won);
    counts.first().copied()
}

#[test]
fn the_count_falls_with_every_move_however_little_time_is_left() {
    let board = |rows, cols, k| Variant::Standard(Rules::new(rows, cols, k).unwrap());
    let defenders = [
        Defender::Random,
        Defender::Level(Level::Hard),
        Defender::LongestResistance,
    ];
    for variant in [
        board(15, 15, 5),
        board(9, 9, 5),
        board(6, 6, 4),
        Variant::Ultimate,
    ] {
        let games = (0..12).zip(defenders.into_iter().cycle());
        let counts = games.filter_map(|(seed, defender)| count_down(variant, defender, seed, 1));
        assert!(counts.filter(|&moves| moves >= 4).count() >= 4, "{variant}");
    }
}

#[test]
fn the_count_falls_too_when_other_threads_found_parts_of_the_proof() {
    let gomoku = Variant::Standard(Rules::new(15, 15, 5).unwrap());
    for variant in [gomoku, Variant::Ultimate] {
        let counts = (0..6).filter_map(|seed| count_down(variant, Defender::Random, seed, 3));
        assert!(counts.count() > 0, "{variant}");
    }
}

#[test]
fn until_it_has_a_win_it_answers_as_a_new_engine_does() {
    for variant in [
        Variant::Standard(Rules::new(9, 9, 5).unwrap()),
        Variant::Ultimate,
    ] {
        let (mut game, mut engine) = (Game::new(variant, Mark::X), Engine::keeping_only_proofs());
        for _ in 0..8 {
            let analysis = engine.analyze(&game, Scope::EveryMove, Budget::steps(2_000));
            assert_eq!(
                analysis,
                Engine::new().analyze(&game, Scope::EveryMove, Budget::steps(2_000))
            );
            game.play(analysis.unwrap().best).unwrap();
        }
    }
}
