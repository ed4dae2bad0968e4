//! How a session answers what the network reports: a connection, its end, and the other machine's messages.

use std::mem;

use super::{ConnectionState, NetSession, SyncState, did, refuse, send, set_name};
use crate::{
    control::{Context, Effect, MatchEvent, Notice},
    matches::{Match, MatchChange, Name, PeerAction, Role, RoundRecord},
    net::{EndpointId, MatchSnapshot, NetCommand, NetEvent, PeerMessage, RefusalReason},
};

/// The other machine sent a message that no honest game would.
struct ProtocolError;

impl NetSession {
    pub fn on_net(
        &mut self,
        id: EndpointId,
        event: &NetEvent,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Vec<MatchEvent> {
        if id != self.endpoint_id {
            return Vec::new();
        }
        if self.is_connected() {
            self.disconnected_at = cx.now;
        }
        match event {
            NetEvent::Listening(addresses) => {
                self.addresses = Some(addresses.clone());
                Vec::new()
            }
            NetEvent::GuestArrived(name) => self.admit(name, match_, cx),
            NetEvent::OtherVersionRefused if self.is_connected() => Vec::new(),
            NetEvent::OtherVersionRefused => vec![MatchEvent::Notice(Notice::OtherVersionRefused)],
            NetEvent::Welcomed(snapshot) => self.on_welcome(snapshot, match_, cx),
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

    /// Only the match's own guest is admitted. One who comes back need not give a name again, and one who
    /// had none may bring one.
    fn admit(&mut self, name: &Name, match_: &mut Match, cx: &mut Context) -> Vec<MatchEvent> {
        let seat = Role::Guest.seat();
        let (known, no_name) = (
            match_.round().players()[seat].name.clone(),
            Name::of_seat(seat),
        );
        if *name != no_name && name.normalized() != known.normalized() {
            if known != no_name {
                refuse(RefusalReason::OtherFriend, cx);
                return vec![MatchEvent::Notice(Notice::StrangerRefused(name.clone()))];
            }
            if set_name(seat, name, match_).is_err() {
                refuse(RefusalReason::SameName, cx);
                return Vec::new();
            }
        }
        let snapshot = Box::new(MatchSnapshot {
            round: match_.round().clone(),
            earlier: match_.earlier_score(),
            record: match_.record().cloned().map(Box::new),
        });
        send(PeerMessage::Welcome { snapshot }, cx);
        self.on_connected(match_, cx)
    }

    fn on_welcome(
        &mut self,
        snapshot: &MatchSnapshot,
        match_: &mut Match,
        cx: &mut Context,
    ) -> Vec<MatchEvent> {
        match_.sync(
            snapshot.round.clone(),
            snapshot.earlier,
            snapshot.record.as_deref().cloned(),
        );
        acknowledge_end(match_, cx);
        let mut events = self.on_connected(match_, cx);
        if let Some(name) = self.wanted_name.take() {
            events.extend(self.rename(&name, match_, cx).err().map(MatchEvent::Notice));
        }
        events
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
                send(did(friend, action, match_), cx);
                Ok(self.announce(action, match_, cx))
            }
            (
                &PeerMessage::Did {
                    seat,
                    action,
                    ref record,
                },
                Role::Guest,
            ) => {
                // The host may do in the guest's name only what the guest asked for.
                if seat != friend && sync.pending.take() != Some(action) {
                    return Err(ProtocolError);
                }
                let has_changed = sync
                    .apply(seat, action, match_)
                    .map_err(|_| ProtocolError)?;
                if let Some(record) = record {
                    adopt_record(record, match_)?;
                }
                if has_changed {
                    acknowledge_end(match_, cx);
                }
                Ok(if seat == friend {
                    self.announce(action, match_, cx)
                } else {
                    vec![MatchEvent::PeerUpdate]
                })
            }
            (PeerMessage::Rename { name }, Role::Host) => {
                // The host may have taken that name while the request was on its way.
                if set_name(friend, name, match_).is_err() {
                    return Ok(Vec::new());
                }
                let name = name.clone();
                send(
                    PeerMessage::Renamed {
                        seat: friend,
                        name: name.clone(),
                    },
                    cx,
                );
                Ok(vec![MatchEvent::Notice(Notice::FriendRenamed(name))])
            }
            (PeerMessage::Renamed { seat, name }, Role::Guest) => {
                set_name(*seat, name, match_).map_err(|_| ProtocolError)?;
                let notice = MatchEvent::Notice(Notice::FriendRenamed(name.clone()));
                Ok(vec![if *seat == friend {
                    notice
                } else {
                    MatchEvent::PeerUpdate
                }])
            }
            (PeerMessage::Dropped, Role::Guest) => {
                sync.pending.take().ok_or(ProtocolError)?;
                Ok(vec![MatchEvent::Notice(Notice::TooLate)])
            }
            (PeerMessage::AcknowledgeEnd, Role::Host) => {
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

/// The host's record must be of the round that the guest has just seen end.
fn adopt_record(record: &RoundRecord, match_: &mut Match) -> Result<(), ProtocolError> {
    let (theirs, ours) = (&record.round, match_.round());
    if (theirs.moves(), theirs.result()) != (ours.moves(), ours.result()) {
        return Err(ProtocolError);
    }
    match_.set_record(record.clone());
    Ok(())
}

/// Until the guest sends this, the host keeps a match that has been won, in case the last move was lost.
fn acknowledge_end(match_: &Match, cx: &mut Context) {
    if match_.winner().is_some() {
        send(PeerMessage::AcknowledgeEnd, cx);
    }
}

fn ring_bell(cx: &mut Context) {
    if cx.options.bell {
        cx.send(Effect::Bell);
    }
}
