//! Step 2: tunes the search's parameters together, by SPSA (simultaneous perturbation stochastic
//! approximation).
//!
//! Two players meet, of whom one has each parameter perturbed up or down at random, and the other has the
//! opposite perturbations. All parameters then move a little towards the winner's. One pair of games says almost
//! nothing, but over thousands the noise cancels.

use std::iter;

use fastrand::Rng;

use super::{TunedEngine, checkpoints::Checkpoints, player::TunedPlayer};

/// The pairs that are played with one perturbation, before the parameters move.
const PAIRS_PER_ROUND: usize = 8;
/// At the start, winning both games of a pair moves the parameters by this share of their perturbations.
const FIRST_LEARNING_RATE: f64 = 0.05;

/// One parameter of a search.
pub struct Tunable<'p> {
    pub value: &'p mut i32,
    /// Its value in the self-play of a run that starts from nothing. So tuning it does not change that run's network.
    pub start: i32,
    /// A change that is just large enough to matter.
    perturbation: i32,
}

impl<'p> Tunable<'p> {
    pub fn new(value: &'p mut i32, start: i32, perturbation: i32) -> Self {
        Self {
            value,
            start,
            perturbation,
        }
    }
}

pub fn tune<E: TunedEngine>(
    player: TunedPlayer<E>,
    pairs: usize,
    steps: u64,
    checkpoints: &Checkpoints,
    rng: &mut Rng,
) -> anyhow::Result<E::Parameters> {
    // How far each parameter has moved, in perturbations.
    let mut offsets = vec![0.0; E::search_parameters(&mut { player.parameters }).len()];
    let rounds = pairs.div_ceil(PAIRS_PER_ROUND);
    for round in 0..rounds {
        let random_sign = |_| if rng.bool() { 1.0 } else { -1.0 };
        let signs: Vec<f64> = offsets.iter().map(random_sign).collect();
        let [up, down] = [1.0, -1.0].map(|side| {
            let perturbed = iter::zip(&offsets, &signs).map(|(offset, sign)| offset + side * sign);
            moved_by(player, perturbed)
        });
        let play = |rng: &mut Rng| up.play_pair(down, steps, rng);
        let scores = checkpoints.play(("match", up, down, steps), PAIRS_PER_ROUND, rng, play)?;
        let lead: f64 = scores.iter().map(|score| 2.0 * score - 1.0).sum();
        let rate = FIRST_LEARNING_RATE * (1.0 - round as f64 / rounds as f64);
        for (offset, sign) in iter::zip(&mut offsets, signs) {
            *offset += rate * lead * sign;
        }
    }
    let tuned = moved_by(player, offsets).parameters;
    println!("{tuned:?}");
    Ok(tuned)
}

/// Some parameters are divisors, so none goes below 1.
fn moved_by<E: TunedEngine>(
    mut player: TunedPlayer<E>,
    offsets: impl IntoIterator<Item = f64>,
) -> TunedPlayer<E> {
    for (tunable, offset) in iter::zip(E::search_parameters(&mut player.parameters), offsets) {
        let change = (offset * f64::from(tunable.perturbation)).round() as i32;
        *tunable.value = (*tunable.value + change).max(1);
    }
    player
}
