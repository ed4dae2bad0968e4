//! What pairs of games say about two players. The binary and the tuner each compile this file.
//!
//! An opening is played from both sides, and its two games are not independent: a lopsided opening gives each
//! player one of them. So the sample is the pair, which scores 0, ½, 1, 1½ or 2 (the pentanomial model).

/// The logarithm of 95 / 5. Beyond this ratio, each kind of wrong verdict has a chance of 5%.
pub const DECISIVE_LOG_RATIO: f64 = 2.944;

/// The first player's scores in some pairs of games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PairScores {
    count: usize,
    sum: f64,
    sum_of_squares: f64,
}

impl PairScores {
    /// `score` is the mean of the pair's two games, from 0 to 1.
    pub fn add(&mut self, score: f64) {
        self.count += 1;
        self.sum += score;
        self.sum_of_squares += score * score;
    }

    pub fn count(self) -> usize {
        self.count
    }

    /// Even, until there is a pair.
    pub fn mean(self) -> f64 {
        match self.count {
            0 => 0.5,
            count => self.sum / count as f64,
        }
    }

    /// With one more pair won and one more lost. Without that prior, a few pairs that all end alike would have
    /// no variance, and so would seem to settle the question for good.
    pub fn with_prior(mut self) -> Self {
        self.add(0.0);
        self.add(1.0);
        self
    }

    /// Of one pair's score.
    pub fn variance(self) -> f64 {
        self.sum_of_squares / self.count as f64 - self.mean().powi(2)
    }
}

/// A sequential probability ratio test. It weighs two hypotheses about the first player's lead in Elo points,
/// and has a verdict as soon as the games make one of them much the likelier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtVerdict {
    /// The lead is `elo1` rather than `elo0`.
    Pass,
    Fail,
}

impl Sprt {
    /// Above zero if `pairs` speak for `elo1`. It takes their mean to be normally distributed.
    pub fn log_likelihood_ratio(self, pairs: PairScores) -> f64 {
        let [score0, score1] = [self.elo0, self.elo1].map(expected_score);
        let lead_over_midpoint = pairs.mean() - score0.midpoint(score1);
        pairs.count as f64 * (score1 - score0) * lead_over_midpoint / pairs.with_prior().variance()
    }

    /// `None` while more games are needed.
    pub fn verdict(self, pairs: PairScores) -> Option<SprtVerdict> {
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= DECISIVE_LOG_RATIO => Some(SprtVerdict::Pass),
            ratio if ratio <= -DECISIVE_LOG_RATIO => Some(SprtVerdict::Fail),
            _ => None,
        }
    }
}

/// The score of a player who leads by `elo` points.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
