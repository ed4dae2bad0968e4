//! Parsers for the values of flags. Each error says what to type instead.

use std::{str::FromStr, sync::LazyLock, time::Duration};

use clap::{ValueEnum, builder::PossibleValue};
use tictactoe::PuzzleKind;

use crate::{matches::Seat, notation::presets::Preset};

pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "use a whole number from 0 up")
}

pub fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .map(Duration::from_millis)
        .map_err(|_| "use a whole number of milliseconds")
}

pub fn win_length(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .map_err(|_| "use a whole number, up to the board's longer side")
}

/// `T` is one of the `NonZero` types.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up")
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    let threads = text
        .parse()
        .ok()
        .filter(|threads| (1..=64).contains(threads));
    threads.ok_or("use a number from 1 to 64")
}

pub fn puzzle_length(text: &str) -> Result<u32, String> {
    let lengths = PuzzleKind::Win.lengths();
    let length = text.parse().ok().filter(|length| lengths.contains(length));
    length.ok_or_else(|| format!("use a number from {} to {}", lengths.start(), lengths.end()))
}

impl ValueEnum for Seat {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::BOTH
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::First => "1",
            Self::Second => "2",
        }))
    }
}

impl ValueEnum for Preset {
    fn value_variants<'a>() -> &'a [Self] {
        static KNOWN: LazyLock<Vec<Preset>> = LazyLock::new(|| Preset::known().collect());
        &KNOWN
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let is_offered = Self::all().contains(self);
        let word = PossibleValue::new(self.word);
        Some(if is_offered {
            word.alias(self.name)
        } else {
            word.hide(true)
        })
    }
}
