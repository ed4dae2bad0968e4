//! Opening the host's port, and finding the address to show for it.

use std::{
    io::ErrorKind,
    net::{IpAddr, SocketAddr, TcpListener},
};

use crate::{app::friend::Trouble, matches::Address};

pub fn listen(address: &Address) -> Result<(TcpListener, SocketAddr), Trouble> {
    let bind = || {
        let listener = TcpListener::bind((address.host.as_str(), address.port))?;
        listener.set_nonblocking(true)?;
        listener.local_addr().map(|socket| (listener, socket))
    };
    bind().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Trouble::PortInUse(address.port),
        _ => Trouble::CannotListen(address.clone(), error.to_string()),
    })
}

/// A host that listens everywhere shows the interface that a friend is most likely to share.
pub fn address_to_show(socket: SocketAddr) -> Address {
    let likelihood = |interface: &if_addrs::Interface| {
        let is_for_containers = ["docker", "br-", "veth", "virbr"]
            .iter()
            .any(|start| interface.name.starts_with(start));
        let is_private = matches!(interface.ip(), IpAddr::V4(ip) if ip.is_private());
        let is_reachable = !interface.is_loopback() && !interface.is_link_local();
        (
            interface.ip().is_ipv4() == socket.is_ipv4(),
            is_reachable,
            !is_for_containers,
            is_private,
        )
    };
    let interfaces = socket
        .ip()
        .is_unspecified()
        .then(if_addrs::get_if_addrs)
        .and_then(Result::ok);
    let best = interfaces
        .into_iter()
        .flatten()
        .rev()
        .max_by_key(likelihood);
    Address {
        host: best
            .map_or(socket.ip(), |interface| interface.ip())
            .to_string(),
        port: socket.port(),
    }
}
