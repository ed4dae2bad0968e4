//! What the store is asked to do, and what it answers.

use std::time::Duration;

use super::Alert;
use crate::{
    matches::{
        HostOrJoin, Match, MatchId, MatchSettings, Records, RoundRecord, Score, Skills,
        progress::{Progress, ProgressUpdate},
    },
    store::options::{OptionKey, Options},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreRequest {
    /// With the adaptive levels that this change of the match has moved.
    SaveMatch(Box<Match>, Skills),
    /// Only the option that changed is saved: flags may have set the others for this run.
    SaveOption(OptionKey, Options),
    UpdateProgress(Vec<ProgressUpdate>),
    ReadProgress,
    ReadRecords,
    /// Looks for a person in this match who has never finished a round of its game. It is answered
    /// only if there is one.
    FindNewcomer(MatchId, Box<MatchSettings>),
    ListMatches,
    OpenMatch(FileId),
    /// Looks for the latest saved match that this `host` or `join` resumes.
    FindMatch(Box<HostOrJoin>),
    DeleteMatch(FileId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreEvent {
    Records(Records),
    /// Someone at this keyboard is new to the game of this match.
    Newcomer(MatchId),
    /// With the recent rounds of the people at this keyboard, the newest first.
    Progress(Box<Progress>, Vec<RoundRecord>),
    Matches(MatchListing),
    Opened(Box<Match>),
    /// The answer to [`StoreRequest::FindMatch`], with the plan that it is for.
    Found(Box<HostOrJoin>, Option<Box<Match>>),
    /// The file in which a round was saved as SGF, or why it was not.
    Exported(Result<String, String>),
    Alert(Alert),
}

/// Names the file in which a match is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileId(pub u64);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MatchListing {
    /// The one played last comes first.
    pub matches: Vec<MatchSummary>,
    /// How many files are damaged, or from a newer version.
    pub unreadable: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSummary {
    pub file: FileId,
    /// Its id in this process, if it has been open here.
    pub id: Option<MatchId>,
    pub settings: MatchSettings,
    pub score: Score,
    /// The number of moves in its current round.
    pub moves: usize,
    pub age: Duration,
}
