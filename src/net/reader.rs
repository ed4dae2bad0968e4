//! Reading lines from a socket, with limits on their length, their rate and the silence between them.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read},
    iter,
    net::TcpStream,
    thread,
    time::{Duration, Instant},
};

use super::PeerMessage;

/// A peer that sends no whole message for this long is taken to be gone.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(7);
/// Noise's longest message, in Base64. That is enough for a welcome to a round of some thousands of moves.
pub const MAX_LINE_BYTES: usize = 4 * (64 * 1024_usize).div_ceil(3);
/// The rate limit: one message, or one batch of pings, in this time.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(5);
const PINGS_PER_BATCH: usize = 1024;
/// How far it reads ahead of the rate limit, so that it sees a close that lies behind a flood.
const MAX_BUFFERED_BYTES: usize = 1024 * 1024;
/// No honest peer is further ahead than this when it closes. The rest of a flood is dropped.
const MAX_LAST_MESSAGES: usize = 64;
/// On Windows, shutting a socket down does not wake a thread that waits on it, so no wait is longer.
const MAX_WAIT: Duration = Duration::from_millis(100);

/// What the reader needs of a [`TcpStream`]. Tests stand in for other systems with it.
pub trait Socket: Read {
    fn set_timeout(&self, timeout: Duration) -> io::Result<()>;

    /// Blocks until there is something to read, or the timeout has passed.
    fn wait(&self) -> io::Result<()>;
}

impl Socket for TcpStream {
    fn set_timeout(&self, timeout: Duration) -> io::Result<()> {
        self.set_read_timeout(Some(timeout))
    }

    /// It only peeks, because on Windows a read that times out can lose data.
    fn wait(&self) -> io::Result<()> {
        self.peek(&mut [0]).map(drop)
    }
}

pub struct LineReader<S = TcpStream> {
    pub stream: S,
    /// The bytes that have been read but not yet taken as a line.
    buffer: VecDeque<u8>,
    last_line_at: Instant,
    is_closed: bool,
}

impl<S: Socket> LineReader<S> {
    pub fn new(stream: S) -> Self {
        Self {
            stream,
            buffer: VecDeque::new(),
            last_line_at: Instant::now(),
            is_closed: false,
        }
    }

    /// Whether the peer has hung up. What it sent before that may still be in the buffer.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn buffered_bytes(&self) -> usize {
        self.buffer.len()
    }

    /// The time counts from the last whole line, so a trickle of bytes cannot put it off.
    pub fn has_timed_out(&self) -> bool {
        self.last_line_at.elapsed() >= IDLE_TIMEOUT
    }

    /// Reads once, and waits at most `timeout` for that. A non-blocking socket does not wait at all.
    pub fn fill(&mut self, timeout: Duration) {
        use ErrorKind::{Interrupted, TimedOut, WouldBlock};
        if self.is_closed || self.buffer.len() >= MAX_BUFFERED_BYTES {
            return;
        }
        // macOS refuses this once the peer has closed, although its last messages can still be read.
        let _ = self.stream.set_timeout(timeout);
        let mut chunk = [0; 16 * 1024];
        match self
            .stream
            .wait()
            .and_then(|()| self.stream.read(&mut chunk))
        {
            Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
            Ok(0) | Err(_) => self.is_closed = true,
            Ok(count) => self.buffer.extend(&chunk[..count]),
        }
    }

    /// Takes the next line from the buffer. `None` if it has no whole one yet. A line that is longer than
    /// `max_bytes` comes out empty, which no decoder accepts.
    pub fn next_line(&mut self, max_bytes: usize) -> Option<Vec<u8>> {
        let end = self.buffer.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(self.buffer.len()) > max_bytes {
            return Some(Vec::new());
        }
        let line = self.buffer.drain(..=end?).collect();
        self.last_line_at = Instant::now();
        Some(line)
    }

    /// Waits for the next line. `None` if the peer has gone or is silent.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        loop {
            let line = self.next_line(MAX_LINE_BYTES);
            if line.is_some() || self.is_closed || self.has_timed_out() {
                return line;
            }
            self.fill(MAX_WAIT);
        }
    }

    /// Delivers each message but the pings. It returns when the connection is lost, the peer sends
    /// something that `decode` rejects, or `should_stop`.
    pub fn deliver_all(
        &mut self,
        mut decode: impl FnMut(&[u8]) -> Option<PeerMessage>,
        mut deliver: impl FnMut(PeerMessage),
        should_stop: impl Fn() -> bool,
    ) {
        let is_not_ping = |message: &Option<PeerMessage>| *message != Some(PeerMessage::Ping);
        while !self.is_closed {
            if should_stop() || self.has_timed_out() {
                return;
            }
            let has_backlog = self.buffer.contains(&b'\n');
            self.fill(if has_backlog {
                Duration::from_millis(1)
            } else {
                MAX_WAIT
            });
            let batch = self.buffered_lines().take(PINGS_PER_BATCH);
            match batch.map(|line| decode(&line)).find(is_not_ping) {
                Some(Some(message)) => deliver(message),
                Some(None) => return,
                None => {}
            }
            thread::sleep(MESSAGE_INTERVAL);
        }
        let last_messages = self.buffered_lines().map(|line| decode(&line));
        let sound_ones = last_messages
            .filter(is_not_ping)
            .map_while(|message| message);
        sound_ones.take(MAX_LAST_MESSAGES).for_each(deliver);
    }

    fn buffered_lines(&mut self) -> impl Iterator<Item = Vec<u8>> {
        iter::from_fn(|| self.next_line(MAX_LINE_BYTES))
    }
}
