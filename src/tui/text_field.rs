//! One line of text that is being typed.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::event::{Input, Key};
use crate::{
    matches::{Name, Players, Seat},
    notation::text::typable,
};

/// More than any field can hold, so a huge paste costs nothing.
const LONGEST_PASTE: usize = 512;

/// The text on each side of the caret. It holds no more than a name can, unless it is a long one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextField {
    before: String,
    after: String,
    is_long: bool,
}

impl TextField {
    /// With room for a whole command.
    pub fn long() -> Self {
        Self {
            is_long: true,
            ..Self::default()
        }
    }

    /// A name that nobody chose stays a placeholder, so that typing replaces it.
    pub fn of_name(players: &Players, seat: Seat) -> Self {
        Self {
            before: players
                .chosen_name(seat)
                .map(Name::to_string)
                .unwrap_or_default(),
            ..Self::default()
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub fn has_text_before_caret(&self) -> bool {
        !self.before.is_empty()
    }

    pub fn has_text_after_caret(&self) -> bool {
        !self.after.is_empty()
    }

    /// The caret's distance from the left, in columns.
    pub fn caret(&self) -> usize {
        self.before.width()
    }

    /// The text from where it must be scrolled to, for the caret to lie within `columns`, and the caret's
    /// column in that.
    pub fn visible(&self, columns: usize) -> (String, usize) {
        let mut tails = self
            .before
            .grapheme_indices(true)
            .map(|(start, _)| &self.before[start..]);
        let before = tails
            .find(|tail| tail.width() <= columns)
            .unwrap_or_default();
        (format!("{before}{}", self.after), before.width())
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
            Key::ClearLine => (self.before, self.after) = Default::default(),
            Key::Left => {
                let grapheme = self.take_before();
                self.after.insert_str(0, &grapheme);
            }
            Key::Right => {
                let grapheme = self.take_after();
                self.before.push_str(&grapheme);
            }
            Key::Home => (self.before, self.after) = (String::new(), self.text()),
            Key::End => (self.before, self.after) = (self.text(), String::new()),
            _ => {}
        }
    }

    fn insert(&mut self, c: char) {
        let Some(c) = typable(c) else { return };
        let is_leading_space = c == ' ' && self.before.is_empty();
        let longer = format!("{}{c}{}", self.before, self.after);
        let fits = if self.is_long {
            longer.len() <= LONGEST_PASTE
        } else {
            Name::fits(&longer)
        };
        if !is_leading_space && fits {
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

    #[test]
    fn it_scrolls_by_columns() {
        let mut field = TextField::default();
        field.edit(&Input::Paste("一二三四五".to_owned()));
        assert_eq!(field.visible(8), ("二三四五".to_owned(), 8));
    }
}
