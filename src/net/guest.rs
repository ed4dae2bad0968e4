//! The guest's side: connecting to the host, and reconnecting.

use std::{
    io::{self, ErrorKind},
    net::{TcpStream, ToSocketAddrs},
    thread,
    time::Duration,
};

use super::{
    Endpoint, Extensions, NetError, NetEvent, PeerMessage, RefusalReason, Reporter, connection,
    message::DecodeError, reader::MessageReader,
};
use crate::matches::{Address, Name, PeerLink, Role};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const RECONNECT_DELAY: Duration = Duration::from_millis(700);

pub fn run(Endpoint { link, mut name, .. }: Endpoint, reporter: &Reporter) {
    while !reporter.is_cancelled() {
        match handshake(&link, name.clone()) {
            Ok((reader, welcomed)) => {
                name = None;
                connection::run(reader, welcomed, reporter);
            }
            Err(error) => reporter.report(NetEvent::Failed(error)),
        }
        thread::sleep(RECONNECT_DELAY);
    }
}

/// Sends a hello, and waits for the host's welcome.
fn handshake(link: &PeerLink, name: Option<Name>) -> Result<(MessageReader, NetEvent), NetError> {
    let address = || link.address.clone();
    let stream = connect(&link.address).map_err(|error| match error.kind() {
        ErrorKind::ConnectionRefused => NetError::NobodyListening(address()),
        _ => NetError::Unreachable(address(), error.to_string()),
    })?;
    let hello = PeerMessage::Hello {
        code: link.code,
        // The seat's default name is how the protocol says "no name".
        name: name.unwrap_or(Name::of_seat(Role::Guest.seat())),
        extensions: Extensions::ALL,
    };
    // If this fails the other end has closed, and reading tells more about that.
    let _ = connection::write(&stream, &hello);
    let mut reader = MessageReader::new(stream);
    match reader.receive() {
        Some(Ok(PeerMessage::Welcome {
            snapshot,
            extensions,
        })) => Ok((reader, NetEvent::Welcomed(snapshot, extensions))),
        Some(Ok(PeerMessage::Refused { why })) => Err(NetError::Refused(why)),
        Some(Err(DecodeError::OtherVersion)) => Err(NetError::Refused(RefusalReason::OtherVersion)),
        None if reader.is_closed() && reader.buffered_bytes() == 0 => {
            Err(NetError::ClosedWithoutAnswer(address()))
        }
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
