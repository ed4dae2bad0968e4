//! Why a file could not be saved or read. `Display` gives the words that the player sees.

use std::{fmt, io, path::PathBuf};

use crate::notation::text::escaped;

#[derive(Debug)]
pub enum StoreError {
    Io(PathBuf, io::Error),
    LockTimeout(PathBuf),
    NewerVersion(PathBuf),
    NoHome,
}

pub type StoreResult<T = ()> = Result<T, StoreError>;

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cause, path) = match self {
            Self::NoHome => return f.write_str("There is no home folder: set TICTACTOE_HOME"),
            Self::LockTimeout(path) => ("Another program holds the lock".to_owned(), path),
            Self::NewerVersion(path) => ("A newer version wrote this file".to_owned(), path),
            Self::Io(path, error) => (without_error_code(error), path),
        };
        f.write_str(&escaped(&format!("{cause}: {}", path.display())))
    }
}

/// The standard library offers the system's message only with its number appended.
fn without_error_code(error: &io::Error) -> String {
    match error.raw_os_error() {
        Some(code) => error
            .to_string()
            .replace(&format!(" (os error {code})"), ""),
        None => error.to_string(),
    }
}
