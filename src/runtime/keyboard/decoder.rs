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
        if self.has_flushed_esc && is_in_time && matches!(bytes, [b'[' | b']', ..]) {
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

    pub fn has_lone_esc(&self) -> bool {
        self.pending == [ESC]
    }

    /// Reports the pending ESC as the Esc key, because nothing has followed it.
    pub fn flush_esc(&mut self) -> Event {
        self.pending.clear();
        self.has_flushed_esc = true;
        key(KeyCode::Esc)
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use ratatui::layout::Position;
    use tictactoe::Cell;

    use super::*;
    use crate::{
        app::{Input, Key, Step, Target},
        input::translate,
    };

    /// The inputs that the app gets from `chunks`, which arrive `gap` milliseconds apart.
    fn decode_chunks<'a>(chunks: impl IntoIterator<Item = &'a [u8]>, gap: u64) -> Vec<Input> {
        let mut decoder = KeyDecoder::default();
        let times = (0..).map(|number| Duration::from_millis(number * gap));
        let events = chunks
            .into_iter()
            .zip(times)
            .flat_map(|(chunk, now)| decoder.feed(chunk, now));
        let under = |at: Position| Some(Target::Cell(Cell::new(at.y.into(), at.x.into())));
        events.filter_map(|event| translate(event, under)).collect()
    }

    const FIVE: Input = Input::Key(Key::Char('5'));

    #[test]
    fn keys_clicks_and_pastes_are_read_however_they_are_split() {
        let click = Input::Click(Target::Cell(Cell::new(5, 11)));
        for (bytes, input) in [
            ("山", Input::Key(Key::Char('山'))),
            ("\x1b[A", Input::Key(Key::Up)),
            ("\x1bOD", Input::Key(Key::Left)),
            ("\x1b[1;2C", Input::Key(Key::Right)),
            ("\x1b[3~", Input::Key(Key::Delete)),
            ("\x1b[Z", Input::Key(Key::BackTab)),
            ("\x1b[[A", Input::Key(Key::F1)),
            ("\n", Input::Key(Key::Enter)),
            ("\x1b[<0;12;6M\x1b[<0;12;6m", click.clone()),
            ("\x1b[32;12;6M", click.clone()),
            ("\x1b[M ,&", click),
            ("\x1b[<65;1;1M", Input::Wheel(Step::Next)),
            (
                "\x1b[200~1\x1b[Aq\x1b[201~",
                Input::Paste("1\x1b[Aq".to_owned()),
            ),
        ] {
            for size in 1..=bytes.len() {
                assert_eq!(
                    decode_chunks(bytes.as_bytes().chunks(size), 10),
                    std::slice::from_ref(&input),
                    "{bytes:?}"
                );
            }
        }
    }

    #[test]
    fn other_sequences_are_ignored_and_swallow_no_keys() {
        let sequences = [
            "\x1b[3$",
            "\x1b[?997;1n",
            "\x1b[?2026;2$y",
            "\x1b[E",
            "\x1b[1;5A",
            "\x1b[<35;12;6M",
            "\x1b4",
            "\x1c",
            "\x1b]11;rgb:1234/5678/9abc\x07",
            "\x1b]11;rgb:1234/5678/9abc\x1b\\",
            "\x1bP>|XTerm(390)\x1b\\",
        ];
        for sequence in sequences {
            let bytes = format!("{sequence}5");
            for size in 1..=bytes.len() {
                assert_eq!(
                    decode_chunks(bytes.as_bytes().chunks(size), 10),
                    [FIVE],
                    "{sequence:?}"
                );
            }
        }
    }

    #[test]
    fn an_incomplete_sequence_times_out() {
        for (sequence, gap) in [
            ("\x1b[", 300),
            ("\x1bO", 300),
            ("\x1b]11;rgb:12", 1100),
            ("\x1b[200~12", 1100),
        ] {
            assert_eq!(
                decode_chunks([sequence.as_bytes(), b"5"], gap),
                [FIVE],
                "{sequence:?}"
            );
        }
    }

    #[test]
    fn a_sequence_is_still_ignored_after_its_esc_was_flushed() {
        let mut decoder = KeyDecoder::default();
        decoder.feed(b"\x1b", Duration::ZERO);
        decoder.flush_esc();
        assert_eq!(
            decoder.feed(b"]11;rgb:1/2/3\x07", Duration::from_millis(100)),
            []
        );
    }

    #[test]
    fn a_huge_paste_is_one_event_of_bounded_size() {
        let paste = format!("\x1b[200~{}\x1b[201~5", "1".repeat(100_000));
        let inputs = decode_chunks(paste.as_bytes().chunks(1000), 500);
        assert!(
            matches!(&inputs[..], [Input::Paste(text), FIVE] if text.len() < 2 * MAX_PENDING_BYTES)
        );
    }

    #[test]
    fn ctrl_c_is_decoded_whatever_came_before_it() {
        let pieces: [&[u8]; 12] = [
            b"\x1b", b"[", b"]", b"O", b"M", b"P", b"200~", b"<", b"1;", b"?", b"\xe5", b"\xff",
        ];
        let mut rng = Rng::with_seed(3);
        for _ in 0..3000 {
            let mut junk: Vec<u8> = (0..rng.usize(..8))
                .flat_map(|_| rng.choice(pieces).unwrap())
                .copied()
                .collect();
            junk.push(CTRL_C);
            assert_eq!(
                decode_chunks(junk.chunks(rng.usize(1..20)), 1).last(),
                Some(&Input::Interrupt),
                "{junk:?}"
            );
        }
    }
}
