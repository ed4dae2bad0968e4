//! The host's side: accepting connections, and admitting only a guest who has the join code.
//!
//! One thread polls all the waiting clients and never blocks on any, so none can hold up another.

use std::{
    io::ErrorKind,
    iter,
    net::{IpAddr, SocketAddr, TcpListener},
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{
    HostAddresses, NetError, NetEvent, PeerMessage, RefusalReason, Reporter,
    cipher::Cipher,
    connection,
    handshake::{self, Challenged, HandshakeError},
    reader::LineReader,
};
use crate::matches::{Address, JoinCode, Name, PeerLink};

/// One code is checked per poll, whoever sent it. At that rate, trying half of them takes 800 years.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
const MAX_WAITING_CLIENTS: usize = 64;

/// A connection that has not finished the handshake.
struct WaitingClient {
    reader: LineReader,
    ip: IpAddr,
    stage: Stage,
}

enum Stage {
    BeforeHello,
    BeforeProof(Challenged),
    /// It has sent this line as its proof, and waits for its turn to be checked.
    Queued(Challenged, Vec<u8>),
}

pub fn run(link: &PeerLink, reporter: &Reporter) {
    let (listener, socket) = match listen(&link.address) {
        Ok(listening) => listening,
        Err(error) => return reporter.report(NetEvent::Failed(error)),
    };
    reporter.report(NetEvent::Listening(HostAddresses::of(socket)));
    let poll = |client: WaitingClient| client.poll(link.code, reporter);
    let mut clients = Vec::new();
    let mut guest: Option<JoinHandle<()>> = None;
    while !reporter.is_cancelled() {
        clients = clients.into_iter().filter_map(poll).collect();
        for client in accept_clients(&listener).filter_map(poll) {
            clients.push(client);
            if clients.len() > MAX_WAITING_CLIENTS {
                evict_one(&mut clients);
            }
        }
        if let Some((reader, name, mut cipher)) =
            take_next_proof(&mut clients).and_then(WaitingClient::authenticate)
        {
            if guest.as_ref().is_some_and(|guest| !guest.is_finished()) {
                let why = RefusalReason::Full;
                let refusal = cipher.encryptor.encrypt(&PeerMessage::Refused { why });
                let _ = connection::write(&reader.stream, &refusal.unwrap_or_default());
            } else {
                let reporter = reporter.clone();
                guest = Some(thread::spawn(move || {
                    connection::run(reader, cipher, NetEvent::GuestArrived(name), &reporter)
                }));
            }
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn listen(address: &Address) -> Result<(TcpListener, SocketAddr), NetError> {
    let bind = || {
        let listener = TcpListener::bind((address.host.as_str(), address.port))?;
        listener.set_nonblocking(true)?;
        listener.local_addr().map(|socket| (listener, socket))
    };
    bind().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => NetError::PortInUse(address.port),
        _ => NetError::CannotListen(address.clone(), error.to_string()),
    })
}

fn accept_clients(listener: &TcpListener) -> impl Iterator<Item = WaitingClient> {
    let incoming = iter::from_fn(|| listener.accept().ok()).take(MAX_WAITING_CLIENTS / 2);
    incoming.filter_map(|(stream, from)| {
        stream.set_nonblocking(true).ok()?;
        Some(WaitingClient {
            reader: LineReader::new(stream),
            ip: from.ip(),
            stage: Stage::BeforeHello,
        })
    })
}

impl WaitingClient {
    /// Takes its next line, if that has come. `None` for a client to drop: one that has hung up, speaks
    /// another protocol, or has been silent for too long.
    fn poll(mut self, code: JoinCode, reporter: &Reporter) -> Option<Self> {
        // The first read may bring only a line, and the second the close behind it.
        for _ in 0..2 {
            if self.reader.buffered_bytes() <= handshake::MAX_LINE_BYTES {
                self.reader.fill(POLL_INTERVAL);
            }
        }
        self.stage = match (self.stage, self.reader.next_line(handshake::MAX_LINE_BYTES)) {
            (stage, None) => stage,
            (Stage::BeforeHello, Some(hello)) => match Challenged::after_hello(code, &hello) {
                Ok((challenged, answer)) => {
                    connection::write(&self.reader.stream, &answer).ok()?;
                    Stage::BeforeProof(challenged)
                }
                Err(HandshakeError::Refused(why)) => {
                    refuse(&self.reader, why);
                    reporter.report(NetEvent::OtherVersionRefused);
                    return None;
                }
                Err(HandshakeError::Malformed) => return None,
            },
            (Stage::BeforeProof(challenged), Some(proof)) => Stage::Queued(challenged, proof),
            (Stage::Queued(..), Some(_)) => return None,
        };
        (!self.reader.is_closed() && !self.reader.has_timed_out()).then_some(self)
    }

    fn is_queued(&self) -> bool {
        matches!(self.stage, Stage::Queued(..))
    }

    /// Checks its proof, and ends the handshake either way.
    fn authenticate(self) -> Option<(LineReader, Name, Cipher)> {
        let Stage::Queued(challenged, proof) = self.stage else {
            return None;
        };
        match challenged.check_proof(&proof) {
            Ok((name, cipher, answer)) => {
                connection::write(&self.reader.stream, &answer).ok()?;
                return Some((self.reader, name, cipher));
            }
            Err(HandshakeError::Refused(why)) => refuse(&self.reader, why),
            Err(HandshakeError::Malformed) => {}
        }
        None
    }
}

fn count_from(ip: IpAddr, clients: &[WaitingClient]) -> usize {
    clients.iter().filter(|client| client.ip == ip).count()
}

/// Drops a client of the machine that has the most: its oldest silent one, or else its newest. So a
/// flood from one machine cannot push out a friend at another.
fn evict_one(clients: &mut Vec<WaitingClient>) {
    let eviction_order = |&index: &usize| {
        let (client, age) = (&clients[index], clients.len() - index);
        let is_silent = !client.is_queued();
        let tie_break = if is_silent { age } else { index };
        (count_from(client.ip, clients), is_silent, tie_break)
    };
    if let Some(index) = (0..clients.len()).max_by_key(eviction_order) {
        clients.remove(index);
    }
}

/// The oldest queued client of the machine that has the fewest clients.
fn take_next_proof(clients: &mut Vec<WaitingClient>) -> Option<WaitingClient> {
    let queued = (0..clients.len()).filter(|&index| clients[index].is_queued());
    let index = queued.min_by_key(|&index| count_from(clients[index].ip, clients))?;
    Some(clients.remove(index))
}

fn refuse(reader: &LineReader, why: RefusalReason) {
    let _ = connection::write(&reader.stream, &handshake::refusal_line(why));
}

#[cfg(test)]
mod tests {
    use std::{
        net::TcpStream,
        sync::{Arc, mpsc},
    };

    use super::*;
    use crate::matches::Seat;

    #[test]
    fn a_caller_that_hangs_up_after_its_proof_is_not_admitted() {
        let (listener, socket) = listen(&"127.0.0.1:0".parse().unwrap()).unwrap();
        let mut caller = LineReader::new(TcpStream::connect(socket).unwrap());
        let code = "K7QP-3MXD".parse().unwrap();
        let reporter = Reporter {
            notify: Arc::new(drop),
            connections: mpsc::channel().0,
            is_cancelled: Arc::default(),
        };
        let mut client = iter::repeat_with(|| accept_clients(&listener).next()).find_map(|it| it);
        // So that a poll waits for what has been sent.
        client
            .as_ref()
            .unwrap()
            .reader
            .stream
            .set_nonblocking(false)
            .unwrap();
        let exchange = |line: String| {
            connection::write(&caller.stream, &line).unwrap();
            client = client.take().unwrap().poll(code, &reporter);
            (!client.as_ref().unwrap().is_queued()).then(|| caller.receive().unwrap())
        };
        assert!(handshake::as_guest(code, &Name::of_seat(Seat::Second), exchange).is_err());
        drop(caller);
        assert!(client.unwrap().poll(code, &reporter).is_none());
    }
}
