//! Step 5: the match that accepts or rejects a candidate.

use fastrand::Rng;

use super::{PlayLimits, TunedEngine, player::TunedPlayer, seeds};
use crate::{
    parallel::map_in_parallel,
    statistics::{PairScores, Sprt, SprtVerdict},
};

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
    PlayLimits { steps, jobs }: PlayLimits,
    rng: &mut Rng,
) -> bool {
    let mut pairs = PairScores::default();
    for seeds in seeds(max_pairs, rng).chunks(PAIRS_BETWEEN_TESTS) {
        let play = |&seed: &u64| candidate.play_pair(shipped, steps, seed);
        for score in map_in_parallel(seeds, jobs, play) {
            pairs.add(score);
        }
        if TEST.verdict(pairs).is_some() {
            break;
        }
    }
    let (percent, games) = (100.0 * pairs.mean(), 2 * pairs.count());
    let ratio = TEST.log_likelihood_ratio(pairs);
    println!("{percent:.1}% in {games} games, log-likelihood ratio {ratio:.2}");
    TEST.verdict(pairs) == Some(SprtVerdict::Pass)
}
