//! Bytes into events, however a slow link splits them, and whatever is left unfinished.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};

use super::codes::{ESC, PASTE_END, PASTE_START, first_code, key};

const CTRL_C: u8 = 0x03;
/// How long the rest may take of a code that has barely begun. A person may have typed that much.
const SHORT_WAIT: Duration = Duration::from_millis(250);
/// How long the rest of any other code may take, and how long a paste may fall silent.
const LONG_WAIT: Duration = Duration::from_secs(1);
/// Of a longer paste or reply, the middle is dropped.
const MOST_PENDING: usize = 2048;

#[derive(Default)]
pub struct Decoder {
    /// The start of a code.
    pending: Vec<u8>,
    /// When that began, or when a paste last went on.
    since: Duration,
    /// The last byte was an ESC, and was taken for the Esc key.
    has_released_esc: bool,
}

impl Decoder {
    /// `now` is the time since any fixed moment.
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<Event> {
        let wait = if self.pending.len() <= 2 {
            SHORT_WAIT
        } else {
            LONG_WAIT
        };
        let is_in_time = now.saturating_sub(self.since) <= wait;
        if !is_in_time {
            self.pending.clear();
        }
        // That ESC began a code after all, whose digits must not play moves.
        if self.has_released_esc && is_in_time && matches!(bytes, [b'[' | b']', ..]) {
            self.pending.push(ESC);
        }
        self.has_released_esc = false;
        // Nothing that came before it may keep Ctrl-C from quitting.
        let (before, interrupt) = match bytes.iter().position(|&byte| byte == CTRL_C) {
            Some(place) => bytes.split_at(place),
            None => (bytes, &[][..]),
        };
        let mut events = self.decode(before, now);
        if !interrupt.is_empty() {
            self.pending.clear();
            events.extend(self.decode(interrupt, now));
        }
        events
    }

    pub fn holds_only_esc(&self) -> bool {
        self.pending == [ESC]
    }

    /// Takes that ESC for the key, since nothing has followed it.
    pub fn release_esc(&mut self) -> Event {
        self.pending.clear();
        self.has_released_esc = true;
        key(KeyCode::Esc)
    }

    fn decode(&mut self, bytes: &[u8], now: Duration) -> Vec<Event> {
        let held = self.pending.len();
        self.pending.extend(bytes);
        let (mut events, mut used) = (Vec::new(), 0);
        while let Some((length, event)) = first_code(&self.pending[used..]) {
            used += length;
            events.extend(event);
        }
        self.pending.drain(..used);
        if used >= held || self.pending.starts_with(PASTE_START) {
            self.since = now;
        }
        let keep_from = self.pending.len().saturating_sub(PASTE_END.len());
        if keep_from > MOST_PENDING {
            self.pending.drain(MOST_PENDING..keep_from);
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

    /// What the app hears of `chunks`, which come `gap` milliseconds apart.
    fn heard<'a>(chunks: impl IntoIterator<Item = &'a [u8]>, gap: u64) -> Vec<Input> {
        let mut decoder = Decoder::default();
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
                    heard(bytes.as_bytes().chunks(size), 10),
                    std::slice::from_ref(&input),
                    "{bytes:?}"
                );
            }
        }
    }

    #[test]
    fn other_codes_play_nothing_and_swallow_nothing() {
        let codes = [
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
        for code in codes {
            let bytes = format!("{code}5");
            for size in 1..=bytes.len() {
                assert_eq!(heard(bytes.as_bytes().chunks(size), 10), [FIVE], "{code:?}");
            }
        }
    }

    #[test]
    fn an_unfinished_code_is_given_up() {
        for (code, gap) in [
            ("\x1b[", 300),
            ("\x1bO", 300),
            ("\x1b]11;rgb:12", 1100),
            ("\x1b[200~12", 1100),
        ] {
            assert_eq!(heard([code.as_bytes(), b"5"], gap), [FIVE], "{code:?}");
        }
    }

    #[test]
    fn a_code_whose_esc_was_taken_for_the_key_still_plays_nothing() {
        let mut decoder = Decoder::default();
        decoder.feed(b"\x1b", Duration::ZERO);
        decoder.release_esc();
        assert_eq!(
            decoder.feed(b"]11;rgb:1/2/3\x07", Duration::from_millis(100)),
            []
        );
    }

    #[test]
    fn a_huge_paste_is_one_event_of_bounded_size() {
        let paste = format!("\x1b[200~{}\x1b[201~5", "1".repeat(100_000));
        let inputs = heard(paste.as_bytes().chunks(1000), 500);
        assert!(matches!(&inputs[..], [Input::Paste(text), FIVE] if text.len() < 2 * MOST_PENDING));
    }

    #[test]
    fn ctrl_c_is_heard_whatever_came_before_it() {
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
                heard(junk.chunks(rng.usize(1..20)), 1).last(),
                Some(&Input::Interrupt),
                "{junk:?}"
            );
        }
    }
}
