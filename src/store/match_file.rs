//! One match that this window has open, and what is still to be done to its file.

use std::collections::HashMap;

use super::{
    clock::since_1970,
    failure::{Failure, Saving},
    folder::Locked,
    format::{Finish, SavedMatch, is_same_match, write_match},
    rounds,
    shelf::{self, Contents},
};
use crate::{
    app::FileId,
    matches::{Match, RoundId},
};

const COPIED: &str =
    "Another window has changed this match, so yours goes on as a copy. Matches lists both.";
const REVIVED: &str = "Another window has ended or deleted this match. Yours goes on, and is kept.";

pub struct MatchFile {
    pub file: FileId,
    pub saved: SavedMatch,
    /// The match as this window last read or wrote it. If the file says otherwise, another window
    /// has played on, and its moves must not be overwritten.
    on_disk: Option<Match>,
    /// Records that the log knows by another id, or that another window's match still counts. A later
    /// finish replaces the id that is given here instead, if any.
    stand_ins: HashMap<RoundId, Option<RoundId>>,
    pub is_behind: bool,
    is_deleted: bool,
}

impl MatchFile {
    /// For a match that has no file yet.
    pub fn new(file: FileId, saved: SavedMatch) -> Self {
        let mut new = Self {
            file,
            saved,
            on_disk: None,
            is_behind: true,
            is_deleted: false,
            stand_ins: HashMap::new(),
        };
        new.touch();
        new
    }

    pub fn begun(match_: Match) -> Self {
        let unlogged = match_
            .record()
            .cloned()
            .map(Finish::now)
            .into_iter()
            .collect();
        Self::new(
            FileId(fastrand::u64(..)),
            SavedMatch {
                match_,
                unlogged,
                played: 0,
            },
        )
    }

    /// For a match that has just been read from `file`.
    pub fn opened(file: FileId, saved: SavedMatch, is_damaged: bool) -> Self {
        let is_behind = is_damaged || !saved.unlogged.is_empty() || saved.match_.is_done_with();
        Self {
            file,
            on_disk: Some(saved.match_.clone()),
            saved,
            is_behind,
            is_deleted: false,
            stand_ins: HashMap::new(),
        }
    }

    /// Whether it belongs in the list of matches.
    pub fn is_kept(&self) -> bool {
        !self.is_deleted && !self.saved.match_.is_done_with()
    }

    pub fn update(&mut self, match_: Match) {
        if match_ == self.saved.match_ {
            return;
        }
        let new_record = match_
            .record()
            .filter(|&record| self.saved.match_.record() != Some(record));
        self.saved
            .unlogged
            .extend(new_record.cloned().map(Finish::now));
        self.saved.match_ = match_;
        self.touch();
    }

    /// Makes it the one played last.
    pub fn touch(&mut self) {
        self.saved.played = u64::try_from(since_1970().as_millis()).unwrap_or(u64::MAX);
        self.is_behind = true;
    }

    pub fn delete(&mut self) {
        self.is_deleted = true;
        self.is_behind = true;
    }

    /// A kill or a failure between any two steps loses nothing, and counts no round twice: a round
    /// goes into the match's file together with its point, then into the log, then out of the file.
    pub fn write(&mut self, locked: &Locked, alerts: &mut Vec<String>) -> Saving {
        let damage_alert = self.claim_file(locked, alerts)?;
        for Finish { record, .. } in &mut self.saved.unlogged {
            let stand_in = record.replaces.and_then(|id| self.stand_ins.get(&id));
            record.replaces = stand_in.copied().unwrap_or(record.replaces);
        }
        if !self.saved.unlogged.is_empty() {
            self.write_file(locked)?;
            rounds::add(locked, &self.saved.unlogged, alerts)?;
            self.saved.unlogged.clear();
        }
        if self.is_kept() {
            self.write_file(locked)?;
        } else {
            locked.remove(&shelf::name(self.file))?;
            self.on_disk = None;
        }
        alerts.extend(damage_alert);
        self.is_behind = false;
        Ok(())
    }

    /// Makes sure that writing the file destroys nothing: damaged bytes are set aside, and if the
    /// file holds what another window has played, this match moves to a new one.
    fn claim_file(&mut self, locked: &Locked, alerts: &mut Vec<String>) -> Saving<Option<String>> {
        let name = shelf::name(self.file);
        let (is_ours, damaged) = match shelf::read(locked.folder, &name) {
            Ok(Some(Contents {
                saved: Some(found),
                damaged,
            })) => {
                self.share_record_with(&found.match_);
                let mut known = self.on_disk.iter().chain([&self.saved.match_]);
                (
                    known.any(|known| is_same_match(known, &found.match_)),
                    damaged,
                )
            }
            Ok(Some(Contents {
                saved: None,
                damaged,
            })) => (true, damaged),
            Ok(None) => {
                alerts.extend(
                    (self.on_disk.take().is_some() && self.is_kept()).then(|| REVIVED.to_owned()),
                );
                (true, None)
            }
            Err(Failure::NewerVersion(_)) => (false, None),
            Err(failure) => return Err(failure),
        };
        if is_ours || self.is_deleted {
            return damaged
                .map(|bytes| locked.set_aside(&name, &bytes))
                .transpose();
        }
        let shared = self
            .on_disk
            .take()
            .and_then(|shared| Some(shared.record()?.id));
        self.stand_ins.extend(shared.map(|id| (id, None)));
        self.file = FileId(fastrand::u64(..));
        alerts.extend(self.is_kept().then(|| COPIED.to_owned()));
        Ok(None)
    }

    /// If another window has finished this round in the very same way, that is one round and not two.
    fn share_record_with(&mut self, found: &Match) {
        if let Some((ours, theirs)) = self.saved.match_.record().zip(found.record())
            && ours.id != theirs.id
            && is_same_match(&self.saved.match_, found)
        {
            self.saved
                .unlogged
                .retain(|finish| finish.record.id != ours.id);
            self.stand_ins.insert(ours.id, Some(theirs.id));
        }
    }

    fn write_file(&mut self, locked: &Locked) -> Saving {
        // In this order, a kill between the two leaves a name that is seen to lead nowhere.
        if !self.is_deleted {
            shelf::set_latest(locked, Some(self.file))?;
        }
        locked.replace(
            &shelf::name(self.file),
            write_match(&self.saved).to_file().as_bytes(),
        )?;
        self.on_disk = Some(self.saved.match_.clone());
        Ok(())
    }
}
