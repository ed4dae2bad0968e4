//! What the store reads before the first frame. It writes nothing, so no launch waits for the disk.

use super::{
    Home, Store,
    failure::Saving,
    folder::Folder,
    match_file::MatchFile,
    shelf::{self, Contents},
};
use crate::{
    app::{FileId, Options},
    matches::Match,
};

/// Format 1 kept one match, here.
const ONLY_MATCH: &str = "match.json";

#[derive(Default)]
pub struct Saved {
    /// The one played last.
    pub match_: Option<Match>,
    pub options: Options,
}

/// A file that goes once all that it holds is safe elsewhere.
pub struct Leftover {
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_damaged: bool,
}

impl Store {
    pub fn open() -> (Self, Saved) {
        match Folder::locate() {
            Some(folder) => Self::open_in(folder),
            None => (
                Self {
                    home: Home::Missing,
                    ..Self::default()
                },
                Saved::default(),
            ),
        }
    }

    pub(super) fn open_in(folder: Folder) -> (Self, Saved) {
        let mut store = Self {
            home: Home::In(folder.clone()),
            ..Self::default()
        };
        let options = store.options.load(&folder);
        let options = store.or_alert(options, "The options could not be read");
        let migrated = store.migrate(&folder);
        let match_ = store
            .or_alert(migrated, "The last match could not be read")
            .or_else(|| {
                let latest = store.open_latest(&folder);
                store.or_alert(latest, "The last match could not be read")
            });
        (store, Saved { match_, options })
    }

    /// Takes up the match of format 1. Its new file is named after its bytes, so a migration that
    /// was cut short is taken up again where it stopped.
    fn migrate(&mut self, folder: &Folder) -> Saving<Option<Match>> {
        let Some(bytes) = folder.read(ONLY_MATCH)? else {
            return Ok(None);
        };
        let Contents { saved, damaged } = shelf::parse(folder, ONLY_MATCH, bytes.clone())?;
        let file = FileId(fingerprint(&bytes));

        let mut match_ = self.open_file(folder, file)?;
        if let Some(saved) = saved.filter(|_| match_.is_none()) {
            match_ = Some(saved.match_.clone());
            self.matches.push(MatchFile::new(file, saved));
        }
        self.leftovers.push(Leftover {
            name: ONLY_MATCH.to_owned(),
            bytes,
            is_damaged: damaged.is_some(),
        });
        Ok(match_)
    }

    fn open_latest(&mut self, folder: &Folder) -> Saving<Option<Match>> {
        if let Some(file) = shelf::named_latest(folder)
            && let Some(match_) = self.open_file(folder, file)?
        {
            return Ok(Some(match_));
        }
        match shelf::find_latest(folder)? {
            Some(file) => self.open_file(folder, file),
            None => Ok(None),
        }
    }

    /// Reads the match in `file` as it stands now. `None` if it is gone, or too damaged.
    pub(super) fn open_file(&mut self, folder: &Folder, file: FileId) -> Saving<Option<Match>> {
        let name = shelf::name(file);
        match shelf::read(folder, &name)? {
            Some(Contents {
                saved: Some(saved),
                damaged,
            }) => {
                let match_ = saved.match_.clone();
                self.matches
                    .push(MatchFile::opened(file, saved, damaged.is_some()));
                Ok(Some(match_))
            }
            Some(Contents {
                saved: None,
                damaged,
            }) => {
                self.leftovers.extend(damaged.map(|bytes| Leftover {
                    name,
                    bytes,
                    is_damaged: true,
                }));
                Ok(None)
            }
            None => Ok(None),
        }
    }
}

/// FNV-1a. The standard library's hash may differ between the build that begins a migration and the
/// one that ends it.
fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
