//! The fields of the saved files, which docs/saving.md describes. A game is kept as its moves, and
//! replayed through the rules, so no file can bring in an illegal position.

use serde_json::{Value, json};
use tictactoe::{Cell, Level, Mark, Rules};

use super::document::Document;
use crate::app::{
    BySeat, Colours, Digits, History, Match, Options, Players, Score, Seat, Settings,
    notation::{coordinate, parse_coordinate},
};

type Fields = Vec<(&'static str, Value)>;

const DIGITS: [(Digits, &str); 2] = [(Digits::Phone, "phone"), (Digits::Numpad, "numpad")];
const COLOURS: [(Colours, &str); 3] = [
    (Colours::BlueOrange, "blue-orange"),
    (Colours::Terminal, "terminal"),
    (Colours::None, "none"),
];
const MARKS: [(Mark, &str); 2] = [(Mark::X, "X"), (Mark::O, "O")];
const OPPONENTS: [(Option<Level>, &str); 5] = [
    (None, "human"),
    (Some(Level::Easy), "easy"),
    (Some(Level::Medium), "medium"),
    (Some(Level::Hard), "hard"),
    (Some(Level::Expert), "expert"),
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
    ])
}

pub fn read_options(document: &mut Document) -> Options {
    Options {
        digits: document.get("digits", meaning(&DIGITS)).unwrap_or_default(),
        colours: document
            .get("colours", meaning(&COLOURS))
            .unwrap_or_default(),
        ascii: document.get("ascii", Value::as_bool).unwrap_or_default(),
    }
}

/// What a match and a finished round have in common.
fn round_fields(contest: &Match) -> Fields {
    let Settings {
        players,
        symbol,
        opener,
        rules,
    } = contest.settings();
    vec![
        (
            "names",
            json!(Seat::BOTH.map(|seat| players.name(seat).to_string())),
        ),
        ("opponent", word(&OPPONENTS, players.computer())),
        ("symbol", word(&MARKS, *symbol)),
        ("first", opener.number().into()),
        ("board", json!([rules.rows(), rules.cols(), rules.k()])),
        ("round", contest.round().into()),
        ("moves", moves(contest.game().moves())),
        ("called_draw", contest.is_called_draw().into()),
    ]
}

/// Replays the moves up to the first that cannot be played. Without a board there is no match.
fn read_round_fields(document: &mut Document, earlier: Score) -> Option<Match> {
    let rules = document.get("board", |value| match list(value, number)?[..] {
        [rows, cols, k] => Rules::new(rows, cols, k).ok(),
        _ => None,
    })?;
    let computer = document.get("opponent", meaning(&OPPONENTS)).flatten();
    let players = document.get("names", |value| {
        Players::new(value.get(0)?.as_str()?, value.get(1)?.as_str()?, computer).ok()
    });
    let opener = document.get("first", |value| {
        Seat::BOTH.into_iter().find(|seat| *value == seat.number())
    });
    let settings = Settings {
        players: players.or_else(|| Players::new("", "", computer).ok())?,
        symbol: document.get("symbol", meaning(&MARKS)).unwrap_or(Mark::X),
        opener: opener.unwrap_or(Seat::First),
        rules,
    };
    let round = document
        .get("round", |value| number(value).filter(|&round| round > 0))
        .unwrap_or(1);
    let mut contest = Match::at_round(settings, round, earlier);
    let moves = document.get("moves", cells).unwrap_or_default();
    let is_legal = moves
        .into_iter()
        .all(|cell| cell.is_some_and(|cell| contest.play(cell).is_ok()));
    let called_draw = document.get("called_draw", Value::as_bool).unwrap_or(false);
    document.is_damaged |= !is_legal || called_draw && !contest.call_draw();
    Some(contest)
}

/// What tells one finish of a round from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub id: u64,
    /// An earlier finish of the same round, which undo took back.
    pub replaces: Option<u64>,
    /// Seconds since 1970.
    pub time: u64,
}

#[derive(Clone, Debug)]
pub struct Finish {
    pub stamp: Stamp,
    pub contest: Match,
}

fn finish_fields(Finish { stamp, contest }: &Finish) -> Fields {
    let hex = |id: u64| format!("{id:016x}");
    let stamp = [
        ("id", hex(stamp.id).into()),
        ("replaces", stamp.replaces.map(hex).into()),
        ("time", stamp.time.into()),
    ];
    stamp.into_iter().chain(round_fields(contest)).collect()
}

pub fn write_finish(finish: &Finish) -> Document {
    Document::of(finish_fields(finish))
}

/// A record counts whole or not at all.
pub fn read_finish(document: &mut Document) -> Option<Finish> {
    let id = |value: &Value| u64::from_str_radix(value.as_str()?, 16).ok();
    let replaces = document.get("replaces", |value| {
        if value.is_null() {
            Some(None)
        } else {
            id(value).map(Some)
        }
    })?;
    let stamp = Stamp {
        id: document.get("id", id)?,
        replaces,
        time: document.get("time", number)?,
    };
    let contest = read_round_fields(document, Score::default()).filter(Match::is_over)?;
    (!document.is_damaged).then_some(Finish { stamp, contest })
}

/// `finish` is the latest finish of the round in play.
pub fn write_match(contest: &Match, finish: Option<&Finish>) -> Document {
    let (score, history) = (contest.earlier_score(), contest.history());
    let finish = finish.map(|finish| finish_fields(finish).into_iter().collect::<Value>());
    Document::of(round_fields(contest).into_iter().chain([
        ("earlier_wins", json!(score.wins.0)),
        ("earlier_draws", score.draws.into()),
        ("undone", moves(history.line())),
        ("redo_stops", history.stops().into()),
        ("finish", finish.into()),
    ]))
}

pub fn read_match(document: &mut Document) -> Option<(Match, Option<Finish>)> {
    let wins = document.get("earlier_wins", |value| list(value, number)?.try_into().ok());
    let draws = document.get("earlier_draws", number);
    let mut contest = read_round_fields(
        document,
        Score {
            wins: BySeat(wins.unwrap_or_default()),
            draws: draws.unwrap_or(0),
        },
    )?;

    let line = document.get("undone", |value| cells(value)?.into_iter().collect());
    let stops = document.get("redo_stops", |value| list(value, number));
    let history = line
        .zip(stops)
        .and_then(|(line, stops)| History::new(line, stops, contest.game().rules()));
    document.is_damaged |= history.is_none();
    contest.set_history(history.unwrap_or_default());

    let finish = document.get("finish", |value| match value {
        Value::Null => Some(None),
        _ => read_finish(&mut Document::nested(value)?).map(Some),
    });
    Some((contest, finish.flatten()))
}
