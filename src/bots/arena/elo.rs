//! What scores say about strength, in Elo points: between two players, and in a league.

use crate::{
    matches::BySeat,
    statistics::{PairScores, expected_score},
};

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.96;
/// The fit of a league stops when no rating moves by this many points, or after this many steps.
const TOLERANCE: f64 = 0.001;
const MAX_STEPS: usize = 5_000;

/// A figure is infinite where the score that it stands for is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EloEstimate {
    pub elo: f64,
    /// The 95% confidence interval.
    pub interval: [f64; 2],
}

impl EloEstimate {
    /// The first player's lead. There must be a pair.
    pub fn of(pairs: PairScores) -> Self {
        Self {
            elo: elo(pairs.mean()),
            interval: wilson_interval(pairs.mean(), effective_sample_size(pairs)).map(elo),
        }
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// How many independent games without draws would tell as much as `pairs` do.
fn effective_sample_size(pairs: PairScores) -> f64 {
    let smoothed = pairs.with_prior();
    let variance_of_a_toss = smoothed.mean() * (1.0 - smoothed.mean());
    pairs.count() as f64 * variance_of_a_toss / smoothed.variance()
}

/// Wilson's score interval, which unlike the usual mean and error holds for one-sided matches too.
fn wilson_interval(score: f64, games: f64) -> [f64; 2] {
    let k = Z * Z / games;
    let lower_bound = |score: f64| {
        let half_width = (k * score * (1.0 - score) + k * k / 4.0).sqrt();
        ((score + k / 2.0 - half_width) / (1.0 + k)).max(0.0)
    };
    [lower_bound(score), 1.0 - lower_bound(1.0 - score)]
}

/// One pairing of a league, as the fit sees it.
#[derive(Clone, Copy)]
struct WeightedPairing {
    players: BySeat<usize>,
    weight: f64,
    /// The first seat's.
    score: f64,
}

/// A rating for each of the `players`, with a mean of zero, fitted to all `pairings` at once (Bradley-Terry).
///
/// The intervals come by the delta method: each pairing's score is moved by its standard error, and the
/// squares of what that does to a rating add up to the rating's variance.
pub fn round_robin_ratings(
    players: usize,
    pairings: &[(BySeat<usize>, PairScores)],
) -> Vec<EloEstimate> {
    // Half a pair is drawn in each pairing, or whoever wins every game would have no finite rating.
    let weigh = |&(players, pairs): &(_, PairScores)| {
        let count = pairs.count() as f64;
        WeightedPairing {
            players,
            weight: count + 0.5,
            score: (count * pairs.mean() + 0.25) / (count + 0.5),
        }
    };
    let weighted: Vec<WeightedPairing> = pairings.iter().map(weigh).collect();
    let ratings = fit(&weighted, vec![0.0; players]);

    let mut variances = vec![0.0; players];
    for (index, (_, pairs)) in pairings.iter().enumerate() {
        let (mut moved, smoothed) = (weighted.clone(), pairs.with_prior());
        let error = (smoothed.variance() / pairs.count().max(1) as f64).sqrt();
        // Towards the middle, so that it stays a score.
        moved[index].score += error.copysign(0.5 - moved[index].score);
        for (player, rating) in fit(&moved, ratings.clone()).into_iter().enumerate() {
            variances[player] += (rating - ratings[player]).powi(2);
        }
    }
    let estimate = |(elo, variance): (f64, f64)| EloEstimate {
        elo,
        interval: [-Z, Z].map(|z| elo + z * variance.sqrt()),
    };
    ratings.into_iter().zip(variances).map(estimate).collect()
}

/// Corrects each of `ratings` in turn, until every player's expected points are its real ones (Zermelo's method).
fn fit(weighted: &[WeightedPairing], mut ratings: Vec<f64>) -> Vec<f64> {
    for _ in 0..MAX_STEPS {
        let mut largest_change = 0.0_f64;
        for player in 0..ratings.len() {
            let (mut real, mut expected, mut total) = (0.0, 0.0, 0.0);
            for pairing in weighted {
                let (opponent, score) = match pairing.players.0 {
                    [first, second] if first == player => (second, pairing.score),
                    [first, second] if second == player => (first, 1.0 - pairing.score),
                    _ => continue,
                };
                real += pairing.weight * score;
                expected += pairing.weight * expected_score(ratings[player] - ratings[opponent]);
                total += pairing.weight;
            }
            let change = elo(real / total) - elo(expected / total);
            ratings[player] += change;
            largest_change = largest_change.max(change.abs());
        }
        if largest_change < TOLERANCE {
            break;
        }
    }
    let mean = ratings.iter().sum::<f64>() / ratings.len() as f64;
    ratings.into_iter().map(|rating| rating - mean).collect()
}

#[cfg(test)]
mod tests {
    use std::iter;

    use fastrand::Rng;

    use super::*;
    use crate::statistics::{Sprt, SprtVerdict};

    fn pairs(scores: impl IntoIterator<Item = f64>) -> PairScores {
        let mut pairs = PairScores::default();
        scores.into_iter().for_each(|score| pairs.add(score));
        pairs
    }

    /// A pair for a player that leads by `elo`. With the chance `even`, the opening alone decides both games.
    fn simulated_pair(elo: f64, even: f64, rng: &mut Rng) -> f64 {
        if rng.f64() < even {
            return 0.5;
        }
        let chance = 0.5 + (expected_score(elo) - 0.5) / (1.0 - even);
        let mut game = || f64::from(rng.f64() < chance);
        game().midpoint(game())
    }

    fn simulated(count: usize, elo: f64, even: f64, rng: &mut Rng) -> PairScores {
        pairs(iter::repeat_with(|| simulated_pair(elo, even, rng)).take(count))
    }

    fn holds(estimate: EloEstimate, truth: f64) -> bool {
        (estimate.interval[0]..=estimate.interval[1]).contains(&truth)
    }

    #[test]
    fn three_points_in_four_are_191_elo_and_a_clean_sweep_has_only_a_lower_bound() {
        assert_eq!(EloEstimate::of(pairs([0.5, 1.0])).elo.round(), 191.0);
        let sweep = EloEstimate::of(pairs([1.0; 20]));
        assert_eq!(sweep.interval.map(f64::round), [287.0, f64::INFINITY]);
        assert_eq!(
            EloEstimate::of(pairs([0.0; 20])).interval[0],
            f64::NEG_INFINITY
        );
    }

    #[test]
    fn even_pairs_tell_more_than_pairs_that_are_won_and_lost() {
        let even = EloEstimate::of(pairs([0.5; 50])).interval[1];
        let split = EloEstimate::of(pairs([0.0, 1.0].repeat(25))).interval[1];
        assert_eq!([even, split].map(f64::round), [19.0, 95.0]);
    }

    #[test]
    fn the_interval_holds_the_truth_about_19_times_in_20() {
        let rng = &mut Rng::with_seed(1);
        for (truth, even) in [(0.0, 0.0), (40.0, 0.6), (400.0, 0.0), (-150.0, 0.3)] {
            let is_held =
                |_: &usize| holds(EloEstimate::of(simulated(100, truth, even, rng)), truth);
            let held = (0..2000).filter(is_held).count();
            assert!(
                (1860..1970).contains(&held),
                "{held} for {truth} and {even}"
            );
        }
    }

    #[test]
    fn a_leagues_intervals_hold_the_truth_about_19_times_in_20() {
        let (truths, rng) = ([200.0, 30.0, -50.0, -180.0], &mut Rng::with_seed(1));
        let mut held = 0;
        for _ in 0..250 {
            let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(|[a, b]| {
                (
                    BySeat([a, b]),
                    simulated(50, truths[a] - truths[b], 0.1, rng),
                )
            });
            let ratings = round_robin_ratings(4, &pairings).into_iter().zip(truths);
            held += ratings
                .filter(|&(rating, truth)| holds(rating, truth))
                .count();
        }
        assert!((930..985).contains(&held), "{held} of 1000");
    }

    #[test]
    fn the_sprt_is_wrong_about_once_in_20_either_way() {
        let rng = &mut Rng::with_seed(1);
        for (elo0, elo1, even) in [(0.0, 10.0, 0.5), (0.0, 30.0, 0.0), (-50.0, 50.0, 0.3)] {
            for (truth, right) in [(elo0, SprtVerdict::Fail), (elo1, SprtVerdict::Pass)] {
                let mut verdict = || {
                    let mut pairs = PairScores::default();
                    loop {
                        pairs.add(simulated_pair(truth, even, rng));
                        if let Some(verdict) = (Sprt { elo0, elo1 }).verdict(pairs) {
                            return verdict;
                        }
                    }
                };
                let wrong = (0..1000).filter(|_| verdict() != right).count();
                println!("{wrong} of 1000 are wrong at {truth}, between {elo0} and {elo1}");
                assert!((15..=65).contains(&wrong));
            }
        }
    }
}
