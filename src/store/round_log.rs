//! The append-only log of finished rounds, in JSON Lines. Each line has its own format version. The
//! file is rewritten only to drop damaged lines.

use std::{collections::HashSet, time::Duration};

use tictactoe::Variant;

use super::{
    Alert, Subject,
    alert::or_alert,
    clock::unix_time,
    data_dir::{DataDir, LOCK_TIMEOUT, LockedDir},
    error::{StoreError, StoreResult},
    format::{Document, LogEntry, read_log_entry, to_json_line},
};
use crate::matches::{MatchSettings, PastRound, Player, Records, Round, RoundRecord, Seat};

const LOG_FILE: &str = "rounds.jsonl";
/// Several times the longest possible line.
const TAIL_BYTES: u64 = 16 * 1024;

/// The lines that could not be read as rounds.
#[derive(Default)]
struct SkippedLines<'a> {
    damaged: HashSet<&'a [u8]>,
    has_newer_version: bool,
}

/// Appends those `entries` that the end of the log does not have already, so a retry is harmless.
pub fn append(locked: &LockedDir, entries: &[LogEntry], alerts: &mut Vec<Alert>) -> StoreResult {
    let tail = read_tail(locked.dir)?;
    let mut skipped = SkippedLines::default();
    let logged: HashSet<_> = newest_first(&tail, &mut skipped)
        .map(|entry| entry.record.id)
        .collect();
    repair(locked, &skipped, alerts)?;

    let mut text: String = entries
        .iter()
        .filter(|entry| !logged.contains(&entry.record.id))
        .map(to_json_line)
        .collect();
    if text.is_empty() {
        return Ok(());
    }
    // A repaired log always ends in a newline.
    let lacks_newline = skipped.damaged.is_empty() && !tail.is_empty() && !tail.ends_with(b"\n");
    if lacks_newline {
        text.insert(0, '\n');
    }
    locked.append(LOG_FILE, text.as_bytes())
}

/// Reads the whole log, and repairs it if it is damaged. Each round counts once, by its last result.
pub fn read(dir: &DataDir, alerts: &mut Vec<Alert>) -> StoreResult<Records> {
    let bytes = dir.read(LOG_FILE)?.unwrap_or_default();
    let now = unix_time();
    let mut skipped = SkippedLines::default();
    let rounds = last_results(&bytes, &mut skipped).map(|LogEntry { record, time }| PastRound {
        id: record.id,
        round: record.round,
        is_helped: record.is_helped,
        age: now.saturating_sub(Duration::from_secs(time)),
    });
    let records = Records::new(rounds);

    if skipped.has_newer_version || !skipped.damaged.is_empty() {
        let repaired = dir
            .lock(LOCK_TIMEOUT)
            .and_then(|locked| repair(&locked, &skipped, alerts));
        or_alert(repaired, Subject::SomeRounds, alerts);
    }
    Ok(records)
}

/// The last `count` rounds, the newest first. A log that cannot be read counts as empty.
pub fn latest(dir: &DataDir, count: usize) -> Vec<RoundRecord> {
    let bytes = dir.read(LOG_FILE).ok().flatten().unwrap_or_default();
    let mut skipped = SkippedLines::default();
    let entries = last_results(&bytes, &mut skipped).take(count);
    entries.map(|entry| entry.record).collect()
}

/// The record of `round`, if it is near the end of the log.
pub fn find_recent(dir: &DataDir, round: &Round) -> Option<RoundRecord> {
    let tail = read_tail(dir).ok()?;
    newest_first(&tail, &mut SkippedLines::default())
        .map(|entry| entry.record)
        .find(|record| is_same_round(&record.round, round))
}

/// Whether a person at this keyboard of `settings` has no round of Ultimate in the log, by either rule.
/// A log that cannot be read counts as empty.
pub fn has_newcomer(dir: &DataDir, settings: &MatchSettings) -> bool {
    let bytes = dir.read(LOG_FILE).ok().flatten().unwrap_or_default();
    // Parsing a round replays it. Saving waits meanwhile, so only lines that name the game are parsed.
    let game = Variant::Ultimate.to_string();
    let has_played = |player: &Player| {
        let is_player = |other: &Player| {
            other.is_human() && other.name.normalized() == player.name.normalized()
        };
        lines(&bytes)
            .rev()
            .filter(|line| str::from_utf8(line).is_ok_and(|line| line.contains(&game)))
            .filter_map(|line| read_log_entry(&mut Document::parse(line)))
            .map(|entry| entry.record.round)
            .filter(|round| round.settings().variant.is_ultimate())
            .any(|round| {
                Seat::BOTH
                    .iter()
                    .any(|&seat| is_player(&round.players()[seat]))
            })
    };
    let players = Seat::BOTH.map(|seat| &settings.players[seat]);
    players
        .into_iter()
        .any(|player| player.is_human() && !has_played(player))
}

/// Ignores symbols and levels, which may have been changed after the round was logged.
fn is_same_round(a: &Round, b: &Round) -> bool {
    let has_same_name = |&seat: &Seat| a.players()[seat].name == b.players()[seat].name;
    a.is_same_play(b) && Seat::BOTH.iter().all(has_same_name)
}

/// The last few whole lines. Saving a round must not get slower as the log grows.
fn read_tail(dir: &DataDir) -> StoreResult<Vec<u8>> {
    let mut tail = dir.read_last(LOG_FILE, TAIL_BYTES)?.unwrap_or_default();
    let may_start_mid_line = tail.len() as u64 >= TAIL_BYTES;
    let first_newline = tail.trim_ascii_end().iter().position(|&byte| byte == b'\n');
    if may_start_mid_line && let Some(newline) = first_newline {
        tail.drain(..=newline);
    }
    Ok(tail)
}

fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes
        .split(|&byte| byte == b'\n')
        .filter(|line| !line.trim_ascii().is_empty())
}

/// Parses `bytes` from the last line to the first, and notes in `skipped` the lines that it cannot.
fn newest_first<'a>(
    bytes: &'a [u8],
    skipped: &mut SkippedLines<'a>,
) -> impl Iterator<Item = LogEntry> {
    lines(bytes).rev().filter_map(|line| {
        let mut document = Document::parse(line);
        if document.is_newer() {
            skipped.has_newer_version = true;
            return None;
        }
        let entry = read_log_entry(&mut document);
        if entry.is_none() {
            skipped.damaged.insert(line);
        }
        entry
    })
}

/// Each round once, by its last result. The newest comes first, so an entry is met before the one that it replaces.
fn last_results<'a>(
    bytes: &'a [u8],
    skipped: &mut SkippedLines<'a>,
) -> impl Iterator<Item = LogEntry> {
    let mut seen = HashSet::new();
    newest_first(bytes, skipped).filter(move |LogEntry { record, .. }| {
        seen.extend(record.replaces);
        seen.insert(record.id)
    })
}

/// Backs the log up and rewrites it without its damaged lines, if it has any. They are recognised by
/// their bytes, so that a long log is not parsed again while the lock is held.
fn repair(locked: &LockedDir, skipped: &SkippedLines, alerts: &mut Vec<Alert>) -> StoreResult {
    let newer_version = || Err(StoreError::NewerVersion(locked.dir.path(LOG_FILE)));
    if skipped.has_newer_version {
        return newer_version();
    }
    if skipped.damaged.is_empty() {
        return Ok(());
    }
    let bytes = locked.dir.read(LOG_FILE)?.unwrap_or_default();
    // A newer version might write one JSON object over many lines, each of which would look damaged.
    if Document::parse(&bytes).is_newer() {
        return newer_version();
    }
    // Check again: a line that another process was still writing has been completed by now.
    let is_damaged = |line: &[u8]| skipped.damaged.contains(line);
    if lines(&bytes).any(is_damaged) {
        let valid_lines: Vec<&[u8]> = lines(&bytes)
            .filter(|line| !is_damaged(line))
            .flat_map(|line| [line, b"\n"])
            .collect();
        let alert = locked.back_up_damaged(LOG_FILE, &bytes)?;
        locked.write_atomically(LOG_FILE, &valid_lines.concat())?;
        alerts.push(alert);
    }
    Ok(())
}
