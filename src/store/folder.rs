//! The folder of saved files, and the only ways in which its files are changed.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Write},
    path::PathBuf,
};

pub struct Folder(PathBuf);

/// Proof that no other game is writing. The system releases it if the process dies.
pub struct Locked<'a> {
    folder: &'a Folder,
    _lock: File,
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

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// `None` if there is no such file.
    pub fn open(&self, name: &str) -> io::Result<Option<File>> {
        match fs::metadata(self.path(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            // Reading a pipe or a device might never end.
            Ok(metadata) if !metadata.is_file() => {
                Err(io::Error::other("it is not a regular file"))
            }
            _ => File::open(self.path(name)).map(Some),
        }
    }

    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.open(name)?
            .map(|mut file| file.read_to_end(&mut bytes).map(|_| bytes))
            .transpose()
    }

    pub fn lock(&self) -> io::Result<Locked<'_>> {
        fs::create_dir_all(&self.0)?;
        let lock = File::options()
            .create(true)
            .append(true)
            .open(self.path(".lock"))?;
        match lock.lock() {
            Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
            _ => Ok(Locked {
                folder: self,
                _lock: lock,
            }),
        }
    }
}

impl Locked<'_> {
    /// Replaces a file in one step: whenever the game or the power dies, it is whole, old or new.
    pub fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let draft = self.folder.path(".draft");
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            file.sync_data()?;
            fs::rename(&draft, self.folder.path(name))
        };
        write().inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    /// Adds all of `bytes` to a file, or none.
    pub fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::options()
            .create(true)
            .append(true)
            .open(self.folder.path(name))?;
        let length = file.metadata()?.len();
        file.write_all(bytes)
            .inspect_err(|_| drop(file.set_len(length)))?;
        file.sync_data()
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.folder.path(name))
    }

    /// Keeps `bytes`, which the file `name` holds, under a name that is not in use, and returns it.
    pub fn set_aside(&self, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let mut names = (1_u32..).map(|number| format!("{name}.damaged-{number}"));
        let aside = names
            .find(|aside| !self.folder.path(aside).exists())
            .unwrap_or_default();
        self.replace(&aside, bytes)?;
        Ok(self.folder.path(&aside))
    }
}
