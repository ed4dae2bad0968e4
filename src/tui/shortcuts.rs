//! Shortcuts on keyboards other than the US one.
//!
//! A terminal reports the character that a key types, and not where the key is. So the tables here
//! work back from the character to the US key in the same position, as Vim's `langmap` does.

use super::event::Key;

/// What some keys type on a layout, and what the same keys type on the US layout.
const LAYOUTS: [(&str, &str); 5] = [
    // Russian, with which Ukrainian and Belarusian share most of their letters.
    ("йцукенгшщзфывапролджячсмить", "qwertyuiopasdfghjkl:zxcvbnm"),
    // Ukrainian.
    ("і", "s"),
    // Greek. Its `q` key types `;`, which is left out: elsewhere a `:` without Shift would quit.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    // The top row of French AZERTY, without Shift.
    ("&é\"'(-è_çà", "1234567890"),
    // Where the Belgian and Apple versions of that row differ.
    ("§!", "68"),
];

impl Key {
    /// The key as a shortcut: case and layout do not count, and `hjkl` are the arrows.
    pub fn as_shortcut(self) -> Self {
        let Self::Char(c) = self else { return self };
        match on_us_layout(c) {
            'h' => Self::Left,
            'j' => Self::Down,
            'k' => Self::Up,
            'l' => Self::Right,
            c => Self::Char(c),
        }
    }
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
