//! Two apps, with their messages carried by hand, so that any delay or loss can be played out.

use std::{collections::VecDeque, num::NonZeroU32};

use fastrand::Rng;
use tictactoe::{Cell, Variant};

use super::Tester;
use crate::{
    control::Effect,
    matches::{
        Address, BySeat, HostOrJoin, MatchSettings, Name, Offer, PeerAction, PlayerKind, Players,
        Round, Score, Seat,
    },
    net::{MatchSnapshot, NetCommand, NetError, NetEvent, PeerMessage, RefusalReason},
    store::StoreEvent,
    tui::{event::Key, screens::Screen},
    wording::network::OFFER_REMINDER,
};

const HOST: usize = 0;
const GUEST: usize = 1;
const DISCONNECT: Effect = Effect::Net(NetCommand::Disconnect);

struct Pair {
    sides: [Tester; 2],
    /// The encoded messages on their way to each side.
    in_transit: [VecDeque<String>; 2],
}

fn ben() -> Name {
    Name::new("Ben", Seat::Second).unwrap()
}

impl Pair {
    fn at(settings: MatchSettings) -> Self {
        let players = Players::new(BySeat(["Ann", ""]), BySeat([PlayerKind::Human; 2])).unwrap();
        let address: Address = "127.0.0.1".parse().unwrap();
        let plans = [
            HostOrJoin::host(
                &MatchSettings {
                    players,
                    ..settings
                },
                address.clone(),
            ),
            HostOrJoin::Join(address, "K7QP-3MXD".parse().unwrap(), ben()),
        ];
        let mut pair = Self {
            sides: plans.map(Tester::in_lobby),
            in_transit: Default::default(),
        };
        pair.does(HOST, |host| {
            host.network_reports(NetEvent::GuestArrived(ben()))
        });
        pair
    }

    /// One side acts, and its messages stay in transit.
    fn with(&mut self, side: usize, action: impl FnOnce(Tester) -> Tester) {
        self.sides[side].effects.clear();
        self.sides[side] = action(self.sides[side].clone());
        for effect in &self.sides[side].effects {
            if let Effect::Net(NetCommand::Send(message)) = effect {
                self.in_transit[1 - side].push_back(message.encode());
            }
        }
    }

    /// One side acts, and every message arrives.
    fn does(&mut self, side: usize, action: impl FnOnce(Tester) -> Tester) -> &mut Self {
        self.with(side, |tester| action(tester.waits(1000)));
        self.deliver_all();
        self
    }

    fn deliver(&mut self, side: usize) {
        let Some(line) = self.in_transit[side].pop_front() else {
            return;
        };
        let event = match PeerMessage::decode(line.as_bytes()).unwrap() {
            PeerMessage::Welcome { snapshot } => NetEvent::Welcomed(snapshot),
            message => NetEvent::Received(message),
        };
        self.with(side, |tester| tester.network_reports(event));
    }

    fn deliver_all(&mut self) {
        while let Some(side) = self.in_transit.iter().position(|lines| !lines.is_empty()) {
            self.deliver(side);
        }
    }

    /// The host plays the first digit, and they take turns.
    fn plays(&mut self, digits: &str) -> &mut Self {
        for (index, digit) in digits.chars().enumerate() {
            self.does(index % 2, |tester| tester.press(Key::Char(digit)));
        }
        self
    }

    fn host_wins(&mut self) -> &mut Self {
        self.plays("12569")
    }

    /// What is in transit is lost, and the host's welcome takes its place.
    fn reconnect(&mut self) {
        self.in_transit = Default::default();
        self.with(GUEST, |guest| guest.network_reports(NetEvent::Disconnected));
        self.with(HOST, |host| {
            host.network_reports(NetEvent::Disconnected)
                .network_reports(NetEvent::GuestArrived(ben()))
        });
    }

    fn headlines(&self) -> [String; 2] {
        self.sides.each_ref().map(Tester::headline)
    }

    fn has_rung(&self, side: usize) -> bool {
        self.sides[side].effects.contains(&Effect::Bell)
    }
}

#[test]
fn each_side_sees_its_own_turn_and_the_loser_reads_who_wins() {
    let mut pair = Pair::at(MatchSettings::default());
    assert_eq!(pair.headlines(), ["Your turn, Ann (X)", "Ann's turn (X)"]);
    assert_eq!(
        pair.does(GUEST, |guest| guest.plays("5")).sides[GUEST].detail(),
        "It is not your turn"
    );
    assert!(pair.does(HOST, |host| host.plays("1")).has_rung(GUEST));
    pair.does(GUEST, |guest| guest.plays("2")).plays("569");
    assert_eq!(
        pair.headlines(),
        ["Congratulations Ann, you have won!", "Ann wins"]
    );
    assert!(
        pair.sides
            .iter()
            .all(|side| side.controller().match_().record().is_some())
    );
}

#[test]
fn options_can_silence_the_bell() {
    let mut pair = Pair::at(MatchSettings::default());
    pair.with(GUEST, |guest| {
        guest
            .menu()
            .choose("Options")
            .set("Bell", "Off")
            .back()
            .back()
    });
    assert!(!pair.does(HOST, |host| host.plays("1")).has_rung(GUEST));
}

#[test]
fn an_undo_takes_both_players_word_and_a_resignation_does_not() {
    let mut pair = Pair::at(MatchSettings::default());
    pair.plays("12").does(GUEST, Tester::undo);
    assert_eq!(
        pair.headlines(),
        [
            "Ben offers to undo their last move",
            "You offer to undo your last move"
        ]
    );
    assert_eq!(
        pair.does(HOST, Tester::decline).sides[GUEST].detail(),
        "Your offer was declined"
    );
    pair.does(GUEST, Tester::undo).does(HOST, Tester::accept);
    assert_eq!(pair.sides.each_ref().map(Tester::moves), [1, 1]);

    pair.with(GUEST, |guest| {
        guest.menu().choose("Resign").choose("Yes, resign")
    });
    pair.deliver_all();
    assert_eq!(pair.sides.each_ref().map(Tester::score), [[1, 0, 0]; 2]);
}

#[test]
fn two_who_offer_the_next_round_at_once_agree() {
    let mut pair = Pair::at(MatchSettings::default());
    pair.host_wins();
    for side in [HOST, GUEST] {
        pair.with(side, |tester| tester.waits(1000).press(Key::Enter));
    }
    pair.deliver_all();
    assert_eq!(pair.headlines(), ["Ben's turn (O)", "Your turn, Ben (O)"]);
}

#[test]
fn the_coach_is_off_until_the_round_ends() {
    let mut pair = Pair::at(MatchSettings::default());
    for ask in [
        Tester::ask_for_hint,
        Tester::toggle_values,
        Tester::ask_for_review,
    ] {
        let host = &pair.does(HOST, ask).sides[HOST];
        assert!(
            host.query().is_none() && host.detail().starts_with("Against a friend"),
            "{}",
            host.detail()
        );
    }
    let guest = pair.host_wins().sides[GUEST].clone().review();
    assert!(matches!(guest.app.top(), Screen::Review(_)));
    assert_eq!(guest.press(Key::Enter).plays("52").moves(), 3);
}

#[test]
fn a_guest_hangs_up_on_a_host_that_breaks_the_rules() {
    let centre = PeerAction::Place(Cell::new(1, 1));
    let swap = PeerAction::Accept(Offer::Swap);
    let did = |seat, action| PeerMessage::Did { seat, action };
    let snapshot = Box::new(MatchSnapshot {
        round: Round::new(MatchSettings::default(), 1),
        earlier: Score::default(),
    });
    for message in [
        did(Seat::Second, PeerAction::Resign),
        did(Seat::First, centre),
        did(Seat::First, swap),
        PeerMessage::Welcome { snapshot },
    ] {
        let guest = Pair::at(MatchSettings::default()).plays("5").sides[GUEST]
            .clone()
            .network_reports(NetEvent::Received(message));
        assert!(guest.effects.contains(&DISCONNECT));
        assert_eq!((guest.moves(), guest.score()), (1, [0, 0, 0]));
    }
}

#[test]
fn after_any_commands_delays_and_cuts_both_sides_agree() {
    // Moves and acceptances are the likeliest, so that rounds get finished.
    let (moves, answers, offers, place_or_draw) = ("123456789123456789", "yyyn", "urs", "  d");
    let keys: Vec<char> = [moves, answers, offers, place_or_draw]
        .concat()
        .chars()
        .collect();
    let mut rounds = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let variant = rng.choice(Variant::ALL.iter().copied()).unwrap();
        let mut pair = Pair::at(MatchSettings {
            variant,
            first_to: NonZeroU32::new(rng.u32(..3)),
            ..MatchSettings::default()
        });
        for _ in 0..400 {
            let (side, key) = (rng.usize(..2), rng.choice(&keys).copied().unwrap());
            match rng.u8(..100) {
                0 => pair.reconnect(),
                1..50 => pair.deliver(side),
                _ => pair.with(side, |tester| tester.waits(1000).press(Key::Char(key))),
            }
            assert!(
                !pair.sides[side].effects.contains(&DISCONNECT),
                "seed {seed}"
            );
        }
        pair.deliver_all();
        let [host, guest] = pair.sides.each_ref().map(|side| {
            let (session, round) = (
                side.controller().session().unwrap(),
                side.controller().round(),
            );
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
fn joining_the_match_that_is_open_connects_anew_at_the_address_given() {
    let guest = Pair::at(MatchSettings::default()).plays("5").sides[GUEST].clone();
    let saved = guest.controller().match_().clone();
    let invitation = format!("127.0.0.2:9 {}", saved.link().unwrap().code);
    let form = guest.menu().choose("Host/join").choose("Yes, set one up");
    let guest = form
        .go_to("Address")
        .types(&invitation)
        .press(Key::Enter)
        .store_answers(StoreEvent::Found(Some(Box::new(saved))));
    let Some(Effect::Net(NetCommand::Start(endpoint))) = guest.effects.last() else {
        panic!("{:?}", guest.effects)
    };
    assert_eq!(endpoint.link.address.to_string(), "127.0.0.2:9");
    assert_eq!(guest.moves(), 1);
}

#[test]
fn a_rematch_that_the_guest_missed_leaves_the_last_round_in_its_records() {
    let mut pair = Pair::at(MatchSettings {
        first_to: NonZeroU32::new(1),
        ..MatchSettings::default()
    });
    pair.host_wins().does(GUEST, Tester::restart);
    pair.with(HOST, |host| host.accept());
    pair.reconnect();
    pair.deliver_all();
    let guest = &pair.sides[GUEST];
    assert_eq!(
        (guest.moves(), guest.controller().match_().record()),
        (0, None)
    );
}

#[test]
fn an_offer_is_announced_over_the_review_and_no_longer() {
    let mut pair = Pair::at(MatchSettings::default());
    pair.host_wins()
        .does(HOST, Tester::ask_for_review)
        .does(GUEST, Tester::restart);
    let host = pair.sides[HOST].clone();
    assert_eq!(host.app.alert(), Some(OFFER_REMINDER));
    assert_eq!(host.back().app.alert(), None);
}

#[test]
fn the_host_keeps_a_won_match_until_the_guest_has_its_last_round() {
    let mut pair = Pair::at(MatchSettings {
        first_to: NonZeroU32::new(1),
        ..MatchSettings::default()
    });
    let can_be_discarded = |pair: &Pair| pair.sides[HOST].controller().match_().can_be_discarded();
    pair.plays("1256").with(HOST, |host| host.plays("9"));
    pair.reconnect();
    assert!(!can_be_discarded(&pair));
    pair.deliver_all();
    assert!(can_be_discarded(&pair) && pair.sides[GUEST].controller().match_().record().is_some());

    pair.does(HOST, Tester::undo)
        .does(GUEST, Tester::accept)
        .with(HOST, |host| host.plays("9"));
    assert!(!can_be_discarded(&pair), "it has been won anew");
}

#[test]
fn a_new_match_asks_before_it_leaves_a_friend_and_keeps_the_players_own_name() {
    let guest = Pair::at(MatchSettings::default()).sides[GUEST].clone();
    let alone = guest
        .menu()
        .choose("New match")
        .choose("Yes, set one up")
        .choose("Start");
    assert_eq!(alone.headline(), "Ben's turn (X)");
    assert_eq!(
        alone.controller().round().players()[Seat::Second].title(),
        "Player 2"
    );
}

#[test]
fn the_menu_hosts_at_the_address_that_is_typed() {
    for (typed, address) in [
        ("", "0.0.0.0:7333"),
        (":7400", "0.0.0.0:7400"),
        ("127.0.0.1", "127.0.0.1:7333"),
    ] {
        let form = Tester::ann_and_ben().menu().choose("Host/join");
        let host = form.go_to("Listen at").types(typed).press(Key::Enter);
        let Some(Effect::Net(NetCommand::Start(endpoint))) = host.effects.last() else {
            panic!("{:?}", host.effects)
        };
        assert_eq!(endpoint.link.address.to_string(), address);
    }
}

#[test]
fn after_a_wrong_code_enter_leads_back_to_it() {
    let form = Tester::at_setup().choose("Play a friend at another machine");
    let guest = form
        .go_to("Address")
        .types("127.0.0.1 0000-0000")
        .press(Key::Enter);
    let guest = guest
        .store_answers(StoreEvent::Found(None))
        .network_reports(NetEvent::Failed(NetError::Refused(
            RefusalReason::WrongCode,
        )))
        .press(Key::Enter);
    assert_eq!(guest.form().title, "Two machines");
}
