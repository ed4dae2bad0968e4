//! The guest's side: connecting to the host, and reconnecting.

use std::{
    io::{self, ErrorKind},
    net::{TcpStream, ToSocketAddrs},
    thread,
    time::Duration,
};

use super::{
    Endpoint, NetError, NetEvent, PeerMessage, RefusalReason, Reporter,
    connection::{self, MessageReader},
    message::DecodeError,
};
use crate::matches::Address;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const RECONNECT_DELAY: Duration = Duration::from_millis(700);

pub fn run(endpoint: &Endpoint, reporter: &Reporter) {
    while !reporter.is_cancelled() {
        match handshake(endpoint) {
            Ok((reader, welcomed)) => reader.run(welcomed, reporter),
            Err(error) => reporter.report(NetEvent::Failed(error)),
        }
        thread::sleep(RECONNECT_DELAY);
    }
}

/// Sends a hello, and waits for the host's welcome.
fn handshake(
    Endpoint { link, name, .. }: &Endpoint,
) -> Result<(MessageReader, NetEvent), NetError> {
    let address = || link.address.clone();
    let stream = connect(&link.address).map_err(|error| match error.kind() {
        ErrorKind::ConnectionRefused => NetError::NobodyListening(address()),
        _ => NetError::Unreachable(address(), error.to_string()),
    })?;
    let hello = PeerMessage::Hello {
        code: link.code,
        name: name.clone(),
    };
    connection::write(&stream, &hello).map_err(|_| NetError::BadHandshake(address()))?;
    let mut reader = MessageReader::new(stream);
    match reader.receive() {
        Some(Ok(PeerMessage::Welcome { snapshot })) => Ok((reader, NetEvent::Welcomed(snapshot))),
        Some(Ok(PeerMessage::Refused { why })) => Err(NetError::Refused(why)),
        Some(Err(DecodeError::OtherVersion)) => Err(NetError::Refused(RefusalReason::OtherVersion)),
        _ => Err(NetError::BadHandshake(address())),
    }
}

/// A host name may resolve to several addresses, of which the host listens on one.
fn connect(address: &Address) -> io::Result<TcpStream> {
    let mut result = Err(ErrorKind::NotFound.into());
    for socket in (address.host.as_str(), address.port).to_socket_addrs()? {
        result = result.or_else(|_| TcpStream::connect_timeout(&socket, CONNECT_TIMEOUT));
    }
    result
}
