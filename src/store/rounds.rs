//! The log of finished rounds: one JSON object to a line. Only mending damage ever rewrites it.

use std::{
    collections::HashSet,
    io::{self, Read, Seek, SeekFrom},
    time::Duration,
};

use super::{
    Alerts,
    document::Document,
    folder::{Folder, Locked},
    format::{Finish, read_finish, write_finish},
    newer_version, unix_time,
};
use crate::matches::{PastRound, Records, Round, RoundId};

pub const ROUNDS: &str = "rounds.jsonl";
/// Several times the longest line.
const END_BYTES: u64 = 16 << 10;

enum LogLine {
    Round(Box<Finish>),
    Newer,
    Damaged,
}

fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes
        .split(|&byte| byte == b'\n')
        .filter(|line| !line.trim_ascii().is_empty())
}

fn entry(line: &[u8]) -> LogLine {
    let mut document = Document::parse(line);
    if document.is_newer() {
        return LogLine::Newer;
    }
    read_finish(&mut document).map_or(LogLine::Damaged, |finish| LogLine::Round(Box::new(finish)))
}

/// The whole lines at the end of the log. A key press must not cost a read of all of it.
fn tail(folder: &Folder) -> io::Result<Vec<u8>> {
    let (Some(mut file), mut bytes) = (folder.open(ROUNDS)?, Vec::new()) else {
        return Ok(Vec::new());
    };
    let start = file.metadata()?.len().saturating_sub(END_BYTES);
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut bytes)?;
    let partial = bytes
        .trim_ascii_end()
        .iter()
        .position(|&byte| byte == b'\n')
        .filter(|_| start > 0);
    Ok(bytes.split_off(partial.map_or(0, |end| end + 1)))
}

/// The finish of `round`, if it is among the latest in the log.
pub fn find(folder: &Folder, round: &Round) -> Option<Finish> {
    lines(&tail(folder).ok()?)
        .rev()
        .find_map(|line| match entry(line) {
            LogLine::Round(finish)
                if finish.record.round.number() == round.number()
                    && finish.record.round.moves() == round.moves() =>
            {
                Some(*finish)
            }
            _ => None,
        })
}

/// Mends the log, if there is one and its end is damaged.
pub fn check(folder: &Folder, alerts: &mut Alerts) -> io::Result<()> {
    if folder.path(ROUNDS).exists() {
        sound_tail(folder, &folder.lock()?, alerts)?;
    }
    Ok(())
}

/// Adds `finish`, unless it is among the latest already.
pub fn add(folder: &Folder, finish: &Finish, alerts: &mut Alerts) -> io::Result<()> {
    let locked = folder.lock()?;
    let Tail { ids, lacks_newline } = sound_tail(folder, &locked, alerts)?;
    if ids.contains(&finish.record.id) {
        return Ok(());
    }
    let newline = if lacks_newline { "\n" } else { "" };
    locked.append(
        ROUNDS,
        format!("{newline}{}", write_finish(finish).to_line()).as_bytes(),
    )
}

struct Tail {
    ids: Vec<RoundId>,
    lacks_newline: bool,
}

/// What the end of the log holds, once any damage there is mended.
fn sound_tail(folder: &Folder, locked: &Locked, alerts: &mut Alerts) -> io::Result<Tail> {
    let tail = tail(folder)?;
    let (mut ids, mut is_damaged) = (Vec::new(), false);
    for line in lines(&tail) {
        match entry(line) {
            LogLine::Round(finish) => ids.push(finish.record.id),
            LogLine::Newer => return Err(newer_version()),
            LogLine::Damaged => is_damaged = true,
        }
    }
    if is_damaged {
        mend(folder, locked, alerts)?;
    }
    Ok(Tail {
        ids,
        lacks_newline: !is_damaged && tail.last().is_some_and(|&byte| byte != b'\n'),
    })
}

/// Sets the log aside, and keeps its sound lines.
fn mend(folder: &Folder, locked: &Locked, alerts: &mut Alerts) -> io::Result<()> {
    let bytes = folder.read(ROUNDS)?.unwrap_or_default();
    // A newer version may lay the whole file out in another way.
    if Document::parse(&bytes).is_newer() {
        return Err(newer_version());
    }
    let (mut sound, mut is_damaged) = (Vec::new(), false);
    for line in lines(&bytes) {
        match entry(line) {
            LogLine::Round(_) => sound.extend([line, b"\n"].concat()),
            LogLine::Newer => return Err(newer_version()),
            LogLine::Damaged => is_damaged = true,
        }
    }
    if is_damaged {
        alerts.set_aside(&locked.set_aside(ROUNDS, &bytes)?);
        locked.replace(ROUNDS, &sound)?;
    }
    Ok(())
}

/// Each round counts once, by its latest finish. Damage is mended on the way, if it can be.
pub fn read(folder: &Folder, alerts: &mut Alerts) -> io::Result<Records> {
    let bytes = folder.read(ROUNDS)?.unwrap_or_default();
    let (now, mut counted, mut is_damaged) = (unix_time(), HashSet::new(), false);
    // Going backwards, a finish comes before the one that it replaces.
    let records = Records::new(lines(&bytes).rev().filter_map(|line| {
        let LogLine::Round(finish) = entry(line) else {
            is_damaged = true;
            return None;
        };
        let Finish { record, time } = *finish;
        counted.extend(record.replaces);
        counted.insert(record.id).then(|| PastRound {
            round: record.round,
            age: Duration::from_secs(now.saturating_sub(time)),
        })
    }));
    if is_damaged
        && let Err(error) = folder
            .lock()
            .and_then(|locked| mend(folder, &locked, alerts))
    {
        alerts.not_saving(&folder.path(ROUNDS), &error);
    }
    Ok(records)
}
