//! Parses the characters and escape sequences that terminals send for keys, the mouse and bracketed
//! pastes. Any other sequence is consumed whole and ignored, so that none of it is read as keys.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::kitty;

pub const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
const DEL: u8 = 0x7f;
pub const PASTE_START: &[u8] = b"\x1b[200~";
pub const PASTE_END: &[u8] = b"\x1b[201~";

/// The number of bytes consumed, and their event unless they are ignored. `None` if more are needed.
type ParsedInput = Option<(usize, Option<Event>)>;

pub fn parse_first(bytes: &[u8]) -> ParsedInput {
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
        [] | [ESC] | [ESC, ESC] | [ESC, b'[', b'['] => None,
        [ESC, b'[', b'M', ref report @ ..] => {
            // An X10 mouse report: three bytes, each offset by 32.
            let [button, column, row] = report
                .first_chunk()?
                .map(|byte| byte.saturating_sub(32).into());
            Some((6, mouse(button, column, row)))
        }
        // The Linux console's function keys.
        [ESC, b'[', b'[', letter, ..] => Some((4, (letter == b'A').then(|| key(KeyCode::F(1))))),
        [ESC, b'[', ref rest @ ..] => parse_csi(rest).map(|(length, event)| (2 + length, event)),
        [ESC, b'O', ref rest @ ..] => parse_ss3(rest).map(|(length, event)| (2 + length, event)),
        // The control strings OSC, DCS, APC, PM and SOS: replies to queries, such as for a colour.
        [ESC, b']' | b'P' | b'_' | b'^' | b'X', ref rest @ ..] => {
            Some((2 + control_string_length(rest)?, None))
        }
        // rxvt sends Alt with an arrow or a function key as ESC and then that key's sequence.
        [ESC, ESC, b'[' | b'O', ..] if !is_mouse_or_paste(&bytes[1..]) => {
            parse_first(&bytes[1..]).map(|(length, _)| (1 + length, None))
        }
        [ESC, ESC, ..] => Some((1, Some(key(KeyCode::Esc)))),
        // Any other key with Alt, which nothing is bound to. That includes Tab and Enter.
        [ESC, ref rest @ ..] => parse_character(rest).map(|(length, _)| (1 + length, None)),
        _ => parse_character(bytes),
    }
}

pub fn key(code: KeyCode) -> Event {
    Event::Key(KeyEvent::new(code, KeyModifiers::NONE))
}

fn is_mouse_or_paste(bytes: &[u8]) -> bool {
    matches!(bytes, [ESC, b'[', b'<' | b'M', ..]) || bytes.starts_with(PASTE_START)
}

fn parse_character(bytes: &[u8]) -> ParsedInput {
    const MAX_UTF8_LENGTH: usize = 4;
    let start = &bytes[..bytes.len().min(MAX_UTF8_LENGTH)];
    let chunk = start.utf8_chunks().next()?;
    let Some(c) = chunk.valid().chars().next() else {
        let is_incomplete = str::from_utf8(start).is_err_and(|error| error.error_len().is_none());
        return (!is_incomplete).then_some((chunk.invalid().len(), None));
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

/// A CSI sequence after its `ESC [`: parameters, then one final byte.
fn parse_csi(bytes: &[u8]) -> ParsedInput {
    // `$` is the final byte of some rxvt keys, but an intermediate byte in a reply that starts with `?`.
    let is_parameter_byte =
        |&byte: &u8| matches!(byte, b' '..=b'?') && (byte != b'$' || bytes[0] == b'?');
    let end = bytes.iter().position(|byte| !is_parameter_byte(byte))?;
    let final_byte = bytes[end];
    if !final_byte.is_ascii_graphic() {
        // The sequence was cut off, and this byte starts the next input.
        return Some((end, None));
    }
    let parameters = str::from_utf8(&bytes[..end]).unwrap_or_default();
    let numbers: Option<Vec<u16>> = parameters
        .trim_start_matches('<')
        .split(';')
        .map(|n| n.parse().ok())
        .collect();
    let event = match (numbers.as_deref(), final_byte) {
        // An SGR mouse report.
        (Some(&[button, column, row]), b'M') if parameters.starts_with('<') => {
            mouse(button, column, row)
        }
        // An urxvt mouse report.
        (Some(&[button, column, row]), b'M') => mouse(button.wrapping_sub(32), column, row),
        (_, b'u') => kitty::parse_key(parameters).map(Event::Key),
        _ => csi_key(parameters, final_byte).map(key),
    };
    Some((end + 1, event))
}

/// An arrow, editing or function key. With any modifier but Shift, it is ignored.
fn csi_key(parameters: &str, final_byte: u8) -> Option<KeyCode> {
    if parameters.is_empty() {
        return letter_key(final_byte);
    }
    if kitty::parse_modifiers(parameters)?.contains(KeyModifiers::CONTROL) {
        return None;
    }
    match (kitty::number_at(parameters, 0, 0)?, final_byte) {
        (number, b'~') => tilde_key(number),
        (1, letter) => letter_key(letter),
        _ => None,
    }
}

/// An SS3 sequence after its `ESC O`, as F1 to F4 send, and the arrows in application mode. Some
/// terminals put modifiers before the final letter: Konsole's Shift+F1 is `ESC O 2 P`.
fn parse_ss3(bytes: &[u8]) -> ParsedInput {
    let is_parameter_byte = |byte: &u8| matches!(byte, b'0'..=b'9' | b';');
    let end = bytes.iter().position(|byte| !is_parameter_byte(byte))?;
    match bytes[end] {
        letter @ b'@'..=b'~' if end == 0 => Some((1, letter_key(letter).map(key))),
        b'@'..=b'~' => Some((end + 1, None)),
        // The sequence was cut off, and this byte starts the next input.
        _ => Some((end, None)),
    }
}

/// Includes the terminator, BEL or ST. Any other control character cuts the string off.
fn control_string_length(bytes: &[u8]) -> Option<usize> {
    let end = bytes.iter().position(|&byte| byte < b' ')?;
    match bytes[end..] {
        [BEL, ..] => Some(end + 1),
        [ESC, b'\\', ..] => Some(end + 2),
        [ESC] => None,
        _ => Some(end),
    }
}

/// The key of a CSI or SS3 sequence that ends in `letter`.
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

/// The key of `ESC [ number ~`.
fn tilde_key(number: u32) -> Option<KeyCode> {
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
    const MODIFIER_BITS: u16 = 0b1_1100;
    const LEFT_BUTTON: u16 = 0;
    const WHEEL_UP: u16 = 64;
    const WHEEL_DOWN: u16 = 65;
    let kind = match button & !MODIFIER_BITS {
        LEFT_BUTTON => MouseEventKind::Down(MouseButton::Left),
        WHEEL_UP => MouseEventKind::ScrollUp,
        WHEEL_DOWN => MouseEventKind::ScrollDown,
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
