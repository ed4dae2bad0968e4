//! Scores, and how they are kept in the table.
//!
//! A score is one of three kinds, each in a range of its own. From the top: a win that is proved, a win
//! against every defence that looked sensible, and a judgement.

/// A win at the root. Each ply before it costs a point.
pub const WIN: i32 = 30_000;
/// Scores from here up are proofs.
pub const PROVED: i32 = WIN - 1000;
/// Scores from here up are wins, though below [`PROVED`] some defences were skipped.
pub const LIKELY: i32 = PROVED - 1000;

/// The score at `ply` of a game that ends `plies` later.
pub fn ending(plies: i32, ply: i32) -> i32 {
    if plies % 2 == 1 {
        WIN - ply - plies
    } else {
        ply + plies - WIN
    }
}

/// What is left of `score` when some moves were not tried: a loss is then likely, but no proof.
pub fn unproved(score: i32) -> i32 {
    if score <= -PROVED {
        score + (PROVED - LIKELY)
    } else {
        score
    }
}

pub fn is_judgement(score: i32) -> bool {
    score.abs() < LIKELY
}

/// A table entry: the true score lies within `low..=high`, as far as `depth` can tell.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
    pub depth: i32,
    pub best: Option<usize>,
}

impl Bounds {
    /// A position that is won with `score` by playing `cell`, or lost with it at best.
    pub fn proof(score: i32, cell: usize) -> Self {
        let (low, high) = if score > 0 {
            (score, WIN)
        } else {
            (-WIN, score)
        };
        Self {
            low,
            high,
            depth: 0,
            best: Some(cell),
        }
    }

    /// The score that is proved, if one is.
    pub fn proved(self) -> Option<i32> {
        if self.low >= PROVED {
            Some(self.low)
        } else {
            (self.high <= -PROVED).then_some(self.high)
        }
    }

    /// Wins are stored as distances from this position, not from the root.
    pub fn pack(self, ply: i32) -> u64 {
        let fields = [
            shift(self.low, ply),
            shift(self.high, ply),
            self.depth,
            self.best.map_or(-1, |cell| cell as i32),
        ];
        fields
            .into_iter()
            .fold(0, |word, field| word << 16 | u64::from(field as u16))
    }

    pub fn unpack(word: u64, ply: i32) -> Self {
        let field = |number: u32| i32::from((word >> (16 * number)) as i16);
        let (low, high, depth, best) = (field(3), field(2), field(1), field(0));
        Self {
            low: shift(low, -ply),
            high: shift(high, -ply),
            depth,
            best: usize::try_from(best).ok(),
        }
    }
}

fn shift(score: i32, plies: i32) -> i32 {
    if is_judgement(score) {
        score
    } else {
        score + score.signum() * plies
    }
}
