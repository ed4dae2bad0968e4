//! A match that this process has open: its dirty flag, how it is written, and what happens when
//! another process has changed its file.

use std::collections::HashMap;

use super::{
    Alert,
    clock::unix_time,
    data_dir::LockedDir,
    error::{StoreError, StoreResult},
    format::{LogEntry, SavedMatch, is_same_match},
    match_files, round_log,
    value_file::ValueFile,
};
use crate::{
    matches::{Match, RoundId, Skills},
    store::FileId,
};

#[derive(Clone)]
pub struct OpenMatch {
    pub file: FileId,
    pub saved: SavedMatch,
    pub is_dirty: bool,
    is_deleted: bool,
    /// The match as this process last read or wrote it. If the file differs, there is a conflict:
    /// another process has played on, and its moves must not be overwritten.
    last_synced: Option<Match>,
    /// Corrections to `RoundRecord::replaces` after a conflict. An id maps to the id under which another
    /// process logged the same round, or to `None` if the other process's match still counts it.
    replaces_overrides: HashMap<RoundId, Option<RoundId>>,
}

impl OpenMatch {
    /// A match that is saved for the first time.
    pub fn new(match_: Match, skills: Skills) -> Self {
        let saved = SavedMatch {
            unlogged: Vec::from_iter(match_.record().cloned().map(LogEntry::now)),
            match_,
            skills,
            played: 0,
        };
        Self::unsaved(FileId(fastrand::u64(..)), saved)
    }

    /// A match whose `file` does not exist yet.
    pub fn unsaved(file: FileId, saved: SavedMatch) -> Self {
        let mut open = Self::loaded(file, saved, false);
        open.last_synced = None;
        open.touch();
        open
    }

    /// A match that has just been read from `file`.
    pub fn loaded(file: FileId, saved: SavedMatch, is_damaged: bool) -> Self {
        let was_write_interrupted = saved.has_pending_writes() || saved.match_.can_be_discarded();
        Self {
            file,
            last_synced: Some(saved.match_.clone()),
            saved,
            is_dirty: is_damaged || was_write_interrupted,
            is_deleted: false,
            replaces_overrides: HashMap::new(),
        }
    }

    /// Whether it should have a file, and a row in the list of matches.
    pub fn is_resumable(&self) -> bool {
        !self.is_deleted && !self.saved.match_.can_be_discarded()
    }

    pub fn update(&mut self, match_: Match, skills: Skills) {
        if match_ == self.saved.match_ && skills.is_empty() {
            return;
        }
        self.saved.skills.merge(skills);
        if let Some(record) = match_.record()
            && self.saved.match_.record() != Some(record)
        {
            self.saved.unlogged.push(LogEntry::now(record.clone()));
        }
        self.saved.match_ = match_;
        self.touch();
    }

    /// Makes it the most recently played match.
    pub fn touch(&mut self) {
        self.saved.played = u64::try_from(unix_time().as_millis()).unwrap_or(u64::MAX);
        self.is_dirty = true;
    }

    pub fn delete(&mut self) {
        self.is_deleted = true;
        self.is_dirty = true;
    }

    /// A finished round is written in three steps: into the match file together with the new score,
    /// then to the log, then out of the match file. So a crash or an error between any two steps
    /// neither loses the round nor counts it twice. A changed level goes the same way to `skills`.
    pub fn write(
        &mut self,
        locked: &LockedDir,
        skills: &mut ValueFile<Skills>,
        alerts: &mut Vec<Alert>,
    ) -> StoreResult {
        let damage_alert = self.prepare_to_overwrite(locked, alerts)?;
        for LogEntry { record, .. } in &mut self.saved.unlogged {
            if let Some(id) = record.replaces
                && let Some(&corrected) = self.replaces_overrides.get(&id)
            {
                record.replaces = corrected;
            }
        }
        if self.saved.has_pending_writes() {
            self.write_file(locked)?;
        }
        if !self.saved.unlogged.is_empty() {
            round_log::append(locked, &self.saved.unlogged, alerts)?;
            self.saved.unlogged.clear();
        }
        if !self.saved.skills.is_empty() {
            skills.update(self.saved.skills.clone());
            skills.write(locked, alerts)?;
            self.saved.skills = Skills::default();
        }
        if self.is_resumable() {
            self.write_file(locked)?;
        } else {
            locked.remove(&match_files::file_name(self.file))?;
            self.last_synced = None;
        }
        alerts.extend(damage_alert);
        self.is_dirty = false;
        Ok(())
    }

    /// Makes sure that writing destroys nothing. After a conflict the match moves to a new file. A
    /// damaged file is backed up, and the alert about that is returned.
    fn prepare_to_overwrite(
        &mut self,
        locked: &LockedDir,
        alerts: &mut Vec<Alert>,
    ) -> StoreResult<Option<Alert>> {
        let (has_conflict, damaged_bytes) = match match_files::read(locked.dir, self.file) {
            Ok(Some(parsed)) => {
                let on_disk = parsed.saved.map(|saved| saved.match_);
                if let Some(on_disk) = &on_disk {
                    self.deduplicate_record(on_disk);
                }
                let has_conflict = on_disk.is_some_and(|on_disk| self.conflicts_with(&on_disk));
                (has_conflict, parsed.damaged_bytes)
            }
            Ok(None) => {
                let was_removed = self.last_synced.take().is_some();
                if was_removed && self.is_resumable() {
                    alerts.push(Alert::Recreated);
                }
                (false, None)
            }
            Err(StoreError::NewerVersion(_)) => (true, None),
            Err(error) => return Err(error),
        };
        if has_conflict && !self.is_deleted {
            self.fork(alerts);
            return Ok(None);
        }
        damaged_bytes
            .map(|bytes| locked.back_up_damaged(&match_files::file_name(self.file), &bytes))
            .transpose()
    }

    fn conflicts_with(&self, on_disk: &Match) -> bool {
        let mut ours = self.last_synced.iter().chain([&self.saved.match_]);
        !ours.any(|ours| is_same_match(ours, on_disk))
    }

    /// Leaves the file to the other process, and continues in a new one.
    fn fork(&mut self, alerts: &mut Vec<Alert>) {
        if let Some(common_ancestor) = self.last_synced.take()
            && let Some(record) = common_ancestor.record()
        {
            self.replaces_overrides.insert(record.id, None);
        }
        self.file = FileId(fastrand::u64(..));
        if self.is_resumable() {
            alerts.push(Alert::Forked);
        }
    }

    /// If another process has finished this round with the same moves, it is logged only once.
    fn deduplicate_record(&mut self, on_disk: &Match) {
        if let Some((ours, theirs)) = self.saved.match_.record().zip(on_disk.record())
            && ours.id != theirs.id
            && ours.replaces != Some(theirs.id)
            && is_same_match(&self.saved.match_, on_disk)
        {
            let unlogged = &mut self.saved.unlogged;
            unlogged.retain(|entry| entry.record.id != ours.id);
            self.replaces_overrides.insert(ours.id, Some(theirs.id));
        }
    }

    fn write_file(&mut self, locked: &LockedDir) -> StoreResult {
        // `latest` goes first. After a crash in between it names a missing file, which the next
        // launch notices. In the other order it would name an older match, which nothing could notice.
        if !self.is_deleted {
            match_files::set_latest(locked, Some(self.file))?;
        }
        match_files::write(locked, self.file, &self.saved)?;
        self.last_synced = Some(self.saved.match_.clone());
        Ok(())
    }
}
