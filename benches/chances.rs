//! How well the engine's estimates foretell the games that it plays against itself.

use fastrand::Rng;
use tictactoe::{AnyGame, Budget, Level, Mark, Outcome, Rules, Variant};

const GAMES: u64 = 300;
const STEPS: u64 = 10_000;
/// Up to this many moves of each game are easy's, so that some games start out uneven.
const MOST_POOR_MOVES: usize = 12;
const BANDS: usize = 5;

/// An estimate for the side to move, and what that side then scored.
struct Forecast {
    chance: f64,
    score: f64,
}

fn score_of(mark: Mark, game: &AnyGame) -> f64 {
    match game.outcome() {
        Outcome::Win(win) => f64::from(*win.symbol() == mark),
        Outcome::Draw | Outcome::Open => 0.5,
    }
}

fn play(variant: Variant, seed: u64) -> Vec<Forecast> {
    let (mut rng, mut game) = (Rng::with_seed(seed), variant.start(Mark::X));
    for _ in 0..rng.usize(2..=MOST_POOR_MOVES) {
        if let Some(cell) = game.choose_move(Level::Easy, rng.u64(..), Budget::steps(0)) {
            game.play(cell).unwrap();
        }
    }
    let mut estimates = Vec::new();
    while let Some(analysis) = game.analyze(Budget::steps(STEPS)) {
        estimates.extend(
            analysis
                .worth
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

/// By how much the log-odds should be multiplied to fit best. Above 1, the estimates are too timid.
fn best_stretch(forecasts: &[Forecast]) -> f64 {
    let surprise = |stretch: f64| -> f64 {
        let of_one = |&Forecast { chance, score }: &Forecast| {
            let stretched = 1.0 / (1.0 + (1.0 / chance - 1.0).powf(stretch));
            -score * stretched.ln() - (1.0 - score) * (1.0 - stretched).ln()
        };
        forecasts.iter().map(of_one).sum()
    };
    let stretches = (1..=80).map(|twentieths| f64::from(twentieths) / 20.0);
    stretches
        .min_by(|&a, &b| surprise(a).total_cmp(&surprise(b)))
        .unwrap()
}

fn main() {
    let five_in_a_row = |side| Variant::Standard(Rules::new(side, side, 5).unwrap());
    for variant in [five_in_a_row(15), five_in_a_row(9), Variant::Ultimate] {
        let forecasts: Vec<Forecast> = (0..GAMES).flat_map(|seed| play(variant, seed)).collect();
        println!(
            "{}: best stretch {:.2}",
            variant.guide().summary,
            best_stretch(&forecasts)
        );
        for band in 0..BANDS {
            let is_inside =
                |forecast: &&Forecast| (forecast.chance * BANDS as f64) as usize == band;
            let inside: Vec<&Forecast> = forecasts.iter().filter(is_inside).collect();
            let percent = |part: fn(&&Forecast) -> f64| {
                100.0 * inside.iter().map(part).sum::<f64>() / inside.len().max(1) as f64
            };
            let (said, scored) = (
                percent(|forecast| forecast.chance),
                percent(|forecast| forecast.score),
            );
            println!(
                "  said {said:.0}%, scored {scored:.0}%, over {} positions",
                inside.len()
            );
        }
    }
}
