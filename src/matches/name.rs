//! A player's name.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Seat;
use crate::notation::text::{cut, typable};

/// Trimmed, visible, safe to print and at most [`Name::WIDTH`] columns wide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    pub const WIDTH: usize = 20;
    /// Combining marks take no columns, so width alone does not bound a name.
    const BYTES: usize = 256;

    /// An empty name falls back to the seat's.
    pub fn new(text: &str, seat: Seat) -> Result<Self, String> {
        let text: String = text.chars().filter_map(typable).collect();
        let text = text.trim();
        if text.width() == 0 {
            Ok(Self::of_seat(seat))
        } else if Self::fits(text) {
            Ok(Self(text.to_owned()))
        } else {
            Err(format!(
                "a name can be at most {} columns wide",
                Self::WIDTH
            ))
        }
    }

    pub fn fits(text: &str) -> bool {
        text.width() <= Self::WIDTH && text.len() <= Self::BYTES
    }

    /// The form in which names are compared: NFKC, without invisible characters. Two names that look
    /// the same on the screen are then equal.
    pub fn normalized(&self) -> String {
        let is_visible = |&c: &char| {
            let is_selector =
                matches!(c, '\u{34f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
            !is_selector && (c.width() != Some(0) || is_combining_mark(c) || c.is_alphabetic())
        };
        let composed: String = self.0.chars().filter(is_visible).nfkc().collect();
        composed.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn of_seat(seat: Seat) -> Self {
        Self(format!("Player {}", seat.number()))
    }

    /// As much of any `text` as a name can hold, with the seat's number after it if it `is_numbered`.
    pub fn shortened(text: &str, seat: Seat, is_numbered: bool) -> Self {
        let text: String = text
            .chars()
            .filter_map(typable)
            .take(Self::BYTES / 4)
            .collect();
        let number = if is_numbered {
            format!(" {}", seat.number())
        } else {
            String::new()
        };
        let name = cut(text.trim(), Self::WIDTH - number.len()) + &number;
        Self::new(&name, seat).unwrap_or(Self::of_seat(seat))
    }

    /// The computer needs its seat's number only when it has both seats.
    pub fn of_computer(seat: Seat, has_both_seats: bool) -> Self {
        if has_both_seats {
            Self(format!("Computer {}", seat.number()))
        } else {
            Self("Computer".to_owned())
        }
    }
}

/// Only a friend's name is ever sent alone.
impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::new(&text, Seat::Second)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_trimmed_cleaned_and_bounded() {
        let name = |text: &str| Name::new(text, Seat::Second).map(|name| name.to_string());
        assert_eq!(name("  Ann\x1b[2J\tLee\n").unwrap(), "Ann[2J Lee");
        assert_eq!(name(" \u{200b} ").unwrap(), "Player 2");
        assert!(name(&"山".repeat(10)).is_ok());
        assert!(name(&"山".repeat(11)).is_err());
        assert!(name(&format!("a{}", "\u{301}".repeat(500))).is_err());
    }

    #[test]
    fn names_that_look_the_same_are_equal_once_normalized() {
        let look = |text: &str| Name::new(text, Seat::First).unwrap().normalized();
        for same in [
            "Zoe\u{301} B",
            "Zo\u{200b}é B",
            "Zoe\u{200d}\u{301}\u{a0}B\u{fe0f}",
            "Zoé B \u{2060}",
        ] {
            assert_eq!(look(same), "Zoé B");
        }
        assert_ne!(look("Zoe"), look("Zoé"));
        assert_ne!(look("कम"), look("कुम"));
    }
}
