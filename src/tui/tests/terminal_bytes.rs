//! A Unix terminal's bytes, as the app gets them.

use std::time::Duration;

use crossterm::event::Event as TerminalEvent;
use fastrand::Rng;
use ratatui::layout::Rect;
use tictactoe::Cell;

use crate::{
    runtime::keyboard::decoder::KeyDecoder,
    tui::{
        FrameInfo, control_letter,
        event::{ClickTarget, Input, Key, Step},
        input_of,
    },
};

/// The `chunks` arrive `gap` milliseconds apart.
fn events_of<'a>(chunks: impl IntoIterator<Item = &'a [u8]>, gap: u64) -> Vec<TerminalEvent> {
    let mut decoder = KeyDecoder::default();
    let times = (0..).map(|number| Duration::from_millis(number * gap));
    chunks
        .into_iter()
        .zip(times)
        .flat_map(|(chunk, now)| decoder.feed(chunk, now))
        .collect()
}

/// The frame has one cell to click, in column 11 of row 5.
fn decode_chunks<'a>(chunks: impl IntoIterator<Item = &'a [u8]>, gap: u64) -> Vec<Input> {
    let mut frame = FrameInfo::default();
    frame.clickable(Rect::new(11, 5, 1, 1), ClickTarget::Cell(Cell::new(5, 11)));
    let events = events_of(chunks, gap).into_iter();
    events.filter_map(|event| input_of(event, &frame)).collect()
}

const FIVE: Input = Input::Key(Key::Char('5'));

#[test]
fn keys_clicks_and_pastes_are_read_however_they_are_split() {
    let click = Input::Click(ClickTarget::Cell(Cell::new(5, 11)));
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
        // Shift+F1 to F4 in Konsole, and Ctrl+F2 in older terminals.
        "\x1bO2P",
        "\x1bO2Q",
        "\x1bO2R",
        "\x1bO2S",
        "\x1bO1;5Q",
        // Alt with Tab, Enter and Ctrl-U.
        "\x1b\t",
        "\x1b\r",
        "\x1b\x15",
        // Alt with Up in xterm, and with Up, Page Up and Shift+Tab in rxvt.
        "\x1b[1;3A",
        "\x1b\x1b[A",
        "\x1b\x1bOA",
        "\x1b\x1b[5~",
        "\x1b\x1b[Z",
        // The kitty protocol: two releases, Alt+1, Ctrl+1, Shift alone, a reply, and no character.
        "\x1b[49;1:3u",
        "\x1b[1;1:3A",
        "\x1b[49;3u",
        "\x1b[49;5u",
        "\x1b[57441;2u",
        "\x1b[?1u",
        "\x1b[55296u",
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
        ("\x1bO2", 1100),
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
    for rest in [
        "]11;rgb:1/2/3\x07",
        "O2Q",
        "P>|XTerm(390)\x1b\\",
        "_Gi=1;OK\x1b\\",
    ] {
        let mut decoder = KeyDecoder::default();
        decoder.feed(b"\x1b", Duration::ZERO);
        decoder.flush_esc();
        let events = decoder.feed(rest.as_bytes(), Duration::from_millis(100));
        assert_eq!(events, [], "{rest:?}");
    }
}

#[test]
fn esc_still_counts_before_another_esc_a_click_or_a_paste() {
    for next in ["\x1b\x1b", "\x1b[<0;12;6M", "\x1b[200~1\x1b[201~"] {
        let inputs = decode_chunks([format!("\x1b{next}").as_bytes()], 0);
        assert_eq!(inputs[0], Input::Key(Key::Esc), "{next:?}");
    }
    let mut decoder = KeyDecoder::default();
    assert_eq!(decoder.feed(b"\x1b\x1b", Duration::ZERO), []);
    assert!(decoder.has_only_esc());
    assert_eq!(decoder.flush_esc().len(), 2);
}

#[test]
fn keys_are_read_in_the_kitty_protocol() {
    for (what, bytes, key) in [
        ("Esc", "\x1b[27u", Key::Esc),
        ("Enter", "\x1b[13u", Key::Enter),
        ("Shift+Tab", "\x1b[9;2u", Key::BackTab),
        ("Backspace", "\x1b[127u", Key::Backspace),
        ("Ctrl-U", "\x1b[117;5u", Key::ClearLine),
        ("Ctrl-U in Russian", "\x1b[1075::117;5u", Key::ClearLine),
        ("Up with Num Lock", "\x1b[1;129A", Key::Up),
        ("Delete repeating", "\x1b[3;1:2~", Key::Delete),
        ("the keypad's 5", "\x1b[57404;129u", Key::Char('5')),
        ("the keypad's Enter", "\x1b[57414u", Key::Enter),
        ("Shift+A", "\x1b[97;2u", Key::Char('A')),
        ("Shift+/", "\x1b[47:63;2u", Key::Char('?')),
        ("text from a dead key", "\x1b[101;;233u", Key::Char('é')),
    ] {
        for size in 1..=bytes.len() {
            let inputs = decode_chunks(bytes.as_bytes().chunks(size), 10);
            assert_eq!(inputs, [Input::Key(key)], "{what}");
        }
    }
}

#[test]
fn a_huge_paste_is_one_event_of_bounded_size() {
    let paste = format!("\x1b[200~{}\x1b[201~5", "1".repeat(100_000));
    let inputs = decode_chunks(paste.as_bytes().chunks(1000), 500);
    assert!(matches!(&inputs[..], [Input::Paste(text), FIVE] if text.len() < 4096));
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
        junk.push(b'\x03');
        let events = events_of(junk.chunks(rng.usize(1..20)), 1);
        let last_key = events.last().and_then(TerminalEvent::as_key_event);
        assert_eq!(last_key.and_then(control_letter), Some('c'), "{junk:?}");
    }
}
