//! The controller of the wait before a network match: the host listens, and the guest connects.

use super::{Context, MatchController, NetSession, session::refuse};
use crate::{
    matches::{HostOrJoin, JoinCode, Match, MatchSettings, Name, PeerLink, Role},
    net::{Endpoint, EndpointId, HostAddresses, NetError, NetEvent, RefusalReason},
    store::{StoreEvent, StoreRequest},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyStatus {
    /// The store is looking for a saved match to resume.
    Searching,
    /// A host knows the addresses to give out once it listens.
    Waiting(Endpoint, Option<HostAddresses>),
    Failed(NetError),
}

pub enum LobbyEvent {
    MatchStarted(Box<MatchController>),
    Failed(NetError),
    /// The host goes on waiting.
    OtherVersionRefused,
}

#[derive(Clone, Debug)]
pub struct LobbyController {
    plan: HostOrJoin,
    status: LobbyStatus,
}

impl LobbyController {
    /// With `may_resume`, a saved match that fits the plan is opened instead of a new one.
    pub fn new(plan: HostOrJoin, may_resume: bool, cx: &mut Context) -> Self {
        let mut lobby = Self {
            plan,
            status: LobbyStatus::Searching,
        };
        if may_resume {
            cx.ask_store(StoreRequest::FindMatch(Box::new(lobby.plan.clone())));
        } else {
            lobby.connect();
        }
        lobby
    }

    /// From within the game, hosting always begins a new match. The list of matches has the old ones.
    pub fn from_game(plan: HostOrJoin, cx: &mut Context) -> Self {
        let may_resume = matches!(plan, HostOrJoin::Join(..));
        Self::new(plan, may_resume, cx)
    }

    pub fn plan(&self) -> &HostOrJoin {
        &self.plan
    }

    pub fn status(&self) -> &LobbyStatus {
        &self.status
    }

    /// What a friend needs in order to join, once the host listens.
    pub fn invitation(&self) -> Option<(&HostAddresses, JoinCode)> {
        match &self.status {
            LobbyStatus::Waiting(endpoint, Some(addresses)) => {
                Some((addresses, endpoint.link.code))
            }
            _ => None,
        }
    }

    pub fn endpoint(&self) -> Option<Endpoint> {
        match &self.status {
            LobbyStatus::Waiting(endpoint, _) => Some(endpoint.clone()),
            _ => None,
        }
    }

    /// Starts to listen or to connect. It is also how to try again after a failure.
    pub fn connect(&mut self) {
        let endpoint = |role, address, code, name| Endpoint {
            id: EndpointId::unique(),
            link: PeerLink {
                role,
                address,
                code,
            },
            name,
        };
        self.status = match self.plan.clone() {
            HostOrJoin::Host(_, address) => match JoinCode::random() {
                Some(code) => LobbyStatus::Waiting(endpoint(Role::Host, address, code, None), None),
                None => LobbyStatus::Failed(NetError::NoRandomness),
            },
            HostOrJoin::HostSaved(code, _) => LobbyStatus::Failed(NetError::NoSavedMatch(code)),
            HostOrJoin::Join(address, code, name) => {
                LobbyStatus::Waiting(endpoint(Role::Guest, address, code, Some(name)), None)
            }
        };
    }

    pub fn on_store(&mut self, event: &StoreEvent, cx: &mut Context) -> Option<LobbyEvent> {
        let (StoreEvent::Found(plan, found), LobbyStatus::Searching) = (event, &self.status) else {
            return None;
        };
        // It may be the late answer to a lobby that has been closed.
        if **plan != self.plan {
            return None;
        }
        let Some(mut match_) = found.as_deref().cloned() else {
            self.connect();
            return match &self.status {
                LobbyStatus::Failed(error) => Some(LobbyEvent::Failed(error.clone())),
                _ => None,
            };
        };
        let link = match_.link()?.clone();
        match_.set_address(self.plan.address_after(&link.address));
        let mut session = NetSession::new(link.role);
        session.connect(cx.now);
        // A name that was chosen earlier stays, so that the same command does not undo a renaming.
        let has_name = match_
            .round()
            .players()
            .chosen_name(link.role.seat())
            .is_some();
        if let (HostOrJoin::Join(.., name), false) = (&self.plan, has_name) {
            session.rename_once_connected(name.clone());
        }
        let controller = MatchController::over_network(session, match_, cx);
        Some(LobbyEvent::MatchStarted(Box::new(controller)))
    }

    pub fn on_net(
        &mut self,
        id: EndpointId,
        event: &NetEvent,
        cx: &mut Context,
    ) -> Option<LobbyEvent> {
        let LobbyStatus::Waiting(endpoint, shown_addresses) = &mut self.status else {
            return None;
        };
        let match_ = match (event, &self.plan) {
            _ if id != endpoint.id => return None,
            (NetEvent::Listening(addresses), _) => {
                // Port 0 lets the system choose. The match keeps that choice, so the guest finds it again.
                endpoint.link.address.port = addresses.likeliest.port;
                *shown_addresses = Some(addresses.clone());
                return None;
            }
            (NetEvent::Failed(error), _) => {
                self.status = LobbyStatus::Failed(error.clone());
                return Some(LobbyEvent::Failed(error.clone()));
            }
            (NetEvent::OtherVersionRefused, _) => return Some(LobbyEvent::OtherVersionRefused),
            (NetEvent::GuestArrived(guest), HostOrJoin::Host(settings, _)) => {
                let Some(match_) = hosted_match(settings, guest) else {
                    refuse(RefusalReason::SameName, cx);
                    return None;
                };
                match_
            }
            (NetEvent::Welcomed(snapshot), _) => {
                Match::imported(snapshot.round.clone(), snapshot.earlier)
            }
            _ => return None,
        };
        // The match takes over the endpoint, and finishes the handshake.
        let session = NetSession::on_endpoint(endpoint.link.role, id, shown_addresses.clone());
        let match_ = match_.with_link(Some(endpoint.link.clone()));
        let mut controller = MatchController::over_network(session, match_, cx);
        controller.on_net(id, event, cx);
        Some(LobbyEvent::MatchStarted(Box::new(controller)))
    }
}

/// `None` if the guest has the host's name.
fn hosted_match(settings: &MatchSettings, guest: &Name) -> Option<Match> {
    let players = settings.players.with_name(Role::Guest.seat(), guest).ok()?;
    Some(Match::new(MatchSettings {
        players,
        ..settings.clone()
    }))
}
