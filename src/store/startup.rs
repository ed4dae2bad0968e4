//! Opening the store, including the migration from format 1. This only reads: what has to be
//! written is marked dirty, so the first frame never waits for a lock or an fsync.

use super::{
    ObsoleteFile, Storage, Store, Subject, data_dir::DataDir, error::StoreResult, match_files,
    open_match::OpenMatch,
};
use crate::{
    matches::{Match, Skills},
    store::{FileId, options::Options},
};

/// Format 1 saved a single match, in this file.
const FORMAT_1_MATCH: &str = "match.json";

/// What the game starts from.
#[derive(Default)]
pub struct SavedState {
    /// The match that was played last.
    pub match_: Option<Match>,
    pub options: Options,
    pub skills: Skills,
}

impl Store {
    pub fn open() -> (Self, SavedState) {
        if let Some(dir) = DataDir::locate() {
            return Self::open_in(dir);
        }
        let store = Self {
            storage: Storage::Unavailable,
            ..Self::default()
        };
        (store, SavedState::default())
    }

    #[cfg(test)]
    pub fn open_at(path: &std::path::Path) -> Self {
        Self::open_in(DataDir::at(path)).0
    }

    pub(super) fn open_in(dir: DataDir) -> (Self, SavedState) {
        let mut store = Self {
            storage: Storage::Disk(dir.clone()),
            ..Self::default()
        };
        let options = store.options.load(&dir);
        let options = store.or_alert(options, Subject::Options);
        let skills = store.skills.load(&dir);
        let mut skills = store.or_alert(skills, Subject::Skills);

        let migrated = store.migrate_format_1(&dir);
        let mut match_ = store.or_alert(migrated, Subject::LastMatch);
        if match_.is_none() {
            let latest = store.load_latest_match(&dir);
            match_ = store.or_alert(latest, Subject::LastMatch);
        }
        for open in &store.matches {
            skills.merge(open.saved.skills.clone());
        }
        (
            store,
            SavedState {
                match_,
                options,
                skills,
            },
        )
    }

    /// The new file is named after a hash of the old one. That makes the migration idempotent: if it
    /// is interrupted, the next launch finds the new file and does not create a second one.
    fn migrate_format_1(&mut self, dir: &DataDir) -> StoreResult<Option<Match>> {
        let Some(bytes) = dir.read(FORMAT_1_MATCH)? else {
            return Ok(None);
        };
        let old = match_files::parse(dir, FORMAT_1_MATCH, bytes.clone())?;
        let new_file = FileId(fnv1a(&bytes));

        let mut match_ = self.load_match(dir, new_file)?;
        if match_.is_none()
            && let Some(saved) = old.saved
        {
            match_ = Some(saved.match_.clone());
            self.matches.push(OpenMatch::unsaved(new_file, saved));
        }
        self.obsolete_files.push(ObsoleteFile {
            name: FORMAT_1_MATCH.to_owned(),
            bytes,
            is_damaged: old.damaged_bytes.is_some(),
        });
        Ok(match_)
    }

    fn load_latest_match(&mut self, dir: &DataDir) -> StoreResult<Option<Match>> {
        if let Some(file) = match_files::cached_latest(dir)
            && let Some(match_) = self.load_match(dir, file)?
        {
            return Ok(Some(match_));
        }
        match match_files::scan_for_latest(dir)? {
            Some(file) => self.load_match(dir, file),
            None => Ok(None),
        }
    }
}

/// The standard library's hash may differ between the build that starts a migration and the build
/// that finishes it.
fn fnv1a(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    bytes.iter().fold(OFFSET_BASIS, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(PRIME)
    })
}
