//! What the app cannot do itself, and what it hears back.

use super::{Options, Preference, Question};
use crate::matches::{Match, Records};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Replaces any earlier question.
    Think(Question),
    StopThinking,
    Store(Request),
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    SaveMatch(Box<Match>),
    /// Only the option that changed is saved: flags may have set the others for this run.
    SaveOption(Preference, Options),
    ReadRecords,
}

/// What the store has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Records(Records),
    Alert(String),
}
