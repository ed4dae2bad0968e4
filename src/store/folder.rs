//! The folder of saved files, and the only ways in which its files are changed.

use std::{
    env,
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    process, thread,
    time::{Duration, Instant},
};

use super::failure::{Failure, Saving};
use crate::text::escaped;

/// How long another game may take to finish writing.
pub const PATIENCE: Duration = Duration::from_millis(400);

const LOCK: &str = ".lock";

#[derive(Clone)]
pub struct Folder(PathBuf);

/// Proof that no other game is writing. The system releases it if the process dies.
pub struct Locked<'a> {
    pub folder: &'a Folder,
    /// `None` on a file system that has no locks.
    lock: Option<File>,
}

impl Folder {
    /// `TICTACTOE_HOME`, or the platform's place for data.
    pub fn locate() -> Option<Self> {
        let chosen = env::var_os("TICTACTOE_HOME")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from);
        chosen
            .or_else(|| Some(dirs::data_local_dir()?.join("tictactoe")))
            .map(Self)
    }

    #[cfg(test)]
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Runs `work` on the path of the file `name`, and names that path if it fails.
    pub fn with<T>(&self, name: &str, work: impl FnOnce(&Path) -> io::Result<T>) -> Saving<T> {
        let path = self.path(name);
        work(&path).map_err(|error| Failure::Io(path, error))
    }

    /// `None` if there is no such file.
    pub fn read(&self, name: &str) -> Saving<Option<Vec<u8>>> {
        self.read_end(name, u64::MAX)
    }

    /// At most the last `most` bytes of a file.
    pub fn read_end(&self, name: &str, most: u64) -> Saving<Option<Vec<u8>>> {
        self.with(name, |path| {
            let length = match fs::metadata(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
                // Reading a pipe or a device might never end.
                Ok(metadata) if !metadata.is_file() => {
                    return Err(io::Error::other("It is not a regular file"));
                }
                metadata => metadata?.len(),
            };
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            file.seek(SeekFrom::Start(length.saturating_sub(most)))?;
            file.read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        })
    }

    /// The names of the files in the subfolder `name`.
    pub fn list(&self, name: &str) -> Saving<Vec<String>> {
        self.with(name, |path| match fs::read_dir(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
                .collect(),
        })
    }

    /// Waits for another game to finish writing, but no longer than `patience`.
    pub fn lock(&self, patience: Duration) -> Saving<Locked<'_>> {
        let file = self.with(LOCK, |path| {
            create_private(&self.0)?;
            // Windows refuses to lock a file that is open only to append.
            File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)
        })?;
        let started = Instant::now();
        let lock = loop {
            match file.try_lock() {
                Ok(()) => break Some(file),
                // Some network file systems have no locks. Saving without one beats never saving.
                Err(TryLockError::Error(_)) => break None,
                Err(TryLockError::WouldBlock) if started.elapsed() < patience => {
                    thread::sleep(Duration::from_millis(2))
                }
                Err(TryLockError::WouldBlock) => return Err(Failure::Locked(self.path(LOCK))),
            }
        };
        Ok(Locked { folder: self, lock })
    }
}

impl Locked<'_> {
    /// Replaces a file in one step: whenever the game or the power dies, it is whole, old or new.
    pub fn replace(&self, name: &str, bytes: &[u8]) -> Saving {
        let draft = self.folder.path(&match self.lock {
            Some(_) => ".draft".to_owned(),
            None => format!(".draft-{}", process::id()),
        });
        let replaced = self.folder.with(name, |path| {
            path.parent().map(create_private).transpose()?;
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            sync(&file)?;
            drop(file);
            fs::rename(&draft, path)
        });
        replaced.inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    /// Adds all of `bytes` to a file, or none.
    pub fn append(&self, name: &str, bytes: &[u8]) -> Saving {
        self.folder.with(name, |path| {
            let mut file = File::options().create(true).append(true).open(path)?;
            let length = file.metadata()?.len();
            file.write_all(bytes)
                .and_then(|()| sync(&file))
                .inspect_err(|_| {
                    // Windows cannot shorten a file through a handle that only appends.
                    let _ = File::options()
                        .write(true)
                        .open(path)
                        .and_then(|file| file.set_len(length));
                })
        })
    }

    /// A file that is gone already counts as removed.
    pub fn remove(&self, name: &str) -> Saving {
        self.folder.with(name, |path| match fs::remove_file(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        })
    }

    /// Keeps `bytes`, which the damaged file `name` holds, under a name that is not in use. Returns
    /// what to tell the player.
    pub fn set_aside(&self, name: &str, bytes: &[u8]) -> Saving<String> {
        let mut names = (1..10_000).map(|number| format!("{name}.damaged-{number}"));
        // A copy from an attempt that failed further on serves again.
        let is_usable = |aside: &String| {
            self.folder
                .read(aside)
                .is_ok_and(|held| held.is_none_or(|held| held == bytes))
        };
        let aside = names.find(is_usable).unwrap_or_default();
        self.replace(&aside, bytes)?;
        let path = self.folder.path(&aside);
        Ok(escaped(&format!(
            "A saved file was damaged. It is kept whole as {}",
            path.display()
        )))
    }
}

/// Creates a folder and its parents, which only their owner may enter.
fn create_private(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Waits until `file` is on the disk, where the file system can tell.
fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|error| {
        if means_unsupported(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

fn means_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = {
        use rustix::io::Errno;
        [
            Errno::NOTSUP,
            Errno::OPNOTSUPP,
            Errno::NOSYS,
            Errno::NOTTY,
            Errno::INVAL,
        ]
        .map(Errno::raw_os_error)
    };
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_sync_that_is_not_supported_is_told_from_one_that_failed() {
        assert!(
            means_unsupported(&Errno::NOTSUP.into()) && means_unsupported(&Errno::INVAL.into())
        );
        assert!(!means_unsupported(&Errno::NOSPC.into()) && !means_unsupported(&Errno::IO.into()));
    }
}
