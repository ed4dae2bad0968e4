//! The controller of a network session: it keeps one match the same on two machines.
//!
//! The host is authoritative. The guest sends `Ask`, and the host applies the action and answers `Did`.
//! The guest then applies it too, and so checks it. Nothing here is saved: every connection begins with
//! a snapshot of the whole match.

use std::mem;

use super::{Context, Effect, MatchEvent, Notice};
use crate::{
    matches::{Address, Match, MatchChange, Name, Offer, OpenOffer, PeerAction, Role, Seat},
    net::{
        Endpoint, EndpointId, MatchSnapshot, NetCommand, NetError, NetEvent, PeerMessage,
        RefusalReason,
    },
};

#[derive(Clone, Debug)]
pub struct NetSession {
    role: Role,
    endpoint_id: EndpointId,
    state: ConnectionState,
    /// The friend said goodbye, and has not come back.
    has_friend_left: bool,
    /// Where a guest can reach this host.
    address: Option<Address>,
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
    /// The host knows its address once it listens.
    WaitingForGuest(Option<Address>),
    CallingHost(Option<NetError>),
    OfferSent(Offer),
    OfferReceived(Offer),
}

/// The other machine sent a message that no honest game would.
struct ProtocolError;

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
        address: Option<Address>,
    ) -> Self {
        Self {
            role,
            endpoint_id,
            state: ConnectionState::Connecting(None),
            has_friend_left: false,
            address,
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
                SessionStatus::WaitingForGuest(self.address.clone())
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
            name: match_.round().players()[self.role.seat()].name.clone(),
        })
    }

    fn sync(&self) -> Option<&SyncState> {
        match &self.state {
            ConnectionState::Connected(sync) => Some(sync),
            _ => None,
        }
    }

    // What the player at this keyboard asks for.

    pub(super) fn connect(&mut self) {
        if self.is_offline() {
            self.state = ConnectionState::Connecting(None);
        }
    }

    pub(super) fn request(
        &mut self,
        change: &MatchChange,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Result<(), Notice> {
        match PeerAction::for_change(change) {
            Some(action) => self.submit(action, match_, cx),
            None if *change == MatchChange::Redo => Err(Notice::NoRedoOverNetwork),
            None => Err(Notice::LocalMatchOnly),
        }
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
                send(PeerMessage::Did { seat, action }, cx);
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

    // What the network reports.

    pub(super) fn on_net(
        &mut self,
        id: EndpointId,
        event: &NetEvent,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Vec<MatchEvent> {
        match event {
            _ if id != self.endpoint_id => Vec::new(),
            NetEvent::Listening(address) => {
                self.address = Some(address.clone());
                Vec::new()
            }
            NetEvent::GuestArrived(name) => self.admit(name, match_, cx),
            NetEvent::Welcomed(snapshot) => {
                *match_ = match_.synced_to(snapshot.round.clone(), snapshot.earlier);
                acknowledge_end(match_, cx);
                self.on_connected(match_, cx)
            }
            NetEvent::Failed(error) if error.is_transient() => {
                self.set_state(ConnectionState::Connecting(Some(error.clone())))
            }
            NetEvent::Failed(error) => {
                self.set_state(ConnectionState::Offline(Some(error.clone())))
            }
            NetEvent::Disconnected | NetEvent::Received(_) if !self.is_connected() => Vec::new(),
            NetEvent::Disconnected => self.set_state(ConnectionState::Connecting(None)),
            NetEvent::Received(message) => {
                self.on_message(message, match_, cx)
                    .unwrap_or_else(|ProtocolError| {
                        // The next connection begins with a snapshot, which repairs any difference.
                        cx.send(Effect::Net(NetCommand::Disconnect));
                        self.set_state(ConnectionState::Connecting(None))
                    })
            }
        }
    }

    fn set_state(&mut self, state: ConnectionState) -> Vec<MatchEvent> {
        // A guest that is reconnecting fails again and again, which is no news.
        let is_news = mem::discriminant(&self.state) != mem::discriminant(&state);
        self.state = state;
        Vec::from_iter(is_news.then_some(MatchEvent::PeerUpdate))
    }

    fn on_connected(&mut self, match_: &Match, cx: &mut Context) -> Vec<MatchEvent> {
        self.has_friend_left = false;
        if match_.round().turn() == Some(self.role.seat()) {
            ring_bell(cx);
        }
        self.set_state(ConnectionState::Connected(SyncState::default()))
    }

    /// Only the match's own guest is admitted. One who comes back need not give a name again.
    fn admit(&mut self, name: &Name, match_: &Match, cx: &mut Context) -> Vec<MatchEvent> {
        let seat = Role::Guest.seat();
        let expected = &match_.round().players()[seat].name;
        if *name != Name::of_seat(seat) && name.normalized() != expected.normalized() {
            refuse(RefusalReason::OtherFriend, cx);
            return vec![MatchEvent::Notice(Notice::StrangerRefused(name.clone()))];
        }
        let snapshot = Box::new(MatchSnapshot {
            round: match_.round().clone(),
            earlier: match_.earlier_score(),
        });
        send(PeerMessage::Welcome { snapshot }, cx);
        self.on_connected(match_, cx)
    }

    fn on_message(
        &mut self,
        message: &PeerMessage,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Result<Vec<MatchEvent>, ProtocolError> {
        let ConnectionState::Connected(sync) = &mut self.state else {
            return Err(ProtocolError);
        };
        let friend = self.role.seat().other();
        match (message, self.role) {
            (&PeerMessage::Ask { seen, action }, Role::Host) => {
                if seen != sync.changes || sync.apply(friend, action, match_).is_err() {
                    send(PeerMessage::Dropped, cx);
                    return Ok(Vec::new());
                }
                send(
                    PeerMessage::Did {
                        seat: friend,
                        action,
                    },
                    cx,
                );
                Ok(self.announce(action, match_, cx))
            }
            (&PeerMessage::Did { seat, action }, Role::Guest) => {
                // The host may do in the guest's name only what the guest asked for.
                if seat != friend && sync.pending.take() != Some(action) {
                    return Err(ProtocolError);
                }
                let has_changed = sync
                    .apply(seat, action, match_)
                    .map_err(|_| ProtocolError)?;
                if has_changed {
                    acknowledge_end(match_, cx);
                }
                Ok(if seat == friend {
                    self.announce(action, match_, cx)
                } else {
                    vec![MatchEvent::PeerUpdate]
                })
            }
            (PeerMessage::Dropped, Role::Guest) => {
                sync.pending.take().ok_or(ProtocolError)?;
                Ok(vec![MatchEvent::Notice(Notice::TooLate)])
            }
            (PeerMessage::Noted, Role::Host) => {
                match_
                    .apply(friend, MatchChange::AcknowledgeEnd)
                    .map_err(|_| ProtocolError)?;
                Ok(Vec::new())
            }
            (PeerMessage::Bye, _) => {
                self.has_friend_left = true;
                Ok(Vec::new())
            }
            _ => Err(ProtocolError),
        }
    }

    /// The events for the friend's `action`. The bell rings unless it is the friend's turn again.
    fn announce(&self, action: PeerAction, match_: &Match, cx: &mut Context) -> Vec<MatchEvent> {
        let is_friends_turn = match_.round().turn() == Some(self.role.seat().other());
        if !is_friends_turn || self.offer_to_answer().is_some() {
            ring_bell(cx);
        }
        vec![match action {
            PeerAction::Accept(_) => MatchEvent::Notice(Notice::OfferAccepted),
            PeerAction::Decline(_) => MatchEvent::Notice(Notice::OfferDeclined),
            _ => MatchEvent::PeerUpdate,
        }]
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

fn send(message: PeerMessage, cx: &mut Context) {
    cx.send(Effect::Net(NetCommand::Send(message)));
}

/// Until the guest sends this, the host keeps a match that has been won, in case the last move was lost.
fn acknowledge_end(match_: &Match, cx: &mut Context) {
    if match_.winner().is_some() {
        send(PeerMessage::Noted, cx);
    }
}

/// Ends a guest's handshake.
pub(super) fn refuse(why: RefusalReason, cx: &mut Context) {
    send(PeerMessage::Refused { why }, cx);
    cx.send(Effect::Net(NetCommand::Disconnect));
}

fn ring_bell(cx: &mut Context) {
    if cx.options.bell {
        cx.send(Effect::Bell);
    }
}
