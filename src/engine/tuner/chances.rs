//! Step 4: fits the curves that turn a search's score into a chance of winning.

use std::iter;

use fastrand::Rng;

use super::{
    TunedEngine,
    player::{TunedPlayer, play, random_opening},
    record::GameRecord,
    seeds,
    self_play::play_out,
};
use crate::{Game, Variant, parallel::map_in_parallel};

/// For each move. The coach's quick search has about as many.
const STEPS: u64 = 10_000;
/// Up to this many careless moves follow the random opening of each game.
const MOST_CARELESS_MOVES: usize = 10;

/// An estimate for the side to move, and what that side then scored.
struct Forecast {
    chance: f32,
    result: f32,
}

pub fn fit<E: TunedEngine>(
    player: TunedPlayer<E>,
    games: usize,
    jobs: usize,
    rng: &mut Rng,
) -> E::Parameters {
    let mut parameters = player.parameters;
    for (variant, curve) in iter::zip(E::VARIANTS, E::chance_curves(&mut parameters)) {
        let records = map_in_parallel(
            &seeds(games.div_ceil(E::VARIANTS.len()), rng),
            jobs,
            |&seed| {
                let rng = &mut Rng::with_seed(seed);
                play_out(
                    player,
                    uneven_opening::<E>(variant, rng),
                    STEPS,
                    |_| 0.0,
                    rng,
                )
            },
        );
        let forecasts: Vec<Forecast> = records.iter().flat_map(forecasts_in).collect();
        if forecasts.is_empty() {
            continue;
        }
        *curve = (*curve as f32 / best_inverse_temperature(&forecasts)).round() as i32;
        println!(
            "{}: {curve} points for odds of e to 1",
            variant.guide().summary
        );
    }
    parameters
}

/// A random opening gives only early leads. The careless moves add later ones, which on a small board
/// more often end in a draw.
fn uneven_opening<E: TunedEngine>(variant: Variant, rng: &mut Rng) -> Game {
    let mut game = random_opening(variant, rng);
    for _ in 0..rng.usize(..=MOST_CARELESS_MOVES) {
        if !game.is_over()
            && let Some(cell) = E::careless_move(&game, rng)
        {
            play(&mut game, cell);
        }
    }
    game
}

fn forecasts_in(record: &GameRecord) -> impl Iterator<Item = Forecast> {
    // A game that ends without a proof is a draw.
    let last_score = record.moves.last().map(|searched| searched.expected_score);
    let last_result = last_score
        .filter(|&score| score == 0.0 || score == 1.0)
        .unwrap_or(0.5);
    let results = [last_result, 1.0 - last_result].into_iter().cycle();
    let chances = record
        .moves
        .iter()
        .rev()
        .map(|searched| searched.expected_score);
    // The outermost chances are proofs, or have been clipped.
    iter::zip(chances, results)
        .filter(|&(chance, _)| 0.01 < chance && chance < 0.99)
        .map(|(chance, result)| Forecast { chance, result })
}

/// By how much the log-odds should be multiplied to fit best. Above 1, the estimates are too timid.
///
/// The loss is the Brier score. Cross-entropy would let a few upsets flatten the whole curve.
fn best_inverse_temperature(forecasts: &[Forecast]) -> f32 {
    let loss = |inverse_temperature: f32| -> f64 {
        let of_one = |&Forecast { chance, result }: &Forecast| {
            let rescaled = 1.0 / (1.0 + (1.0 / chance - 1.0).powf(inverse_temperature));
            f64::from(result - rescaled).powi(2)
        };
        forecasts.iter().map(of_one).sum()
    };
    let inverse_temperatures = (30..=300_u16).map(|percent| f32::from(percent) / 100.0);
    let losses = inverse_temperatures
        .map(|inverse_temperature| (loss(inverse_temperature), inverse_temperature));
    losses
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(1.0, |(_, inverse_temperature)| inverse_temperature)
}
