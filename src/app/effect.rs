//! What the app cannot do itself, and what it hears back.

use std::time::Duration;

use super::{
    Options, Preference, Question,
    friend::{Call, Errand, Plan, Trouble},
    puzzles::{Progress, Solved},
};
use crate::matches::{Match, MatchId, Name, Records, Score, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Replaces any earlier question.
    Think(Question),
    StopThinking,
    Store(Request),
    /// Puts a text on the clipboard, where that can be done.
    Copy(String),
    /// Replaces any earlier call, and `None` ends it.
    Call(Option<Call>),
    Errand(Errand),
    Quit,
    /// Ends the program with this for its error.
    Fail(Trouble),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    SaveMatch(Box<Match>),
    /// Only the option that changed is saved: flags may have set the others for this run.
    SaveOption(Preference, Options),
    /// Like the next, it is answered with the progress.
    CountPuzzle(Solved),
    ReadProgress,
    ReadRecords,
    ListMatches,
    OpenMatch(FileId),
    /// The latest kept match that the plan goes on with.
    FindMatch(Box<Plan>),
    DeleteMatch(FileId),
}

/// What the store has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Records(Records),
    Progress(Progress),
    Matches(Listing),
    Opened(Box<Match>),
    Found(Finding),
    /// Something that happened once. What keeps the store from saving is not a report but a state.
    Alert(String),
}

/// What is kept of the matches that a plan may mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Meant(Box<Match>),
    /// None is, but one against this friend was hosted at the same address.
    OnlyAgainst(Name),
    Nothing,
}

/// Names the file in which a match is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileId(pub u64);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// The one played last comes first.
    pub matches: Vec<KeptMatch>,
    /// Files that are damaged, or from a newer version.
    pub unreadable: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptMatch {
    pub file: FileId,
    /// Its id here, if this window has it open or has had.
    pub id: Option<MatchId>,
    pub settings: Settings,
    pub score: Score,
    /// In the round that it has come to.
    pub moves: usize,
    pub age: Duration,
}
