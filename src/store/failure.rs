//! Why something could not be saved or read, in the words that the player is told.

use std::{fmt, io, path::PathBuf};

use crate::text::escaped;

#[derive(Debug)]
pub enum Failure {
    Io(PathBuf, io::Error),
    Locked(PathBuf),
    NewerVersion(PathBuf),
    NoHome,
}

pub type Saving<T = ()> = Result<T, Failure>;

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cause, path) = match self {
            Self::NoHome => return f.write_str("There is no home folder: set TICTACTOE_HOME"),
            Self::Locked(path) => ("Another program holds the lock".to_owned(), path),
            Self::NewerVersion(path) => ("A newer version wrote this file".to_owned(), path),
            Self::Io(path, error) => (error.to_string(), path),
        };
        let without_number = cause.split(" (os error").next().unwrap_or_default();
        f.write_str(&escaped(&format!("{without_number}: {}", path.display())))
    }
}
