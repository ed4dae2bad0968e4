//! Reading a Unix terminal's bytes.

use std::{
    io::{self, Stdin},
    os::fd::AsRawFd,
    time::{Duration, Instant},
};

use crossterm::event::Event;
use filedescriptor::{Error, POLLIN, poll, pollfd};
use rustix::io::{read, retry_on_intr};

use super::decoder::Decoder;

/// How long Esc waits to see whether it starts a longer code. Too short to feel.
const ESC_DELAY: Duration = Duration::from_millis(15);

/// Returns when the terminal has been closed.
pub fn forward(send: impl Fn(Event)) -> io::Result<()> {
    let (terminal, started) = (io::stdin(), Instant::now());
    let mut decoder = Decoder::default();
    let mut chunk = [0; 1024];
    loop {
        if !has_input(&terminal, decoder.holds_only_esc().then_some(ESC_DELAY))? {
            send(decoder.release_esc());
            continue;
        }
        let length = retry_on_intr(|| read(&terminal, &mut chunk))?;
        if length == 0 {
            return Ok(());
        }
        decoder
            .feed(&chunk[..length], started.elapsed())
            .into_iter()
            .for_each(&send);
    }
}

/// The waiting is done here and not in `read`: a suspended job that waits in `read` stops again as
/// soon as `kill %1` wakes it, before it can die.
fn has_input(terminal: &Stdin, within: Option<Duration>) -> io::Result<bool> {
    let mut watched = [pollfd {
        fd: terminal.as_raw_fd(),
        events: POLLIN,
        revents: 0,
    }];
    loop {
        match poll(&mut watched, within) {
            Ok(ready) => return Ok(ready > 0),
            Err(Error::Poll(error) | Error::Io(error))
                if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(io::Error::other(error)),
        }
    }
}
