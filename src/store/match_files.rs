//! The match files: `matches/ID.json` for each match, and `latest`, which caches the id of the one
//! played last so that a launch reads one match however many there are.

use std::cmp::Reverse;

use super::{
    FileId,
    data_dir::{DataDir, LOCK_TIMEOUT, LockedDir},
    error::{StoreError, StoreResult},
    format::{Document, SavedMatch, read_match, write_match},
    round_log,
};

const MATCHES_DIR: &str = "matches";
const LATEST_FILE: &str = "latest";

pub struct ParsedMatchFile {
    /// `None` if the file is too damaged to recover a match from.
    pub saved: Option<SavedMatch>,
    /// The whole file, if any of it is damaged.
    pub damaged_bytes: Option<Vec<u8>>,
}

/// The result of reading every match file.
#[derive(Default)]
pub struct MatchScan {
    /// The most recently played comes first.
    pub matches: Vec<(FileId, SavedMatch)>,
    pub unreadable: usize,
}

pub fn file_name(FileId(id): FileId) -> String {
    format!("{MATCHES_DIR}/{id:016x}.json")
}

fn parse_id(hex: &str) -> Option<FileId> {
    let id = u64::from_str_radix(hex, 16).ok()?;
    (hex.len() == 16).then_some(FileId(id))
}

/// `None` if there is no such file.
pub fn read(dir: &DataDir, file: FileId) -> StoreResult<Option<ParsedMatchFile>> {
    let name = file_name(file);
    let bytes = dir.read(&name)?;
    bytes.map(|bytes| parse(dir, &name, bytes)).transpose()
}

/// Parses the `bytes` that were read from the file `name`.
pub fn parse(dir: &DataDir, name: &str, bytes: Vec<u8>) -> StoreResult<ParsedMatchFile> {
    let mut document = Document::parse(&bytes);
    if document.is_newer() {
        return Err(StoreError::NewerVersion(dir.path(name)));
    }
    let saved = read_match(&mut document, |round| round_log::find_recent(dir, round));
    let is_damaged = document.is_damaged || saved.is_none();
    Ok(ParsedMatchFile {
        saved,
        damaged_bytes: is_damaged.then_some(bytes),
    })
}

pub fn write(locked: &LockedDir, file: FileId, saved: &SavedMatch) -> StoreResult {
    let json = write_match(saved);
    locked.write_atomically(&file_name(file), json.as_bytes())
}

pub fn read_all(dir: &DataDir) -> StoreResult<MatchScan> {
    let mut scan = MatchScan::default();
    for name in dir.list(MATCHES_DIR)? {
        let Some(file) = name.strip_suffix(".json").and_then(parse_id) else {
            continue;
        };
        match read(dir, file) {
            Ok(Some(parsed)) => match parsed.saved {
                Some(saved) => scan.matches.push((file, saved)),
                None => scan.unreadable += 1,
            },
            // Another process has removed it since the directory was listed.
            Ok(None) => {}
            Err(_) => scan.unreadable += 1,
        }
    }
    scan.matches.sort_by_key(|(_, saved)| Reverse(saved.played));
    Ok(scan)
}

/// The id in `latest`, whose match file may be gone.
pub fn cached_latest(dir: &DataDir) -> Option<FileId> {
    let bytes = dir.read(LATEST_FILE).ok()??;
    parse_id(str::from_utf8(&bytes).ok()?.trim())
}

/// Finds the match played last by reading every match file.
pub fn scan_for_latest(dir: &DataDir) -> StoreResult<Option<FileId>> {
    Ok(read_all(dir)?.matches.first().map(|&(file, _)| file))
}

pub fn set_latest(locked: &LockedDir, file: Option<FileId>) -> StoreResult {
    match file {
        Some(_) if cached_latest(locked.dir) == file => Ok(()),
        Some(FileId(id)) => locked.write_atomically(LATEST_FILE, format!("{id:016x}\n").as_bytes()),
        None => locked.remove(LATEST_FILE),
    }
}

/// If `latest` names a match that has ended or been deleted, points it at the one played before.
pub fn repair_latest(dir: &DataDir) -> StoreResult {
    let dangling_id = || cached_latest(dir).filter(|&file| !dir.path(&file_name(file)).exists());
    let Some(dangling) = dangling_id() else {
        return Ok(());
    };
    // The scan is slow, so it runs before the lock is taken, and the check is repeated under the lock.
    let latest = scan_for_latest(dir)?;
    let locked = dir.lock(LOCK_TIMEOUT)?;
    if dangling_id() == Some(dangling) {
        set_latest(&locked, latest)?;
    }
    Ok(())
}
