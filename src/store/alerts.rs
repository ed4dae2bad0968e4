//! What the player is told about the saved files.

use std::{io, path::Path};

use crate::text::escaped;

/// The kind of error for a file that a newer version wrote.
pub const NEWER_VERSION: io::ErrorKind = io::ErrorKind::InvalidData;

#[derive(Default)]
pub struct Alerts {
    pending: Vec<String>,
    has_said_not_saving: bool,
    has_said_newer: bool,
}

impl Alerts {
    /// Said once: a full disk fails again on every move.
    pub fn not_saving(&mut self, path: &Path, error: &io::Error) {
        if error.kind() == NEWER_VERSION {
            if !std::mem::replace(&mut self.has_said_newer, true) {
                self.pending.push(escaped(&format!(
                    "A newer version wrote this file, so the game is not saving to it: {}",
                    path.display()
                )));
            }
        } else if !std::mem::replace(&mut self.has_said_not_saving, true) {
            let cause = error.to_string();
            let cause = cause.split(" (os error").next().unwrap_or_default();
            self.pending.push(escaped(&format!(
                "Not saving, but you can play on. {cause}: {}",
                path.display()
            )));
        }
    }

    pub fn set_aside(&mut self, aside: &Path) {
        self.pending.push(escaped(&format!(
            "A saved file was damaged. It is kept whole as {}",
            aside.display()
        )));
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.pending)
    }
}
