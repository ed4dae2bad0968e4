//! Step 5: the match that accepts or rejects a candidate, by a sequential probability ratio test (SPRT).
//!
//! The test weighs two hypotheses: that the candidate is no stronger, and that it scores
//! [`STRONGER_SCORE`]. It stops as soon as the games make one of them much the likelier.

use fastrand::Rng;

use super::{PlayLimits, TunedEngine, player::TunedPlayer, seeds};
use crate::parallel::map_in_parallel;

/// About 14 Elo.
const STRONGER_SCORE: f64 = 0.52;
/// The logarithm of 95 / 5. At this ratio, each kind of wrong verdict has a chance of 5%.
const DECISIVE_LOG_RATIO: f64 = 2.944;
const PAIRS_BETWEEN_TESTS: usize = 100;

/// A match that is still undecided after `max_pairs` rejects the candidate.
pub fn is_stronger<E: TunedEngine>(
    candidate: TunedPlayer<E>,
    shipped: TunedPlayer<E>,
    max_pairs: usize,
    PlayLimits { steps, jobs }: PlayLimits,
    rng: &mut Rng,
) -> bool {
    let (mut scores, mut log_ratio) = (Vec::new(), 0.0_f64);
    for seeds in seeds(max_pairs, rng).chunks(PAIRS_BETWEEN_TESTS) {
        scores.extend(map_in_parallel(seeds, jobs, |&seed| {
            candidate.play_pair(shipped, steps, seed)
        }));
        log_ratio = log_likelihood_ratio(&scores);
        if log_ratio.abs() >= DECISIVE_LOG_RATIO {
            break;
        }
    }
    let (percent, games) = (100.0 * mean(&scores), 2 * scores.len());
    println!("{percent:.1}% in {games} games, log-likelihood ratio {log_ratio:.2}");
    log_ratio >= DECISIVE_LOG_RATIO
}

/// Above zero if the `scores` of the pairs speak for the candidate. It takes their mean to be normally
/// distributed.
pub fn log_likelihood_ratio(scores: &[f64]) -> f64 {
    let mean_score = mean(scores);
    let squares: Vec<f64> = scores
        .iter()
        .map(|score| (score - mean_score).powi(2))
        .collect();
    // The floor is for a match in which every pair has the same score.
    let variance = mean(&squares).max(0.001);
    let lead_over_midpoint = mean_score - STRONGER_SCORE.midpoint(0.5);
    scores.len() as f64 * (STRONGER_SCORE - 0.5) * lead_over_midpoint / variance
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}
