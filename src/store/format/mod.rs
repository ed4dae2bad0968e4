//! The JSON formats of the saved files, which docs/saving.md describes. This file reads the fields
//! that all versions share, and calls the module of a version for the rest.
//!
//! A game is saved as its moves and replayed through the rules, so no file can bring in an illegal
//! position.

mod document;
mod progress;
mod values;
mod version_1;
mod version_2;
mod version_3;

pub use document::JsonDocument;
pub use progress::{read_progress, write_progress};
use serde_json::Value;
use tictactoe::{Mark, Variant};
use values::{
    COLOURS, DIGITS, MARKS, TOP_ROWS, keyword, list, nullable, number, pair, read_id, read_moves,
};
pub use version_2::{is_same_match, write_log_entry, write_match, write_options};
pub use version_3::{read_skills, write_skills};

use super::clock::unix_time;
use crate::{
    matches::{
        BySeat, Match, MatchSettings, Players, RedoStack, Round, RoundRecord, Score, Seat, Skills,
    },
    options::Options,
};

/// The contents of a match file.
#[derive(Clone, Debug)]
pub struct SavedMatch {
    pub match_: Match,
    /// Finished rounds that may not be in the log yet. They are saved in the same atomic write as the
    /// score that counts them, so the two always agree.
    pub unlogged: Vec<LogEntry>,
    /// The adaptive levels that it has moved, and that may not be in their own file yet.
    pub levels: Skills,
    /// When it was last played, in Unix milliseconds.
    pub played: u64,
}

impl SavedMatch {
    /// Whether it holds something that belongs in another file.
    pub fn has_pending_writes(&self) -> bool {
        !self.unlogged.is_empty() || !self.levels.is_empty()
    }
}

/// One line of the log of finished rounds.
#[derive(Clone, Debug)]
pub struct LogEntry {
    pub record: RoundRecord,
    /// When the round finished, in Unix seconds.
    pub time: u64,
}

impl LogEntry {
    pub fn now(record: RoundRecord) -> Self {
        let time = unix_time().as_secs();
        Self { record, time }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FormatVersion {
    One,
    /// Also the later formats, which only add fields.
    Two,
}

impl FormatVersion {
    /// If the version field is damaged, `opponent` still identifies format 1.
    fn of(document: &JsonDocument) -> Self {
        match document.version() {
            Some(1) => Self::One,
            None if document.has("opponent") => Self::One,
            _ => Self::Two,
        }
    }
}

pub fn read_options(document: &mut JsonDocument) -> Options {
    let digits = document.get("digits", keyword(DIGITS));
    let colours = document.get("colours", keyword(COLOURS));
    let ascii = document.get("ascii", Value::as_bool);
    let motion = match FormatVersion::of(document) {
        FormatVersion::One => None,
        FormatVersion::Two => document.get("motion", Value::as_bool),
    };
    let bell = document.get_optional("bell", Value::as_bool);
    let default = Options::default();
    Options {
        digits: digits.unwrap_or(default.digits),
        top_row: document
            .get_optional("top_row", keyword(TOP_ROWS))
            .unwrap_or_default(),
        colours: colours.unwrap_or(default.colours),
        ascii: ascii.unwrap_or(default.ascii),
        motion: motion.unwrap_or(default.motion),
        bell: bell.unwrap_or(default.bell),
    }
}

pub fn read_log_entry(document: &mut JsonDocument) -> Option<LogEntry> {
    read_entry(document, FormatVersion::of(document))
}

/// `find_in_log` recovers the record of a finished round if the match file has lost it.
pub fn read_match(
    document: &mut JsonDocument,
    find_in_log: impl Fn(&Round) -> Option<RoundRecord>,
) -> Option<SavedMatch> {
    let version = FormatVersion::of(document);
    let mut round = read_round(document, version)?;
    let link = version_2::link(document, round.players().player_kinds());
    // A network match whose `link` is damaged can still be played as a local one.
    if link.is_none() {
        round = round.at_this_keyboard();
    }
    let wins = document.get("earlier_wins", |value| pair(value, number));
    let earlier = Score {
        wins: BySeat(wins.unwrap_or_default()),
        draws: document.get("earlier_draws", number).unwrap_or(0),
    };
    let redo = read_redo(document, version, &round);
    document.is_damaged |= redo.is_none();

    let (record, mut unlogged, played) = match version {
        FormatVersion::One => {
            let entry = read_format_1_finish(document);
            let record = entry.as_ref().map(|entry| entry.record.clone());
            (record, Vec::from_iter(entry), None)
        }
        FormatVersion::Two => (
            read_latest_record(document),
            read_unlogged(document),
            document.get("played", number),
        ),
    };
    let record = record.or_else(|| round.is_over().then(|| find_in_log(&round))?);
    let has_record = record.is_some();
    let mut match_ =
        Match::restore(round, earlier, redo.unwrap_or_default(), record).with_link(link);
    if document.get_optional("helped", Value::as_bool) == Some(true) {
        match_.mark_as_helped();
    }
    let levels = document.has("levels").then(|| read_skills(document));
    // Format 1 had only one match, so its last round is either the log's last line or was never logged.
    if version == FormatVersion::One && !has_record {
        unlogged.extend(match_.record().cloned().map(LogEntry::now));
    }
    Some(SavedMatch {
        match_,
        unlogged,
        levels: levels.unwrap_or_default(),
        played: played.unwrap_or(0),
    })
}

fn read_redo(
    document: &mut JsonDocument,
    version: FormatVersion,
    round: &Round,
) -> Option<RedoStack> {
    let line = document.get("undone", values::read_cells)?;
    let stops = document.get("redo_stops", |value| list(value, number))?;
    let ending = match version {
        FormatVersion::One => version_1::undone_ending(round, &line),
        FormatVersion::Two => version_2::ending(document, "undone_ending"),
    };
    RedoStack::new(line, stops, ending, round)
}

/// Format 1 does not say whether this entry has reached the log, so it counts as unlogged.
fn read_format_1_finish(document: &mut JsonDocument) -> Option<LogEntry> {
    let read = |value: &Value| read_entry(&mut JsonDocument::nested(value)?, FormatVersion::One);
    document.get("finish", nullable(read))?
}

fn read_latest_record(document: &mut JsonDocument) -> Option<RoundRecord> {
    let read = |value: &Value| read_record(&mut JsonDocument::nested(value)?, FormatVersion::Two);
    document.get("record", nullable(read))?
}

fn read_unlogged(document: &mut JsonDocument) -> Vec<LogEntry> {
    let read = |value: &Value| read_entry(&mut JsonDocument::nested(value)?, FormatVersion::Two);
    document
        .get("unlogged", |value| list(value, read))
        .unwrap_or_default()
}

fn read_entry(document: &mut JsonDocument, version: FormatVersion) -> Option<LogEntry> {
    let time = document.get("time", number)?;
    Some(LogEntry {
        record: read_record(document, version)?,
        time,
    })
}

/// Unlike a match, a record is rejected if any field is damaged.
fn read_record(document: &mut JsonDocument, version: FormatVersion) -> Option<RoundRecord> {
    let id = document.get("id", read_id)?;
    let replaces = document.get("replaces", nullable(read_id))?;
    let round = read_round(document, version).filter(Round::is_over)?;
    let is_helped = document.get_optional("helped", Value::as_bool) == Some(true);
    (!document.is_damaged).then_some(RoundRecord {
        is_helped,
        id,
        replaces,
        round,
    })
}

/// Replays the moves up to the first that cannot be played.
fn read_round(document: &mut JsonDocument, version: FormatVersion) -> Option<Round> {
    let settings = read_settings(document, version)?;
    let round_number = document.get("round", |value| number(value).filter(|&round| round > 0));
    let mut round = Round::new(settings, round_number.unwrap_or(1));
    if round.players().adaptive_seat().is_some() {
        round.set_skill(version_3::skill(document).unwrap_or_default());
    }

    let moves = document.get("moves", read_moves).unwrap_or_default();
    let is_legal = moves
        .into_iter()
        .all(|cell| cell.is_some_and(|cell| round.place(cell).is_ok()));
    let ending = match version {
        FormatVersion::One => version_1::ending(document),
        FormatVersion::Two => version_2::ending(document, "ending"),
    };
    let is_valid = is_legal && ending.is_none_or(|ending| round.end(ending).is_ok());
    document.is_damaged |= !is_valid;
    Some(round)
}

/// `None` without a valid variant and board. Every other field falls back to a default.
fn read_settings(document: &mut JsonDocument, version: FormatVersion) -> Option<MatchSettings> {
    let rules = document.get("board", values::rules)?;
    let variant = match version {
        FormatVersion::One => Variant::Standard(rules),
        FormatVersion::Two => version_2::variant(document, rules)?,
    };
    let (kinds, first_to) = match version {
        FormatVersion::One => (version_1::kinds(document), None),
        FormatVersion::Two => (version_2::kinds(document), version_2::first_to(document)),
    };
    let players = document.get("names", |value| {
        let names = [value.get(0)?.as_str()?, value.get(1)?.as_str()?];
        Players::as_saved(BySeat(names), kinds.clone()).ok()
    });
    Some(MatchSettings {
        players: players.or_else(|| Players::new(BySeat(["", ""]), kinds).ok())?,
        symbol: document.get("symbol", keyword(MARKS)).unwrap_or(Mark::X),
        opener: document.get("first", values::seat).unwrap_or(Seat::First),
        variant,
        first_to,
    })
}
