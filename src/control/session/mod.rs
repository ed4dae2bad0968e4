//! The controller of a network session: it keeps one match the same on two machines.
//!
//! The host is authoritative. The guest sends `Ask`, and the host applies the action and answers `Did`.
//! The guest then applies it too, and so checks it. Nothing here is saved: every connection begins with
//! a snapshot of the whole match.

mod incoming;

use std::time::Duration;

use super::{Context, Effect, Notice};
use crate::{
    matches::{Match, MatchChange, Name, Offer, OpenOffer, PeerAction, Role, Seat},
    net::{Endpoint, EndpointId, HostAddresses, NetCommand, NetError, PeerMessage, RefusalReason},
};

#[derive(Clone, Debug)]
pub struct NetSession {
    role: Role,
    endpoint_id: EndpointId,
    state: ConnectionState,
    /// The friend said goodbye, and has not come back.
    has_friend_left: bool,
    /// When the last connection was lost, or the first was asked for.
    disconnected_at: Duration,
    /// Where a guest can reach this host.
    addresses: Option<HostAddresses>,
    /// The name that a guest who has none yet will ask for, once it is connected.
    wanted_name: Option<Name>,
}

/// The two states without a connection hold the error of the last attempt, if it failed.
#[derive(Clone, Debug)]
enum ConnectionState {
    /// Nothing listens or connects: nobody has asked for that, or it would be of no use.
    Offline(Option<NetError>),
    Connecting(Option<NetError>),
    Connected(SyncState),
}

/// What lasts for one connection.
#[derive(Clone, Copy, Debug, Default)]
struct SyncState {
    offer: OpenOffer,
    /// How often the match has changed since the welcome. The host drops a request that names an older count.
    changes: u64,
    /// What this guest has asked for, until the host answers.
    pending: Option<PeerAction>,
}

/// What matters more than whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionStatus {
    Offline(Option<NetError>),
    /// The host knows its addresses once it listens.
    WaitingForGuest(Option<HostAddresses>),
    CallingHost(Option<NetError>),
    OfferSent(Offer),
    OfferReceived(Offer),
}

impl NetSession {
    pub(super) fn new(role: Role) -> Self {
        Self {
            state: ConnectionState::Offline(None),
            ..Self::on_endpoint(role, EndpointId::unique(), None)
        }
    }

    /// Takes over the endpoint of a lobby.
    pub(super) fn on_endpoint(
        role: Role,
        endpoint_id: EndpointId,
        addresses: Option<HostAddresses>,
    ) -> Self {
        Self {
            role,
            endpoint_id,
            state: ConnectionState::Connecting(None),
            has_friend_left: false,
            disconnected_at: Duration::ZERO,
            addresses,
            wanted_name: None,
        }
    }

    pub fn is_offline(&self) -> bool {
        matches!(self.state, ConnectionState::Offline(_))
    }

    pub fn is_connected(&self) -> bool {
        self.sync().is_some()
    }

    pub fn has_friend_left(&self) -> bool {
        self.has_friend_left
    }

    /// For how long it has been trying in vain to reach the other machine.
    pub fn absence(&self, now: Duration) -> Option<Duration> {
        let is_trying = matches!(self.state, ConnectionState::Connecting(_));
        is_trying.then(|| now.saturating_sub(self.disconnected_at))
    }

    pub fn open_offer(&self) -> Option<(Seat, Offer)> {
        self.sync()?.offer.get()
    }

    /// The guest's action that is on its way to the host.
    pub fn pending(&self) -> Option<PeerAction> {
        self.sync()?.pending
    }

    pub fn offer_to_answer(&self) -> Option<Offer> {
        match self.status()? {
            SessionStatus::OfferReceived(offer) => Some(offer),
            _ => None,
        }
    }

    pub fn status(&self) -> Option<SessionStatus> {
        Some(match (&self.state, self.role) {
            (ConnectionState::Offline(error), _) => SessionStatus::Offline(error.clone()),
            (ConnectionState::Connecting(_), Role::Host) => {
                SessionStatus::WaitingForGuest(self.addresses.clone())
            }
            (ConnectionState::Connecting(error), Role::Guest) => {
                SessionStatus::CallingHost(error.clone())
            }
            (ConnectionState::Connected(sync), _) if sync.pending.is_some() => return None,
            (ConnectionState::Connected(sync), role) => match sync.offer.get()? {
                (seat, offer) if seat == role.seat() => SessionStatus::OfferSent(offer),
                (_, offer) => SessionStatus::OfferReceived(offer),
            },
        })
    }

    pub(super) fn endpoint(&self, match_: &Match) -> Option<Endpoint> {
        let link = match_.link().filter(|_| !self.is_offline())?;
        Some(Endpoint {
            id: self.endpoint_id,
            link: link.clone(),
            name: None,
        })
    }

    fn sync(&self) -> Option<&SyncState> {
        match &self.state {
            ConnectionState::Connected(sync) => Some(sync),
            _ => None,
        }
    }

    // What the player at this keyboard asks for.

    pub(super) fn connect(&mut self, now: Duration) {
        if self.is_offline() {
            (self.state, self.disconnected_at) = (ConnectionState::Connecting(None), now);
        }
    }

    pub(super) fn request(
        &mut self,
        change: &MatchChange,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Result<(), Notice> {
        match (PeerAction::for_change(change), change) {
            (Some(PeerAction::CallDraw), _) if !match_.round().is_dead() => {
                self.submit(PeerAction::Offer(Offer::Draw), match_, cx)
            }
            (Some(action), _) => self.submit(action, match_, cx),
            (_, MatchChange::SetPlayers(players)) => {
                self.rename(&players[self.role.seat()].name, match_, cx)
            }
            (_, MatchChange::Redo) => Err(Notice::NoRedoOverNetwork),
            _ => Err(Notice::LocalMatchOnly),
        }
    }

    /// Changes this player's own name. Without a connection only the host can, as its next snapshot says so.
    pub(super) fn rename(
        &mut self,
        name: &Name,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Result<(), Notice> {
        let (seat, name) = (self.role.seat(), name.clone());
        match (self.sync(), self.role) {
            _ if name == match_.round().players()[seat].name => {}
            (None, Role::Guest) => return Err(Notice::NotConnected),
            (Some(_), Role::Guest) => {
                // Checked on a copy, since only the host changes the match.
                set_name(seat, &name, &mut match_.clone())?;
                send(PeerMessage::Rename { name }, cx);
            }
            (_, Role::Host) => {
                set_name(seat, &name, match_)?;
                if self.is_connected() {
                    send(PeerMessage::Renamed { seat, name }, cx);
                }
            }
        }
        Ok(())
    }

    pub(super) fn rename_once_connected(&mut self, name: Name) {
        self.wanted_name = Some(name);
    }

    pub(super) fn answer_offer(
        &mut self,
        accepts: bool,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Result<(), Notice> {
        match self.offer_to_answer() {
            Some(offer) if accepts => self.submit(PeerAction::Accept(offer), match_, cx),
            Some(offer) => self.submit(PeerAction::Decline(offer), match_, cx),
            None => Ok(()),
        }
    }

    /// The host applies the action, and the guest asks the host to.
    fn submit(
        &mut self,
        action: PeerAction,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Result<(), Notice> {
        let seat = self.role.seat();
        match (&mut self.state, self.role) {
            (ConnectionState::Connected(sync), Role::Host) => {
                sync.apply(seat, action, match_)?;
                send(did(seat, action, match_), cx);
            }
            (ConnectionState::Connected(sync), Role::Guest) => {
                if sync.pending.is_some() {
                    return Err(Notice::StillSending);
                }
                // Checked here first, so that an illegal move is refused at once.
                sync.offer.after(seat, action, match_)?;
                sync.pending = Some(action);
                let seen = sync.changes;
                send(PeerMessage::Ask { seen, action }, cx);
            }
            // The next snapshot will carry it, so a host can give up although the guest has gone.
            (_, Role::Host) if action == PeerAction::Resign => {
                match_.apply(seat, MatchChange::Resign)?
            }
            _ => return Err(Notice::NotConnected),
        }
        Ok(())
    }
}

impl SyncState {
    /// Returns whether the match changed. An offer, or declining one, does not change it.
    fn apply(
        &mut self,
        seat: Seat,
        action: PeerAction,
        match_: &mut Match,
    ) -> Result<bool, Notice> {
        let (offer, change) = self.offer.after(seat, action, match_)?;
        self.offer = offer;
        let Some((seat, change)) = change else {
            return Ok(false);
        };
        match_.apply(seat, change)?;
        self.changes += 1;
        Ok(true)
    }
}

/// The host's report of an action that it has applied to `match_`.
fn did(seat: Seat, action: PeerAction, match_: &Match) -> PeerMessage {
    let record = match_.record().filter(|_| match_.round().is_over());
    PeerMessage::Did {
        seat,
        action,
        record: record.cloned().map(Box::new),
    }
}

/// Fails if the other player has that name.
fn set_name(seat: Seat, name: &Name, match_: &mut Match) -> Result<(), Notice> {
    let players = match_.round().players().with_name(seat, name);
    let change = MatchChange::SetPlayers(players.map_err(|_| Notice::NameTaken)?);
    Ok(match_.apply(seat, change)?)
}

fn send(message: PeerMessage, cx: &mut Context) {
    cx.send(Effect::Net(NetCommand::Send(message)));
}

/// Ends a guest's handshake.
pub(super) fn refuse(why: RefusalReason, cx: &mut Context) {
    send(PeerMessage::Refused { why }, cx);
    cx.send(Effect::Net(NetCommand::Disconnect));
}
