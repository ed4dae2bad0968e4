//! The store on a real folder, with no terminal, so that these run on every system.

mod failures;
mod formats;
mod matches;
mod progress;
mod value_files;

use std::{fs, num::NonZeroU32, path::Path};

use tempfile::{TempDir, tempdir};
use tictactoe::Cell;

use super::*;
use crate::{
    matches::{EarlyEnding, MatchChange, MatchSettings, Player, Records, Role, Round, Seat},
    store::options::{Colours, OptionKey, Options},
    wording::pairing,
};

/// Stands in for one process of the game: it changes a match, and saves and flushes after each change.
struct TestGame {
    store: Store,
    match_: Match,
    options: Options,
    /// The result of the last flush.
    flushed: StoreResult,
}

impl TestGame {
    /// Resumes the match played last, or else begins one.
    fn launch(home: &TempDir) -> Self {
        let (
            store,
            SavedState {
                match_, options, ..
            },
        ) = Store::open_in(DataDir::at(home.path()));
        let match_ = match_.unwrap_or_else(|| Match::new(MatchSettings::default()));
        Self {
            store,
            match_,
            options,
            flushed: Ok(()),
        }
        .save()
    }

    fn new_match(self, first_to: u32) -> Self {
        let settings = MatchSettings {
            first_to: NonZeroU32::new(first_to),
            ..MatchSettings::default()
        };
        Self {
            match_: Match::new(settings),
            ..self
        }
        .save()
    }

    fn apply(mut self, command: MatchChange) -> Self {
        let seat = self.match_.round().turn().unwrap_or(Seat::First);
        self.match_.apply(seat, command).unwrap();
        self.save()
    }

    /// Places marks on the cells with these numbers, 1 to 9 in reading order.
    fn play(self, digits: &str) -> Self {
        let places = digits.bytes().map(|digit| usize::from(digit - b'1'));
        places.fold(self, |game, place| {
            game.apply(MatchChange::Place(Cell::new(place / 3, place % 3)))
        })
    }

    fn save(self) -> Self {
        let request = StoreRequest::SaveMatch(Box::new(self.match_.clone()), Default::default());
        self.request(request)
    }

    fn request(mut self, request: StoreRequest) -> Self {
        self.store.handle(request);
        self.flushed = self.store.flush(Duration::ZERO);
        self
    }

    fn read(&mut self, request: StoreRequest) -> StoreEvent {
        self.store.handle(request).unwrap().run().pop().unwrap()
    }

    fn listing(&mut self) -> MatchListing {
        let StoreEvent::Matches(listing) = self.read(StoreRequest::ListMatches) else {
            panic!("no listing")
        };
        listing
    }

    fn records(&mut self) -> Records {
        let StoreEvent::Records(records) = self.read(StoreRequest::ReadRecords) else {
            panic!("no records")
        };
        records
    }

    /// Resumes the match in that row of the list.
    fn resume(mut self, row: usize) -> Self {
        let file = self.listing().matches[row].file;
        self = self.request(StoreRequest::OpenMatch(file));
        let Some(StoreEvent::Opened(match_)) = self.store.take_events().pop() else {
            panic!("not opened")
        };
        Self {
            match_: *match_,
            ..self
        }
        .save()
    }

    fn moves(&self) -> usize {
        self.match_.round().moves().len()
    }
}

/// A directory in the place of the temporary file makes every atomic write fail, as a full disk would.
fn set_disk_full(home: &TempDir, is_full: bool) {
    let temp_file = home.path().join(".draft");
    if is_full {
        fs::create_dir(temp_file)
    } else {
        fs::remove_dir(temp_file)
    }
    .unwrap();
}

/// A folder with the files that a released version saved.
pub fn fixtures(format: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() {
                copy(&from, &to)
            } else {
                fs::copy(from, to).unwrap();
            }
        }
    }
    let home = tempdir().unwrap();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(format),
        home.path(),
    );
    home
}

/// Matches are ordered by a timestamp in milliseconds, so the next one needs a later one.
fn after_clock_tick(game: TestGame) -> TestGame {
    std::thread::sleep(Duration::from_millis(3));
    game
}
