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

use alerts::Alerts;
use document::Document;
use folder::Folder;
use format::{Finish, Stamp};
use rounds::ROUNDS;

use crate::app::{Match, Options, Report, Request, records::Records};

const MATCH: &str = "match.json";
const OPTIONS: &str = "options.json";

/// The default store reads and writes nothing.
#[derive(Default)]
pub struct Store {
    folder: Option<Folder>,
    /// Damaged files that could not be set aside. They are not overwritten.
    held: Vec<&'static str>,
    /// The latest finish of the round in play, with the serial number of its match.
    finish: Option<(u64, Finish)>,
    /// Finishes that may not be in the log yet.
    unlogged: VecDeque<Finish>,
    has_checked_log: bool,
    alerts: Alerts,
}

#[derive(Default)]
pub struct Saved {
    pub contest: Option<Match>,
    pub options: Options,
}

impl Store {
    /// A saved match that is resumed must have the serial number 0.
    pub fn open() -> (Self, Saved) {
        let mut store = Self { folder: Folder::locate(), ..Self::default() };
        // A limit on file size would kill the game; with its signal caught, it is one more full disk.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
        if store.folder.is_none() {
            store
                .alerts
                .not_saving(Path::new("set TICTACTOE_HOME"), &io::Error::other("There is no home folder"));
        }
        let options = store.load(
            OPTIONS,
            |document| Some(format::read_options(document)),
            |&options| format::write_options(options),
        );
        let saved = store.load(MATCH, format::read_match, |(contest, finish)| {
            format::write_match(contest, finish.as_ref())
        });
        let (contest, finish) = saved.unzip();
        // The match is written before the log, so a kill between the two is made good here.
        store.unlogged.extend(finish.clone().flatten());
        store.finish = finish.flatten().map(|finish| (0, finish));
        (store, Saved { contest, options: options.unwrap_or_default() })
    }

    pub fn handle(&mut self, request: Request) -> Option<Report> {
        match request {
            Request::SaveMatch { contest, serial } => self.save_match(*contest, serial),
            Request::SaveOptions(options) => self.save(OPTIONS, &format::write_options(options)),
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
                    None => std::fs::remove_file(folder.path(name)),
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
        let Some(folder) = self.folder.as_ref().filter(|_| !self.held.contains(&name)) else { return };
        let saved = folder.lock().and_then(|locked| {
            read_unless_newer(folder, name)?;
            locked.replace(name, document.to_file().as_bytes())
        });
        if let Err(error) = saved {
            self.alerts.not_saving(&folder.path(name), &error);
        }
    }

    fn save_match(&mut self, contest: Match, serial: u64) {
        if self.folder.is_none() {
            return;
        }
        self.finish.take_if(|(of, finish)| *of != serial || finish.contest.round() != contest.round());
        let earlier = self.finish.as_ref().map(|(_, finish)| finish);
        if contest.is_over()
            && earlier.is_none_or(|earlier| earlier.contest.game().moves() != contest.game().moves())
        {
            let stamp = Stamp {
                id: fastrand::u64(..),
                replaces: earlier.map(|earlier| earlier.stamp.id),
                time: unix_time(),
            };
            let finish = Finish { stamp, contest: contest.clone() };
            self.unlogged.push_back(finish.clone());
            self.finish = Some((serial, finish));
        }
        // Older finishes go first: once the match is replaced, nothing else on disk knows of them.
        if !self.has_checked_log {
            self.log(usize::from(contest.is_over()));
        }
        self.save(MATCH, &format::write_match(&contest, self.finish.as_ref().map(|(_, finish)| finish)));
        self.log(0);
    }

    /// Adds all but the last `keep` finishes to the log. Those that fail are tried again next time.
    fn log(&mut self, keep: usize) {
        let Some(folder) = &self.folder else { return };
        while self.unlogged.len() > keep || !self.has_checked_log {
            self.has_checked_log = true;
            let finish = self.unlogged.front().filter(|_| self.unlogged.len() > keep);
            if let Err(error) = rounds::add(folder, finish, &mut self.alerts) {
                return self.alerts.not_saving(&folder.path(ROUNDS), &error);
            }
            if finish.is_some() {
                self.unlogged.pop_front();
            }
        }
    }

    fn read_records(&mut self) -> Records {
        let Some(folder) = &self.folder else { return Records::default() };
        rounds::read(folder, &mut self.alerts).unwrap_or_else(|error| {
            self.alerts.not_saving(&folder.path(ROUNDS), &error);
            Records::default()
        })
    }
}

fn read_unless_newer(folder: &Folder, name: &str) -> io::Result<Option<Vec<u8>>> {
    let bytes = folder.read(name)?;
    if bytes.as_ref().is_some_and(|bytes| Document::parse(bytes).is_newer()) {
        Err(newer_version())
    } else {
        Ok(bytes)
    }
}

fn newer_version() -> io::Error {
    io::Error::other("A newer version wrote this file, so it is left untouched")
}

fn unix_time() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}
