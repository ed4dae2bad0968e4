//! The finished pieces of a run, kept as files, so that an interrupted run goes on where it stopped.
//!
//! A file is named by a hash of all that its contents depend on. So a run with other flags reuses the pieces
//! that it would have made itself, and no others.

use std::{
    fmt::Display,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::Context;
use fastrand::Rng;

use crate::parallel::map_in_parallel;

/// An interruption loses at most so many games, or pairs of games.
const GAMES_PER_FILE: usize = 500;

pub struct Checkpoints {
    folder: PathBuf,
    /// The threads that play games.
    jobs: usize,
}

impl Checkpoints {
    /// Runs share their checkpoints only if their `engine` is the same.
    pub fn open(folder: &Path, engine: impl Hash, jobs: usize) -> anyhow::Result<Self> {
        let folder = folder.join(name_for(engine));
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self { folder, jobs })
    }

    /// What `make` makes from `inputs`, as `read` reads it. It is called only if no earlier run has.
    pub fn file<T>(
        &self,
        inputs: impl Hash,
        make: impl FnOnce() -> Vec<u8>,
        read: impl FnOnce(&[u8]) -> Option<T>,
    ) -> anyhow::Result<T> {
        let path = self.folder.join(name_for(inputs));
        let name = path.display();
        if !path.exists() {
            write(&path, make())?;
        }
        let bytes = fs::read(&path).with_context(|| format!("cannot read {name}"))?;
        read(&bytes).with_context(|| format!("{name} is damaged: delete it, and run again"))
    }

    /// The results of `count` games. Each has a seed of its own, so none depends on the thread that plays it.
    pub fn play<T: Display + FromStr + Send>(
        &self,
        inputs: impl Hash,
        count: usize,
        rng: &mut Rng,
        game: impl Fn(&mut Rng) -> T + Sync,
    ) -> anyhow::Result<Vec<T>> {
        let seeds: Vec<u64> = (0..count).map(|_| rng.u64(..)).collect();
        let mut results = Vec::new();
        for seeds in seeds.chunks(GAMES_PER_FILE) {
            let line = |&seed: &u64| format!("{}\n", game(&mut Rng::with_seed(seed)));
            let make = || {
                map_in_parallel(seeds, self.jobs, line)
                    .concat()
                    .into_bytes()
            };
            let read = |bytes: &[u8]| {
                let lines = str::from_utf8(bytes).ok()?.split_inclusive('\n');
                let parsed = lines.map(|line| line.strip_suffix('\n')?.parse().ok());
                parsed
                    .collect::<Option<Vec<T>>>()
                    .filter(|all| all.len() == seeds.len())
            };
            results.extend(self.file((&inputs, seeds), make, read)?);
        }
        Ok(results)
    }
}

fn name_for(inputs: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Through a rename, so that an interruption never leaves half a file.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let unfinished = path.with_extension("unfinished");
    fs::write(&unfinished, contents)
        .and_then(|()| fs::rename(&unfinished, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
