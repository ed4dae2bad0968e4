//! How well the engine's estimates foretell the games that it plays against itself.
//!
//! The tuner fits the chances on games with other openings and other seeds, so these are fresh.

use fastrand::Rng;
use tictactoe::{Budget, Game, Level, Mark, Outcome, Rules, Variant, analyze, choose_move};

const GAMES: u64 = 800;
/// The method of fitting was developed on the seeds below this.
const FIRST_SEED: u64 = 50_000;
const STEPS: u64 = 10_000;
/// Up to this many moves of each game are easy's, so that some games start out uneven.
const MOST_POOR_MOVES: usize = 12;
const BANDS: usize = 5;
/// A band with more positions than this must be within `TOLERANCE` percentage points.
const MIN_POSITIONS: usize = 200;
const TOLERANCE: f64 = 5.0;

/// An estimate for the side to move, and what that side then scored.
struct Forecast {
    chance: f64,
    score: f64,
}

fn score_of(mark: Mark, game: &Game) -> f64 {
    match game.outcome() {
        Outcome::Win(win) => f64::from(*win.symbol() == mark),
        Outcome::Draw | Outcome::Open => 0.5,
    }
}

fn play(variant: Variant, seed: u64) -> Vec<Forecast> {
    let (mut rng, mut game) = (Rng::with_seed(seed), Game::new(variant, Mark::X));
    for _ in 0..rng.usize(2..=MOST_POOR_MOVES) {
        if let Some(cell) = choose_move(&game, Level::Easy, rng.u64(..), Budget::steps(0)) {
            game.play(cell).unwrap();
        }
    }
    let mut estimates = Vec::new();
    while let Some(analysis) = analyze(&game, Budget::steps(STEPS)) {
        estimates.extend(
            analysis
                .value
                .chance()
                .map(|chance| (game.turn(), chance.score())),
        );
        game.play(analysis.best).unwrap();
    }
    let forecast = |(mark, chance)| Forecast {
        chance,
        score: score_of(mark, &game),
    };
    estimates.into_iter().map(forecast).collect()
}

fn main() {
    let five_in_a_row = |side| Variant::Standard(Rules::new(side, side, 5).unwrap());
    let mut is_honest = true;
    for variant in [
        five_in_a_row(15),
        five_in_a_row(9),
        Variant::Ultimate,
        Variant::UltimateMostBoards,
    ] {
        let seeds = FIRST_SEED..FIRST_SEED + GAMES;
        let forecasts: Vec<Forecast> = seeds.flat_map(|seed| play(variant, seed)).collect();
        println!("{}", variant.guide().summary);
        for band in 0..BANDS {
            let is_inside =
                |forecast: &&Forecast| (forecast.chance * BANDS as f64) as usize == band;
            let inside: Vec<&Forecast> = forecasts.iter().filter(is_inside).collect();
            let percent = |part: fn(&&Forecast) -> f64| {
                100.0 * inside.iter().map(part).sum::<f64>() / inside.len().max(1) as f64
            };
            let (said, scored) = (percent(|it| it.chance), percent(|it| it.score));
            println!(
                "  said {said:.1}%, scored {scored:.1}%, over {} positions",
                inside.len()
            );
            is_honest &= inside.len() <= MIN_POSITIONS || (said - scored).abs() <= TOLERANCE;
        }
    }
    assert!(is_honest, "a band is more than {TOLERANCE} points off");
}
