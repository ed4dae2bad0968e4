//! Two machines from their lobbies on, each with its saved files. The messages are carried by hand, so that any
//! delay, loss or restart can be played out.

use std::{collections::VecDeque, num::NonZeroU32, time::Duration};

use tempfile::{TempDir, tempdir};

use super::*;
use crate::{
    control::{Effect, LobbyController, LobbyEvent},
    matches::{Address, HostOrJoin, Match, Name, Records},
    net::{Endpoint, NetCommand, NetEvent, PeerMessage},
    store::{Store, StoreEvent, StoreRequest},
};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;
pub const UNDO: MatchCommand = MatchCommand::Change(MatchChange::Undo);
pub const RESIGN: MatchCommand = MatchCommand::Change(MatchChange::Resign);
pub const ACCEPT: MatchCommand = MatchCommand::AnswerOffer(true);

pub fn place(cell: &str) -> MatchCommand {
    MatchCommand::Place(cell.parse().unwrap())
}

pub fn joining(name: &str, code: &str) -> HostOrJoin {
    let name = Name::new(name, Seat::Second).unwrap();
    HostOrJoin::Join(Address::every_interface(), code.parse().unwrap(), name)
}

/// What the network thread reports for a line from the other machine.
pub fn event_of(line: &str) -> NetEvent {
    match PeerMessage::decode(line.as_bytes()).unwrap() {
        PeerMessage::Welcome { snapshot } => NetEvent::Welcomed(snapshot),
        message => NetEvent::Received(message),
    }
}

pub struct Machine {
    /// The command by which it starts.
    pub plan: HostOrJoin,
    home: TempDir,
    store: Store,
    cx: Context,
    lobby: LobbyController,
    /// `None` while it is in the lobby.
    pub controller: Option<MatchController>,
}

impl Machine {
    fn launch(plan: HostOrJoin, home: TempDir) -> Self {
        let mut cx = context();
        Self {
            lobby: LobbyController::new(plan.clone(), true, &mut cx),
            store: Store::open_at(home.path()),
            controller: None,
            plan,
            home,
            cx,
        }
    }

    fn relaunch(&mut self) {
        self.store.flush(Duration::ZERO).unwrap();
        let home = std::mem::replace(&mut self.home, tempdir().unwrap());
        *self = Self::launch(self.plan.clone(), home);
    }

    pub fn forget_saved_files(&mut self) {
        (self.home, self.store) = (tempdir().unwrap(), Store::default());
    }

    pub fn endpoint(&self) -> Endpoint {
        let of_match = self.controller.as_ref().map(MatchController::endpoint);
        of_match.unwrap_or(self.lobby.endpoint()).unwrap()
    }

    fn follow(&mut self, event: Option<LobbyEvent>) {
        if let Some(LobbyEvent::MatchStarted(controller)) = event {
            self.controller = Some(*controller);
        }
    }

    pub fn records(&mut self) -> Records {
        self.store.flush(Duration::ZERO).unwrap();
        let read = self.store.handle(StoreRequest::ReadRecords).unwrap();
        match read.run().pop() {
            Some(StoreEvent::Records(records)) => records,
            other => panic!("{other:?}"),
        }
    }
}

pub struct Friends {
    pub machines: [Machine; 2],
    /// The encoded messages on their way to each side.
    in_transit: [VecDeque<String>; 2],
    pub has_hung_up: bool,
}

impl Friends {
    pub fn classic(first_to: u32) -> Self {
        let settings = MatchSettings {
            first_to: NonZeroU32::new(first_to),
            ..MatchSettings::default()
        };
        Self::with_guest("Ben", settings)
    }

    /// Ann hosts.
    pub fn with_guest(guest: &str, settings: MatchSettings) -> Self {
        let homes = [(); 2].map(|()| tempdir().unwrap());
        Self::launch(settings, joining(guest, "K7QP-3MXD"), homes)
    }

    pub fn launch(mut settings: MatchSettings, joining: HostOrJoin, homes: [TempDir; 2]) -> Self {
        settings.players = ann_against(PlayerKind::Human).players;
        let hosting = HostOrJoin::host(&settings, "127.0.0.1".parse().unwrap());
        let [of_host, of_guest] = homes;
        let mut friends = Self {
            machines: [
                Machine::launch(hosting, of_host),
                Machine::launch(joining, of_guest),
            ],
            in_transit: Default::default(),
            has_hung_up: false,
        };
        friends.run_effects(HOST);
        friends.run_effects(GUEST);
        friends.reconnect();
        friends.deliver_all();
        friends
    }

    /// One side acts, and its messages stay in transit.
    pub fn command(&mut self, side: usize, command: MatchCommand) {
        let Machine { controller, cx, .. } = &mut self.machines[side];
        controller.as_mut().unwrap().apply(command, cx);
        self.run_effects(side);
    }

    pub fn report(&mut self, side: usize, event: &NetEvent) {
        let machine = &mut self.machines[side];
        let id = machine.endpoint().id;
        if let Some(controller) = &mut machine.controller {
            controller.on_net(id, event, &mut machine.cx);
        } else {
            let event = machine.lobby.on_net(id, event, &mut machine.cx);
            machine.follow(event);
        }
        self.run_effects(side);
    }

    fn run_effects(&mut self, side: usize) {
        let machine = &mut self.machines[side];
        for effect in machine.cx.take_effects() {
            match effect {
                Effect::Net(NetCommand::Send(message)) => {
                    self.in_transit[1 - side].push_back(message.encode())
                }
                Effect::Net(NetCommand::Disconnect) => self.has_hung_up = true,
                Effect::Store(request) => drop(machine.store.handle(request)),
                _ => {}
            }
        }
        for event in machine.store.take_events() {
            let event = machine.lobby.on_store(&event, &mut machine.cx);
            machine.follow(event);
        }
    }

    pub fn deliver(&mut self, side: usize) {
        if let Some(line) = self.in_transit[side].pop_front() {
            self.report(side, &event_of(&line));
        }
    }

    pub fn deliver_all(&mut self) {
        while let Some(side) = self.in_transit.iter().position(|lines| !lines.is_empty()) {
            self.deliver(side);
        }
    }

    /// One side acts, and every message arrives.
    pub fn does(&mut self, side: usize, command: MatchCommand) -> &mut Self {
        self.command(side, command);
        self.deliver_all();
        self
    }

    /// The host plays the first of `cells`, and they take turns.
    pub fn plays(&mut self, cells: &str) -> &mut Self {
        for (index, cell) in cells.split(' ').enumerate() {
            self.does(index % 2, place(cell));
        }
        self
    }

    pub fn renaming(&self, side: usize, name: &str) -> MatchCommand {
        let (seat, players) = (Seat::BOTH[side], self.match_at(side).round().players());
        let renamed = players.with_name(seat, &Name::new(name, seat).unwrap());
        MatchCommand::Change(MatchChange::SetPlayers(renamed.unwrap()))
    }

    /// What is in transit is lost, and the host's welcome takes its place.
    pub fn reconnect(&mut self) {
        self.in_transit = Default::default();
        self.report(HOST, &NetEvent::Disconnected);
        self.report(GUEST, &NetEvent::Disconnected);
        let name = self.machines[GUEST].endpoint().name;
        self.report(
            HOST,
            &NetEvent::GuestArrived(name.unwrap_or(Name::of_seat(Seat::Second))),
        );
    }

    /// Quits one side, starts it again by its command, and reconnects. Returns false instead if the host no
    /// longer has the match, as after its end.
    pub fn restart(&mut self, side: usize) -> bool {
        self.machines[side].relaunch();
        self.run_effects(side);
        let has_match = self.machines[HOST].controller.is_some();
        if has_match {
            self.reconnect();
        }
        has_match
    }

    pub fn match_at(&self, side: usize) -> &Match {
        self.machines[side].controller.as_ref().unwrap().match_()
    }

    /// A copy of one side's match, to read.
    pub(super) fn tester(&self, side: usize) -> MatchTester {
        MatchTester {
            controller: self.machines[side].controller.clone().unwrap(),
            cx: context(),
        }
    }

    /// Both names, as each side has them.
    pub fn names(&self) -> [[String; 2]; 2] {
        let name = |side, seat| self.match_at(side).round().players()[seat].name.to_string();
        [HOST, GUEST].map(|side| Seat::BOTH.map(|seat| name(side, seat)))
    }
}
