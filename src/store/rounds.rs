//! The log of finished rounds: one JSON object to a line, each in the format of its day. Only mending
//! damage ever rewrites it.

use std::{collections::HashSet, time::Duration};

use super::{
    clock::since_1970,
    failure::{Failure, Saving},
    folder::{Folder, Locked, PATIENCE},
    format::{Document, Finish, read_finish, write_finish},
};
use crate::matches::{PastRound, Record, Records, Round, Seat};

const ROUNDS: &str = "rounds.jsonl";
/// Several times the longest line.
const TAIL_BYTES: u64 = 16 << 10;

/// What some lines of the log hold besides rounds.
#[derive(Default)]
struct Flaws<'a> {
    damaged: HashSet<&'a [u8]>,
    has_newer: bool,
}

fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes
        .split(|&byte| byte == b'\n')
        .filter(|line| !line.trim_ascii().is_empty())
}

/// The rounds in `bytes`, the latest first. Any other line is noted in `flaws`.
fn newest_first<'a>(bytes: &'a [u8], flaws: &mut Flaws<'a>) -> impl Iterator<Item = Finish> {
    lines(bytes).rev().filter_map(|line| {
        let mut document = Document::parse(line);
        if document.is_newer() {
            flaws.has_newer = true;
            return None;
        }
        let finish = read_finish(&mut document);
        flaws.damaged.extend(finish.is_none().then_some(line));
        finish
    })
}

/// The whole lines at the end of the log. A key press must not cost a read of all of it.
fn tail(folder: &Folder) -> Saving<Vec<u8>> {
    let mut bytes = folder.read_end(ROUNDS, TAIL_BYTES)?.unwrap_or_default();
    let is_cut = bytes.len() as u64 >= TAIL_BYTES;
    let first_break = bytes
        .trim_ascii_end()
        .iter()
        .position(|&byte| byte == b'\n');
    Ok(bytes.split_off(first_break.filter(|_| is_cut).map_or(0, |end| end + 1)))
}

/// The record of `round`, if it is among the latest in the log.
pub fn find(folder: &Folder, round: &Round) -> Option<Record> {
    let (tail, mut flaws) = (tail(folder).ok()?, Flaws::default());
    let mut records = newest_first(&tail, &mut flaws).map(|finish| finish.record);
    records.find(|record| is_same_finish(&record.round, round))
}

/// Symbols and levels do not count, since they may have been changed after the round was logged.
fn is_same_finish(one: &Round, other: &Round) -> bool {
    let play = |round: &Round| {
        (
            round.settings().variant,
            round.number(),
            round.seat_after(0),
            round.ending(),
        )
    };
    let has_the_name = |&seat: &Seat| one.players()[seat].name == other.players()[seat].name;
    play(one) == play(other) && one.moves() == other.moves() && Seat::BOTH.iter().all(has_the_name)
}

/// Adds those of `finishes` that are not among the latest already, once any damage there is mended.
pub fn add(locked: &Locked, finishes: &[Finish], alerts: &mut Vec<String>) -> Saving {
    let (tail, mut flaws) = (tail(locked.folder)?, Flaws::default());
    let logged: HashSet<_> = newest_first(&tail, &mut flaws)
        .map(|finish| finish.record.id)
        .collect();
    mend(locked, &flaws, alerts)?;

    let lacks_newline = flaws.damaged.is_empty() && tail.last().is_some_and(|&byte| byte != b'\n');
    let new = finishes
        .iter()
        .filter(|finish| !logged.contains(&finish.record.id));
    let text: String = new.map(|finish| write_finish(finish).to_line()).collect();
    if text.is_empty() {
        return Ok(());
    }
    let newline = if lacks_newline { "\n" } else { "" };
    locked.append(ROUNDS, format!("{newline}{text}").as_bytes())
}

/// Each round counts once, by its latest finish. Damage is mended on the way, if it can be.
pub fn read(folder: &Folder, alerts: &mut Vec<String>) -> Saving<Records> {
    let bytes = folder.read(ROUNDS)?.unwrap_or_default();
    let (now, mut counted, mut flaws) = (since_1970(), HashSet::new(), Flaws::default());
    // Going backwards, a finish comes before the one that it replaces.
    let records = Records::new(newest_first(&bytes, &mut flaws).filter_map(
        |Finish { record, time }| {
            counted.extend(record.replaces);
            let age = now.saturating_sub(Duration::from_secs(time));
            counted.insert(record.id).then_some(PastRound {
                round: record.round,
                age,
            })
        },
    ));
    if flaws.has_newer || !flaws.damaged.is_empty() {
        let mended = folder
            .lock(PATIENCE)
            .and_then(|locked| mend(&locked, &flaws, alerts));
        alerts.extend(
            mended
                .err()
                .map(|failure| format!("Some rounds could not be read. {failure}")),
        );
    }
    Ok(records)
}

/// Sets the log aside and drops its damaged lines, if it has any. They are known by their bytes, so
/// that the lock is not held while a long log is parsed again.
fn mend(locked: &Locked, flaws: &Flaws, alerts: &mut Vec<String>) -> Saving {
    let newer_version = || Err(Failure::NewerVersion(locked.folder.path(ROUNDS)));
    if flaws.has_newer {
        return newer_version();
    }
    if flaws.damaged.is_empty() {
        return Ok(());
    }
    let bytes = locked.folder.read(ROUNDS)?.unwrap_or_default();
    // A newer version may lay the whole file out in another way.
    if Document::parse(&bytes).is_newer() {
        return newer_version();
    }
    // A line that was only half written when it was read is whole by now.
    if lines(&bytes).any(|line| flaws.damaged.contains(line)) {
        let sound = lines(&bytes).filter(|line| !flaws.damaged.contains(line));
        let sound: Vec<&[u8]> = sound.flat_map(|line| [line, b"\n"]).collect();
        let alert = locked.set_aside(ROUNDS, &bytes)?;
        locked.replace(ROUNDS, &sound.concat())?;
        alerts.push(alert);
    }
    Ok(())
}
