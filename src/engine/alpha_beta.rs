//! What the two alpha-beta searches, for gomoku and for Ultimate, share: scores, windows and table entries.
//!
//! Both are negamax searches: a score is always for the side to move, and is negated for the opponent.
//! `examples/alpha_beta.rs` is such a search without any of the refinements.

use super::value::{Chance, Value};

/// The score of a win at the root. A win scores one less for each ply before it, so quicker is better.
pub const WIN: i32 = 30_000;
/// Scores from here up are proved wins, and their negations are proved losses.
pub const PROVED: i32 = WIN - 1000;

/// The lowest score of a likely win: one against every defence that was searched, though some were not.
pub const LIKELY: i32 = PROVED - 1000;

pub fn is_heuristic(score: i32) -> bool {
    score.abs() < LIKELY
}

/// Turns a proved loss into a likely one, for a position in which some moves were not searched.
pub fn demote_loss(score: i32) -> i32 {
    if score <= -PROVED {
        score + (PROVED - LIKELY)
    } else {
        score
    }
}

/// The most steps that go to finding a shorter win, so that a proof ends even a search that has no limit.
pub const MAX_SHORTENING_STEPS: u64 = 1_000_000;

/// Depth is counted in sixteenths of a ply, so that it can be extended or reduced by part of one.
pub const ONE_PLY: i32 = 16;

/// The shape of a late move reduction: the logarithm to base 2 of the plies in `depth`, times that of a
/// move's place in the order, as a depth. The first move has a `rank` of 0.
pub fn log_depth_times_log_rank(depth: i32, rank: usize) -> i32 {
    let log_depth = (log2_in_quarters(depth) - log2_in_quarters(ONE_PLY)).max(0);
    log_depth * log2_in_quarters(rank as i32 + 1)
}

/// Approximately four times the logarithm to base 2.
fn log2_in_quarters(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2();
    4 * whole.cast_signed() + ((4 * number) >> whole) % 4
}

/// Converts a score at the root. An unproved score of `points_per_log_odds` gives odds of e to 1.
pub fn value_of(score: i32, points_per_log_odds: i32) -> Value {
    let plies = (WIN - score.abs()).unsigned_abs();
    if score >= PROVED {
        Value::win_after(plies)
    } else if score <= -PROVED {
        Value::loss_after(plies)
    } else {
        let log_odds = f64::from(score) / f64::from(points_per_log_odds);
        Value::Estimate(Chance::from_log_odds(log_odds))
    }
}

/// The alpha-beta window. The side to move can already get `alpha` by other moves, and the opponent can
/// already hold it to `beta`, so only a score between the two needs to be exact.
#[derive(Clone, Copy)]
pub struct SearchWindow {
    pub alpha: i32,
    pub beta: i32,
}

impl SearchWindow {
    pub const FULL: Self = Self::new(-WIN, WIN);

    pub const fn new(alpha: i32, beta: i32) -> Self {
        Self { alpha, beta }
    }

    /// A null window has no score inside it. A search with one only finds out whether the score is above
    /// `alpha`, which is much cheaper than finding the score.
    pub fn null(alpha: i32) -> Self {
        Self::new(alpha, alpha + 1)
    }

    pub fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    /// The same window, as the opponent sees it.
    pub fn negated(self) -> Self {
        Self::new(-self.beta, -self.alpha)
    }

    /// The window for the remaining moves, once some move has reached `score`.
    pub fn raised_to(self, score: i32) -> Self {
        Self::new(self.alpha.max(score), self.beta)
    }

    /// What a search with this window has shown, if it returned `score`.
    pub fn bound(self, score: i32) -> Bound {
        if score <= self.alpha {
            Bound::Upper
        } else if score >= self.beta {
            Bound::Lower
        } else {
            Bound::Exact
        }
    }
}

/// The best of the moves that have been searched so far.
pub struct BestMove {
    /// Its number: the index of its cell, or in Ultimate of its square.
    pub index: usize,
    pub score: i32,
    pub moves_searched: usize,
}

impl BestMove {
    /// Any real move scores more.
    pub const NONE: Self = Self {
        index: 0,
        score: -WIN,
        moves_searched: 0,
    };

    pub fn update(&mut self, index: usize, score: i32) {
        self.moves_searched += 1;
        if score > self.score {
            (self.index, self.score) = (index, score);
        }
    }
}

/// How the score that a search returned relates to the true score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// The search failed high: a move reached beta, and the rest were cut off. The true score may be higher.
    Lower,
    /// The search failed low: no move beat alpha. The true score may be lower.
    Upper,
}

/// What the transposition table keeps from the search of one position.
///
/// The search counts the distance of a win from the root. A table may outlive that root, so it counts
/// from the entry's own position instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    pub score: i32,
    pub bound: Bound,
    /// How deep the search was.
    pub depth: i32,
    /// Numbered as in [`BestMove`].
    pub best_move: usize,
}

impl TableEntry {
    /// For a score that owes nothing to a depth, such as a proof.
    pub fn without_depth(score: i32, bound: Bound, best_move: usize) -> Self {
        Self {
            score,
            bound,
            depth: 0,
            best_move,
        }
    }

    /// This entry of a position at `ply`, as the table keeps it. Scores from `lowest_win` up are wins.
    pub fn counted_from_position(self, ply: i32, lowest_win: i32) -> Self {
        self.with_win_further_by(-ply, lowest_win)
    }

    /// The inverse of [`Self::counted_from_position`].
    pub fn counted_from_root(self, ply: i32, lowest_win: i32) -> Self {
        self.with_win_further_by(ply, lowest_win)
    }

    fn with_win_further_by(mut self, plies: i32, lowest_win: i32) -> Self {
        if self.score.abs() >= lowest_win {
            self.score -= self.score.signum() * plies;
        }
        self
    }

    /// Whether it proves a win or a loss.
    pub fn is_proved(self) -> bool {
        self.is_at_least(PROVED) || self.is_at_most(-PROVED)
    }

    /// Whether the true score is known to be `score` or more.
    pub fn is_at_least(self, score: i32) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    /// Whether the true score is known to be `score` or less.
    pub fn is_at_most(self, score: i32) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }
}

/// Each field takes 16 bits.
impl From<TableEntry> for u64 {
    fn from(entry: TableEntry) -> Self {
        let fields = [
            entry.score as u16,
            entry.bound as u16,
            entry.depth as u16,
            entry.best_move as u16,
        ];
        fields
            .into_iter()
            .fold(0, |word, field| word << 16 | u64::from(field))
    }
}

impl From<u64> for TableEntry {
    fn from(word: u64) -> Self {
        let [score, bound, depth, best_move] = [48, 32, 16, 0].map(|shift| (word >> shift) as i16);
        Self {
            score: score.into(),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper][bound as usize],
            depth: depth.into(),
            best_move: best_move as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_entry_survives_packing() {
        for (score, bound) in [
            (-WIN, Bound::Lower),
            (-1, Bound::Exact),
            (WIN, Bound::Upper),
        ] {
            let entry = TableEntry {
                score,
                bound,
                depth: 1600,
                best_move: 20 * 20 - 1,
            };
            assert_eq!(TableEntry::from(u64::from(entry)), entry);
        }
    }
}
