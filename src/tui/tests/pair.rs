//! Two apps and their stores, with the messages carried by hand, so that any delay, loss or restart can be
//! played out.

use std::{collections::VecDeque, time::Duration};

use fastrand::Rng;
use tempfile::{TempDir, tempdir};

use super::Tester;
use crate::{
    control::{Effect, LaunchTarget},
    matches::{
        Address, BySeat, HostOrJoin, MatchSettings, Name, PlayerKind, Players, Records, Seat,
    },
    net::{NetCommand, NetEvent, PeerMessage},
    store::{Store, StoreEvent, StoreRequest},
    tui::event::Key,
};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

pub struct Pair {
    pub sides: [Tester; 2],
    /// The encoded messages on their way to each side.
    in_transit: [VecDeque<String>; 2],
    /// The command by which each side starts.
    pub plans: [HostOrJoin; 2],
    stores: [Store; 2],
    homes: [TempDir; 2],
}

pub fn name(text: &str) -> Name {
    Name::new(text, Seat::Second).unwrap()
}

/// What the network thread reports for a line from the other machine.
fn event_of(line: &str) -> NetEvent {
    match PeerMessage::decode(line.as_bytes()).unwrap() {
        PeerMessage::Welcome { snapshot } => NetEvent::Welcomed(snapshot),
        message => NetEvent::Received(message),
    }
}

/// Ann hosts, and the guest has this name.
pub fn plans(guest: &str, settings: MatchSettings) -> [HostOrJoin; 2] {
    let players = Players::new(
        BySeat(["Ann", ""]),
        BySeat([PlayerKind::Human, PlayerKind::Human]),
    )
    .unwrap();
    let address: Address = "127.0.0.1".parse().unwrap();
    [
        HostOrJoin::host(
            &MatchSettings {
                players,
                ..settings
            },
            address.clone(),
        ),
        HostOrJoin::Join(address, "K7QP-3MXD".parse().unwrap(), name(guest)),
    ]
}

impl Pair {
    pub fn at(settings: MatchSettings) -> Self {
        Self::with_guest("Ben", settings)
    }

    pub fn with_guest(guest: &str, settings: MatchSettings) -> Self {
        let (plans, homes) = (plans(guest, settings), [(); 2].map(|()| tempdir().unwrap()));
        let mut pair = Self {
            sides: plans.clone().map(Tester::in_lobby),
            in_transit: Default::default(),
            plans,
            stores: homes.each_ref().map(|home| Store::open_at(home.path())),
            homes,
        };
        pair.reconnect();
        pair.deliver_all();
        pair
    }

    /// Both sides resume the match that they have saved in these folders.
    pub fn resuming(homes: [TempDir; 2], code: &str) -> Self {
        let mut pair = Self::at(MatchSettings::default());
        pair.plans[GUEST] = HostOrJoin::Join(
            Address::every_interface(),
            code.parse().unwrap(),
            name("Ben"),
        );
        pair.homes = homes;
        pair.stores = Default::default();
        pair.relaunch(HOST);
        pair.restart(GUEST);
        pair.deliver_all();
        pair
    }

    /// A key of the 3x3 board. Moves and acceptances are the likeliest, so that rounds get finished.
    pub fn random_key(rng: &mut Rng) -> char {
        let (moves, answers, offers, place_or_draw) =
            ("123456789123456789", "yyyyyn", "uurs", "  d");
        let keys: Vec<char> = [moves, answers, offers, place_or_draw]
            .concat()
            .chars()
            .collect();
        keys[rng.usize(..keys.len())]
    }

    /// One side acts. Its store is told, and its messages stay in transit.
    pub fn with(&mut self, side: usize, action: impl FnOnce(Tester) -> Tester) {
        self.sides[side].effects.clear();
        self.sides[side] = action(self.sides[side].clone());
        for effect in self.sides[side].effects.clone() {
            match effect {
                Effect::Net(NetCommand::Send(message)) => {
                    self.in_transit[1 - side].push_back(message.encode())
                }
                Effect::Store(request) => drop(self.stores[side].handle(request)),
                _ => {}
            }
        }
    }

    /// One side acts, and every message arrives.
    pub fn does(&mut self, side: usize, action: impl FnOnce(Tester) -> Tester) -> &mut Self {
        self.with(side, |tester| action(tester.waits(1000)));
        self.deliver_all();
        self
    }

    pub fn deliver(&mut self, side: usize) {
        if let Some(line) = self.in_transit[side].pop_front() {
            self.with(side, |tester| tester.network_reports(event_of(&line)));
        }
    }

    pub fn deliver_all(&mut self) {
        while let Some(side) = self.in_transit.iter().position(|lines| !lines.is_empty()) {
            self.deliver(side);
        }
    }

    /// The host plays the first digit, and they take turns.
    pub fn plays(&mut self, digits: &str) -> &mut Self {
        for (index, digit) in digits.chars().enumerate() {
            self.does(index % 2, |tester| tester.press(Key::Char(digit)));
        }
        self
    }

    pub fn host_wins(&mut self) -> &mut Self {
        self.plays("12569")
    }

    /// What is in transit is lost, and the host's welcome takes its place.
    pub fn reconnect(&mut self) {
        self.in_transit = Default::default();
        for side in [HOST, GUEST] {
            self.with(side, |tester| {
                tester.network_reports(NetEvent::Disconnected)
            });
        }
        let given = self.sides[GUEST].app.endpoint().unwrap().name;
        let arrived = NetEvent::GuestArrived(given.unwrap_or(name("")));
        self.with(HOST, |host| host.network_reports(arrived));
    }

    /// Quits one side, starts it again by its command, and reconnects. Returns false instead if the host no
    /// longer has the match, as after its end.
    pub fn restart(&mut self, side: usize) -> bool {
        self.relaunch(side);
        let has_match = self.sides[HOST].app.board().is_some();
        if has_match {
            self.reconnect();
        }
        has_match
    }

    fn relaunch(&mut self, side: usize) {
        self.stores[side].flush(Duration::ZERO).unwrap();
        self.stores[side] = Store::open_at(self.homes[side].path());
        let plan = self.plans[side].clone();
        self.with(side, |_| {
            Tester::start(LaunchTarget::Lobby {
                plan,
                may_resume: true,
            })
        });
        for event in self.stores[side].take_events() {
            self.with(side, |tester| tester.store_answers(event));
        }
    }

    pub fn forget_saved_files(&mut self, side: usize) {
        self.homes[side] = tempdir().unwrap();
        self.stores[side] = Store::default();
    }

    /// As each side's Records screen would read them from its files.
    pub fn records(&mut self) -> [Records; 2] {
        self.stores.each_mut().map(|store| {
            store.flush(Duration::ZERO).unwrap();
            match store.handle(StoreRequest::ReadRecords).unwrap().run().pop() {
                Some(StoreEvent::Records(records)) => records,
                other => panic!("{other:?}"),
            }
        })
    }

    pub fn headlines(&self) -> [String; 2] {
        self.sides.each_ref().map(Tester::headline)
    }

    pub fn has_rung(&self, side: usize) -> bool {
        self.sides[side].effects.contains(&Effect::Bell)
    }
}
