//! A connection between the two players: one thread reads it, and another writes.

use std::{
    io::{self, Write},
    net::{Shutdown, TcpStream},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{Outlet, Signal, lines::Lines, wire::Wire};
use crate::app::friend::{Letter, News};

/// A side that has nothing to say pings this often. After the longer silence, it is taken to be gone.
const PING: Duration = Duration::from_secs(2);
pub const SILENCE: Duration = Duration::from_secs(7);
/// Enough for a welcome to a round of some thousands of moves.
const LONGEST_LINE: usize = 64 * 1024;
/// The rate limit. What comes faster waits in the sender's own buffers.
const BETWEEN_MESSAGES: Duration = Duration::from_millis(5);

/// Dropping it hangs up, once the letters so far have gone.
pub struct Connection {
    letters: Sender<Letter>,
    /// Disconnects when the writer has done.
    written: Receiver<()>,
}

impl Connection {
    pub fn send(&self, letter: Letter) {
        let _ = self.letters.send(letter);
    }

    /// Hangs up before the program ends, which would take the last letters with it.
    pub fn close(self, patience: Duration) {
        drop(self.letters);
        let _ = self.written.recv_timeout(patience);
    }
}

/// Passes on what comes, beginning with `first`, until the connection is lost.
pub fn serve(mut lines: Lines, first: News, outlet: &Outlet) {
    if let Ok(connection) = start_writer(&lines.stream) {
        outlet.signal(Signal::Opened(connection));
        outlet.news(first);
        while let Some(wire) = receive(&mut lines).filter(|_| outlet.is_wanted()) {
            match wire {
                Wire::Letter(letter) => outlet.news(News::Letter(letter)),
                Wire::Ping => {}
                Wire::Hello { .. } | Wire::OtherVersion => break,
            }
            thread::sleep(BETWEEN_MESSAGES);
        }
    }
    let _ = lines.stream.shutdown(Shutdown::Both);
    outlet.news(News::Lost);
}

/// `None` if the other side has gone, is silent, or sends what is no message.
pub fn receive(lines: &mut Lines) -> Option<Wire> {
    Wire::read(&lines.wait(LONGEST_LINE, Instant::now() + SILENCE).ok()?)
}

pub fn write(mut stream: &TcpStream, wire: &Wire) -> io::Result<()> {
    stream.write_all(wire.to_line().as_bytes())
}

fn start_writer(stream: &TcpStream) -> io::Result<Connection> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(SILENCE))?;
    let stream = stream.try_clone()?;
    let ((letters, queue), (is_writing, written)) = (mpsc::channel(), mpsc::channel());
    thread::spawn(move || {
        let next = || match queue.recv_timeout(PING) {
            Ok(letter) => Some(Wire::Letter(letter)),
            Err(RecvTimeoutError::Timeout) => Some(Wire::Ping),
            Err(RecvTimeoutError::Disconnected) => None,
        };
        while next().is_some_and(|wire| write(&stream, &wire).is_ok()) {}
        let _ = stream.shutdown(Shutdown::Both);
        drop::<Sender<()>>(is_writing);
    });
    Ok(Connection { letters, written })
}
