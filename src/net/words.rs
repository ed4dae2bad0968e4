//! The values that a message spells as words or numbers.

use serde_json::Value;

use crate::matches::Seat;

pub fn word_for<T: PartialEq>(words: &[(T, &'static str)], item: &T) -> &'static str {
    words
        .iter()
        .find(|(other, _)| other == item)
        .map_or("", |&(_, word)| word)
}

pub fn meaning_of<T: Clone>(words: &[(T, &str)], word: &str) -> Option<T> {
    words
        .iter()
        .find(|&&(_, other)| other == word)
        .map(|(item, _)| item.clone())
}

pub fn read_seat(value: &Value) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|seat| *value == seat.number())
}
