//! Readers and writers for single JSON values. A reader returns `None` for an invalid value.

use serde_json::Value;
use tictactoe::{Cell, Level, Mark, Rules};

use crate::{
    matches::{BotCommand, EarlyEnding, PlayerKind, Role, RoundId, Seat},
    notation::{DigitLayout, move_list},
    options::{Colours, TopRow},
};

/// The string that stands for each value in a file. These do not use `Display`, so that rewording the
/// screen cannot change the format.
pub type Keywords<T> = &'static [(T, &'static str)];

pub const DIGITS: Keywords<DigitLayout> = &[
    (DigitLayout::Phone, "phone"),
    (DigitLayout::Numpad, "numpad"),
];
pub const COLOURS: Keywords<Colours> = &[
    (Colours::BlueOrange, "blue-orange"),
    (Colours::Terminal, "terminal"),
    (Colours::None, "none"),
];
pub const TOP_ROWS: Keywords<TopRow> = &[
    (TopRow::Digits, "digits"),
    (TopRow::FrenchAzerty, "azerty-french"),
    (TopRow::BelgianAzerty, "azerty-belgian"),
];
pub const MARKS: Keywords<Mark> = &[(Mark::X, "X"), (Mark::O, "O")];
pub const PLAYER_KINDS: Keywords<PlayerKind> = &[
    (PlayerKind::Human, "human"),
    (PlayerKind::Remote, "friend"),
    (PlayerKind::Computer(Level::Easy), "easy"),
    (PlayerKind::Computer(Level::Medium), "medium"),
    (PlayerKind::Computer(Level::Hard), "hard"),
    (PlayerKind::Computer(Level::Expert), "expert"),
    (PlayerKind::Adaptive, "adaptive"),
    (PlayerKind::Random, "random"),
];
pub const ROLES: Keywords<Role> = &[(Role::Host, "host"), (Role::Guest, "guest")];
pub const ENDINGS: Keywords<EarlyEnding> = &[
    (EarlyEnding::CalledDraw, "called-draw"),
    (EarlyEnding::AgreedDraw, "agreed-draw"),
    (EarlyEnding::Resigned(Seat::First), "first-resigned"),
    (EarlyEnding::Resigned(Seat::Second), "second-resigned"),
];

pub fn write_keyword<T: PartialEq>(keywords: Keywords<T>, item: T) -> Value {
    keywords
        .iter()
        .find(|(known, _)| *known == item)
        .map(|&(_, text)| text)
        .into()
}

pub fn keyword<T: Clone>(keywords: Keywords<T>) -> impl Fn(&Value) -> Option<T> {
    move |value| {
        keywords
            .iter()
            .find(|(_, text)| value == text)
            .map(|(item, _)| item.clone())
    }
}

pub fn number<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    value.as_u64()?.try_into().ok()
}

pub fn list<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array()?.iter().map(read).collect()
}

/// One value for each seat.
pub fn pair<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<[T; 2]> {
    list(value, read)?.try_into().ok()
}

/// Extends `read` to accept `null`, as `Some(None)`.
pub fn nullable<T>(read: impl Fn(&Value) -> Option<T>) -> impl Fn(&Value) -> Option<Option<T>> {
    move |value| {
        if value.is_null() {
            Some(None)
        } else {
            read(value).map(Some)
        }
    }
}

/// A bot is its protocol and its command, as in `codingame:python3 bot.py`.
pub fn write_player_kind(kind: &PlayerKind) -> Value {
    match kind.bot() {
        Some(bot) => bot.to_string().into(),
        None => write_keyword(PLAYER_KINDS, kind.clone()),
    }
}

pub fn player_kind(value: &Value) -> Option<PlayerKind> {
    let bot = || Some(value.as_str()?.parse::<BotCommand>().ok()?.into());
    keyword(PLAYER_KINDS)(value).or_else(bot)
}

pub fn seat(value: &Value) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|seat| *value == seat.number())
}

pub fn rules(value: &Value) -> Option<Rules> {
    let [rows, cols, k] = list(value, number)?.try_into().ok()?;
    Rules::new(rows, cols, k).ok()
}

pub fn write_id(RoundId(id): RoundId) -> Value {
    format!("{id:016x}").into()
}

pub fn read_id(value: &Value) -> Option<RoundId> {
    u64::from_str_radix(value.as_str()?, 16).ok().map(RoundId)
}

pub fn write_moves(cells: &[Cell]) -> Value {
    move_list(cells).into()
}

/// An invalid coordinate becomes `None`, so that the moves before it can still be used.
pub fn read_moves(value: &Value) -> Option<Vec<Option<Cell>>> {
    let coordinates = value.as_str()?.split_whitespace();
    Some(coordinates.map(|text| text.parse().ok()).collect())
}

/// `None` if any coordinate is invalid.
pub fn read_cells(value: &Value) -> Option<Vec<Cell>> {
    read_moves(value)?.into_iter().collect()
}
