//! The directory of saved files, and all file I/O: reads, the lock, atomic writes and appends.

use std::{
    env,
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    process, thread,
    time::{Duration, Instant},
};

use super::{
    Alert,
    error::{StoreError, StoreResult},
};

/// How long to wait for another process to release the lock.
pub const LOCK_TIMEOUT: Duration = Duration::from_millis(400);

const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(2);
const LOCK_FILE: &str = ".lock";
const TEMP_FILE: &str = ".draft";

#[derive(Clone)]
pub struct DataDir(PathBuf);

/// A guard for the exclusive file lock, which every write needs. The operating system releases the
/// lock if the process dies.
pub struct LockedDir<'a> {
    pub dir: &'a DataDir,
    /// `None` on a file system that has no locks.
    lock: Option<File>,
}

impl DataDir {
    /// `TICTACTOE_HOME`, or the platform's data directory.
    pub fn locate() -> Option<Self> {
        let from_env = env::var_os("TICTACTOE_HOME")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from);
        from_env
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

    /// Runs `io` on the path of the file `name`, and adds that path to any error.
    fn with_path<T>(&self, name: &str, io: impl FnOnce(&Path) -> io::Result<T>) -> StoreResult<T> {
        let path = self.path(name);
        io(&path).map_err(|error| StoreError::Io(path, error))
    }

    /// `None` if there is no such file.
    pub fn read(&self, name: &str) -> StoreResult<Option<Vec<u8>>> {
        self.read_last(name, u64::MAX)
    }

    /// The end of a file, or all of it if it is no longer than `max_bytes`.
    pub fn read_last(&self, name: &str, max_bytes: u64) -> StoreResult<Option<Vec<u8>>> {
        self.with_path(name, |path| {
            let length = match fs::metadata(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
                // Reading a pipe or a device might never end.
                Ok(metadata) if !metadata.is_file() => {
                    return Err(io::Error::other("It is not a regular file"));
                }
                metadata => metadata?.len(),
            };
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            file.seek(SeekFrom::Start(length.saturating_sub(max_bytes)))?;
            file.read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        })
    }

    /// The names of the files in the subdirectory `name`.
    pub fn list(&self, name: &str) -> StoreResult<Vec<String>> {
        self.with_path(name, |path| match fs::read_dir(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
                .collect(),
        })
    }

    /// Takes the lock, and creates the directory if it is missing.
    pub fn lock(&self, timeout: Duration) -> StoreResult<LockedDir<'_>> {
        let file = self.with_path(LOCK_FILE, |path| {
            create_private_dir(&self.0)?;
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
                Err(TryLockError::WouldBlock) if started.elapsed() < timeout => {
                    thread::sleep(LOCK_POLL_INTERVAL)
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(StoreError::LockTimeout(self.path(LOCK_FILE)));
                }
            }
        };
        Ok(LockedDir { dir: self, lock })
    }
}

impl LockedDir<'_> {
    /// Writes a temporary file, fsyncs it and renames it over `name`. After a crash or a power cut
    /// the file has either its old contents or its new ones, and once this has returned, its new ones.
    pub fn write_atomically(&self, name: &str, bytes: &[u8]) -> StoreResult {
        let temp_path = match self.lock {
            Some(_) => self.dir.path(TEMP_FILE),
            // Without a lock, two processes could write the same temporary file at once.
            None => self.dir.path(&format!("{TEMP_FILE}-{}", process::id())),
        };
        let replaced = self.dir.with_path(name, |path| {
            path.parent().map(create_private_dir).transpose()?;
            let mut file = File::create(&temp_path)?;
            file.write_all(bytes)?;
            fsync(&file)?;
            drop(file);
            fs::rename(&temp_path, path)?;
            sync_parent(path);
            Ok(())
        });
        replaced.inspect_err(|_| drop(fs::remove_file(&temp_path)))
    }

    /// Appends all of `bytes`, or after an error truncates the file to its old length.
    pub fn append(&self, name: &str, bytes: &[u8]) -> StoreResult {
        self.dir.with_path(name, |path| {
            let mut file = File::options().create(true).append(true).open(path)?;
            let length = file.metadata()?.len();
            let is_new = length == 0;
            if is_new {
                sync_parent(path);
            }
            file.write_all(bytes)
                .and_then(|()| fsync(&file))
                .inspect_err(|_| {
                    // Windows cannot truncate a file through a handle that only appends.
                    let _ = File::options()
                        .write(true)
                        .open(path)
                        .and_then(|file| file.set_len(length));
                })
        })
    }

    /// A file that is gone already counts as removed.
    pub fn remove(&self, name: &str) -> StoreResult {
        self.dir
            .with_path(name, |path| match fs::remove_file(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                removed => removed.inspect(|()| sync_parent(path)),
            })
    }

    /// Saves `bytes`, the contents of the damaged file `name`, as `NAME.damaged-N`. Returns the alert
    /// to show once the original has been replaced.
    pub fn back_up_damaged(&self, name: &str, bytes: &[u8]) -> StoreResult<Alert> {
        let mut names = (1..10_000).map(|number| format!("{name}.damaged-{number}"));
        // An identical backup is reused, so that retries do not pile up copies.
        let is_usable = |backup: &String| {
            self.dir
                .read(backup)
                .is_ok_and(|existing| existing.is_none_or(|existing| existing == bytes))
        };
        let backup = names.find(is_usable).unwrap_or_default();
        self.write_atomically(&backup, bytes)?;
        Ok(Alert::Damaged(self.dir.path(&backup)))
    }
}

/// Creates a directory and its parents, which on Unix only their owner may enter.
fn create_private_dir(path: &Path) -> io::Result<()> {
    let missing: Vec<&Path> = path.ancestors().take_while(|dir| !dir.exists()).collect();
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    missing.into_iter().for_each(sync_parent);
    Ok(())
}

/// A file's name is part of its directory, so a power cut can undo a rename, a creation or a removal
/// until the directory has been synced too.
///
/// Errors are ignored. Windows cannot open a directory this way, and some file systems cannot sync
/// one. Besides, the change has been made, and the caller must not take it for one that failed.
fn sync_parent(path: &Path) {
    let Some(parent) = path.parent() else { return };
    // The parent of a relative path can be empty, which `open` refuses.
    let parent = Path::new(".").join(parent);
    let _ = File::open(parent).and_then(|dir| dir.sync_all());
}

/// A file system that does not support fsync is not an error.
fn fsync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        Err(error) if is_unsupported(&error) => Ok(()),
        result => result,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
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
    fn an_unsupported_fsync_is_distinguished_from_a_failed_one() {
        assert!(is_unsupported(&Errno::NOTSUP.into()) && is_unsupported(&Errno::INVAL.into()));
        assert!(!is_unsupported(&Errno::NOSPC.into()) && !is_unsupported(&Errno::IO.into()));
    }
}
