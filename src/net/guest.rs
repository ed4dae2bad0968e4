//! The guest's side: calling the host, and calling again.

use std::{
    io::{self, ErrorKind},
    net::{TcpStream, ToSocketAddrs},
    thread,
    time::Duration,
};

use super::{Outlet, connection, lines::Lines, wire::Wire};
use crate::{
    app::friend::{Call, Letter, News, Trouble},
    matches::Address,
};

const CONNECT_TIME: Duration = Duration::from_secs(5);
const BETWEEN_CALLS: Duration = Duration::from_millis(700);

pub fn keep_calling(call: &Call, outlet: &Outlet) {
    while outlet.is_wanted() {
        match get_in(call) {
            Ok((lines, welcome)) => connection::serve(lines, News::Letter(welcome), outlet),
            Err(trouble) => outlet.news(News::Failed(trouble)),
        }
        thread::sleep(BETWEEN_CALLS);
    }
}

fn get_in(Call { link, name, .. }: &Call) -> Result<(Lines, Letter), Trouble> {
    let address = link.address.clone();
    let mut lines = match connect(&address) {
        Ok(stream) => Lines::new(stream),
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
            return Err(Trouble::Refused(address));
        }
        Err(error) => return Err(Trouble::Unreachable(address, error.to_string())),
    };
    let hello = Wire::Hello {
        code: link.code,
        name: name.clone(),
    };
    match connection::write(&lines.stream, &hello)
        .ok()
        .and_then(|()| connection::receive(&mut lines))
    {
        Some(Wire::Letter(welcome @ Letter::Welcome(..))) => Ok((lines, welcome)),
        Some(Wire::Letter(Letter::TurnedAway(trouble))) => Err(trouble),
        Some(Wire::OtherVersion) => Err(Trouble::OtherVersion),
        _ => Err(Trouble::NoAnswer(address)),
    }
}

/// A name may stand for several addresses, of which the host listens on one.
fn connect(address: &Address) -> io::Result<TcpStream> {
    let mut result = Err(ErrorKind::NotFound.into());
    for socket in (address.host.as_str(), address.port).to_socket_addrs()? {
        result = result.or_else(|_| TcpStream::connect_timeout(&socket, CONNECT_TIME));
    }
    result
}
