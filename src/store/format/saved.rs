//! What the files hold besides a match itself.

use crate::{
    matches::{Match, Record},
    store::clock::since_1970,
};

/// A record, and when it was made, in seconds since 1970.
#[derive(Clone, Debug)]
pub struct Finish {
    pub record: Record,
    pub time: u64,
}

impl Finish {
    pub fn now(record: Record) -> Self {
        Self {
            record,
            time: since_1970().as_secs(),
        }
    }
}

/// All that a match's file holds.
#[derive(Clone, Debug)]
pub struct SavedMatch {
    pub match_: Match,
    /// Rounds that may not be in the log yet. They are saved with the score that counts them, so
    /// the two cannot come apart.
    pub unlogged: Vec<Finish>,
    /// When it was last played, in milliseconds since 1970.
    pub played: u64,
}
