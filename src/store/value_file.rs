//! The files that hold a single value each: the options, the skills and the puzzle progress.

use jiff::tz::TimeZone;
use serde::Serialize;

use super::{
    Alert,
    data_dir::{DataDir, LockedDir},
    error::{StoreError, StoreResult},
    format::{self, Document},
};
use crate::{
    matches::{
        Skills,
        progress::{Progress, ProgressUpdate},
    },
    store::options::{OptionKey, Options},
};

/// A value with a file of its own.
pub trait StoredValue: Default + Serialize {
    const FILE_NAME: &str;
    type Update: Clone;

    fn apply(&mut self, update: Self::Update);
    fn read(document: &mut Document) -> Self;
}

impl StoredValue for Options {
    const FILE_NAME: &str = "options.json";
    /// The one preference that changed, and the options that have its new value.
    type Update = (OptionKey, Options);

    fn apply(&mut self, (key, from): Self::Update) {
        self.copy(key, from);
    }

    fn read(document: &mut Document) -> Self {
        format::read_options(document)
    }
}

impl StoredValue for Skills {
    const FILE_NAME: &str = "levels.json";
    /// The levels that have changed.
    type Update = Self;

    fn apply(&mut self, changed: Self) {
        self.merge(changed);
    }

    fn read(document: &mut Document) -> Self {
        format::read_skills(document)
    }
}

impl StoredValue for Progress {
    const FILE_NAME: &str = "puzzles.json";
    type Update = ProgressUpdate;

    fn apply(&mut self, update: ProgressUpdate) {
        Progress::apply(self, update);
    }

    fn read(document: &mut Document) -> Self {
        format::read_progress(document, &TimeZone::system())
    }
}

/// The unsaved state of a value's file.
pub struct ValueFile<T: StoredValue> {
    /// Updates are applied to what the file holds at the time of writing (read-modify-write), so
    /// those of another process are not lost.
    pending: Vec<T::Update>,
    is_damaged: bool,
}

impl<T: StoredValue> Default for ValueFile<T> {
    fn default() -> Self {
        Self {
            pending: Vec::new(),
            is_damaged: false,
        }
    }
}

impl<T: StoredValue> ValueFile<T> {
    /// Reads the value. A file with damage becomes dirty, so that the next flush repairs it.
    pub fn load(&mut self, dir: &DataDir) -> StoreResult<T> {
        let (value, damaged_bytes) = read(dir)?;
        self.is_damaged = damaged_bytes.is_some();
        Ok(value)
    }

    pub fn with_pending_updates(&self, mut value: T) -> T {
        for update in &self.pending {
            value.apply(update.clone());
        }
        value
    }

    pub fn update(&mut self, update: T::Update) {
        self.pending.push(update);
    }

    pub fn is_dirty(&self) -> bool {
        self.is_damaged || !self.pending.is_empty()
    }

    pub fn write(&mut self, locked: &LockedDir, alerts: &mut Vec<Alert>) -> StoreResult {
        if !self.is_dirty() {
            return Ok(());
        }
        let (value, damaged_bytes) = read(locked.dir)?;
        let alert = damaged_bytes
            .map(|bytes| locked.back_up_damaged(T::FILE_NAME, &bytes))
            .transpose()?;
        let json = format::to_json_file(self.with_pending_updates(value));
        locked.write_atomically(T::FILE_NAME, json.as_bytes())?;
        alerts.extend(alert);
        *self = Self::default();
        Ok(())
    }
}

/// Returns what can be recovered of the value, and the whole file if it has any damage.
fn read<T: StoredValue>(dir: &DataDir) -> StoreResult<(T, Option<Vec<u8>>)> {
    let Some(bytes) = dir.read(T::FILE_NAME)? else {
        return Ok((T::default(), None));
    };
    let mut document = Document::parse(&bytes);
    if document.is_newer() {
        return Err(StoreError::NewerVersion(dir.path(T::FILE_NAME)));
    }
    let value = T::read(&mut document);
    Ok((value, document.is_damaged.then_some(bytes)))
}
