//! The values inside the saved files' fields.

use serde_json::Value;
use tictactoe::{Cell, Level, Mark, Rules};

use crate::{
    app::{Colours, Digits, notation::move_list},
    matches::{Ending, Mover, Role, RoundId, Seat},
};

/// Each value with its word. The words are spelled out here, so that no change to what the screen
/// calls a thing can change a file.
type Words<T> = &'static [(T, &'static str)];

pub const DIGITS: Words<Digits> = &[(Digits::Phone, "phone"), (Digits::Numpad, "numpad")];
pub const COLOURS: Words<Colours> = &[
    (Colours::BlueOrange, "blue-orange"),
    (Colours::Terminal, "terminal"),
    (Colours::None, "none"),
];
pub const MARKS: Words<Mark> = &[(Mark::X, "X"), (Mark::O, "O")];
pub const MOVERS: Words<Mover> = &[
    (Mover::Human, "human"),
    (Mover::Friend, "friend"),
    (Mover::Computer(Level::Easy), "easy"),
    (Mover::Computer(Level::Medium), "medium"),
    (Mover::Computer(Level::Hard), "hard"),
    (Mover::Computer(Level::Expert), "expert"),
];
pub const ROLES: Words<Role> = &[(Role::Host, "host"), (Role::Guest, "guest")];
pub const ENDINGS: Words<Ending> = &[
    (Ending::CalledDraw, "called-draw"),
    (Ending::Resigned(Seat::First), "first-resigned"),
    (Ending::Resigned(Seat::Second), "second-resigned"),
];

pub fn word<T: PartialEq>(words: Words<T>, item: T) -> Value {
    words
        .iter()
        .find(|(known, _)| *known == item)
        .map(|&(_, word)| word)
        .into()
}

pub fn meaning<T: Copy>(words: Words<T>) -> impl Fn(&Value) -> Option<T> {
    move |value| {
        words
            .iter()
            .find(|(_, word)| value == word)
            .map(|&(item, _)| item)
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

/// Reads `null` as well as what `read` does.
pub fn nullable<T>(read: impl Fn(&Value) -> Option<T>) -> impl Fn(&Value) -> Option<Option<T>> {
    move |value| {
        if value.is_null() {
            Some(None)
        } else {
            read(value).map(Some)
        }
    }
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

/// A word that is no coordinate gives `None` in its place, so that the moves before it are kept.
pub fn read_moves(value: &Value) -> Option<Vec<Option<Cell>>> {
    Some(
        value
            .as_str()?
            .split_whitespace()
            .map(|word| word.parse().ok())
            .collect(),
    )
}
