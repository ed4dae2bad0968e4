//! What the store has to tell the player once. `wording::store` has the sentences.

use std::path::PathBuf;

use super::error::StoreResult;
use crate::matches::{JoinCode, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alert {
    /// With the cause, as a [`StoreError`](super::error::StoreError) words it.
    Unreadable(Subject, String),
    /// With the path of the backup.
    Damaged(PathBuf),
    MatchIsGone,
    /// Another process has changed the match, so this one goes on in a copy.
    Forked,
    /// Another process has removed the match, and this one has saved it again.
    Recreated,
    /// `host` goes on with the saved match against this guest.
    ResumesHosted(Name),
    /// `host` begins a new match, although one against this guest is kept under this code.
    KeepsHosted(Name, JoinCode),
}

/// What could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Options,
    Skills,
    Progress,
    LastMatch,
    Match,
    Matches,
    Records,
    SomeRounds,
}

/// Like `unwrap_or_default`, but tells the player about the error.
pub fn or_alert<T: Default>(
    result: StoreResult<T>,
    subject: Subject,
    alerts: &mut Vec<Alert>,
) -> T {
    result.unwrap_or_else(|error| {
        alerts.push(Alert::Unreadable(subject, error.to_string()));
        T::default()
    })
}
