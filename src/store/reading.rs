//! The long reads that a screen asks for. Each is a value that can be sent to a thread of its own, so that neither
//! holds up saving.

use std::{cmp::Reverse, time::Duration};

use super::{
    clock::since_1970,
    failure::Saving,
    folder::Folder,
    format::{SavedMatch, is_same_match},
    rounds, shelf,
};
use crate::{
    app::{FileId, KeptMatch, Listing, Report},
    matches::Records,
};

pub enum Reading {
    Records(Option<Folder>),
    Matches(Option<Folder>, Vec<OpenMatch>),
}

/// What this window knows of a match that it has open.
pub struct OpenMatch {
    pub file: FileId,
    pub saved: SavedMatch,
    /// Then the file is out of date, or missing.
    pub is_behind: bool,
    pub is_kept: bool,
}

impl Reading {
    pub fn run(self) -> Vec<Report> {
        let mut alerts = Vec::new();
        let report = match self {
            Self::Records(folder) => {
                let records = folder.map_or(Ok(Records::default()), |folder| {
                    rounds::read(&folder, &mut alerts)
                });
                Report::Records(or_alert(
                    records,
                    "The records could not be read",
                    &mut alerts,
                ))
            }
            Self::Matches(folder, open) => {
                let on_disk =
                    folder.map_or(Ok(Default::default()), |folder| shelf::read_all(&folder));
                let (matches, unreadable) =
                    or_alert(on_disk, "The matches could not be read", &mut alerts);
                Report::Matches(Listing {
                    matches: list(matches, &open),
                    unreadable,
                })
            }
        };
        alerts
            .into_iter()
            .map(Report::Alert)
            .chain([report])
            .collect()
    }
}

/// What was read. After a failure that is the default, and `alerts` gets `what` and the cause.
pub fn or_alert<T: Default>(read: Saving<T>, what: &str, alerts: &mut Vec<String>) -> T {
    read.unwrap_or_else(|failure| {
        alerts.push(format!("{what}. {failure}"));
        T::default()
    })
}

fn list(mut matches: Vec<(FileId, SavedMatch)>, open: &[OpenMatch]) -> Vec<KeptMatch> {
    for unsaved in open.iter().filter(|open| open.is_behind) {
        matches.retain(|(file, _)| *file != unsaved.file);
        matches.extend(
            unsaved
                .is_kept
                .then(|| (unsaved.file, unsaved.saved.clone())),
        );
    }
    matches.sort_by_cached_key(|(_, saved)| Reverse(saved.played));
    let now = since_1970();
    let kept = |(file, saved): (FileId, SavedMatch)| KeptMatch {
        file,
        // A match that another window has played on is no longer the one that is open here.
        id: open
            .iter()
            .rfind(|open| open.file == file && is_same_match(&open.saved.match_, &saved.match_))
            .map(|open| open.saved.match_.id()),
        settings: saved.match_.round().settings().clone(),
        moves: saved.match_.round().moves().len(),
        score: saved.match_.score(),
        age: now.saturating_sub(Duration::from_millis(saved.played)),
    };
    matches.into_iter().map(kept).collect()
}
