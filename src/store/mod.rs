//! The saved files: the match, the options and the log of finished rounds.
//!
//! No failure here stops a game. Each becomes an alert, and the game plays on.

mod alerts;
mod document;
mod folder;
mod format;
mod rounds;

use std::{
    collections::VecDeque,
    io,
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use alerts::{Alerts, NEWER_VERSION};
use document::Document;
use folder::Folder;
use format::Finish;
use rounds::ROUNDS;

use crate::{
    app::{Options, Report, Request},
    matches::{Match, Records},
};

const MATCH: &str = "match.json";
const OPTIONS: &str = "options.json";

/// The default store reads and writes nothing.
#[derive(Default)]
pub struct Store {
    folder: Option<Folder>,
    /// Damaged files that could not be set aside. They are not overwritten.
    held: Vec<&'static str>,
    /// The latest finish of the round in play.
    finish: Option<Finish>,
    /// Finishes that may not be in the log yet.
    unlogged: VecDeque<Finish>,
    has_checked_log: bool,
    /// As saved, without what flags have set.
    options: Options,
    alerts: Alerts,
}

#[derive(Default)]
pub struct Saved {
    pub match_: Option<Match>,
    pub options: Options,
}

impl Store {
    pub fn open() -> (Self, Saved) {
        let mut store = Self {
            folder: Folder::locate(),
            ..Self::default()
        };
        if store.folder.is_none() {
            store.alerts.not_saving(
                Path::new("set TICTACTOE_HOME"),
                &io::Error::other("There is no home folder"),
            );
        }
        let options = store.load(
            OPTIONS,
            |document| Some(format::read_options(document)),
            |&options| format::write_options(options),
        );
        let log = Folder::locate();
        let saved = store.load(
            MATCH,
            |document| format::read_match(document, |round| rounds::find(log.as_ref()?, round)),
            |(match_, finish)| format::write_match(match_, finish.as_ref()),
        );
        let (match_, finish) = saved.unzip();
        store.options = options.unwrap_or_default();
        store.finish = finish.flatten();
        // The match is written before the log, so a kill between the two is made good here.
        store.unlogged.extend(store.finish.clone());
        let options = store.options;
        (store, Saved { match_, options })
    }

    pub fn handle(&mut self, request: Request) -> Option<Report> {
        match request {
            Request::SaveMatch(match_) => self.save_match(&match_),
            Request::SaveOption(row, options) => {
                self.options.copy(row, options);
                self.save(OPTIONS, &format::write_options(self.options));
            }
            Request::ReadRecords => return Some(Report::Records(self.read_records())),
        }
        None
    }

    pub fn take_alerts(&mut self) -> Vec<String> {
        self.alerts.take()
    }

    /// Reads what it can of a file. A damaged one is set aside, and replaced by what was read.
    fn load<T>(
        &mut self,
        name: &'static str,
        read: impl Fn(&mut Document) -> Option<T>,
        write: impl Fn(&T) -> Document,
    ) -> Option<T> {
        let folder = self.folder.as_ref()?;
        let bytes = read_unless_newer(folder, name)
            .map_err(|error| self.alerts.not_saving(&folder.path(name), &error))
            .ok()??;
        let mut document = Document::parse(&bytes);
        let value = read(&mut document);
        if document.is_damaged {
            let mended = folder.lock().and_then(|locked| {
                self.alerts.set_aside(&locked.set_aside(name, &bytes)?);
                match &value {
                    Some(value) => locked.replace(name, write(value).to_file().as_bytes()),
                    None => locked.remove(name),
                }
            });
            if let Err(error) = mended {
                self.held.push(name);
                self.alerts.not_saving(
                    &folder.path(name),
                    &io::Error::other(format!("This file is damaged, and stays as it is. {error}")),
                );
            }
        }
        value
    }

    fn save(&mut self, name: &'static str, document: &Document) {
        let Some(folder) = self.folder.as_ref().filter(|_| !self.held.contains(&name)) else {
            return;
        };
        let saved = folder.lock().and_then(|locked| {
            read_unless_newer(folder, name)?;
            locked.replace(name, document.to_file().as_bytes())
        });
        if let Err(error) = saved {
            self.alerts.not_saving(&folder.path(name), &error);
        }
    }

    fn save_match(&mut self, match_: &Match) {
        let Some(folder) = &self.folder else { return };
        if !std::mem::replace(&mut self.has_checked_log, true) {
            rounds::check(folder, &mut self.alerts)
                .unwrap_or_else(|error| self.alerts.not_saving(&folder.path(ROUNDS), &error));
        }
        // Once the match is replaced, nothing else on disk knows of an older finish.
        self.log();

        if self.finish.as_ref().map(|finish| &finish.record) != match_.record() {
            self.finish = match_.record().map(|record| Finish {
                record: record.clone(),
                time: unix_time(),
            });
            self.unlogged.extend(self.finish.clone());
        }
        self.save(MATCH, &format::write_match(match_, self.finish.as_ref()));
        self.log();
    }

    /// A finish that cannot be added is tried again next time.
    fn log(&mut self) {
        while let Some((folder, finish)) = self.folder.as_ref().zip(self.unlogged.front()) {
            if let Err(error) = rounds::add(folder, finish, &mut self.alerts) {
                return self.alerts.not_saving(&folder.path(ROUNDS), &error);
            }
            self.unlogged.pop_front();
        }
    }

    fn read_records(&mut self) -> Records {
        let Some(folder) = &self.folder else {
            return Records::default();
        };
        rounds::read(folder, &mut self.alerts).unwrap_or_else(|error| {
            self.alerts.not_saving(&folder.path(ROUNDS), &error);
            Records::default()
        })
    }
}

fn read_unless_newer(folder: &Folder, name: &str) -> io::Result<Option<Vec<u8>>> {
    let bytes = folder.read(name)?;
    if bytes
        .as_ref()
        .is_some_and(|bytes| Document::parse(bytes).is_newer())
    {
        Err(newer_version())
    } else {
        Ok(bytes)
    }
}

fn newer_version() -> io::Error {
    io::Error::new(NEWER_VERSION, "written by a newer version")
}

fn unix_time() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |since| since.as_secs())
}
