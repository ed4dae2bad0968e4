//! Format 2: its writers, and readers for the fields that format 1 lacks.

use std::{num::NonZeroU32, path::PathBuf};

use serde_json::{Value, json};
use tictactoe::{Rules, Variant};

use super::{
    JsonDocument, LogEntry, SavedMatch,
    values::{
        COLOURS, DIGITS, ENDINGS, MARKS, ROLES, TOP_ROWS, keyword, nullable, number, pair,
        player_kind, write_id, write_keyword, write_moves, write_player_kind,
    },
    version_3,
};
use crate::{
    matches::{
        BySeat, EarlyEnding, Match, MatchSettings, PeerLink, PlayerKind, Round, RoundRecord, Seat,
    },
    notation::variant_on,
    options::Options,
};

pub(super) type JsonFields = Vec<(&'static str, Value)>;

pub fn write_options(options: Options) -> JsonDocument {
    JsonDocument::new([
        ("digits", write_keyword(DIGITS, options.digits)),
        ("colours", write_keyword(COLOURS, options.colours)),
        ("ascii", options.ascii.into()),
        ("motion", options.motion.into()),
        ("bell", options.bell.into()),
        ("top_row", write_keyword(TOP_ROWS, options.top_row)),
    ])
}

pub fn write_log_entry(entry: &LogEntry) -> JsonDocument {
    JsonDocument::new(log_entry_fields(entry))
}

pub fn write_match(saved: &SavedMatch) -> JsonDocument {
    let unlogged = saved
        .unlogged
        .iter()
        .map(|entry| nested(log_entry_fields(entry)));
    let record = saved.match_.record().map(record_fields).map(nested);
    let mut fields = match_fields(&saved.match_);
    fields.extend([
        ("record", record.into()),
        ("unlogged", unlogged.collect()),
        ("levels", version_3::skill_entries(&saved.levels)),
        ("played", saved.played.into()),
    ]);
    JsonDocument::new(fields)
}

/// Compares what is saved, apart from ids and timestamps, which differ between processes.
pub fn is_same_match(one: &Match, other: &Match) -> bool {
    match_fields(one) == match_fields(other)
}

pub(super) fn nested(fields: JsonFields) -> Value {
    fields.into_iter().collect()
}

pub(super) fn game_fields(variant: Variant) -> JsonFields {
    let rules = variant.rules();
    vec![
        ("variant", variant.to_string().into()),
        ("board", json!([rules.rows(), rules.cols(), rules.k()])),
    ]
}

fn round_fields(round: &Round) -> JsonFields {
    let MatchSettings {
        players,
        symbol,
        opener,
        variant,
        first_to,
    } = round.settings();
    let names = Seat::BOTH.map(|seat| players[seat].name.to_string());
    let kinds = Seat::BOTH.map(|seat| write_player_kind(&players[seat].kind));
    let mut fields = game_fields(*variant);
    fields.extend([
        ("names", json!(names)),
        ("movers", json!(kinds)),
        ("symbol", write_keyword(MARKS, *symbol)),
        ("first", opener.number().into()),
        ("first_to", first_to.map(NonZeroU32::get).into()),
        ("round", round.number().into()),
        ("moves", write_moves(round.moves())),
        ("ending", write_ending(round.ending())),
    ]);
    let folders =
        Seat::BOTH.map(|seat| Some(players[seat].kind.bot()?.folder.as_ref()?.to_string_lossy()));
    if folders.iter().any(Option::is_some) {
        fields.push(("folders", json!(folders)));
    }
    fields.extend(round.skill().into_iter().flat_map(version_3::skill_fields));
    fields
}

fn record_fields(record: &RoundRecord) -> JsonFields {
    let mut fields = vec![
        ("id", write_id(record.id)),
        ("replaces", record.replaces.map(write_id).into()),
    ];
    fields.extend(round_fields(&record.round));
    fields.push(("helped", record.is_helped.into()));
    fields
}

fn log_entry_fields(entry: &LogEntry) -> JsonFields {
    let mut fields = record_fields(&entry.record);
    fields.push(("time", entry.time.into()));
    fields
}

fn match_fields(match_: &Match) -> JsonFields {
    let (score, redo) = (match_.earlier_score(), match_.redo());
    let mut fields = round_fields(match_.round());
    fields.extend([
        ("earlier_wins", json!(score.wins.0)),
        ("earlier_draws", score.draws.into()),
        ("helped", match_.is_helped().into()),
        ("undone", write_moves(redo.line())),
        ("redo_stops", redo.stops().into()),
        ("undone_ending", write_ending(redo.ending())),
    ]);
    if let Some(link) = match_.link() {
        let link = json!({
            "role": write_keyword(ROLES, link.role),
            "address": link.address.to_string(),
            "code": link.code.to_string(),
        });
        fields.push(("link", link));
    }
    fields
}

fn write_ending(ending: Option<EarlyEnding>) -> Value {
    ending.map(|ending| write_keyword(ENDINGS, ending)).into()
}

/// Only a network match has this field.
pub(super) fn link(document: &mut JsonDocument, kinds: BySeat<PlayerKind>) -> Option<PeerLink> {
    let read = |value: &Value| {
        let link = PeerLink {
            role: keyword(ROLES)(&value["role"])?,
            address: value["address"].as_str()?.parse().ok()?,
            code: value["code"].as_str()?.parse().ok()?,
        };
        (link.role.player_kinds() == kinds).then_some(link)
    };
    kinds
        .0
        .contains(&PlayerKind::Remote)
        .then(|| document.get("link", read))?
}

/// `None` for a variant that is unknown, or that is not played on `grid`.
pub(super) fn variant(document: &mut JsonDocument, grid: Rules) -> Option<Variant> {
    let variant = document.get("variant", |value| value.as_str()?.parse().ok())?;
    variant_on(variant, grid)
}

pub(super) fn kinds(document: &mut JsonDocument) -> BySeat<PlayerKind> {
    let kinds = document.get("movers", |value| pair(value, player_kind));
    let mut kinds = kinds.unwrap_or_default();
    let folder = nullable(|value| value.as_str().map(PathBuf::from));
    let folders = document.get_optional("folders", |value| pair(value, folder));
    for (kind, folder) in kinds.iter_mut().zip(folders.unwrap_or_default()) {
        if let PlayerKind::Bot(bot) = kind {
            bot.folder = folder;
        }
    }
    BySeat(kinds)
}

pub(super) fn first_to(document: &mut JsonDocument) -> Option<NonZeroU32> {
    let read = |value: &Value| NonZeroU32::new(number(value)?);
    document.get("first_to", nullable(read))?
}

pub(super) fn ending(document: &mut JsonDocument, key: &str) -> Option<EarlyEnding> {
    document.get(key, nullable(keyword(ENDINGS)))?
}
