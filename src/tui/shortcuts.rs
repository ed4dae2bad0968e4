//! Shortcuts on keyboards other than the US one.
//!
//! A terminal reports the character that a key types, and not where the key is. So the tables here
//! work back from the character to the US key in the same position, as Vim's `langmap` does.

use super::event::Key;
use crate::store::options::TopRow;

/// What some keys type on a layout, and what the same keys type on the US layout.
const LAYOUTS: [(&str, &str); 3] = [
    // Russian, with which Ukrainian and Belarusian share most of their letters.
    ("йцукенгшщзфывапролджячсмить", "qwertyuiopasdfghjkl:zxcvbnm"),
    // Ukrainian.
    ("і", "s"),
    // Greek. Its `q` key types `;`, which is left out: elsewhere a `:` without Shift would quit.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

impl Key {
    /// The key as a shortcut: case and layout do not count, and `hjkl` are the arrows.
    pub fn as_shortcut(self, top_row: TopRow) -> Self {
        let Self::Char(c) = self else { return self };
        match unshifted_digit(c, top_row).unwrap_or(on_us_layout(c)) {
            'h' => Self::Left,
            'j' => Self::Down,
            'k' => Self::Up,
            'l' => Self::Right,
            c => Self::Char(c),
        }
    }
}

/// The digit whose key types `typed` without Shift.
fn unshifted_digit(typed: char, top_row: TopRow) -> Option<char> {
    let row = match top_row {
        TopRow::Digits => return None,
        TopRow::FrenchAzerty => "&é\"'(-è_çà",
        TopRow::BelgianAzerty => "&é\"'(§è!çà",
    };
    let mut keys = row.chars().zip("1234567890".chars());
    keys.find_map(|(key, digit)| typed.to_lowercase().eq([key]).then_some(digit))
}

/// The lower-case character that the key which typed `typed` stands for on the US layout.
pub fn on_us_layout(typed: char) -> char {
    let lower = typed.to_lowercase().next().unwrap_or(typed);
    LAYOUTS
        .iter()
        .flat_map(|(layout, us)| layout.chars().zip(us.chars()))
        .find_map(|(on_layout, on_us)| (on_layout == lower).then_some(on_us))
        .or_else(|| from_full_width(lower))
        .unwrap_or(lower)
}

/// Chinese and Japanese input methods type ASCII in its full-width forms, such as `５`.
fn from_full_width(c: char) -> Option<char> {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - OFFSET),
        '\u{3000}' => Some(' '),
        _ => None,
    }
}
