//! Keys in the kitty keyboard protocol: `ESC [ code:shifted ; modifiers:event ; text u`.
//!
//! The game never asks for this protocol, but a program that crashed can leave it on. Decoding it is
//! safer than sending the sequence that turns it off, which not every terminal understands.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// The key of a sequence that ends in `u`.
pub fn parse_key(parameters: &str) -> Option<KeyEvent> {
    let modifiers = parse_modifiers(parameters)?;
    let has_shift = modifiers.contains(KeyModifiers::SHIFT);
    let code = match number_at(parameters, 0, 0)? {
        9 if has_shift => KeyCode::BackTab,
        9 => KeyCode::Tab,
        13 => KeyCode::Enter,
        27 => KeyCode::Esc,
        127 => KeyCode::Backspace,
        // Unicode's private use area, where the protocol numbers the keys that have no character.
        code @ 0xe000..=0xf8ff => keypad_key(code)?,
        code => KeyCode::Char(typed_character(parameters, code, has_shift)?),
    };
    Some(KeyEvent::new(code, modifiers))
}

/// The modifiers of any key's sequence, since the protocol extends the field that xterm has for them.
/// `None` if the key was released, or has a modifier other than Shift and Ctrl.
pub fn parse_modifiers(parameters: &str) -> Option<KeyModifiers> {
    const SHIFT: u32 = 1;
    const CTRL: u32 = 4;
    const CAPS_AND_NUM_LOCK: u32 = 64 | 128;
    const RELEASE: u32 = 3;
    if number_at(parameters, 1, 1) == Some(RELEASE) {
        return None;
    }
    // The field is one more than the bits.
    let bits = number_at(parameters, 1, 0).unwrap_or(1).checked_sub(1)?;
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, bits & SHIFT != 0);
    modifiers.set(KeyModifiers::CONTROL, bits & CTRL != 0);
    (bits & !(SHIFT | CTRL | CAPS_AND_NUM_LOCK) == 0).then_some(modifiers)
}

/// `;` separates the fields, and `:` the parts of a field. Both count from 0.
pub fn number_at(parameters: &str, field: usize, part: usize) -> Option<u32> {
    let field = parameters.split(';').nth(field)?;
    field.split(':').nth(part)?.parse().ok()
}

/// `code` is the key's character without Shift. The terminal may or may not say what Shift made of it.
fn typed_character(parameters: &str, code: u32, has_shift: bool) -> Option<char> {
    let (text, shifted) = (number_at(parameters, 2, 0), number_at(parameters, 0, 1));
    let c = match text.or(shifted) {
        Some(typed) => char::from_u32(typed)?,
        None if has_shift => char::from_u32(code)?.to_uppercase().next()?,
        None => char::from_u32(code)?,
    };
    (!c.is_control()).then_some(c)
}

fn keypad_key(code: u32) -> Option<KeyCode> {
    const KEYPAD_0: u32 = 57399;
    const KEYPAD_9: u32 = 57408;
    Some(match code {
        KEYPAD_0..=KEYPAD_9 => KeyCode::Char(char::from_digit(code - KEYPAD_0, 10)?),
        57409 => KeyCode::Char('.'),
        57414 => KeyCode::Enter,
        57417 => KeyCode::Left,
        57418 => KeyCode::Right,
        57419 => KeyCode::Up,
        57420 => KeyCode::Down,
        57423 => KeyCode::Home,
        57424 => KeyCode::End,
        57426 => KeyCode::Delete,
        _ => return None,
    })
}
