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
    HostAddresses, NetError, NetEvent, PeerMessage, RefusalReason, Reporter, connection,
    message::DecodeError, reader::MessageReader,
};
use crate::matches::{Address, JoinCode, PeerLink};

/// One code is checked per poll, whoever sent it. At that rate, trying half of them takes 800 years.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
const MAX_WAITING_CLIENTS: usize = 64;
const MAX_HELLO_BYTES: usize = 2048;

/// A connection that has not finished the handshake.
struct WaitingClient {
    reader: MessageReader,
    ip: IpAddr,
    /// The code that it has given, and the event that admits it.
    hello: Option<(JoinCode, NetEvent)>,
}

pub fn run(link: &PeerLink, reporter: &Reporter) {
    let (listener, socket) = match listen(&link.address) {
        Ok(listening) => listening,
        Err(error) => return reporter.report(NetEvent::Failed(error)),
    };
    reporter.report(NetEvent::Listening(HostAddresses::of(socket)));
    let mut clients = Vec::new();
    let mut guest: Option<JoinHandle<()>> = None;
    while !reporter.is_cancelled() {
        clients.retain_mut(WaitingClient::poll);
        accept_clients(&listener, &mut clients);
        if let Some((reader, code, arrived)) = take_next_hello(&mut clients) {
            if code != link.code {
                refuse(&reader, RefusalReason::WrongCode);
            } else if guest.as_ref().is_some_and(|guest| !guest.is_finished()) {
                refuse(&reader, RefusalReason::Full);
            } else {
                let reporter = reporter.clone();
                guest = Some(thread::spawn(move || {
                    connection::run(reader, arrived, &reporter)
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

fn accept_clients(listener: &TcpListener, clients: &mut Vec<WaitingClient>) {
    let incoming = iter::from_fn(|| listener.accept().ok());
    for (stream, from) in incoming.take(MAX_WAITING_CLIENTS / 2) {
        let mut client = WaitingClient {
            reader: MessageReader::new(stream),
            ip: from.ip(),
            hello: None,
        };
        if client.reader.stream.set_nonblocking(true).is_ok() && client.poll() {
            clients.push(client);
        }
        if clients.len() > MAX_WAITING_CLIENTS {
            evict_one(clients);
        }
    }
}

impl WaitingClient {
    /// Reads its hello, if that has come. Returns false for a client to drop: one that has hung up, speaks
    /// another protocol, or has been silent for too long.
    fn poll(&mut self) -> bool {
        // The first read may bring only the hello, and the second the close behind it.
        for _ in 0..2 {
            if self.reader.buffered_bytes() <= MAX_HELLO_BYTES {
                self.reader.fill(POLL_INTERVAL);
            }
        }
        if self.hello.is_none() {
            match self.reader.next_message(MAX_HELLO_BYTES) {
                Some(Ok(PeerMessage::Hello {
                    code,
                    name,
                    extensions,
                })) => self.hello = Some((code, NetEvent::GuestArrived(name, extensions))),
                Some(Err(DecodeError::OtherVersion)) => {
                    refuse(&self.reader, RefusalReason::OtherVersion);
                    return false;
                }
                Some(_) => return false,
                None => {}
            }
        }
        !self.reader.is_closed() && !self.reader.has_timed_out()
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
        let is_silent = client.hello.is_none();
        let tie_break = if is_silent { age } else { index };
        (count_from(client.ip, clients), is_silent, tie_break)
    };
    if let Some(index) = (0..clients.len()).max_by_key(eviction_order) {
        clients.remove(index);
    }
}

/// The oldest hello from the machine that has the fewest clients.
fn take_next_hello(
    clients: &mut Vec<WaitingClient>,
) -> Option<(MessageReader, JoinCode, NetEvent)> {
    let with_hello = (0..clients.len()).filter(|&index| clients[index].hello.is_some());
    let index = with_hello.min_by_key(|&index| count_from(clients[index].ip, clients))?;
    let WaitingClient { reader, hello, .. } = clients.remove(index);
    hello.map(|(code, arrived)| (reader, code, arrived))
}

fn refuse(reader: &MessageReader, why: RefusalReason) {
    let _ = connection::write(&reader.stream, &PeerMessage::Refused { why });
}
