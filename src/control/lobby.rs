//! The controller of the wait before a network match: the host listens, and the guest connects.

use super::{Context, MatchController, NetSession, session::refuse};
use crate::{
    matches::{
        Address, BySeat, HostOrJoin, JoinCode, Match, MatchSettings, Name, PeerLink, Players, Role,
    },
    net::{Endpoint, EndpointId, NetError, NetEvent, RefusalReason},
    store::{StoreEvent, StoreRequest},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyStatus {
    /// The store is looking for a saved match to resume.
    Searching,
    /// A host knows the address to give out once it listens.
    Waiting(Endpoint, Option<Address>),
    Failed(NetError),
}

pub enum LobbyEvent {
    MatchStarted(Box<MatchController>),
    Failed(NetError),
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
    pub fn invitation(&self) -> Option<(&Address, JoinCode)> {
        match &self.status {
            LobbyStatus::Waiting(endpoint, Some(address)) => Some((address, endpoint.link.code)),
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
        let (role, address, code, name) = match self.plan.clone() {
            HostOrJoin::Host(_, address) => (
                Role::Host,
                address,
                JoinCode::random(),
                Name::of_seat(Role::Host.seat()),
            ),
            HostOrJoin::Join(address, code, name) => (Role::Guest, address, Some(code), name),
        };
        let Some(code) = code else {
            self.status = LobbyStatus::Failed(NetError::NoRandomness);
            return;
        };
        let (id, link) = (
            EndpointId::unique(),
            PeerLink {
                role,
                address,
                code,
            },
        );
        self.status = LobbyStatus::Waiting(Endpoint { id, link, name }, None);
    }

    pub fn on_store(&mut self, event: &StoreEvent, cx: &mut Context) -> Option<LobbyEvent> {
        let (StoreEvent::Found(found), LobbyStatus::Searching) = (event, &self.status) else {
            return None;
        };
        let Some(saved) = found else {
            self.connect();
            return None;
        };
        let mut link = saved.link()?.clone();
        // The host may have moved, so the guest connects to the address that it is given now.
        if let HostOrJoin::Join(address, ..) = &self.plan {
            link.address = address.clone();
        }
        let controller = MatchController::resume(saved.clone().with_link(Some(link)), cx);
        Some(LobbyEvent::MatchStarted(Box::new(controller)))
    }

    pub fn on_net(
        &mut self,
        id: EndpointId,
        event: &NetEvent,
        cx: &mut Context,
    ) -> Option<LobbyEvent> {
        let LobbyStatus::Waiting(endpoint, shown_address) = &mut self.status else {
            return None;
        };
        let match_ = match (event, &self.plan) {
            _ if id != endpoint.id => return None,
            (NetEvent::Listening(address), _) => {
                // Port 0 lets the system choose. The match keeps that choice, so the guest finds it again.
                endpoint.link.address.port = address.port;
                *shown_address = Some(address.clone());
                return None;
            }
            (NetEvent::Failed(error), _) => {
                self.status = LobbyStatus::Failed(error.clone());
                return Some(LobbyEvent::Failed(error.clone()));
            }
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
        let session = NetSession::on_endpoint(endpoint.link.role, id, shown_address.clone());
        let match_ = match_.with_link(Some(endpoint.link.clone()));
        let mut controller = MatchController::over_network(session, match_, cx);
        controller.on_net(id, event, cx);
        Some(LobbyEvent::MatchStarted(Box::new(controller)))
    }
}

/// `None` if the guest has the host's name.
fn hosted_match(settings: &MatchSettings, guest: &Name) -> Option<Match> {
    let [host, guest] = [&settings.players[Role::Host.seat()].name, guest].map(Name::to_string);
    let players = Players::new(BySeat([&host, &guest]), Role::Host.player_kinds()).ok()?;
    Some(Match::new(MatchSettings {
        players,
        ..settings.clone()
    }))
}
