//! Terminal events, turned into the app's [`Input`]. What a key means is up to the screen on show.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::app::{Input, Key, Step, Target};

/// `target_at` says what the last frame drew under the mouse.
pub fn translate(event: Event, target_at: impl Fn(Position) -> Option<Target>) -> Option<Input> {
    match event {
        // Windows reports releases too.
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(key) if control_letter(key) == Some('c') => Some(Input::Interrupt),
        Event::Key(key) => key_of(key).map(Input::Key),
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                target_at(Position::new(mouse.column, mouse.row)).map(Input::Click)
            }
            MouseEventKind::ScrollUp => Some(Input::Wheel(Step::Previous)),
            MouseEventKind::ScrollDown => Some(Input::Wheel(Step::Next)),
            _ => None,
        },
        Event::Resize(..) | Event::FocusGained | Event::FocusLost => None,
    }
}

/// The letter that was pressed with Ctrl.
pub fn control_letter(key: KeyEvent) -> Option<char> {
    let is_chord = key.kind != KeyEventKind::Release && chord(key) == KeyModifiers::CONTROL;
    key.code
        .as_char()
        .filter(|_| is_chord)
        .map(|c| c.to_ascii_lowercase())
}

/// Shift does not count: Caps Lock sets it, and so do the digits of some layouts.
fn chord(key: KeyEvent) -> KeyModifiers {
    key.modifiers - KeyModifiers::SHIFT
}

fn key_of(key: KeyEvent) -> Option<Key> {
    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
    if let Some(letter) = control_letter(key) {
        return match letter {
            'u' => Some(Key::ClearLine),
            // What some terminals send for these two keys.
            'h' => Some(Key::Backspace),
            'j' => Some(Key::Enter),
            _ => None,
        };
    }
    Some(match key.code {
        // Windows reports AltGr so. Anywhere else it is a chord, which must not play or undo.
        KeyCode::Char(c) if chord(key) == ALT_GR && !c.is_ascii_alphanumeric() => Key::Char(c),
        _ if !chord(key).is_empty() => return None,
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::F(1) => Key::F1,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(c: char, modifiers: KeyModifiers) -> Option<Input> {
        translate(
            Event::Key(KeyEvent::new(KeyCode::Char(c), modifiers)),
            |_| None,
        )
    }

    #[test]
    fn shift_is_ignored_but_other_chords_never_play() {
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(
            press('4', KeyModifiers::SHIFT),
            Some(Input::Key(Key::Char('4')))
        );
        assert_eq!(press('ł', alt_gr), Some(Input::Key(Key::Char('ł'))));
        for chord in [KeyModifiers::CONTROL, KeyModifiers::ALT, alt_gr] {
            assert_eq!(press('4', chord), None);
        }
    }

    #[test]
    fn control_letters_stand_for_the_keys_that_send_them() {
        assert_eq!(
            press('j', KeyModifiers::CONTROL),
            Some(Input::Key(Key::Enter))
        );
        assert_eq!(
            press('h', KeyModifiers::CONTROL),
            Some(Input::Key(Key::Backspace))
        );
        assert_eq!(press('C', KeyModifiers::CONTROL), Some(Input::Interrupt));
    }

    #[test]
    fn a_release_does_nothing() {
        let release =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(translate(Event::Key(release), |_| None), None);
    }
}
