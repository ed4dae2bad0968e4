//! The fields of the saved files, which docs/saving.md describes. A game is kept as its moves, and
//! replayed through the rules, so no file can bring in an illegal position.

use serde_json::{Value, json};
use tictactoe::{Cell, Level, Mark, Rules};

use super::document::Document;
use crate::{
    app::{
        Colours, Digits, Options,
        notation::{coordinate, parse_coordinate},
    },
    matches::{BySeat, Match, Mover, Players, Record, Redo, Round, RoundId, Score, Seat, Settings},
};

type Fields = Vec<(&'static str, Value)>;

const DIGITS: [(Digits, &str); 2] = [(Digits::Phone, "phone"), (Digits::Numpad, "numpad")];
const COLOURS: [(Colours, &str); 3] = [
    (Colours::BlueOrange, "blue-orange"),
    (Colours::Terminal, "terminal"),
    (Colours::None, "none"),
];
const MARKS: [(Mark, &str); 2] = [(Mark::X, "X"), (Mark::O, "O")];
const MOVERS: [(Mover, &str); 5] = [
    (Mover::Human, "human"),
    (Mover::Computer(Level::Easy), "easy"),
    (Mover::Computer(Level::Medium), "medium"),
    (Mover::Computer(Level::Hard), "hard"),
    (Mover::Computer(Level::Expert), "expert"),
];

fn word<T: PartialEq>(words: &[(T, &str)], item: T) -> Value {
    words
        .iter()
        .find(|(known, _)| *known == item)
        .map(|&(_, word)| word)
        .into()
}

fn meaning<T: Copy>(words: &[(T, &str)]) -> impl Fn(&Value) -> Option<T> {
    move |value| {
        words
            .iter()
            .find(|(_, word)| value == word)
            .map(|&(item, _)| item)
    }
}

fn number<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    value.as_u64()?.try_into().ok()
}

fn list<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array()?.iter().map(read).collect()
}

fn moves(cells: &[Cell]) -> Value {
    cells
        .iter()
        .copied()
        .map(coordinate)
        .collect::<Vec<_>>()
        .join(" ")
        .into()
}

fn cells(value: &Value) -> Option<Vec<Option<Cell>>> {
    Some(
        value
            .as_str()?
            .split_whitespace()
            .map(parse_coordinate)
            .collect(),
    )
}

pub fn write_options(options: Options) -> Document {
    Document::of([
        ("digits", word(&DIGITS, options.digits)),
        ("colours", word(&COLOURS, options.colours)),
        ("ascii", options.ascii.into()),
        ("motion", options.motion.into()),
    ])
}

pub fn read_options(document: &mut Document) -> Options {
    Options {
        digits: document.get("digits", meaning(&DIGITS)).unwrap_or_default(),
        colours: document
            .get("colours", meaning(&COLOURS))
            .unwrap_or_default(),
        ascii: document.get("ascii", Value::as_bool).unwrap_or_default(),
        motion: document.optional("motion", Value::as_bool).unwrap_or(true),
    }
}

/// What a match and a finished round have in common.
fn round_fields(round: &Round) -> Fields {
    let Settings {
        players,
        symbol,
        opener,
        rules,
    } = round.settings();
    vec![
        (
            "names",
            json!(Seat::BOTH.map(|seat| players[seat].name.to_string())),
        ),
        ("as", word(&MOVERS, players[Seat::First].mover)),
        ("opponent", word(&MOVERS, players[Seat::Second].mover)),
        ("symbol", word(&MARKS, *symbol)),
        ("first", opener.number().into()),
        ("board", json!([rules.rows(), rules.cols(), rules.k()])),
        ("round", round.number().into()),
        ("moves", moves(round.moves())),
        ("called_draw", round.is_called_draw().into()),
    ]
}

/// Replays the moves up to the first that cannot be played. Without a board there is no round.
fn read_round(document: &mut Document) -> Option<Round> {
    let rules = document.get("board", |value| match list(value, number)?[..] {
        [rows, cols, k] => Rules::new(rows, cols, k).ok(),
        _ => None,
    })?;
    let movers = [
        document.optional("as", meaning(&MOVERS)),
        document.get("opponent", meaning(&MOVERS)),
    ];
    let movers = BySeat(movers.map(Option::unwrap_or_default));
    let players = document.get("names", |value| {
        Players::new(
            BySeat([value.get(0)?.as_str()?, value.get(1)?.as_str()?]),
            movers,
        )
        .ok()
    });
    let opener = document.get("first", |value| {
        Seat::BOTH.into_iter().find(|seat| *value == seat.number())
    });
    let settings = Settings {
        players: players.or_else(|| Players::new(BySeat(["", ""]), movers).ok())?,
        symbol: document.get("symbol", meaning(&MARKS)).unwrap_or(Mark::X),
        opener: opener.unwrap_or(Seat::First),
        rules,
    };
    let count = document.get("round", |value| number(value).filter(|&round| round > 0));
    let mut round = Round::new(settings, count.unwrap_or(1));
    let moves = document.get("moves", cells).unwrap_or_default();
    let is_legal = moves
        .into_iter()
        .all(|cell| cell.is_some_and(|cell| round.place(cell).is_ok()));
    let called_draw = document.get("called_draw", Value::as_bool).unwrap_or(false);
    document.is_damaged |= !is_legal || called_draw && round.call_draw().is_err();
    Some(round)
}

/// A record, and when it was made, in seconds since 1970.
#[derive(Clone, Debug)]
pub struct Finish {
    pub record: Record,
    pub time: u64,
}

fn finish_fields(Finish { record, time }: &Finish) -> Fields {
    let hex = |RoundId(id)| format!("{id:016x}");
    let stamp = [
        ("id", hex(record.id).into()),
        ("replaces", record.replaces.map(hex).into()),
        ("time", (*time).into()),
    ];
    stamp
        .into_iter()
        .chain(round_fields(&record.round))
        .collect()
}

pub fn write_finish(finish: &Finish) -> Document {
    Document::of(finish_fields(finish))
}

/// A record counts whole or not at all.
pub fn read_finish(document: &mut Document) -> Option<Finish> {
    let id = |value: &Value| u64::from_str_radix(value.as_str()?, 16).ok().map(RoundId);
    let replaces = document.get("replaces", |value| {
        if value.is_null() {
            Some(None)
        } else {
            id(value).map(Some)
        }
    })?;
    let (id, time) = (document.get("id", id)?, document.get("time", number)?);
    let round = read_round(document).filter(Round::is_over)?;
    (!document.is_damaged).then_some(Finish {
        record: Record {
            id,
            replaces,
            round,
        },
        time,
    })
}

/// `finish` is the match's record, with its time.
pub fn write_match(match_: &Match, finish: Option<&Finish>) -> Document {
    let (score, redo) = (match_.earlier_score(), match_.redo());
    let finish = finish.map(|finish| finish_fields(finish).into_iter().collect::<Value>());
    Document::of(round_fields(match_.round()).into_iter().chain([
        ("earlier_wins", json!(score.wins.0)),
        ("earlier_draws", score.draws.into()),
        ("undone", moves(redo.line())),
        ("redo_stops", redo.stops().into()),
        ("finish", finish.into()),
    ]))
}

/// `find` looks in the log for a finished round whose record the file has lost.
pub fn read_match(
    document: &mut Document,
    find: impl Fn(&Round) -> Option<Finish>,
) -> Option<(Match, Option<Finish>)> {
    let wins = document.get("earlier_wins", |value| list(value, number)?.try_into().ok());
    let draws = document.get("earlier_draws", number);
    let earlier = Score {
        wins: BySeat(wins.unwrap_or_default()),
        draws: draws.unwrap_or(0),
    };
    let round = read_round(document)?;

    let line = document.get("undone", |value| cells(value)?.into_iter().collect());
    let stops = document.get("redo_stops", |value| list(value, number));
    let redo = line
        .zip(stops)
        .and_then(|(line, stops)| Redo::new(line, stops, round.game().rules()));
    document.is_damaged |= redo.is_none();

    let finish = document.get("finish", |value| match value {
        Value::Null => Some(None),
        _ => read_finish(&mut Document::nested(value)?).map(Some),
    });
    let finish = finish
        .flatten()
        .or_else(|| round.is_over().then(|| find(&round))?);
    let record = finish.as_ref().map(|finish| finish.record.clone());
    Some((
        Match::restore(round, earlier, redo.unwrap_or_default(), record),
        finish,
    ))
}
