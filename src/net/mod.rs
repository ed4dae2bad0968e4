//! The network: one encrypted TCP connection at a time, on threads of its own, so that no key waits for it.
//! docs/internals/protocol.md describes the protocol.

mod addresses;
mod cipher;
mod connection;
mod error;
mod guest;
mod handshake;
mod host;
pub mod invitation;
mod message;
mod reader;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
    mpsc::Sender,
};

pub use addresses::HostAddresses;
use connection::Connection;
pub use error::{NetError, RefusalReason};
pub use message::{MatchSnapshot, PeerMessage};
pub use worker::NetWorker;

use crate::matches::{Name, PeerLink};

/// Tells endpoints apart, even two with one address: a match that is opened again needs a new handshake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndpointId(u64);

impl EndpointId {
    pub fn unique() -> Self {
        Self(fastrand::u64(..))
    }
}

/// This machine's end of a network match: where it listens as the host, or connects as the guest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub id: EndpointId,
    pub link: PeerLink,
    /// The name that a new guest gives in its first handshake. A guest who comes back gives none, since the
    /// name may have been changed meanwhile.
    pub name: Option<Name>,
}

/// What the network is asked to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetCommand {
    /// Listens, or connects again and again, until the next `Start` or `Stop`.
    Start(Endpoint),
    Stop,
    Send(PeerMessage),
    /// Closes the connection. The endpoint stays open for the next one.
    Disconnect,
}

/// What the network reports, in the order in which it happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetEvent {
    /// The host's port is open.
    Listening(HostAddresses),
    /// The host's half of the handshake: a guest has given the right code, and waits for a welcome.
    GuestArrived(Name),
    /// The host has turned a caller away that has another version of the protocol.
    OtherVersionRefused,
    /// The guest's half of the handshake: the host has sent the match.
    Welcomed(Box<MatchSnapshot>),
    Received(PeerMessage),
    Disconnected,
    Failed(NetError),
}

/// How an endpoint's threads reach the [`NetWorker`] and the event loop.
#[derive(Clone)]
struct Reporter {
    notify: Arc<dyn Fn(NetEvent) + Send + Sync>,
    /// Each new connection is sent here just before its handshake is reported.
    connections: Sender<Connection>,
    is_cancelled: Arc<AtomicBool>,
}

impl Reporter {
    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    fn report(&self, event: NetEvent) {
        if !self.is_cancelled() {
            (self.notify)(event);
        }
    }
}
