//! The bytes that terminals send for keys, the mouse and pastes. Every other code is measured, so
//! that none of it is taken for keys, and dropped.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

pub const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
const DEL: u8 = 0x7f;
pub const PASTE_START: &[u8] = b"\x1b[200~";
pub const PASTE_END: &[u8] = b"\x1b[201~";

/// The length of the first code, and what it means. `None` while it is unfinished.
type Code = Option<(usize, Option<Event>)>;

pub fn first_code(bytes: &[u8]) -> Code {
    if let Some(pasted) = bytes.strip_prefix(PASTE_START) {
        let end = pasted
            .windows(PASTE_END.len())
            .position(|window| window == PASTE_END)?;
        let text = String::from_utf8_lossy(&pasted[..end]).into_owned();
        return Some((
            PASTE_START.len() + end + PASTE_END.len(),
            Some(Event::Paste(text)),
        ));
    }
    match *bytes {
        [] | [ESC] | [ESC, b'O'] | [ESC, b'[', b'['] => None,
        [ESC, b'[', b'M', ref report @ ..] => {
            // The old form of mouse report: three bytes, each 32 more than its number.
            let [button, column, row] = report
                .first_chunk()?
                .map(|byte| byte.saturating_sub(32).into());
            Some((6, mouse(button, column, row)))
        }
        // The Linux console's function keys.
        [ESC, b'[', b'[', letter, ..] => Some((4, (letter == b'A').then(|| key(KeyCode::F(1))))),
        [ESC, b'[', ref rest @ ..] => {
            control_sequence(rest).map(|(length, event)| (2 + length, event))
        }
        [ESC, b'O', letter @ b'@'..=b'~', ..] => Some((3, letter_key(letter).map(key))),
        [ESC, b']' | b'P' | b'_' | b'^' | b'X', ref rest @ ..] => {
            Some((2 + string_length(rest)?, None))
        }
        // No code goes on with a control character, so this was the Esc key.
        [ESC, ..b' ', ..] => Some((1, Some(key(KeyCode::Esc)))),
        // A key with Alt, which nothing is bound to.
        [ESC, ref rest @ ..] => character(rest).map(|(length, _)| (1 + length, None)),
        _ => character(bytes),
    }
}

pub fn key(code: KeyCode) -> Event {
    Event::Key(KeyEvent::new(code, KeyModifiers::NONE))
}

fn character(bytes: &[u8]) -> Code {
    const LONGEST: usize = 4;
    let start = &bytes[..bytes.len().min(LONGEST)];
    let chunk = start.utf8_chunks().next()?;
    let Some(c) = chunk.valid().chars().next() else {
        let is_unfinished = str::from_utf8(start).is_err_and(|error| error.error_len().is_none());
        return (!is_unfinished).then_some((chunk.invalid().len(), None));
    };
    let event = match u8::try_from(c) {
        Ok(b'\r') => Some(key(KeyCode::Enter)),
        Ok(b'\t') => Some(key(KeyCode::Tab)),
        Ok(DEL) => Some(key(KeyCode::Backspace)),
        Ok(byte @ 1..=26) => {
            let letter = KeyCode::Char(char::from(b'a' + byte - 1));
            Some(Event::Key(KeyEvent::new(letter, KeyModifiers::CONTROL)))
        }
        _ => (!c.is_control()).then(|| key(KeyCode::Char(c))),
    };
    Some((c.len_utf8(), event))
}

/// What follows `ESC [`: parameters, then one final byte.
fn control_sequence(bytes: &[u8]) -> Code {
    // rxvt ends some keys with a `$`, which in a reply that starts with `?` is not the end.
    let goes_on = |&byte: &u8| matches!(byte, b' '..=b'?') && (byte != b'$' || bytes[0] == b'?');
    let end = bytes.iter().position(|byte| !goes_on(byte))?;
    let last = bytes[end];
    if !last.is_ascii_graphic() {
        // The code was broken off, and this byte starts the next.
        return Some((end, None));
    }
    let parameters = str::from_utf8(&bytes[..end]).unwrap_or_default();
    let numbers: Option<Vec<u16>> = parameters
        .trim_start_matches('<')
        .split(';')
        .map(|n| n.parse().ok())
        .collect();
    let event = match (numbers.as_deref(), last) {
        (Some(&[button, column, row]), b'M') if parameters.starts_with('<') => {
            mouse(button, column, row)
        }
        // rxvt's form of mouse report.
        (Some(&[button, column, row]), b'M') => mouse(button.wrapping_sub(32), column, row),
        (Some(&[number] | &[number, SHIFT]), b'~') => numbered_key(number).map(key),
        (Some(&[1, SHIFT]), letter) => letter_key(letter).map(key),
        (None, letter) if parameters.is_empty() => letter_key(letter).map(key),
        _ => None,
    };
    Some((end + 1, event))
}

/// The parameter that says that only Shift was held. With any other, a key is dropped.
const SHIFT: u16 = 2;

/// The length of a reply such as a colour, up to and with its terminator.
fn string_length(bytes: &[u8]) -> Option<usize> {
    let end = bytes.iter().position(|&byte| byte < b' ')?;
    match bytes[end..] {
        [BEL, ..] => Some(end + 1),
        [ESC, b'\\', ..] => Some(end + 2),
        [ESC] => None,
        _ => Some(end),
    }
}

fn letter_key(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'H' => KeyCode::Home,
        b'F' => KeyCode::End,
        b'P' => KeyCode::F(1),
        b'Z' => KeyCode::BackTab,
        _ => return None,
    })
}

fn numbered_key(number: u16) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        11 => KeyCode::F(1),
        _ => return None,
    })
}

/// `column` and `row` count from 1.
fn mouse(button: u16, column: u16, row: u16) -> Option<Event> {
    const HELD_KEYS: u16 = 0b1_1100;
    let kind = match button & !HELD_KEYS {
        0 => MouseEventKind::Down(MouseButton::Left),
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (column.checked_sub(1)?, row.checked_sub(1)?);
    Some(Event::Mouse(MouseEvent {
        kind,
        column,
        row,
        modifiers: KeyModifiers::NONE,
    }))
}
