//! Step 3: fits the curves that turn a search's score into a chance of winning, and checks them on fresh games.

use std::iter;

use fastrand::Rng;

use super::{
    TunedEngine,
    checkpoints::Checkpoints,
    player::{TunedPlayer, play, random_opening},
    record::GameRecord,
    self_play::play_out,
};
use crate::{Game, Variant, engine::network::ONE};

/// For each move. The coach's quick search has about as many.
const STEPS: u64 = 10_000;
/// Up to this many careless moves follow the random opening of each game.
const MOST_CARELESS_MOVES: usize = 10;
/// A curve that fails its check is fitted again with those games too, and checked on others, so many times in all.
const CHECKS: usize = 3;
/// The check divides the estimates into so many bands of equal width.
const BANDS: usize = 5;
/// In a band with more positions than this, the mean estimate must be within `TOLERANCE` of the mean result.
const MIN_POSITIONS: usize = 200;
const TOLERANCE: f32 = 0.05;

/// An estimate for the side to move, and what that side then scored.
#[derive(Clone, Copy)]
struct Forecast {
    /// On a curve whose slope is [`ONE`].
    chance: f32,
    result: f32,
}

impl Forecast {
    /// What it would have said on a curve with `slope` points for odds of e to 1.
    fn chance_with(self, slope: i32) -> f32 {
        1.0 / (1.0 + (1.0 / self.chance - 1.0).powf(f32::from(ONE) / slope as f32))
    }
}

/// The slope of each curve, from `games` games. `None` if one does not hold on as many fresh games.
pub fn fit<E: TunedEngine>(
    mut player: TunedPlayer<E>,
    games: usize,
    checkpoints: &Checkpoints,
    rng: &mut Rng,
) -> anyhow::Result<Option<[i32; 2]>> {
    let mut slopes = [ONE.into(); 2];
    *E::chance_curves(&mut player.parameters) = slopes;
    for (variant, slope) in iter::zip(E::VARIANTS, &mut slopes) {
        println!("{}", variant.guide().summary);
        let rng = &mut rng.fork();
        let fresh_forecasts = || {
            let records = checkpoints.play(("chances", player, variant), games, rng, |rng| {
                play_out(
                    player,
                    uneven_opening::<E>(variant, rng),
                    STEPS,
                    |_| 0.0,
                    rng,
                )
            })?;
            Ok(records.iter().flat_map(forecasts_in).collect())
        };
        match checked_slope(fresh_forecasts)? {
            Some(checked) => *slope = checked,
            None => return Ok(None),
        }
    }
    Ok(Some(slopes))
}

fn checked_slope(
    mut fresh_forecasts: impl FnMut() -> anyhow::Result<Vec<Forecast>>,
) -> anyhow::Result<Option<i32>> {
    let mut seen = fresh_forecasts()?;
    for _ in 0..CHECKS {
        let (slope, fresh) = (best_slope(&seen), fresh_forecasts()?);
        println!("  With {slope} points for odds of e to 1, on fresh games:");
        if is_calibrated(&fresh, slope) {
            return Ok(Some(slope));
        }
        seen.extend(fresh);
    }
    Ok(None)
}

/// Also prints each band.
fn is_calibrated(forecasts: &[Forecast], slope: i32) -> bool {
    let mut bands = [(0, 0.0, 0.0); BANDS];
    for forecast in forecasts {
        let chance = forecast.chance_with(slope);
        let (count, chances, results) =
            &mut bands[((chance * BANDS as f32) as usize).min(BANDS - 1)];
        *count += 1;
        *chances += chance;
        *results += forecast.result;
    }
    let mut is_calibrated = true;
    for (count, chances, results) in bands {
        let [said, scored] = [chances, results].map(|sum| sum / count.max(1) as f32);
        println!(
            "    said {:.1}%, scored {:.1}%, over {count} positions",
            100.0 * said,
            100.0 * scored
        );
        is_calibrated &= count <= MIN_POSITIONS || (said - scored).abs() <= TOLERANCE;
    }
    is_calibrated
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

/// The loss is the Brier score. Cross-entropy would let a few upsets flatten the whole curve.
fn best_slope(forecasts: &[Forecast]) -> i32 {
    let loss = |slope: i32| -> f64 {
        let of_one = |it: &Forecast| f64::from(it.result - it.chance_with(slope)).powi(2);
        forecasts.iter().map(of_one).sum()
    };
    let losses = (100..=2000).step_by(5).map(|slope| (loss(slope), slope));
    let best = losses.min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(ONE.into(), |(_, slope)| slope)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Forecasts whose side wins as often as `true_chance` says.
    fn forecasts(true_chance: fn(Forecast) -> f32, rng: &mut Rng) -> anyhow::Result<Vec<Forecast>> {
        let forecast = |_| {
            let mut forecast = Forecast {
                chance: 0.01 + 0.98 * rng.f32(),
                result: 0.0,
            };
            forecast.result = f32::from(rng.f32() < true_chance(forecast));
            forecast
        };
        Ok((0..5000).map(forecast).collect())
    }

    #[test]
    fn timid_estimates_get_a_steeper_curve() {
        let rng = &mut Rng::with_seed(1);
        let slope = checked_slope(|| forecasts(|it| it.chance_with(300), rng)).unwrap();
        assert!(
            slope.is_some_and(|slope| (275..=325).contains(&slope)),
            "{slope:?}"
        );
    }

    #[test]
    fn estimates_that_no_curve_can_mend_are_rejected() {
        let rng = &mut Rng::with_seed(1);
        let slope = checked_slope(|| forecasts(|it| 0.8 * it.chance, rng)).unwrap();
        assert_eq!(slope, None);
    }
}
