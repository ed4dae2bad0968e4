//! The saved files: the matches, the options, the puzzles solved and the log of finished rounds.
//!
//! A request only notes what is to be written. [`Store::flush`] then writes all that is behind, and
//! whatever fails stays behind for the next flush. So no failure stops a game or loses a change.

mod clock;
mod failure;
mod folder;
mod format;
mod launch;
mod match_file;
mod reading;
mod rounds;
mod shelf;
mod small_file;
#[cfg(test)]
mod tests;

use std::{mem, time::Duration};

pub use clock::today;
use failure::{Failure, Saving};
pub use folder::PATIENCE;
use folder::{Folder, Locked};
use launch::Leftover;
pub use launch::Saved;
use match_file::MatchFile;
use reading::OpenMatch;
pub use reading::Reading;
use small_file::SmallFile;

use crate::{
    app::{FileId, Finding, Options, Report, Request, friend::Plan, puzzles::Progress},
    matches::Match,
};

#[derive(Default)]
enum Home {
    /// Nothing is to be saved. Matches are kept only until the program ends.
    #[default]
    Nowhere,
    Missing,
    In(Folder),
}

/// The default store reads and writes nothing.
#[derive(Default)]
pub struct Store {
    home: Home,
    options: SmallFile<Options>,
    puzzles: SmallFile<Progress>,
    /// Those that this window has had open.
    matches: Vec<MatchFile>,
    leftovers: Vec<Leftover>,
    alerts: Vec<String>,
    /// The answers to requests, which follow the alerts.
    answers: Vec<Report>,
}

impl Store {
    /// A long read is handed back, to be run wherever it is in nobody's way.
    pub fn handle(&mut self, request: Request) -> Option<Reading> {
        match request {
            Request::SaveMatch(match_) => self.save(*match_),
            Request::SaveOption(preference, options) => self.options.change((preference, options)),
            Request::CountPuzzle(solved) => {
                self.puzzles.change(solved);
                self.read_progress();
            }
            Request::ReadProgress => self.read_progress(),
            Request::OpenMatch(file) => self.resume(file),
            Request::FindMatch(plan) => {
                let found = self.find(&plan).unwrap_or(Finding::Nothing);
                self.answers.push(Report::Found(found));
            }
            Request::DeleteMatch(file) => {
                self.take_up(file).into_iter().for_each(MatchFile::delete)
            }
            Request::ReadRecords => return Some(Reading::Records(self.folder())),
            Request::ListMatches => {
                let open = self.matches.iter().map(|open| OpenMatch {
                    file: open.file,
                    saved: open.saved.clone(),
                    is_behind: open.is_behind,
                    is_kept: open.is_kept(),
                });
                return Some(Reading::Matches(self.folder(), open.collect()));
            }
        }
        None
    }

    /// Whether anything is still to be written.
    pub fn is_behind(&self) -> bool {
        self.options.is_behind()
            || self.puzzles.is_behind()
            || !self.leftovers.is_empty()
            || self.matches.iter().any(|open| open.is_behind)
    }

    /// Writes whatever is behind, and returns why something still is. It waits for the lock for at
    /// most `patience`.
    pub fn flush(&mut self, patience: Duration) -> Option<String> {
        let written = match &self.home {
            _ if !self.is_behind() => Ok(()),
            Home::In(folder) => self.write(&folder.clone(), patience),
            Home::Missing => Err(Failure::NoHome),
            Home::Nowhere => {
                self.matches
                    .iter_mut()
                    .for_each(|open| open.saved.unlogged.clear());
                self.matches.retain(MatchFile::is_kept);
                Ok(())
            }
        };
        written.err().map(|failure| failure.to_string())
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        let alerts = mem::take(&mut self.alerts).into_iter().map(Report::Alert);
        alerts.chain(self.answers.drain(..)).collect()
    }

    fn folder(&self) -> Option<Folder> {
        match &self.home {
            Home::In(folder) => Some(folder.clone()),
            Home::Nowhere | Home::Missing => None,
        }
    }

    fn read_progress(&mut self) {
        let saved = self
            .folder()
            .map_or(Ok(Progress::default()), |folder| self.puzzles.load(&folder));
        let saved = self.or_alert(saved, "The puzzles solved could not be read");
        self.answers
            .push(Report::Progress(self.puzzles.up_to_date(saved)));
    }

    fn save(&mut self, match_: Match) {
        match self
            .matches
            .iter_mut()
            .find(|open| open.saved.match_.id() == match_.id())
        {
            Some(open) => open.update(match_),
            None if match_.has_begun() => self.matches.push(MatchFile::begun(match_)),
            None => {}
        }
    }

    fn resume(&mut self, file: FileId) {
        let Some(open) = self.take_up(file) else {
            return self.alerts.push("That match is no longer kept.".to_owned());
        };
        open.touch();
        let match_ = Box::new(open.saved.match_.clone());
        self.answers.push(Report::Opened(match_));
    }

    fn find(&mut self, plan: &Plan) -> Option<Finding> {
        let kept = shelf::read_all(&self.folder()?);
        let (kept, _) = self.or_alert(kept, "The matches could not be read");
        let mut kept = kept
            .iter()
            .map(|(file, saved)| (*file, &saved.match_))
            .filter(|(_, match_)| !match_.is_done_with());
        if let Some((file, _)) = kept.clone().find(|(_, match_)| plan.goes_on_with(match_)) {
            return Some(Finding::Meant(Box::new(
                self.take_up(file)?.saved.match_.clone(),
            )));
        }
        let (_, other) = kept.find(|(_, match_)| plan.hosts_where(match_))?;
        Some(Finding::OnlyAgainst(other.guest()?.clone()))
    }

    /// The match in `file`: as this window has it if the file is behind, and otherwise read afresh.
    fn take_up(&mut self, file: FileId) -> Option<&mut MatchFile> {
        if let Some(unsaved) = self
            .matches
            .iter()
            .position(|open| open.file == file && open.is_behind)
        {
            return self.matches.get_mut(unsaved);
        }
        let opened = self.open_file(&self.folder()?, file);
        self.or_alert(opened, "The match could not be read")?;
        self.matches.last_mut()
    }

    /// One failure does not keep the other files from being written.
    fn write(&mut self, folder: &Folder, patience: Duration) -> Saving {
        let locked = folder.lock(patience)?;
        let mut behind: Vec<&mut MatchFile> = self
            .matches
            .iter_mut()
            .filter(|open| open.is_behind)
            .collect();
        behind.sort_by_cached_key(|open| open.saved.played);
        let mut written: Vec<Saving> = behind
            .into_iter()
            .map(|open| open.write(&locked, &mut self.alerts))
            .collect();
        if written.iter().all(Result::is_ok) {
            written.push(self.clear_leftovers(&locked));
        }
        written.push(self.options.write(&locked, &mut self.alerts));
        written.push(self.puzzles.write(&locked, &mut self.alerts));
        drop(locked);
        // It is only a short cut, so nothing is lost if this fails.
        let _ = shelf::mend_latest(folder);
        written.into_iter().collect()
    }

    fn clear_leftovers(&mut self, locked: &Locked) -> Saving {
        while let Some(Leftover {
            name,
            bytes,
            is_damaged,
        }) = self.leftovers.last()
        {
            // An older version that is still running may have written the file again.
            if locked.folder.read(name)?.as_ref() == Some(bytes) {
                let alert = is_damaged
                    .then(|| locked.set_aside(name, bytes))
                    .transpose()?;
                locked.remove(name)?;
                self.alerts.extend(alert);
            }
            self.leftovers.pop();
        }
        Ok(())
    }

    fn or_alert<T: Default>(&mut self, read: Saving<T>, what: &str) -> T {
        reading::or_alert(read, what, &mut self.alerts)
    }
}
