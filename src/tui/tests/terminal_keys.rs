//! The terminal's key events, as the app gets them.

use crossterm::event::{Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::{
    runtime::keyboard::alt_codes::AltCodeDetector,
    tui::{FrameInfo, Input, Key, control_letter, input_of},
};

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
    assert_eq!(press('ł', alt_gr), Some(Input::Paste("ł".to_owned())));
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

#[test]
fn control_letters_go_by_position() {
    for (typed, letter) in [('с', 'c'), ('Я', 'z'), ('ψ', 'c'), ('λ', 'l')] {
        let key = KeyEvent::new(KeyCode::Char(typed), KeyModifiers::CONTROL);
        assert_eq!(control_letter(key), Some(letter));
    }
}

#[test]
fn alt_gr_types_the_shortcuts_of_other_layouts_only_as_text() {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    for c in ['é', 'г', '-'] {
        assert_eq!(press(c, alt_gr), Some(Input::Paste(c.into())));
    }
    assert_eq!(press('?', alt_gr), Some(Input::Key(Key::Char('?'))));
}

/// The text that a Windows console's events type. `↓a` is a press of `a`, and `↑a` a release.
fn typed_on_windows(events: &str) -> String {
    let mut alt_codes = AltCodeDetector::default();
    let typed = events.split(' ').filter_map(|event| {
        let kind = if event.starts_with('↓') {
            KeyEventKind::Press
        } else {
            KeyEventKind::Release
        };
        let code = KeyCode::Char(event.chars().last().unwrap());
        let event = TerminalEvent::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind));
        match input_of(alt_codes.translate(event), &FrameInfo::default())? {
            Input::Key(Key::Char(c)) => Some(c.into()),
            Input::Paste(text) => Some(text),
            other => panic!("{other:?} is not text"),
        }
    });
    typed.collect()
}

#[test]
fn an_alt_code_is_text_and_no_other_release_is() {
    for (what, events, text) in [
        ("an Alt code", "↓Z ↑Z ↓o ↑o ↑ë", "Zoë"),
        ("one after a repeating key", "↓é ↓é ↑é ↑é", "ééé"),
        ("keys that overlap", "↓д ↓а ↑д ↑а", "да"),
        ("Shift let go first", "↓2 ↑é", "2"),
        ("a dead key", "↑΄ ↓ά ↑α", "ά"),
        ("a key pressed in another window", "↑v", ""),
    ] {
        assert_eq!(typed_on_windows(events), text, "{what}");
    }
}
