//! Text from users: making it safe to print, and measuring it as a terminal does.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Whether a terminal would obey `c` instead of showing it: control codes, line separators and
/// the marks that reverse the direction of what follows.
pub fn is_terminal_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// What `c` becomes in one line of typed text: a tab or line break is a space, and other control
/// characters are dropped.
pub fn typable(c: char) -> Option<char> {
    if is_terminal_control(c) {
        c.is_whitespace().then_some(' ')
    } else {
        Some(c)
    }
}

/// `text` with each control character spelled out, as in `\u{1b}`.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if is_terminal_control(c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    shown
}

/// `text` within `columns`, ending in an ellipsis if it had to be cut.
pub fn cut(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let fitting = text.graphemes(true).take_while(|grapheme| {
        used += grapheme.width();
        used < columns
    });
    fitting.chain((columns > 0).then_some("…")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_spelled_out() {
        assert_eq!(
            escaped("a\x1b[2J\u{9b}\u{202e}é"),
            r"a\u{1b}[2J\u{9b}\u{202e}é"
        );
    }

    #[test]
    fn cutting_counts_columns_and_keeps_graphemes_whole() {
        assert_eq!(cut("山田太郎", 8), "山田太郎");
        assert_eq!(cut("山田太郎", 6), "山田…");
        assert_eq!(cut("e\u{301}e\u{301}e\u{301}", 2), "e\u{301}…");
        assert_eq!(cut("Ann", 0), "");
    }
}
