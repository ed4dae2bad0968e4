//! A player's name, and the field that edits one.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Seat;
use crate::text::is_command;

/// Trimmed, visible, safe to print and at most [`Name::WIDTH`] columns wide.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        } else if fits(text) {
            Ok(Self(text.to_owned()))
        } else {
            Err(format!(
                "a name can be at most {} columns wide",
                Self::WIDTH
            ))
        }
    }

    pub fn of_seat(seat: Seat) -> Self {
        Self(format!("Player {}", seat.number()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn fits(text: &str) -> bool {
    text.width() <= Name::WIDTH && text.len() <= Name::BYTES
}

/// A tab or line break becomes a space; other commands are dropped.
fn typable(c: char) -> Option<char> {
    if is_command(c) {
        c.is_whitespace().then_some(' ')
    } else {
        Some(c)
    }
}

/// A name being typed: the text on each side of the caret.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameField {
    before: String,
    after: String,
}

impl NameField {
    /// The seat's own name stays a placeholder, so that typing replaces it.
    pub fn new(name: &Name, seat: Seat) -> Self {
        let before = if *name == Name::of_seat(seat) {
            String::new()
        } else {
            name.to_string()
        };
        Self {
            before,
            after: String::new(),
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// The caret's distance from the left, in columns.
    pub fn caret(&self) -> usize {
        self.before.width()
    }

    pub fn insert(&mut self, c: char) {
        if let Some(c) = typable(c)
            && !(c == ' ' && self.before.is_empty())
            && fits(&format!("{}{c}{}", self.before, self.after))
        {
            self.before.push(c);
        }
    }

    /// Removes and returns the grapheme before the caret.
    pub fn erase(&mut self) -> String {
        let start = self
            .before
            .grapheme_indices(true)
            .next_back()
            .map_or(0, |(start, _)| start);
        self.before.split_off(start)
    }

    /// Removes and returns the grapheme after the caret.
    pub fn delete(&mut self) -> String {
        let end = self.after.graphemes(true).next().map_or(0, str::len);
        self.after.drain(..end).collect()
    }

    pub fn left(&mut self) {
        let grapheme = self.erase();
        self.after.insert_str(0, &grapheme);
    }

    pub fn right(&mut self) {
        let grapheme = self.delete();
        self.before.push_str(&grapheme);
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
    fn the_field_edits_by_grapheme() {
        let mut field = NameField::default();
        "山e\u{301}x".chars().for_each(|c| field.insert(c));
        field.left();
        assert_eq!(field.caret(), 3);
        field.erase();
        assert_eq!((field.text().as_str(), field.caret()), ("山x", 2));
    }
}
