//! The file of options.

use super::{
    failure::{Failure, Saving},
    folder::{Folder, Locked},
    format::{Document, read_options, write_options},
};
use crate::app::{Options, Preference};

const OPTIONS: &str = "options.json";

/// What is still to be done to the file.
#[derive(Default)]
pub struct OptionsFile {
    /// Each is applied to the file as it stands, so another window's changes to the others stay.
    changes: Vec<(Preference, Options)>,
    is_damaged: bool,
}

impl OptionsFile {
    pub fn load(&mut self, folder: &Folder) -> Saving<Options> {
        let (options, damaged) = read(folder)?;
        self.is_damaged = damaged.is_some();
        Ok(options)
    }

    pub fn change(&mut self, preference: Preference, options: Options) {
        self.changes.push((preference, options));
    }

    pub fn is_behind(&self) -> bool {
        self.is_damaged || !self.changes.is_empty()
    }

    pub fn write(&mut self, locked: &Locked, alerts: &mut Vec<String>) -> Saving {
        let (mut options, damaged) = read(locked.folder)?;
        let alert = damaged
            .map(|bytes| locked.set_aside(OPTIONS, &bytes))
            .transpose()?;
        for &(preference, from) in &self.changes {
            options.copy(preference, from);
        }
        locked.replace(OPTIONS, write_options(options).to_file().as_bytes())?;
        alerts.extend(alert);
        *self = Self::default();
        Ok(())
    }
}

/// What can be read of the options, and the file's bytes if it is damaged.
fn read(folder: &Folder) -> Saving<(Options, Option<Vec<u8>>)> {
    let Some(bytes) = folder.read(OPTIONS)? else {
        return Ok((Options::default(), None));
    };
    let mut document = Document::parse(&bytes);
    if document.is_newer() {
        return Err(Failure::NewerVersion(folder.path(OPTIONS)));
    }
    let options = read_options(&mut document);
    Ok((options, document.is_damaged.then_some(bytes)))
}
