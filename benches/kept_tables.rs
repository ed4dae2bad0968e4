//! What an [`Engine`] gains by keeping its tables: games against the expert that starts each move with
//! empty ones, and the time that it saves where a proof ends the work.

use std::time::{Duration, Instant};

use fastrand::Rng;
use tictactoe::{AnyGame, Budget, Engine, Level, Mark, Outcome, Rules, Variant};

/// Each is played from both sides.
const OPENINGS: u64 = 100;
const OPENING_MOVES: usize = 3;
const TIMED_GAMES: u64 = 5;
/// Vanishing can go on for long.
const MAX_TIMED_MOVES: usize = 40;

fn standard(rows: usize, cols: usize, k: usize) -> Variant {
    Variant::Standard(Rules::new(rows, cols, k).unwrap())
}

fn random_opening(variant: Variant, rng: &mut Rng) -> AnyGame {
    let mut game = variant.start(Mark::X);
    for _ in 0..OPENING_MOVES {
        let cell = rng.choice(game.legal_moves()).unwrap();
        game.play(cell).unwrap();
    }
    game
}

/// The winner, if only `keeper` keeps its tables.
fn play(mut game: AnyGame, keeper: Mark, budget: Budget, rng: &mut Rng) -> Option<Mark> {
    let mut engine = Engine::new();
    while game.outcome() == Outcome::Open {
        let cell = if game.turn() == keeper {
            engine.choose_move(&game, Level::Expert, rng.u64(..), budget)
        } else {
            game.choose_move(Level::Expert, rng.u64(..), budget)
        };
        game.play(cell.unwrap()).unwrap();
    }
    match game.outcome() {
        Outcome::Win(win) => Some(*win.symbol()),
        _ => None,
    }
}

fn strength(name: &str, variant: Variant, steps: u64) {
    let (mut won, mut drew, mut lost) = (0, 0, 0);
    for seed in 0..OPENINGS {
        let rng = &mut Rng::with_seed(seed);
        let opening = random_opening(variant, rng);
        for keeper in [Mark::X, Mark::O] {
            match play(opening.clone(), keeper, Budget::steps(steps), rng) {
                Some(winner) if winner == keeper => won += 1,
                Some(_) => lost += 1,
                None => drew += 1,
            }
        }
    }
    let score = 100.0 * (f64::from(won) + f64::from(drew) / 2.0) / f64::from(won + drew + lost);
    println!("{name} at {steps} steps: won {won}, drew {drew}, lost {lost}: {score:.1}%");
}

/// Times the same positions with and without kept tables. Each side has an engine of its own.
fn time_saved(name: &str, variant: Variant) {
    let budget = Budget::steps(2_000_000);
    let (mut kept, mut empty) = (Duration::ZERO, Duration::ZERO);
    for seed in 0..TIMED_GAMES {
        let (mut game, mut engines) = (variant.start(Mark::X), [Engine::new(), Engine::new()]);
        while game.outcome() == Outcome::Open && game.moves().len() < MAX_TIMED_MOVES {
            let engine = &mut engines[game.moves().len() % 2];
            let started = Instant::now();
            let cell = engine.choose_move(&game, Level::Expert, seed, budget);
            let between = Instant::now();
            game.choose_move(Level::Expert, seed, budget);
            empty += between.elapsed();
            kept += between - started;
            game.play(cell.unwrap()).unwrap();
        }
    }
    let [kept, empty] = [kept, empty].map(|time| time.as_secs_f64() * 1e3 / TIMED_GAMES as f64);
    println!("{name}: {kept:.1} ms a game with kept tables, {empty:.1} ms without");
}

fn main() {
    time_saved("7,4,4", standard(7, 4, 4));
    time_saved("Vanishing", Variant::Vanishing);
    time_saved("Misère", Variant::Misere);
    strength("Ultimate", Variant::Ultimate, 4_000);
    strength("15,15,5", standard(15, 15, 5), 10_000);
}
