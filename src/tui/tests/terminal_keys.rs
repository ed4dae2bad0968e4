//! The terminal's key events, as the app gets them.

use crossterm::event::{Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::tui::{FrameInfo, Input, Key, control_letter, input_of};

fn press(c: char, modifiers: KeyModifiers) -> Option<Input> {
    input_of(
        TerminalEvent::Key(KeyEvent::new(KeyCode::Char(c), modifiers)),
        &FrameInfo::default(),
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
    let with_caps_lock = KeyEvent::new(KeyCode::Char('C'), KeyModifiers::CONTROL);
    assert_eq!(control_letter(with_caps_lock), Some('c'));
}

#[test]
fn a_release_does_nothing() {
    let release =
        KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
    assert_eq!(
        input_of(TerminalEvent::Key(release), &FrameInfo::default()),
        None
    );
}
