//! The two reads that History makes, which get slower as more is saved. Each runs on a thread of its own, so that it does
//! not hold up saving.

use std::{cmp::Reverse, time::Duration};

use super::{
    Alert, Subject,
    alert::or_alert,
    clock::unix_time,
    data_dir::DataDir,
    format::{SavedMatch, is_same_match},
    match_files::{self, MatchScan},
    open_match::OpenMatch,
    round_log,
};
use crate::{
    matches::Records,
    store::{FileId, MatchListing, MatchSummary, StoreEvent},
};

/// The directory is `None` when nothing is saved to disk.
pub enum BackgroundRead {
    Records(Option<DataDir>),
    /// With a snapshot of the open matches, which may be newer than their files.
    MatchList(Option<DataDir>, Vec<OpenMatch>),
}

impl BackgroundRead {
    /// Returns any alerts, and then the reply.
    pub fn run(self) -> Vec<StoreEvent> {
        let mut alerts = Vec::new();
        let reply = match self {
            Self::Records(dir) => StoreEvent::Records(read_records(dir, &mut alerts)),
            Self::MatchList(dir, open) => {
                StoreEvent::Matches(list_matches(dir, &open, &mut alerts))
            }
        };
        let alerts = alerts.into_iter().map(StoreEvent::Alert);
        alerts.chain([reply]).collect()
    }
}

fn read_records(dir: Option<DataDir>, alerts: &mut Vec<Alert>) -> Records {
    let Some(dir) = dir else {
        return Records::default();
    };
    let records = round_log::read(&dir, alerts);
    or_alert(records, Subject::Records, alerts)
}

fn list_matches(dir: Option<DataDir>, open: &[OpenMatch], alerts: &mut Vec<Alert>) -> MatchListing {
    let scan = match dir {
        Some(dir) => match_files::read_all(&dir),
        None => Ok(MatchScan::default()),
    };
    let scan = or_alert(scan, Subject::Matches, alerts);

    let mut matches = scan.matches;
    for dirty in open.iter().filter(|open| open.is_dirty) {
        matches.retain(|(file, _)| *file != dirty.file);
        if dirty.is_resumable() {
            matches.push((dirty.file, dirty.saved.clone()));
        }
    }
    matches.sort_by_key(|(_, saved)| Reverse(saved.played));

    let now = unix_time();
    let summaries = matches
        .iter()
        .map(|(file, saved)| summarize(*file, saved, open, now));
    MatchListing {
        matches: summaries.collect(),
        unreadable: scan.unreadable,
    }
}

fn summarize(file: FileId, saved: &SavedMatch, open: &[OpenMatch], now: Duration) -> MatchSummary {
    let match_ = &saved.match_;
    // If another process has played on, the file no longer holds the match that is open here.
    let open_here = open
        .iter()
        .rfind(|open| open.file == file && is_same_match(&open.saved.match_, match_));
    MatchSummary {
        file,
        id: open_here.map(|open| open.saved.match_.id()),
        settings: match_.round().settings().clone(),
        moves: match_.round().moves().len(),
        score: match_.score(),
        age: now.saturating_sub(Duration::from_millis(saved.played)),
    }
}
