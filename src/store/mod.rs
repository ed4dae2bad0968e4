//! The saved files: the matches, the options, the adaptive opponent's levels, the puzzle progress and
//! the log of finished rounds.
//!
//! The store is a write-behind cache. A request changes only memory and sets a dirty flag.
//! [`Store::flush`] then writes everything that is dirty, and what it fails to write stays dirty for
//! the next flush. So an I/O error neither stops a game nor loses a change.

mod alert;
mod background_read;
mod clock;
mod data_dir;
mod error;
mod export;
mod format;
mod match_files;
mod open_match;
pub mod options;
mod request;
mod round_log;
mod startup;
#[cfg(test)]
pub mod tests;
mod value_file;

use std::{mem, time::Duration};

use alert::or_alert;
pub use alert::{Alert, Subject};
pub use background_read::BackgroundRead;
pub use clock::today;
pub use data_dir::LOCK_TIMEOUT;
use data_dir::{DataDir, LockedDir};
use error::{StoreError, StoreResult};
pub use export::export;
use open_match::OpenMatch;
pub use request::{FileId, MatchListing, MatchSummary, StoreEvent, StoreRequest};
pub use startup::SavedState;
use value_file::ValueFile;

use crate::{
    matches::{
        HostOrJoin, Match, Skills,
        progress::{Progress, RECENT_ROUNDS},
    },
    store::options::Options,
};

/// Where a store keeps its data.
#[derive(Default)]
enum Storage {
    /// Saving is turned off, so matches last only until the program ends.
    #[default]
    Memory,
    /// Saving is turned on, but the system has no home folder.
    Unavailable,
    Disk(DataDir),
}

/// The default store reads and writes no files.
#[derive(Default)]
pub struct Store {
    storage: Storage,
    options: ValueFile<Options>,
    skills: ValueFile<Skills>,
    puzzles: ValueFile<Progress>,
    /// Every match that this process has started or opened.
    matches: Vec<OpenMatch>,
    obsolete_files: Vec<ObsoleteFile>,
    alerts: Vec<Alert>,
    replies: Vec<StoreEvent>,
}

/// A migrated or unreadable match file, to be removed once its contents are safe elsewhere.
struct ObsoleteFile {
    name: String,
    bytes: Vec<u8>,
    is_damaged: bool,
}

impl Store {
    /// A request that needs a slow read returns it, for the caller to run on another thread.
    pub fn handle(&mut self, request: StoreRequest) -> Option<BackgroundRead> {
        match request {
            StoreRequest::SaveMatch(match_, levels) => self.save_match(*match_, levels),
            StoreRequest::SaveOption(key, options) => self.options.update((key, options)),
            StoreRequest::UpdateProgress(updates) => {
                for update in updates {
                    self.puzzles.update(update);
                }
            }
            StoreRequest::ReadProgress => self.read_progress(),
            StoreRequest::OpenMatch(file) => self.resume_match(file),
            StoreRequest::FindMatch(plan) => {
                let found = self.find_network_match(&plan).map(Box::new);
                self.replies.push(StoreEvent::Found(plan, found));
            }
            StoreRequest::FindNewcomer(id, settings) => {
                let dir = self.dir();
                if dir.is_none_or(|dir| round_log::has_newcomer(&dir, &settings)) {
                    self.replies.push(StoreEvent::Newcomer(id));
                }
            }
            StoreRequest::DeleteMatch(file) => {
                if let Some(open) = self.current_match(file) {
                    open.delete();
                }
            }
            StoreRequest::ReadRecords => return Some(BackgroundRead::Records(self.dir())),
            StoreRequest::ListMatches => {
                return Some(BackgroundRead::MatchList(self.dir(), self.matches.clone()));
            }
        }
        None
    }

    /// Whether any change has yet to be written.
    pub fn is_dirty(&self) -> bool {
        self.options.is_dirty()
            || self.skills.is_dirty()
            || self.puzzles.is_dirty()
            || !self.obsolete_files.is_empty()
            || self.matches.iter().any(|open| open.is_dirty)
    }

    /// Writes everything that is dirty, and returns the first error.
    pub fn flush(&mut self, lock_timeout: Duration) -> StoreResult {
        if !self.is_dirty() {
            return Ok(());
        }
        match &self.storage {
            Storage::Disk(dir) => self.write_dirty_files(&dir.clone(), lock_timeout),
            Storage::Unavailable => Err(StoreError::NoHome),
            Storage::Memory => {
                self.matches.retain(OpenMatch::is_resumable);
                for open in &mut self.matches {
                    open.saved.unlogged.clear();
                }
                Ok(())
            }
        }
    }

    /// The alerts since the last call, and then the replies to requests.
    pub fn take_events(&mut self) -> Vec<StoreEvent> {
        let alerts = mem::take(&mut self.alerts)
            .into_iter()
            .map(StoreEvent::Alert);
        alerts.chain(self.replies.drain(..)).collect()
    }

    fn dir(&self) -> Option<DataDir> {
        match &self.storage {
            Storage::Disk(dir) => Some(dir.clone()),
            Storage::Memory | Storage::Unavailable => None,
        }
    }

    fn read_progress(&mut self) {
        let on_disk = match self.dir() {
            Some(dir) => self.puzzles.load(&dir),
            None => Ok(Progress::default()),
        };
        let on_disk = self.or_alert(on_disk, Subject::Progress);
        let progress = self.puzzles.with_pending_updates(on_disk);
        let recent = self.dir().map(|dir| round_log::latest(&dir, RECENT_ROUNDS));
        let mut recent = recent.unwrap_or_default();
        recent.retain(|record| record.round.players().has_human());
        self.replies
            .push(StoreEvent::Progress(Box::new(progress), recent));
    }

    fn save_match(&mut self, match_: Match, levels: Skills) {
        let is_this_match = |open: &&mut OpenMatch| open.saved.match_.id() == match_.id();
        match self.matches.iter_mut().find(is_this_match) {
            Some(open) => open.update(match_, levels),
            None if match_.has_begun() => self.matches.push(OpenMatch::new(match_, levels)),
            None => {}
        }
    }

    fn resume_match(&mut self, file: FileId) {
        let Some(open) = self.current_match(file) else {
            return self.alerts.push(Alert::MatchIsGone);
        };
        open.touch();
        let match_ = Box::new(open.saved.match_.clone());
        self.replies.push(StoreEvent::Opened(match_));
    }

    /// Looks for the saved match that a `host` or `join` command continues. A host is told what was
    /// found, since the command that was typed may not be the one that was meant.
    fn find_network_match(&mut self, plan: &HostOrJoin) -> Option<Match> {
        let scan = match_files::read_all(&self.dir()?);
        let scan = self.or_alert(scan, Subject::Matches);
        let resumable = scan
            .matches
            .iter()
            .map(|(file, saved)| (*file, &saved.match_));
        let mut resumable = resumable.filter(|(_, match_)| !match_.can_be_discarded());

        // Of several that fit, the latest at the same address is meant, or else the latest of all.
        let has_moved = |match_: &Match| {
            match_
                .link()
                .is_some_and(|link| plan.address_after(&link.address) != link.address)
        };
        let fitting = resumable.clone().filter(|(_, match_)| plan.resumes(match_));
        if let Some((file, _)) = fitting.min_by_key(|(_, match_)| has_moved(match_)) {
            let match_ = self.current_match(file)?.saved.match_.clone();
            if let (HostOrJoin::Host(..), Some(guest)) = (plan, match_.guest()) {
                self.alerts.push(Alert::ResumesHosted(guest.clone()));
            }
            return Some(match_);
        }
        if let HostOrJoin::Host(..) = plan {
            let (guest, link) =
                resumable.find_map(|(_, match_)| match_.guest().zip(match_.link()))?;
            self.alerts
                .push(Alert::KeepsHosted(guest.clone(), link.code));
        }
        None
    }

    /// The newest state of a match: the one in memory if that is dirty. Otherwise the file is read
    /// again, since another process may have changed it.
    fn current_match(&mut self, file: FileId) -> Option<&mut OpenMatch> {
        let is_unsaved = |open: &OpenMatch| open.file == file && open.is_dirty;
        if let Some(index) = self.matches.iter().position(is_unsaved) {
            return self.matches.get_mut(index);
        }
        let loaded = self.load_match(&self.dir()?, file);
        self.or_alert(loaded, Subject::Match)?;
        self.matches.last_mut()
    }

    /// Reads a match and appends it to `self.matches`. `None` if its file is gone or unreadable.
    fn load_match(&mut self, dir: &DataDir, file: FileId) -> StoreResult<Option<Match>> {
        let Some(parsed) = match_files::read(dir, file)? else {
            return Ok(None);
        };
        if let Some(saved) = parsed.saved {
            let match_ = saved.match_.clone();
            let is_damaged = parsed.damaged_bytes.is_some();
            self.matches
                .push(OpenMatch::loaded(file, saved, is_damaged));
            return Ok(Some(match_));
        }
        if let Some(bytes) = parsed.damaged_bytes {
            self.obsolete_files.push(ObsoleteFile {
                name: match_files::file_name(file),
                bytes,
                is_damaged: true,
            });
        }
        Ok(None)
    }

    /// An error in one file does not keep the others from being written.
    fn write_dirty_files(&mut self, dir: &DataDir, lock_timeout: Duration) -> StoreResult {
        let locked = dir.lock(lock_timeout)?;
        let matches = self
            .write_matches(&locked)
            .and_then(|()| self.remove_obsolete_files(&locked));
        let skills = self.skills.write(&locked, &mut self.alerts);
        let options = self.options.write(&locked, &mut self.alerts);
        let puzzles = self.puzzles.write(&locked, &mut self.alerts);
        drop(locked);
        // `latest` is only a cache, so nothing is lost if this fails.
        let _ = match_files::repair_latest(dir);
        matches.and(skills).and(options).and(puzzles)
    }

    fn write_matches(&mut self, locked: &LockedDir) -> StoreResult {
        let mut dirty: Vec<_> = self.matches.iter_mut().filter(|m| m.is_dirty).collect();
        // Oldest first, because each write points `latest` at its match.
        dirty.sort_by_key(|open| open.saved.played);
        let mut result = Ok(());
        for open in dirty {
            let written = open.write(locked, &mut self.skills, &mut self.alerts);
            result = result.and(written);
        }
        result
    }

    fn remove_obsolete_files(&mut self, locked: &LockedDir) -> StoreResult {
        while let Some(file) = self.obsolete_files.last() {
            // An older version that is still running may have written the file again.
            let is_unchanged = locked.dir.read(&file.name)?.as_ref() == Some(&file.bytes);
            if is_unchanged {
                let alert = file
                    .is_damaged
                    .then(|| locked.back_up_damaged(&file.name, &file.bytes))
                    .transpose()?;
                locked.remove(&file.name)?;
                self.alerts.extend(alert);
            }
            self.obsolete_files.pop();
        }
        Ok(())
    }

    fn or_alert<T: Default>(&mut self, result: StoreResult<T>, subject: Subject) -> T {
        or_alert(result, subject, &mut self.alerts)
    }
}
