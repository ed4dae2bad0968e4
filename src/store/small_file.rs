//! The files that hold one small value each: the options, and the progress at puzzles.

use super::{
    failure::{Failure, Saving},
    folder::{Folder, Locked},
    format::{self, Document},
};
use crate::app::{
    Options, Preference,
    puzzles::{Progress, Solved},
};

/// A value with a file of its own.
pub trait Kept: Default {
    const FILE: &str;
    type Change: Copy;

    fn apply(&mut self, change: Self::Change);
    fn read(document: &mut Document) -> Self;
    fn write(self) -> Document;
}

impl Kept for Options {
    const FILE: &str = "options.json";
    /// The one preference that changed, and the options that have its new value.
    type Change = (Preference, Options);

    fn apply(&mut self, (preference, from): Self::Change) {
        self.copy(preference, from);
    }

    fn read(document: &mut Document) -> Self {
        format::read_options(document)
    }

    fn write(self) -> Document {
        format::write_options(self)
    }
}

impl Kept for Progress {
    const FILE: &str = "puzzles.json";
    type Change = Solved;

    fn apply(&mut self, solved: Solved) {
        self.add(solved);
    }

    fn read(document: &mut Document) -> Self {
        format::read_progress(document)
    }

    fn write(self) -> Document {
        format::write_progress(self)
    }
}

/// What is still to be done to the file.
pub struct SmallFile<T: Kept> {
    /// Each is applied to the file as it stands, so another window's changes stay.
    changes: Vec<T::Change>,
    is_damaged: bool,
}

impl<T: Kept> Default for SmallFile<T> {
    fn default() -> Self {
        Self {
            changes: Vec::new(),
            is_damaged: false,
        }
    }
}

impl<T: Kept> SmallFile<T> {
    /// The value as the file has it.
    pub fn load(&mut self, folder: &Folder) -> Saving<T> {
        let (value, damaged) = read(folder)?;
        self.is_damaged = damaged.is_some();
        Ok(value)
    }

    /// `value` with the changes that are not in the file yet.
    pub fn up_to_date(&self, mut value: T) -> T {
        self.changes.iter().for_each(|&change| value.apply(change));
        value
    }

    pub fn change(&mut self, change: T::Change) {
        self.changes.push(change);
    }

    pub fn is_behind(&self) -> bool {
        self.is_damaged || !self.changes.is_empty()
    }

    pub fn write(&mut self, locked: &Locked, alerts: &mut Vec<String>) -> Saving {
        if !self.is_behind() {
            return Ok(());
        }
        let (value, damaged) = read(locked.folder)?;
        let alert = damaged
            .map(|bytes| locked.set_aside(T::FILE, &bytes))
            .transpose()?;
        locked.replace(T::FILE, self.up_to_date(value).write().to_file().as_bytes())?;
        alerts.extend(alert);
        *self = Self::default();
        Ok(())
    }
}

/// What can be read of the value, and the file's bytes if it is damaged.
fn read<T: Kept>(folder: &Folder) -> Saving<(T, Option<Vec<u8>>)> {
    let Some(bytes) = folder.read(T::FILE)? else {
        return Ok((T::default(), None));
    };
    let mut document = Document::parse(&bytes);
    if document.is_newer() {
        return Err(Failure::NewerVersion(folder.path(T::FILE)));
    }
    let value = T::read(&mut document);
    Ok((value, document.is_damaged.then_some(bytes)))
}
