//! The fields of the saved files, which docs/saving.md describes. This file reads them, and asks
//! each version's own file where the versions differ.
//!
//! A game is kept as its moves and replayed through the rules, so no file can bring in an illegal
//! position.

mod document;
mod progress;
mod saved;
mod values;
mod version_1;
mod version_2;

pub use document::Document;
pub use progress::{read_progress, write_progress};
pub use saved::{Finish, SavedMatch};
use serde_json::Value;
use tictactoe::{Cell, Mark, Variant};
use values::{COLOURS, DIGITS, MARKS, list, meaning, nullable, number, pair, read_id, read_moves};
pub use version_2::{is_same_match, write_finish, write_match, write_options};

use crate::{
    app::Options,
    matches::{BySeat, Match, Players, Record, Redo, Round, Score, Seat, Settings},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

impl Version {
    /// Where damage has taken the number, a field that only format 1 has still tells.
    fn of(document: &Document) -> Self {
        match document.version() {
            Some(1) => Self::One,
            None if document.has("opponent") => Self::One,
            _ => Self::Two,
        }
    }
}

pub fn read_options(document: &mut Document) -> Options {
    let has_motion = Version::of(document) == Version::Two;
    let usual = Options::default();
    Options {
        digits: document
            .get("digits", meaning(DIGITS))
            .unwrap_or(usual.digits),
        colours: document
            .get("colours", meaning(COLOURS))
            .unwrap_or(usual.colours),
        ascii: document.get("ascii", Value::as_bool).unwrap_or(usual.ascii),
        motion: has_motion
            .then(|| document.get("motion", Value::as_bool))
            .flatten()
            .unwrap_or(usual.motion),
        bell: document
            .has("bell")
            .then(|| document.get("bell", Value::as_bool))
            .flatten()
            .unwrap_or(usual.bell),
    }
}

pub fn read_finish(document: &mut Document) -> Option<Finish> {
    read_finish_of(document, Version::of(document))
}

/// `find` looks in the log for a finished round whose record the file has lost.
pub fn read_match(
    document: &mut Document,
    find: impl Fn(&Round) -> Option<Record>,
) -> Option<SavedMatch> {
    let version = Version::of(document);
    let mut round = read_round(document, version)?;
    let link = version_2::link(document, round.players().movers());
    // If damage has taken the way to the friend, the match can still be played at this keyboard.
    if link.is_none() {
        round = round.at_this_keyboard();
    }
    let earlier = Score {
        wins: BySeat(
            document
                .get("earlier_wins", |value| pair(value, number))
                .unwrap_or_default(),
        ),
        draws: document.get("earlier_draws", number).unwrap_or(0),
    };
    let redo = read_redo(document, version, &round);
    document.is_damaged |= redo.is_none();

    let (record, mut unlogged, played) = match version {
        Version::One => {
            let finish = read_only_finish(document);
            (
                finish.clone().map(|finish| finish.record),
                Vec::from_iter(finish),
                None,
            )
        }
        Version::Two => (
            read_latest_record(document),
            read_unlogged(document),
            document.get("played", number),
        ),
    };
    let record = record.or_else(|| round.is_over().then(|| find(&round))?);
    let is_known = record.is_some();
    let match_ = Match::restore(round, earlier, redo.unwrap_or_default(), record).with_link(link);
    // Format 1 had one match, so a round that is not at the end of the log is not in it at all.
    if version == Version::One && !is_known {
        unlogged.extend(match_.record().cloned().map(Finish::now));
    }
    Some(SavedMatch {
        match_,
        unlogged,
        played: played.unwrap_or(0),
    })
}

fn read_redo(document: &mut Document, version: Version, round: &Round) -> Option<Redo> {
    let line: Vec<Cell> =
        document.get("undone", |value| read_moves(value)?.into_iter().collect())?;
    let stops = document.get("redo_stops", |value| list(value, number))?;
    let ending = match version {
        Version::One => version_1::undone_ending(round, &line),
        Version::Two => version_2::ending(document, "undone_ending"),
    };
    Redo::new(line, stops, ending, round)
}

/// The round's latest finish, in format 1. Nothing said whether it had reached the log.
fn read_only_finish(document: &mut Document) -> Option<Finish> {
    let read = |value: &Value| read_finish_of(&mut Document::nested(value)?, Version::One);
    document.get("finish", nullable(read))?
}

fn read_latest_record(document: &mut Document) -> Option<Record> {
    let read = |value: &Value| read_record_of(&mut Document::nested(value)?, Version::Two);
    document.get("record", nullable(read))?
}

fn read_unlogged(document: &mut Document) -> Vec<Finish> {
    let read = |value: &Value| read_finish_of(&mut Document::nested(value)?, Version::Two);
    document
        .get("unlogged", |value| list(value, read))
        .unwrap_or_default()
}

fn read_finish_of(document: &mut Document, version: Version) -> Option<Finish> {
    let time = document.get("time", number)?;
    Some(Finish {
        record: read_record_of(document, version)?,
        time,
    })
}

/// A record counts whole or not at all.
fn read_record_of(document: &mut Document, version: Version) -> Option<Record> {
    let id = document.get("id", read_id)?;
    let replaces = document.get("replaces", nullable(read_id))?;
    let round = read_round(document, version).filter(Round::is_over)?;
    (!document.is_damaged).then_some(Record {
        id,
        replaces,
        round,
    })
}

/// Replays the moves up to the first that cannot be played.
fn read_round(document: &mut Document, version: Version) -> Option<Round> {
    let settings = read_settings(document, version)?;
    let count = document.get("round", |value| number(value).filter(|&round| round > 0));
    let mut round = Round::new(settings, count.unwrap_or(1));

    let moves = document.get("moves", read_moves).unwrap_or_default();
    let is_legal = moves
        .into_iter()
        .all(|cell| cell.is_some_and(|cell| round.place(cell).is_ok()));
    let ending = match version {
        Version::One => version_1::ending(document),
        Version::Two => version_2::ending(document, "ending"),
    };
    let ends_rightly = is_legal && ending.is_none_or(|ending| round.end(ending).is_ok());
    document.is_damaged |= !ends_rightly;
    Some(round)
}

/// Without a game and its board there is nothing to play. Every other field has a default.
fn read_settings(document: &mut Document, version: Version) -> Option<Settings> {
    let rules = document.get("board", values::rules)?;
    let variant = match version {
        Version::One => Variant::Standard(rules),
        Version::Two => version_2::variant(document, rules)?,
    };
    let (movers, first_to) = match version {
        Version::One => (version_1::movers(document), None),
        Version::Two => (version_2::movers(document), version_2::first_to(document)),
    };
    let players = document.get("names", |value| {
        let names = [value.get(0)?.as_str()?, value.get(1)?.as_str()?];
        Players::as_saved(BySeat(names), movers).ok()
    });
    Some(Settings {
        players: players.or_else(|| Players::new(BySeat(["", ""]), movers).ok())?,
        symbol: document.get("symbol", meaning(MARKS)).unwrap_or(Mark::X),
        opener: document.get("first", values::seat).unwrap_or(Seat::First),
        variant,
        first_to,
    })
}
