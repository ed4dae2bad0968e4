//! The thread that blocks on the terminal's input.
//!
//! On Unix it reads the bytes itself. crossterm's reader waits for ever for the end of an escape code
//! that is unfinished or unknown to it, and swallows the keys meanwhile, Ctrl-C too. It also spins on
//! a terminal that has been closed. Windows hands over whole events, and there crossterm serves.

#[cfg(unix)]
mod codes;
#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod unix;

use std::{sync::mpsc::Sender, thread};

#[cfg(unix)]
use unix::forward;

use super::{Exit, Heard, Message};

pub fn spawn(messages: Sender<Message>) {
    thread::spawn(move || {
        // The receiver only goes when the program ends.
        let send = |event| drop(messages.send(Message::Heard(Heard::Event(event))));
        let _ = forward(send);
        let _ = messages.send(Message::End(Exit::Quit));
    });
}

#[cfg(not(unix))]
fn forward(send: impl Fn(crossterm::event::Event)) -> std::io::Result<()> {
    loop {
        send(crossterm::event::read()?);
    }
}
