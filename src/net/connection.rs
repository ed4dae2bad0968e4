//! A connection between the two players: one thread reads it, and another writes.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::{Shutdown, TcpStream},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{NetEvent, PeerMessage, Reporter, message::DecodeError};

/// A side that has nothing to send pings this often.
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);
/// A peer that sends nothing for this long is taken to be gone.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(7);
/// Enough for a welcome to a round of some thousands of moves.
const MAX_LINE_BYTES: usize = 64 * 1024;
/// The rate limit. Messages that come faster wait in the sender's own buffers.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(5);

/// The writing half. Dropping it closes the connection, once the queued messages have been written.
pub struct Connection {
    queue: Sender<PeerMessage>,
    /// Disconnects when the writer thread has ended.
    writer_done: Receiver<()>,
}

impl Connection {
    fn start_writer(stream: &TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(IDLE_TIMEOUT))?;
        let stream = stream.try_clone()?;
        let (queue, queued) = mpsc::channel();
        let (writer_running, writer_done) = mpsc::channel::<()>();
        thread::spawn(move || {
            let next = || match queued.recv_timeout(HEARTBEAT_INTERVAL) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Timeout) => Some(PeerMessage::Ping),
                Err(RecvTimeoutError::Disconnected) => None,
            };
            while next().is_some_and(|message| write(&stream, &message).is_ok()) {}
            let _ = stream.shutdown(Shutdown::Both);
            drop(writer_running);
        });
        Ok(Self { queue, writer_done })
    }

    pub fn send(&self, message: PeerMessage) {
        let _ = self.queue.send(message);
    }

    /// Waits for the queued messages to be written, which the end of the program would not.
    pub fn close(self, timeout: Duration) {
        drop(self.queue);
        let _ = self.writer_done.recv_timeout(timeout);
    }
}

pub fn write(mut stream: &TcpStream, message: &PeerMessage) -> io::Result<()> {
    stream.write_all(message.encode().as_bytes())
}

/// The reading half: it splits the stream into lines of limited length.
pub struct MessageReader {
    pub stream: TcpStream,
    /// The bytes after the last whole line.
    buffer: Vec<u8>,
}

impl MessageReader {
    pub fn new(stream: TcpStream) -> Self {
        Self {
            stream,
            buffer: Vec::new(),
        }
    }

    /// Reports the `handshake`, and then each message until the connection is lost.
    pub fn run(mut self, handshake: NetEvent, reporter: &Reporter) {
        if let Ok(connection) = Connection::start_writer(&self.stream) {
            let _ = reporter.connections.send(connection);
            reporter.report(handshake);
            while let Some(Ok(message)) = self.receive()
                && !reporter.is_cancelled()
            {
                if message != PeerMessage::Ping {
                    reporter.report(NetEvent::Received(message));
                }
                thread::sleep(MESSAGE_INTERVAL);
            }
        }
        let _ = self.stream.shutdown(Shutdown::Both);
        reporter.report(NetEvent::Disconnected);
    }

    /// Waits for the next message. `None` if the peer has gone or is silent.
    pub fn receive(&mut self) -> Option<Result<PeerMessage, DecodeError>> {
        // The deadline is for the whole line, so a trickle of bytes cannot put it off.
        let deadline = Instant::now() + IDLE_TIMEOUT;
        loop {
            let time_left = deadline.checked_duration_since(Instant::now())?;
            self.stream.set_read_timeout(Some(time_left)).ok()?;
            if let Some(line) = self.poll_line(MAX_LINE_BYTES).ok()? {
                return Some(PeerMessage::decode(&line));
            }
        }
    }

    /// A whole line of at most `max_bytes`, if there is one after reading at most once.
    pub fn poll_line(&mut self, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        use ErrorKind::{Interrupted, TimedOut, WouldBlock};
        if !self.buffer.contains(&b'\n') {
            let mut chunk = [0; 2048];
            match self.stream.read(&mut chunk) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => self.buffer.extend(&chunk[..count]),
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
                Err(error) => return Err(error),
            }
        }
        let end = self.buffer.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(self.buffer.len()) > max_bytes {
            return Err(ErrorKind::InvalidData.into());
        }
        Ok(end.map(|end| self.buffer.drain(..=end).collect()))
    }
}
