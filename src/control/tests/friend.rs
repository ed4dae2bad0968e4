//! Two controllers in a network match, with the messages carried by hand.

use std::{collections::VecDeque, num::NonZeroU32, time::Duration};

use fastrand::Rng;
use tictactoe::{Cell, Variant};

use super::*;
use crate::{
    control::Effect,
    matches::{Address, Match, Offer, PeerAction, PeerLink, Role, Round, Score},
    net::{MatchSnapshot, NetCommand, NetEvent, PeerMessage},
};

const HOST: usize = 0;
const GUEST: usize = 1;
const UNDO: MatchCommand = MatchCommand::Change(MatchChange::Undo);
const ACCEPT: MatchCommand = MatchCommand::AnswerOffer(true);

struct Friends {
    sides: [MatchTester; 2],
    /// The encoded messages on their way to each side.
    in_transit: [VecDeque<String>; 2],
    has_hung_up: bool,
}

impl Friends {
    fn new(variant: Variant, first_to: u32) -> Self {
        let side = |role: Role| {
            let settings = MatchSettings {
                players: Players::new(BySeat(["Ann", "Ben"]), role.player_kinds()).unwrap(),
                variant,
                first_to: NonZeroU32::new(first_to),
                ..MatchSettings::default()
            };
            let (address, code) = (Address::every_interface(), "K7QP-3MXD".parse().unwrap());
            let match_ = Match::new(settings).with_link(Some(PeerLink {
                role,
                address,
                code,
            }));
            let mut cx = context();
            MatchTester {
                controller: MatchController::resume(match_, &mut cx),
                cx,
            }
        };
        let mut friends = Self {
            sides: [Role::Host, Role::Guest].map(side),
            in_transit: Default::default(),
            has_hung_up: false,
        };
        friends.reconnect();
        friends.deliver_all();
        friends
    }

    fn classic(first_to: u32) -> Self {
        Self::new(Variant::ALL[0], first_to)
    }

    /// One side acts, and its messages stay in transit.
    fn command(&mut self, side: usize, command: MatchCommand) {
        let MatchTester { controller, cx } = &mut self.sides[side];
        cx.now += Duration::from_secs(1);
        controller.apply(command, cx);
        self.post(side);
    }

    fn report(&mut self, side: usize, event: &NetEvent) {
        let MatchTester { controller, cx } = &mut self.sides[side];
        controller.on_net(controller.endpoint().unwrap().id, event, cx);
        self.post(side);
    }

    fn post(&mut self, side: usize) {
        for effect in self.sides[side].cx.take_effects() {
            match effect {
                Effect::Net(NetCommand::Send(message)) => {
                    self.in_transit[1 - side].push_back(message.encode())
                }
                Effect::Net(NetCommand::Disconnect) => self.has_hung_up = true,
                _ => {}
            }
        }
    }

    fn deliver(&mut self, side: usize) {
        let Some(line) = self.in_transit[side].pop_front() else {
            return;
        };
        let event = match PeerMessage::decode(line.as_bytes()).unwrap() {
            PeerMessage::Welcome { snapshot } => NetEvent::Welcomed(snapshot),
            message => NetEvent::Received(message),
        };
        self.report(side, &event);
    }

    fn deliver_all(&mut self) {
        while let Some(side) = self.in_transit.iter().position(|lines| !lines.is_empty()) {
            self.deliver(side);
        }
    }

    /// One side acts, and every message arrives.
    fn does(&mut self, side: usize, command: MatchCommand) {
        self.command(side, command);
        self.deliver_all();
    }

    /// The host plays the first of `cells`, and they take turns.
    fn plays(&mut self, cells: &str) {
        for (index, cell) in cells.split(' ').enumerate() {
            self.does(index % 2, place(cell));
        }
    }

    /// What is in transit is lost, and the host's welcome takes its place.
    fn reconnect(&mut self) {
        self.in_transit = Default::default();
        self.report(HOST, &NetEvent::Disconnected);
        self.report(GUEST, &NetEvent::Disconnected);
        let name = self.sides[GUEST].controller.round().players()[Seat::Second]
            .name
            .clone();
        self.report(HOST, &NetEvent::GuestArrived(name));
    }

    fn match_at(&self, side: usize) -> &Match {
        self.sides[side].controller.match_()
    }
}

fn place(cell: &str) -> MatchCommand {
    MatchCommand::Place(cell.parse().unwrap())
}

#[test]
fn two_who_offer_the_next_round_at_once_agree() {
    let mut friends = Friends::classic(0);
    friends.plays("a1 b1 b2 c2 c3");
    friends.command(HOST, MatchCommand::Restart);
    friends.does(GUEST, MatchCommand::Restart);
    assert_eq!(
        [HOST, GUEST].map(|side| friends.match_at(side).round().number()),
        [2, 2]
    );
}

#[test]
fn a_guest_hangs_up_on_a_host_that_breaks_the_rules() {
    let did = |seat, action| PeerMessage::Did {
        seat,
        action,
        record: None,
    };
    let snapshot = Box::new(MatchSnapshot {
        round: Round::new(MatchSettings::default(), 1),
        earlier: Score::default(),
        record: None,
    });
    for message in [
        did(Seat::Second, PeerAction::Resign),
        did(Seat::First, PeerAction::Place(Cell::new(1, 1))),
        did(Seat::First, PeerAction::Accept(Offer::Swap)),
        PeerMessage::Welcome { snapshot },
    ] {
        let mut friends = Friends::classic(0);
        friends.plays("b2");
        friends.report(GUEST, &NetEvent::Received(message));
        let guest = &friends.sides[GUEST];
        assert!(friends.has_hung_up);
        assert_eq!((guest.moves(), guest.score()), (1, [0, 0, 0]));
    }
}

#[test]
fn after_any_commands_delays_and_cuts_both_sides_agree() {
    let mut rounds = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut friends = Friends::new(*rng.choice(Variant::ALL).unwrap(), rng.u32(..3));
        for _ in 0..400 {
            let side = rng.usize(..2);
            let legal_move = rng.choice(friends.match_at(side).round().game().legal_moves());
            match rng.u8(..100) {
                0 => friends.reconnect(),
                1..50 => friends.deliver(side),
                50..58 => friends.command(side, ACCEPT),
                58..60 => friends.command(side, MatchCommand::AnswerOffer(false)),
                60..63 => friends.command(side, UNDO),
                63 => friends.command(side, MatchCommand::Restart),
                64 => friends.command(side, MatchCommand::Change(MatchChange::SwapSymbols)),
                65 => friends.command(side, MatchCommand::Change(MatchChange::CallDraw)),
                _ => friends.command(
                    side,
                    legal_move.map_or(MatchCommand::Restart, MatchCommand::Place),
                ),
            }
        }
        friends.deliver_all();
        assert!(!friends.has_hung_up, "seed {seed}");
        let [host, guest] = friends.sides.each_ref().map(|side| {
            let (session, round) = (side.controller.session().unwrap(), side.controller.round());
            assert!(session.is_connected(), "seed {seed}");
            (
                round.game().clone(),
                round.number(),
                side.score(),
                session.open_offer(),
            )
        });
        assert_eq!(host, guest, "seed {seed}");
        rounds += host.1 - 1;
    }
    assert!(rounds > 10, "{rounds}");
}

#[test]
fn a_rematch_that_the_guest_missed_begins_without_the_last_rounds_record() {
    let mut friends = Friends::classic(1);
    friends.plays("a1 b1 b2 c2 c3");
    friends.does(GUEST, MatchCommand::Restart);
    friends.command(HOST, ACCEPT);
    friends.reconnect();
    friends.deliver_all();
    assert_eq!(
        (
            friends.sides[GUEST].moves(),
            friends.match_at(GUEST).record()
        ),
        (0, None)
    );
}

#[test]
fn the_host_keeps_a_won_match_until_the_guest_has_its_last_round() {
    let mut friends = Friends::classic(1);
    friends.plays("a1 b1 b2 c2");
    friends.command(HOST, place("c3"));
    friends.reconnect();
    assert!(!friends.match_at(HOST).can_be_discarded());
    friends.deliver_all();
    assert!(friends.match_at(HOST).can_be_discarded());
    assert!(friends.match_at(GUEST).record().is_some());

    friends.does(HOST, UNDO);
    friends.does(GUEST, ACCEPT);
    friends.command(HOST, place("c3"));
    assert!(
        !friends.match_at(HOST).can_be_discarded(),
        "it has been won anew"
    );
}
