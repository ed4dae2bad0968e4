//! The thread that blocks on the terminal's input. It has a thread of its own because crossterm
//! spins for ever on a terminal that has been closed.

use std::{io, sync::mpsc::Sender, thread, time::Duration};

use crossterm::event::{self, Event, KeyCode};

use super::{Exit, Heard, Message};

/// How long Esc waits to see whether it starts a longer code. Too short to feel.
const ESC_DELAY: Duration = Duration::from_millis(15);
/// How long the rest of such a code may still take over a slow link.
const TAIL_DELAY: Duration = Duration::from_millis(250);

pub fn spawn(messages: Sender<Message>) {
    thread::spawn(move || {
        // The receiver only goes when the program ends.
        let send = |event| drop(messages.send(Message::Heard(Heard::Event(event))));
        let _ = forward(send);
        let _ = messages.send(Message::End(Exit::Quit));
    });
}

/// A mouse report or an arrow key that is split after its ESC arrives as Esc, `[` and characters
/// that would play moves. Those are dropped.
fn forward(send: impl Fn(Event)) -> io::Result<()> {
    let mut current = event::read()?;
    loop {
        if key_code(&current) != Some(KeyCode::Esc) {
            send(current);
            current = event::read()?;
            continue;
        }
        let at_once = event::poll(ESC_DELAY)?;
        if !at_once {
            send(current.clone());
        }
        let soon = at_once || event::poll(TAIL_DELAY)?;
        let mut next = event::read()?;
        if soon && key_code(&next) == Some(KeyCode::Char('[')) {
            skip_tail()?;
            next = event::read()?;
        } else if at_once {
            send(current);
        }
        current = next;
    }
}

/// Reads a code's parameters and its final character.
fn skip_tail() -> io::Result<()> {
    while event::poll(TAIL_DELAY)?
        && matches!(key_code(&event::read()?), Some(KeyCode::Char('0'..='?')))
    {}
    Ok(())
}

fn key_code(event: &Event) -> Option<KeyCode> {
    event.as_key_press_event().map(|key| key.code)
}
