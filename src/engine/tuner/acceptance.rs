//! Step 4: the match that accepts or rejects a candidate.

use fastrand::Rng;

use super::{TunedEngine, checkpoints::Checkpoints, player::TunedPlayer};
use crate::statistics::{PairScores, Sprt, SprtVerdict};

/// A lead of 14 points is a score of 52%.
const TEST: Sprt = Sprt {
    elo0: 0.0,
    elo1: 14.0,
};
const PAIRS_BETWEEN_TESTS: usize = 100;

/// A match that is still undecided after `max_pairs` rejects the candidate.
pub fn is_stronger<E: TunedEngine>(
    candidate: TunedPlayer<E>,
    shipped: TunedPlayer<E>,
    max_pairs: usize,
    steps: u64,
    checkpoints: &Checkpoints,
    rng: &mut Rng,
) -> anyhow::Result<bool> {
    let mut pairs = PairScores::default();
    while pairs.count() < max_pairs && TEST.verdict(pairs).is_none() {
        let count = PAIRS_BETWEEN_TESTS.min(max_pairs - pairs.count());
        let play = |rng: &mut Rng| candidate.play_pair(shipped, steps, rng);
        for score in checkpoints.play(("match", candidate, shipped, steps), count, rng, play)? {
            pairs.add(score);
        }
    }
    let (percent, games) = (100.0 * pairs.mean(), 2 * pairs.count());
    let ratio = TEST.log_likelihood_ratio(pairs);
    println!("{percent:.1}% in {games} games, log-likelihood ratio {ratio:.2}");
    Ok(TEST.verdict(pairs) == Some(SprtVerdict::Pass))
}
