//! Two apps in a network match, with the messages carried by hand.

use std::collections::VecDeque;

use super::Tester;
use crate::{
    control::{Effect, tests::friends::event_of},
    matches::{Address, BySeat, HostOrJoin, MatchSettings, Name, PlayerKind, Players, Seat},
    net::{NetCommand, NetEvent},
    tui::event::Key,
};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

pub struct Pair {
    pub sides: [Tester; 2],
    /// The encoded messages on their way to each side.
    in_transit: [VecDeque<String>; 2],
}

pub fn name(text: &str) -> Name {
    Name::new(text, Seat::Second).unwrap()
}

/// Ann hosts, and Ben joins.
fn plans(settings: MatchSettings) -> [HostOrJoin; 2] {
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
        HostOrJoin::Join(address, "K7QP-3MXD".parse().unwrap(), name("Ben")),
    ]
}

impl Pair {
    pub fn at(settings: MatchSettings) -> Self {
        let mut pair = Self {
            sides: plans(settings).map(Tester::in_lobby),
            in_transit: Default::default(),
        };
        pair.with(HOST, |host| {
            host.network_reports(NetEvent::GuestArrived(name("Ben")))
        });
        pair.deliver_all();
        pair
    }

    /// One side acts, and its messages stay in transit.
    pub fn with(&mut self, side: usize, action: impl FnOnce(Tester) -> Tester) {
        self.sides[side].effects.clear();
        self.sides[side] = action(self.sides[side].clone());
        for effect in self.sides[side].effects.clone() {
            if let Effect::Net(NetCommand::Send(message)) = effect {
                self.in_transit[1 - side].push_back(message.encode());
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

    pub fn headlines(&self) -> [String; 2] {
        self.sides.each_ref().map(Tester::headline)
    }

    pub fn has_rung(&self, side: usize) -> bool {
        self.sides[side].effects.contains(&Effect::Bell)
    }
}
