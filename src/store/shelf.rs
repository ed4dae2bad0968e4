//! The kept matches: a file for each in `matches`, and `latest`, which names the one played last so
//! that a launch reads one file however many there are.

use std::cmp::Reverse;

use super::{
    failure::{Failure, Saving},
    folder::{Folder, Locked, PATIENCE},
    format::{Document, SavedMatch, read_match},
    rounds,
};
use crate::app::FileId;

const MATCHES: &str = "matches";
const LATEST: &str = "latest";

/// What a match's file turned out to hold.
pub struct Contents {
    /// `None` if nothing of the match can be read.
    pub saved: Option<SavedMatch>,
    /// The file's bytes, if it is damaged.
    pub damaged: Option<Vec<u8>>,
}

pub fn name(FileId(id): FileId) -> String {
    format!("{MATCHES}/{id:016x}.json")
}

fn parse_id(hex: &str) -> Option<FileId> {
    u64::from_str_radix(hex, 16)
        .ok()
        .filter(|_| hex.len() == 16)
        .map(FileId)
}

/// `None` if there is no such file.
pub fn read(folder: &Folder, name: &str) -> Saving<Option<Contents>> {
    let bytes = folder.read(name)?;
    bytes.map(|bytes| parse(folder, name, bytes)).transpose()
}

/// `bytes` are those of the file with this `name`.
pub fn parse(folder: &Folder, name: &str, bytes: Vec<u8>) -> Saving<Contents> {
    let mut document = Document::parse(&bytes);
    if document.is_newer() {
        return Err(Failure::NewerVersion(folder.path(name)));
    }
    let saved = read_match(&mut document, |round| rounds::find(folder, round));
    let damaged = (document.is_damaged || saved.is_none()).then_some(bytes);
    Ok(Contents { saved, damaged })
}

/// Every match that can be read, the one played last first, and the number that cannot.
pub fn read_all(folder: &Folder) -> Saving<(Vec<(FileId, SavedMatch)>, usize)> {
    let (mut matches, mut unreadable) = (Vec::new(), 0);
    let names = folder.list(MATCHES)?;
    for file in names
        .iter()
        .filter_map(|name| parse_id(name.strip_suffix(".json")?))
    {
        match read(folder, &name(file)) {
            Ok(Some(Contents {
                saved: Some(saved), ..
            })) => matches.push((file, saved)),
            // Another window has just ended it.
            Ok(None) => {}
            Ok(Some(_)) | Err(_) => unreadable += 1,
        }
    }
    matches.sort_by_cached_key(|(_, saved)| Reverse(saved.played));
    Ok((matches, unreadable))
}

/// The match that `latest` names. It is only a short cut: without it, all the files are read.
pub fn named_latest(folder: &Folder) -> Option<FileId> {
    let bytes = folder.read(LATEST).ok()??;
    parse_id(str::from_utf8(&bytes).ok()?.trim())
}

/// The match played last, by the files themselves.
pub fn find_latest(folder: &Folder) -> Saving<Option<FileId>> {
    Ok(read_all(folder)?.0.first().map(|&(file, _)| file))
}

pub fn set_latest(locked: &Locked, file: Option<FileId>) -> Saving {
    match file {
        Some(_) if named_latest(locked.folder) == file => Ok(()),
        Some(FileId(id)) => locked.replace(LATEST, format!("{id:016x}\n").as_bytes()),
        None => locked.remove(LATEST),
    }
}

/// If the match that `latest` names has ended or been deleted, names the one played before it.
pub fn mend_latest(folder: &Folder) -> Saving {
    let Some(gone) = named_latest(folder).filter(|&file| !folder.path(&name(file)).exists()) else {
        return Ok(());
    };
    // Before the lock is taken, since it reads every file.
    let latest = find_latest(folder)?;
    let locked = folder.lock(PATIENCE)?;
    if named_latest(folder) == Some(gone) && !folder.path(&name(gone)).exists() {
        set_latest(&locked, latest)?;
    }
    Ok(())
}
