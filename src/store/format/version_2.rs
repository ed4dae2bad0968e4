//! Format 2, which is the one that is written.

use std::num::NonZeroU32;

use serde_json::{Value, json};
use tictactoe::{Rules, Variant};

use super::{
    Document, Finish, SavedMatch,
    values::{
        COLOURS, DIGITS, ENDINGS, MARKS, MOVERS, ROLES, meaning, nullable, number, pair, word,
        write_id, write_moves,
    },
};
use crate::{
    app::{
        Options,
        notation::{variant_named, variant_on},
    },
    matches::{BySeat, Ending, Link, Match, Mover, Record, Round, Seat, Settings},
};

type Fields = Vec<(&'static str, Value)>;

pub fn write_options(options: Options) -> Document {
    Document::of([
        ("digits", word(DIGITS, options.digits)),
        ("colours", word(COLOURS, options.colours)),
        ("ascii", options.ascii.into()),
        ("motion", options.motion.into()),
        ("bell", options.bell.into()),
    ])
}

pub fn write_finish(finish: &Finish) -> Document {
    Document::of(finish_fields(finish))
}

pub fn write_match(saved: &SavedMatch) -> Document {
    let unlogged = saved
        .unlogged
        .iter()
        .map(|finish| nested(finish_fields(finish)));
    Document::of(
        match_fields(&saved.match_).into_iter().chain([
            (
                "record",
                saved
                    .match_
                    .record()
                    .map(|record| nested(record_fields(record)))
                    .into(),
            ),
            ("unlogged", unlogged.collect()),
            ("played", saved.played.into()),
        ]),
    )
}

/// Whether the players would see the same match.
pub fn is_same_match(one: &Match, other: &Match) -> bool {
    match_fields(one) == match_fields(other)
}

fn nested(fields: Fields) -> Value {
    fields.into_iter().collect()
}

fn round_fields(round: &Round) -> Fields {
    let Settings {
        players,
        symbol,
        opener,
        variant,
        first_to,
    } = round.settings();
    let rules = variant.grid();
    vec![
        ("variant", variant.to_string().into()),
        ("board", json!([rules.rows(), rules.cols(), rules.k()])),
        (
            "names",
            json!(Seat::BOTH.map(|seat| players[seat].name.to_string())),
        ),
        (
            "movers",
            json!(Seat::BOTH.map(|seat| word(MOVERS, players[seat].mover))),
        ),
        ("symbol", word(MARKS, *symbol)),
        ("first", opener.number().into()),
        ("first_to", first_to.map(NonZeroU32::get).into()),
        ("round", round.number().into()),
        ("moves", write_moves(round.moves())),
        (
            "ending",
            round.ending().map(|ending| word(ENDINGS, ending)).into(),
        ),
    ]
}

fn record_fields(record: &Record) -> Fields {
    let mut fields = vec![
        ("id", write_id(record.id)),
        ("replaces", record.replaces.map(write_id).into()),
    ];
    fields.extend(round_fields(&record.round));
    fields
}

fn finish_fields(finish: &Finish) -> Fields {
    let mut fields = record_fields(&finish.record);
    fields.push(("time", finish.time.into()));
    fields
}

fn match_fields(match_: &Match) -> Fields {
    let (score, redo) = (match_.earlier_score(), match_.redo());
    let mut fields = round_fields(match_.round());
    fields.extend([
        ("earlier_wins", json!(score.wins.0)),
        ("earlier_draws", score.draws.into()),
        ("undone", write_moves(redo.line())),
        ("redo_stops", redo.stops().into()),
        (
            "undone_ending",
            redo.ending().map(|ending| word(ENDINGS, ending)).into(),
        ),
    ]);
    fields.extend(match_.link().map(|Link { role, address, code }| {
        let link = json!({ "role": word(ROLES, *role), "address": address.to_string(), "code": code.to_string() });
        ("link", link)
    }));
    fields
}

/// Only a match with a friend has one.
pub(super) fn link(document: &mut Document, movers: BySeat<Mover>) -> Option<Link> {
    let read = |value: &Value| {
        let link = Link {
            role: meaning(ROLES)(&value["role"])?,
            address: value["address"].as_str()?.parse().ok()?,
            code: value["code"].as_str()?.parse().ok()?,
        };
        (link.role.movers() == movers).then_some(link)
    };
    movers
        .0
        .contains(&Mover::Friend)
        .then(|| document.get("link", read))?
}

/// `None` for a game that is unknown, or that is not played on `grid`.
pub(super) fn variant(document: &mut Document, grid: Rules) -> Option<Variant> {
    let variant = document.get("variant", |value| variant_named(value.as_str()?))?;
    variant_on(variant, grid)
}

pub(super) fn movers(document: &mut Document) -> BySeat<Mover> {
    BySeat(
        document
            .get("movers", |value| pair(value, meaning(MOVERS)))
            .unwrap_or_default(),
    )
}

pub(super) fn first_to(document: &mut Document) -> Option<NonZeroU32> {
    document.get(
        "first_to",
        nullable(|value| NonZeroU32::new(number(value)?)),
    )?
}

pub(super) fn ending(document: &mut Document, key: &str) -> Option<Ending> {
    document.get(key, nullable(meaning(ENDINGS)))?
}
