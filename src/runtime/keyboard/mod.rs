//! The thread that blocks on the terminal's input.
//!
//! On Unix it decodes the bytes itself. crossterm's reader waits for ever for the end of an escape
//! sequence that is incomplete or unknown to it, and swallows keys meanwhile, even Ctrl-C. It also
//! busy-loops on a closed terminal. termina's parser (0.4) swallows Ctrl-C in the same way, and reads the
//! digits of some function keys, such as `ESC O 1;5 Q`, as keys, which would play moves.
//!
//! Windows delivers whole events, so there crossterm is used.

#[cfg(any(not(unix), test))]
pub mod alt_codes;
#[cfg(unix)]
pub mod decoder;
#[cfg(unix)]
mod kitty;
#[cfg(unix)]
mod sequences;

use std::{sync::mpsc::Sender, thread};

#[cfg(unix)]
use unix::forward_events;

use super::{Exit, Message};

pub fn spawn(messages: Sender<Message>) {
    thread::spawn(move || {
        // Sending fails only when the program is exiting.
        let send = |event| drop(messages.send(Message::Terminal(event)));
        let _ = forward_events(send);
        let _ = messages.send(Message::Exit(Exit::Quit));
    });
}

#[cfg(not(unix))]
fn forward_events(send: impl Fn(crossterm::event::Event)) -> std::io::Result<()> {
    let mut alt_codes = alt_codes::AltCodeDetector::default();
    loop {
        send(alt_codes.translate(crossterm::event::read()?));
    }
}

#[cfg(unix)]
mod unix {
    use std::{
        io::{self, Stdin},
        os::fd::AsRawFd,
        time::{Duration, Instant},
    };

    use crossterm::event::Event;
    use filedescriptor::{Error, POLLIN, poll, pollfd};
    use rustix::io::{read, retry_on_intr};

    use super::decoder::KeyDecoder;

    /// An ESC byte with nothing after it for this long is the Esc key, not the start of a sequence.
    const ESC_TIMEOUT: Duration = Duration::from_millis(15);

    /// Returns when the terminal has been closed.
    pub fn forward_events(send: impl Fn(Event)) -> io::Result<()> {
        let (terminal, started) = (io::stdin(), Instant::now());
        let mut decoder = KeyDecoder::default();
        let mut chunk = [0; 1024];
        loop {
            let timeout = decoder.has_only_esc().then_some(ESC_TIMEOUT);
            if !poll_input(&terminal, timeout)? {
                decoder.flush_esc().into_iter().for_each(&send);
                continue;
            }
            let length = retry_on_intr(|| read(&terminal, &mut chunk))?;
            if length == 0 {
                return Ok(());
            }
            for event in decoder.feed(&chunk[..length], started.elapsed()) {
                send(event);
            }
        }
    }

    /// Returns false on a timeout. The thread blocks here and not in `read`: when `kill %1` wakes a
    /// suspended job, a pending `read` would raise SIGTTIN and stop it again before it could exit.
    fn poll_input(terminal: &Stdin, timeout: Option<Duration>) -> io::Result<bool> {
        let mut watched = [pollfd {
            fd: terminal.as_raw_fd(),
            events: POLLIN,
            revents: 0,
        }];
        loop {
            match poll(&mut watched, timeout) {
                Ok(ready) => return Ok(ready > 0),
                Err(Error::Poll(error) | Error::Io(error))
                    if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(io::Error::other(error)),
            }
        }
    }
}
