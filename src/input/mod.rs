//! Key presses and pastes, turned into [`Action`]s. Clicks depend on the layout, so `ui` reads those.

mod keys;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use keys::typing;
pub use keys::{BINDINGS, Binding, Rank};

use crate::app::{Action, App};

/// More than any name can hold, so a huge paste costs nothing.
const LONGEST_PASTE: usize = 512;

pub fn key_action(app: &App, key: KeyEvent) -> Option<Action> {
    // Windows reports releases too.
    if key.kind == KeyEventKind::Release {
        return None;
    }
    let chord = key.modifiers - KeyModifiers::SHIFT;
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let code = match key.code {
        KeyCode::Char(c) if chord == KeyModifiers::CONTROL => match c.to_ascii_lowercase() {
            'c' => return Some(Action::Quit),
            'u' if typing(app) => return Some(Action::Clear),
            // What some terminals send for these two keys.
            'h' => KeyCode::Backspace,
            'j' => KeyCode::Enter,
            _ => return None,
        },
        KeyCode::Char(c) if typing(app) && (chord.is_empty() || chord == alt_gr) => {
            return Some(Action::Type(c));
        }
        _ if !chord.is_empty() => return None,
        KeyCode::Char(c) => KeyCode::Char(c.to_ascii_lowercase()),
        code => code,
    };
    BINDINGS.iter().find_map(|binding| {
        let &(_, action) = binding.keys.iter().find(|(key, _)| *key == code)?;
        (binding.applies)(app).then_some(action)
    })
}

/// A paste types into a name field, and never plays.
pub fn paste_actions(app: &App, text: &str) -> Vec<Action> {
    if typing(app) {
        text.trim()
            .chars()
            .take(LONGEST_PASTE)
            .map(Action::Type)
            .collect()
    } else {
        Vec::new()
    }
}

#[cfg(unix)]
pub fn is_suspend(key: KeyEvent) -> bool {
    key.kind == KeyEventKind::Press
        && key.modifiers == KeyModifiers::CONTROL
        && key.code == KeyCode::Char('z')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::{ann_and_ben, at_setup};

    fn press(app: &App, c: char, modifiers: KeyModifiers) -> Option<Action> {
        key_action(app, KeyEvent::new(KeyCode::Char(c), modifiers))
    }

    #[test]
    fn shift_and_case_are_ignored_but_other_chords_never_play() {
        let app = ann_and_ben(3, 3);
        assert_eq!(press(&app, 'Q', KeyModifiers::SHIFT), Some(Action::Quit));
        assert_eq!(
            press(&app, '4', KeyModifiers::SHIFT),
            Some(Action::Digit(4))
        );
        assert_eq!(press(&app, '4', KeyModifiers::CONTROL), None);
        assert_eq!(press(&app, '4', KeyModifiers::ALT), None);
        assert_eq!(
            press(&app, 'j', KeyModifiers::CONTROL),
            Some(Action::Confirm)
        );
    }

    #[test]
    fn a_release_does_nothing() {
        let release =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(key_action(&ann_and_ben(3, 3), release), None);
    }

    #[test]
    fn letters_type_in_a_name_field() {
        let app = at_setup();
        assert_eq!(
            press(&app, 'q', KeyModifiers::NONE),
            Some(Action::Type('q'))
        );
        assert_eq!(
            press(&app, 'ł', KeyModifiers::CONTROL | KeyModifiers::ALT),
            Some(Action::Type('ł'))
        );
        assert_eq!(press(&app, 'h', KeyModifiers::CONTROL), Some(Action::Erase));
        assert_eq!(
            paste_actions(&app, "Al\n"),
            [Action::Type('A'), Action::Type('l')]
        );
        assert_eq!(paste_actions(&ann_and_ben(3, 3), "159"), []);
    }
}
