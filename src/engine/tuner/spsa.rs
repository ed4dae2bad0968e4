//! Step 3: tunes the search's parameters together, by SPSA (simultaneous perturbation stochastic
//! approximation).
//!
//! Two players meet, of whom one has each parameter perturbed up or down at random, and the other has the
//! opposite perturbations. All parameters then move a little towards the winner's. One pair of games says almost
//! nothing, but over thousands the noise cancels.

use std::iter;

use fastrand::Rng;

use super::{PlayLimits, TunedEngine, player::TunedPlayer, seeds};
use crate::parallel::map_in_parallel;

/// The pairs that are played before the parameters move.
const PAIRS_PER_ROUND: usize = 32;
/// At the start, winning both games of a pair moves the parameters by this share of their perturbations.
const FIRST_LEARNING_RATE: f64 = 0.05;

pub fn tune<E: TunedEngine>(
    player: TunedPlayer<E>,
    pairs: usize,
    PlayLimits { steps, jobs }: PlayLimits,
    rng: &mut Rng,
) -> E::Parameters {
    // How far each parameter has moved, in perturbations.
    let mut offsets = vec![0.0; E::search_parameters(&mut { player.parameters }).len()];
    let rounds = pairs.div_ceil(PAIRS_PER_ROUND);
    for round in 0..rounds {
        let results = map_in_parallel(&seeds(PAIRS_PER_ROUND, rng), jobs, |&seed| {
            let rng = &mut Rng::with_seed(seed);
            let perturbations: Vec<f64> = offsets
                .iter()
                .map(|_| if rng.bool() { 1.0 } else { -1.0 })
                .collect();
            let [up, down] = [1.0, -1.0].map(|sign| {
                let perturbed = iter::zip(&offsets, &perturbations)
                    .map(|(offset, perturbation)| offset + sign * perturbation);
                moved_by(player, perturbed)
            });
            let lead = 2.0 * up.play_pair(down, steps, rng.u64(..)) - 1.0;
            (perturbations, lead)
        });
        let rate = FIRST_LEARNING_RATE * (1.0 - round as f64 / rounds as f64);
        for (perturbations, lead) in results {
            for (offset, perturbation) in iter::zip(&mut offsets, perturbations) {
                *offset += rate * lead * perturbation;
            }
        }
    }
    let tuned = moved_by(player, offsets).parameters;
    println!("{tuned:?}");
    tuned
}

/// Some parameters are divisors, so none goes below 1.
fn moved_by<E: TunedEngine>(
    mut player: TunedPlayer<E>,
    offsets: impl IntoIterator<Item = f64>,
) -> TunedPlayer<E> {
    for ((value, perturbation), offset) in
        iter::zip(E::search_parameters(&mut player.parameters), offsets)
    {
        *value = (*value + (offset * f64::from(perturbation)).round() as i32).max(1);
    }
    player
}
