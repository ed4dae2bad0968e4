//! Turns a stream of bytes into events. It buffers escape sequences that a slow connection has split,
//! and discards those that are never completed.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};

use super::sequences::{ESC, PASTE_END, PASTE_START, key, parse_first};

const CTRL_C: u8 = 0x03;
/// How long to keep the first two bytes of a sequence. It is short because Alt+[ sends them too.
const PREFIX_TIMEOUT: Duration = Duration::from_millis(250);
/// How long to keep a longer incomplete sequence, and the longest pause within a paste.
const SEQUENCE_TIMEOUT: Duration = Duration::from_secs(1);
/// A longer paste or control string loses its middle, which bounds memory.
const MAX_PENDING_BYTES: usize = 2048;

#[derive(Default)]
pub struct KeyDecoder {
    /// An incomplete sequence.
    pending: Vec<u8>,
    /// When `pending` began, or when the last bytes of a paste arrived.
    pending_since: Duration,
    /// The last byte was an ESC, and was taken for the Esc key.
    has_flushed_esc: bool,
}

impl KeyDecoder {
    /// `now` is a monotonic time with any origin.
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<Event> {
        let timeout = if self.pending.len() <= 2 {
            PREFIX_TIMEOUT
        } else {
            SEQUENCE_TIMEOUT
        };
        let is_in_time = now.saturating_sub(self.pending_since) <= timeout;
        if !is_in_time {
            self.pending.clear();
        }
        // The flushed ESC began a sequence after all. Put it back, or the digits would play moves.
        if self.has_flushed_esc && is_in_time && continues_sequence(bytes) {
            self.pending.push(ESC);
        }
        self.has_flushed_esc = false;
        // Ctrl-C must always quit, so it cancels any incomplete sequence before it.
        let (before, interrupt) = match bytes.iter().position(|&byte| byte == CTRL_C) {
            Some(index) => bytes.split_at(index),
            None => (bytes, &[][..]),
        };
        let mut events = self.decode(before, now);
        if !interrupt.is_empty() {
            self.pending.clear();
            events.extend(self.decode(interrupt, now));
        }
        events
    }

    /// Whether the Esc key, pressed once or twice, would account for all that is pending.
    pub fn has_only_esc(&self) -> bool {
        matches!(self.pending[..], [ESC] | [ESC, ESC])
    }

    /// Reports each pending ESC as the Esc key, because nothing has followed it.
    pub fn flush_esc(&mut self) -> Vec<Event> {
        self.has_flushed_esc = true;
        self.pending.drain(..).map(|_| key(KeyCode::Esc)).collect()
    }

    fn decode(&mut self, bytes: &[u8], now: Duration) -> Vec<Event> {
        let carried_over = self.pending.len();
        self.pending.extend(bytes);
        let (mut events, mut consumed) = (Vec::new(), 0);
        while let Some((length, event)) = parse_first(&self.pending[consumed..]) {
            consumed += length;
            events.extend(event);
        }
        self.pending.drain(..consumed);
        let is_new_sequence = consumed >= carried_over;
        if is_new_sequence || self.pending.starts_with(PASTE_START) {
            self.pending_since = now;
        }
        // The last bytes stay, as they may be the start of the terminator.
        let keep_from = self.pending.len().saturating_sub(PASTE_END.len());
        if keep_from > MAX_PENDING_BYTES {
            self.pending.drain(MAX_PENDING_BYTES..keep_from);
        }
        events
    }
}

/// Whether `bytes`, which come soon after an ESC, are the rest of a sequence and not the next key.
fn continues_sequence(bytes: &[u8]) -> bool {
    match bytes {
        [b'[' | b']' | b'O', ..] => true,
        // These begin control strings, but some are shortcuts too. A key arrives by itself.
        [b'P' | b'_' | b'^' | b'X', rest @ ..] => !rest.is_empty(),
        _ => false,
    }
}
