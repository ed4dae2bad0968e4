//! What a score says about the difference in strength, in Elo points.

use crate::matches::{Score, Seat};

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.96;

/// For the first player. An Elo figure is infinite where the score that it stands for is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EloEstimate {
    /// From 0 to 1, with a draw as half a win.
    pub score: f64,
    pub difference: f64,
    /// The 95% confidence interval.
    pub interval: [f64; 2],
}

impl EloEstimate {
    /// `None` if no game was played.
    pub fn of(results: Score) -> Option<Self> {
        let [wins, losses] = Seat::BOTH.map(|seat| f64::from(results.wins[seat]));
        let draws = f64::from(results.draws);
        let games = Some(wins + draws + losses).filter(|&games| games > 0.0)?;
        let score = (wins + draws / 2.0) / games;
        Some(Self {
            score,
            difference: elo(score),
            interval: wilson_interval(score, games * weight_of_a_game(wins, draws, losses))
                .map(elo),
        })
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Draws lower the variance, so a game is worth this many that can only be won or lost. One win and one
/// loss are added, or a match of draws alone would seem to settle the question for good.
fn weight_of_a_game(wins: f64, draws: f64, losses: f64) -> f64 {
    let games = wins + draws + losses + 2.0;
    let mean = (wins + 1.0 + draws / 2.0) / games;
    let variance_without_draws = mean * (1.0 - mean);
    variance_without_draws / (variance_without_draws - draws / games / 4.0)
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::matches::{BySeat, RoundResult};

    fn estimate(wins: u32, draws: u32, losses: u32) -> EloEstimate {
        let wins = BySeat([wins, losses]);
        EloEstimate::of(Score { wins, draws }).unwrap()
    }

    #[test]
    fn three_points_in_four_are_191_elo_and_a_clean_sweep_has_only_a_lower_bound() {
        assert_eq!(estimate(75, 0, 25).difference.round(), 191.0);
        let sweep = estimate(20, 0, 0);
        assert_eq!(sweep.interval.map(f64::round), [287.0, f64::INFINITY]);
        assert_eq!(estimate(0, 0, 20).interval[0], f64::NEG_INFINITY);
        assert!(estimate(0, 20, 0).interval[1] > 40.0);
        assert_eq!(EloEstimate::of(Score::default()), None);
    }

    #[test]
    fn the_interval_holds_the_truth_about_19_times_in_20() {
        let mut rng = Rng::with_seed(1);
        for (win, draw) in [(0.5, 0.0), (0.3, 0.6), (0.9, 0.05), (0.1, 0.3)] {
            let truth = elo(win + draw / 2.0);
            let mut result = || match rng.f64() {
                chance if chance < win => RoundResult::Won(Seat::First),
                chance if chance < win + draw => RoundResult::Drawn,
                _ => RoundResult::Won(Seat::Second),
            };
            let is_held = |_: &usize| {
                let score = (0..100).fold(Score::default(), |score, _| score.with(result()));
                let [low, high] = EloEstimate::of(score).unwrap().interval;
                (low..=high).contains(&truth)
            };
            let held = (0..2000).filter(is_held).count();
            assert!((1860..1950).contains(&held), "{held} for {win} and {draw}");
        }
    }
}
