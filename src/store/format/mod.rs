//! What each saved file holds. docs/internals/saved-files.md describes the fields.
//!
//! A file is parsed into a [`Document`], [migrated](migration) if its format is an old one, and then read by serde.

mod document;
mod migration;
#[cfg(test)]
mod tests;

pub use document::{Document, to_json_file, to_json_line};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use tictactoe::Action;

use super::clock::unix_time;
use crate::{
    matches::{
        BySeat, DamagedRound, EarlyEnding, Match, MatchSettings, PeerLink, RedoStack, Round,
        RoundForm, RoundRecord, Score, Skills, progress::Progress,
    },
    notation::as_move_list,
    store::options::Options,
};

/// The contents of a match file.
#[derive(Clone, Debug)]
pub struct SavedMatch {
    pub match_: Match,
    /// Finished rounds that may not be in the log yet. They are saved in the same atomic write as the
    /// score that counts them, so the two always agree.
    pub unlogged: Vec<LogEntry>,
    /// The adaptive levels that it has moved, and that may not be in their own file yet.
    pub skills: Skills,
    /// When it was last played, in Unix milliseconds.
    pub played: u64,
}

impl SavedMatch {
    /// Whether it holds something that belongs in another file.
    pub fn has_pending_writes(&self) -> bool {
        !self.unlogged.is_empty() || !self.skills.is_empty()
    }
}

/// One line of the log of finished rounds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogEntry {
    #[serde(flatten)]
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

/// A [`SavedMatch`] as its file has it.
#[derive(Serialize, Deserialize)]
struct MatchFile {
    #[serde(flatten)]
    state: MatchState,
    #[serde(deserialize_with = "Option::deserialize")]
    record: Option<RoundRecord>,
    unlogged: Vec<LogEntry>,
    #[serde(flatten)]
    skills: Skills,
    played: u64,
}

/// A match without its ids and times, which differ between processes.
#[derive(PartialEq, Serialize, Deserialize)]
struct MatchState {
    #[serde(flatten)]
    round: RoundForm,
    earlier_wins: BySeat<u32>,
    earlier_draws: u32,
    helped: bool,
    #[serde(with = "as_move_list")]
    undone: Vec<Action>,
    redo_stops: Vec<usize>,
    #[serde(deserialize_with = "Option::deserialize")]
    undone_ending: Option<EarlyEnding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<PeerLink>,
}

impl MatchState {
    fn of(match_: &Match) -> Self {
        let (earlier, redo) = (match_.earlier_score(), match_.redo());
        Self {
            round: match_.round().clone().into(),
            earlier_wins: earlier.wins,
            earlier_draws: earlier.draws,
            helped: match_.is_helped(),
            undone: redo.line().to_vec(),
            redo_stops: redo.stops().to_vec(),
            undone_ending: redo.ending(),
            link: match_.link().cloned(),
        }
    }
}

pub fn is_same_match(one: &Match, other: &Match) -> bool {
    MatchState::of(one) == MatchState::of(other)
}

pub fn write_match(saved: &SavedMatch) -> String {
    to_json_file(MatchFile {
        state: MatchState::of(&saved.match_),
        record: saved.match_.record().cloned(),
        unlogged: saved.unlogged.clone(),
        skills: saved.skills.clone(),
        played: saved.played,
    })
}

/// `None` without a valid variant and board. Every other field falls back to that of a new match.
/// `find_in_log` recovers the record of a finished round if the file has lost it.
pub fn read_match(
    document: &mut Document,
    find_in_log: impl Fn(&Round) -> Option<RoundRecord>,
) -> Option<SavedMatch> {
    let is_format_1 = migration::is_format_1(document);
    migration::match_file(document);
    let settings = MatchSettings {
        variant: document.read()?,
        ..MatchSettings::default()
    };
    let MatchFile {
        state,
        record,
        mut unlogged,
        skills,
        played,
    } = document.salvage(MatchFile {
        state: MatchState::of(&Match::new(settings)),
        record: None,
        unlogged: Vec::new(),
        skills: Skills::default(),
        played: 0,
    });

    let mut round = Round::try_from(state.round).unwrap_or_else(|DamagedRound(round)| {
        document.is_damaged = true;
        *round
    });
    let kinds = round.players().player_kinds();
    let link = state.link.filter(|link| link.role.player_kinds() == kinds);
    // A network match whose link is damaged can still be played as a local one.
    if link.is_none() && round.players().remote_seat().is_some() {
        document.is_damaged = true;
        round = round.at_this_keyboard();
    }
    let redo = RedoStack::new(state.undone, state.redo_stops, state.undone_ending, &round);
    document.is_damaged |= redo.is_none();

    let record = record.or_else(|| round.is_over().then(|| find_in_log(&round))?);
    let has_record = record.is_some();
    let earlier = Score {
        wins: state.earlier_wins,
        draws: state.earlier_draws,
    };
    let mut match_ =
        Match::restore(round, earlier, redo.unwrap_or_default(), record).with_link(link);
    match_.set_helped(state.helped);
    // Format 1 had only one match, so its last round is either the log's last line or was never logged.
    if is_format_1 && !has_record {
        unlogged.extend(match_.record().cloned().map(LogEntry::now));
    }
    Some(SavedMatch {
        match_,
        unlogged,
        skills,
        played,
    })
}

/// Unlike a match, a line of the log is rejected if any of it is damaged.
pub fn read_log_entry(document: &mut Document) -> Option<LogEntry> {
    migration::log_entry(document);
    document.read().filter(|_| !document.is_damaged)
}

pub fn read_options(document: &mut Document) -> Options {
    migration::options(document);
    document.salvage(Options::default())
}

pub fn read_skills(document: &mut Document) -> Skills {
    document.salvage(Skills::default())
}

/// `zone` is the player's.
pub fn read_progress(document: &mut Document, zone: &TimeZone) -> Progress {
    migration::progress(document, zone);
    let mut progress = document.salvage(Progress::default());
    document.is_damaged |= progress.drop_impossible();
    progress
}
