//! The thread that blocks on the terminal's input.
//!
//! On Unix it decodes the bytes itself. crossterm's reader waits for ever for the end of an escape
//! sequence that is incomplete or unknown to it, and swallows keys meanwhile, even Ctrl-C. It also
//! busy-loops on a closed terminal. Windows delivers whole events, so there crossterm is used.

#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod sequences;
#[cfg(unix)]
mod unix;

use std::{sync::mpsc::Sender, thread};

#[cfg(unix)]
use unix::forward_events;

use super::{Exit, Heard, Message};

pub fn spawn(messages: Sender<Message>) {
    thread::spawn(move || {
        // Sending fails only when the program is exiting.
        let send = |event| drop(messages.send(Message::Heard(Heard::Event(event))));
        let _ = forward_events(send);
        let _ = messages.send(Message::End(Exit::Quit));
    });
}

#[cfg(not(unix))]
fn forward_events(send: impl Fn(crossterm::event::Event)) -> std::io::Result<()> {
    loop {
        send(crossterm::event::read()?);
    }
}
