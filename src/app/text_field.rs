//! One line of text that is being typed.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Input, Key};
use crate::{
    matches::{Name, Players, Seat},
    text::typable,
};

/// More than any field can hold, so a huge paste costs nothing.
const LONGEST_PASTE: usize = 512;

/// The text on each side of the caret. It holds no more than a name can.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextField {
    before: String,
    after: String,
}

impl TextField {
    /// A name that nobody chose stays a placeholder, so that typing replaces it.
    pub fn of_name(players: &Players, seat: Seat) -> Self {
        let player = &players[seat];
        if player.is_human() && player.name != Name::of_seat(seat) {
            Self {
                before: player.name.to_string(),
                after: String::new(),
            }
        } else {
            Self::default()
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// The caret's distance from the left, in columns.
    pub fn caret(&self) -> usize {
        self.before.width()
    }

    /// Returns whether the text changed.
    pub fn edit(&mut self, input: &Input) -> bool {
        let text = self.text();
        match input {
            Input::Paste(pasted) => pasted
                .trim()
                .chars()
                .take(LONGEST_PASTE)
                .for_each(|c| self.insert(c)),
            Input::Key(key) => self.press(*key),
            _ => {}
        }
        self.text() != text
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Char(c) => self.insert(c),
            Key::Backspace => drop(self.take_before()),
            Key::Delete => drop(self.take_after()),
            Key::ClearLine => *self = Self::default(),
            Key::Left => {
                let grapheme = self.take_before();
                self.after.insert_str(0, &grapheme);
            }
            Key::Right => {
                let grapheme = self.take_after();
                self.before.push_str(&grapheme);
            }
            Key::Home => {
                *self = Self {
                    before: String::new(),
                    after: self.text(),
                }
            }
            Key::End => {
                *self = Self {
                    before: self.text(),
                    after: String::new(),
                }
            }
            _ => {}
        }
    }

    fn insert(&mut self, c: char) {
        let Some(c) = typable(c) else { return };
        let is_leading_space = c == ' ' && self.before.is_empty();
        if !is_leading_space && Name::fits(&format!("{}{c}{}", self.before, self.after)) {
            self.before.push(c);
        }
    }

    /// Removes and returns the grapheme before the caret.
    fn take_before(&mut self) -> String {
        let last = self.before.grapheme_indices(true).next_back();
        self.before.split_off(last.map_or(0, |(start, _)| start))
    }

    /// Removes and returns the grapheme after the caret.
    fn take_after(&mut self) -> String {
        let end = self.after.graphemes(true).next().map_or(0, str::len);
        self.after.drain(..end).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_edits_by_grapheme() {
        let mut field = TextField::default();
        field.edit(&Input::Paste("山e\u{301}x\n".to_owned()));
        field.press(Key::Left);
        assert_eq!(field.caret(), 3);
        field.press(Key::Backspace);
        assert_eq!((field.text().as_str(), field.caret()), ("山x", 2));
    }
}
