//! The guest's side: connecting to the host, and reconnecting.

use std::{
    io::{self, ErrorKind},
    net::{TcpStream, ToSocketAddrs},
    thread,
    time::Duration,
};

use super::{
    Endpoint, NetError, NetEvent, PeerMessage, RefusalReason, Reporter,
    cipher::Cipher,
    connection,
    handshake::{self, HandshakeError},
    reader::LineReader,
};
use crate::matches::{Address, Name, PeerLink, Role};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const RECONNECT_DELAY: Duration = Duration::from_millis(700);

pub fn run(Endpoint { link, mut name, .. }: Endpoint, reporter: &Reporter) {
    use RefusalReason::{OtherVersion, WrongCode};
    while !reporter.is_cancelled() {
        let joined = join(&link, name.clone()).or_else(|error| match error {
            // One changed byte causes these too, and must not stop a match that has begun.
            NetError::Refused(OtherVersion | WrongCode) if name.is_none() => {
                join(&link, None).map_err(|_| error)
            }
            _ => Err(error),
        });
        match joined {
            Ok((reader, cipher, welcomed)) => {
                name = None;
                connection::run(reader, cipher, welcomed, reporter);
            }
            Err(error) => reporter.report(NetEvent::Failed(error)),
        }
        thread::sleep(RECONNECT_DELAY);
    }
}

/// Makes the handshake, and waits for the host's welcome.
fn join(link: &PeerLink, name: Option<Name>) -> Result<(LineReader, Cipher, NetEvent), NetError> {
    let address = || link.address.clone();
    let stream = connect(&link.address).map_err(|error| match error.kind() {
        ErrorKind::ConnectionRefused => NetError::NobodyListening(address()),
        _ => NetError::Unreachable(address(), error.to_string()),
    })?;
    let (mut reader, mut has_answered) = (LineReader::new(stream), false);
    let exchange = |line: String| {
        // If this fails the other end has closed, and reading tells more about that.
        let _ = connection::write(&reader.stream, &line);
        reader.receive().inspect(|_| has_answered = true)
    };
    // The seat's default name is how the protocol says "no name".
    let name = name.unwrap_or(Name::of_seat(Role::Guest.seat()));
    let mut cipher = match handshake::as_guest(link.code, &name, exchange) {
        Ok(cipher) => cipher,
        Err(HandshakeError::Refused(why)) => return Err(NetError::Refused(why)),
        Err(_) if !has_answered && reader.is_closed() && reader.buffered_bytes() == 0 => {
            return Err(NetError::ClosedWithoutAnswer(address()));
        }
        Err(HandshakeError::Malformed) => return Err(NetError::BadHandshake(address())),
    };
    match reader
        .receive()
        .and_then(|line| cipher.decryptor.decrypt(&line))
    {
        Some(PeerMessage::Welcome { snapshot }) => {
            Ok((reader, cipher, NetEvent::Welcomed(snapshot)))
        }
        Some(PeerMessage::Refused { why }) => Err(NetError::Refused(why)),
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
