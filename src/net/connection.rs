//! A connection between the two players: one thread reads it, and another writes.

use std::{
    io::{self, Write},
    net::{Shutdown, TcpStream},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{
    NetEvent, PeerMessage, Reporter,
    cipher::{Cipher, Encryptor},
    reader::{IDLE_TIMEOUT, LineReader},
};

/// A side that has nothing to send pings this often.
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);

/// The writing half. Dropping it closes the connection, once the queued messages have been written.
pub struct Connection {
    queue: Sender<PeerMessage>,
    /// Disconnects when the writer thread has ended.
    writer_done: Receiver<()>,
}

impl Connection {
    fn start_writer(
        stream: &TcpStream,
        mut encryptor: Encryptor,
    ) -> io::Result<(Self, JoinHandle<()>)> {
        stream.set_nonblocking(false)?;
        // These fail on macOS if the peer has closed already, and its last messages must still be read.
        let _ = stream.set_nodelay(true);
        let _ = stream.set_write_timeout(Some(IDLE_TIMEOUT));
        let stream = stream.try_clone()?;
        let (queue, queued) = mpsc::channel();
        let (writer_running, writer_done) = mpsc::channel::<()>();
        let writer = thread::spawn(move || {
            loop {
                let message = match queued.recv_timeout(HEARTBEAT_INTERVAL) {
                    Ok(message) => message,
                    Err(RecvTimeoutError::Timeout) => PeerMessage::Ping,
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                // The reader ends the connection after a failed write, once it has read what is left.
                let line = encryptor.encrypt(&message);
                if line.is_none_or(|line| write(&stream, &line).is_err()) {
                    let _ = stream.shutdown(Shutdown::Both);
                }
            }
            let _ = stream.shutdown(Shutdown::Both);
            drop(writer_running);
        });
        Ok((Self { queue, writer_done }, writer))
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

/// Reports the `handshake`, and then each message until either side closes the connection.
pub fn run(mut reader: LineReader, cipher: Cipher, handshake: NetEvent, reporter: &Reporter) {
    let Cipher {
        encryptor,
        mut decryptor,
    } = cipher;
    if let Ok((connection, writer)) = Connection::start_writer(&reader.stream, encryptor) {
        let _ = reporter.connections.send(connection);
        reporter.report(handshake);
        reader.deliver_all(
            |line| decryptor.decrypt(line),
            |message| reporter.report(NetEvent::Received(message)),
            || writer.is_finished(),
        );
    }
    let _ = reader.stream.shutdown(Shutdown::Both);
    reporter.report(NetEvent::Disconnected);
}

pub fn write(mut stream: &TcpStream, line: &str) -> io::Result<()> {
    stream.write_all(line.as_bytes())
}
