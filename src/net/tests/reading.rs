//! Reading from sockets that close, flood or misbehave as those of other systems do.

use std::{
    cell::Cell,
    io::{self, Cursor, ErrorKind, Read},
    time::Duration,
};

use crate::net::{
    PeerMessage,
    reader::{LineReader, Socket},
};

/// The peer has sent these bytes and closed. As on macOS, a timeout can then no longer be set.
struct ClosedSocket(Cursor<String>);

impl Read for ClosedSocket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Socket for ClosedSocket {
    fn set_timeout(&self, _: Duration) -> io::Result<()> {
        Err(ErrorKind::InvalidInput.into())
    }

    fn wait(&self) -> io::Result<()> {
        Ok(())
    }
}

/// As on Windows, shutting it down ends no wait. Only the timeout does.
#[derive(Default)]
struct SilentSocket(Cell<Duration>);

impl Read for SilentSocket {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::TimedOut.into())
    }
}

impl Socket for SilentSocket {
    fn set_timeout(&self, timeout: Duration) -> io::Result<()> {
        self.0.set(timeout);
        Ok(())
    }

    fn wait(&self) -> io::Result<()> {
        Err(ErrorKind::TimedOut.into())
    }
}

fn line(message: &PeerMessage) -> String {
    message.encode() + "\n"
}

/// The messages that are delivered, and how many of the rate limit's 5 ms steps that takes.
fn read_until_closed(sent: String) -> (Vec<PeerMessage>, usize) {
    let (mut messages, steps) = (Vec::new(), Cell::new(0));
    let count_a_step = || steps.replace(steps.get() + 1) > 100;
    LineReader::new(ClosedSocket(Cursor::new(sent))).deliver_all(
        PeerMessage::decode,
        |message| messages.push(message),
        count_a_step,
    );
    (messages, steps.get())
}

#[test]
fn the_last_messages_are_read_although_no_timeout_can_be_set() {
    let last = [
        PeerMessage::AcknowledgeEnd,
        PeerMessage::Dropped,
        PeerMessage::Bye,
    ];
    let (messages, _) = read_until_closed(last.iter().map(line).collect());
    assert_eq!(messages, last);
}

#[test]
fn a_close_behind_a_flood_is_seen_at_once() {
    let (messages, steps) =
        read_until_closed(line(&PeerMessage::Ping).repeat(5000) + &line(&PeerMessage::Bye));
    assert_eq!(messages, [PeerMessage::Bye]);
    assert!(steps < 10, "{steps}");

    let (messages, steps) = read_until_closed(line(&PeerMessage::Dropped).repeat(5000));
    assert!(
        messages.len() < 100 && steps < 10,
        "{} in {steps}",
        messages.len()
    );
}

#[test]
fn a_line_without_end_stops_the_reading() {
    let (messages, _) = read_until_closed("x".repeat(100_000) + "\n" + &line(&PeerMessage::Bye));
    assert_eq!(messages, []);
}

#[test]
fn the_reader_stops_soon_although_closing_does_not_wake_it() {
    let (mut reader, has_waited) = (LineReader::new(SilentSocket::default()), Cell::new(false));
    reader.deliver_all(
        PeerMessage::decode,
        |message| panic!("{message:?}"),
        || has_waited.replace(true),
    );
    let longest_wait = reader.stream.0.get();
    assert!(!longest_wait.is_zero() && longest_wait <= Duration::from_millis(100));
}
