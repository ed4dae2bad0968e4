//! What the store is asked to do, and what it answers.

use std::time::Duration;

use tictactoe::Skill;

use crate::{
    matches::{HostOrJoin, Match, MatchId, MatchSettings, Records, RoundRecord, Score, SkillKey},
    options::{OptionKey, Options},
    progress::{Progress, ProgressUpdate},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreRequest {
    SaveMatch(Box<Match>),
    /// Only the option that changed is saved: flags may have set the others for this run.
    SaveOption(OptionKey, Options),
    SaveSkill(SkillKey, Skill),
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
    Found(Option<Box<Match>>),
    /// A one-off message for the player, such as that a file was damaged.
    Alert(String),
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
