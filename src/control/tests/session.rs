//! A network match: offers, names, addresses, and a host that misbehaves.

use tictactoe::Cell;

use super::{friends::*, *};
use crate::{
    control::{LobbyController, LobbyStatus},
    matches::{HostOrJoin, Offer, PeerAction, Round, Score},
    net::{MatchSnapshot, NetError, NetEvent, PeerMessage},
};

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
        let guest = friends.tester(GUEST);
        assert!(friends.has_hung_up);
        assert_eq!((guest.moves(), guest.score()), (1, [0, 0, 0]));
    }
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
            friends.tester(GUEST).moves(),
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

#[test]
fn a_new_name_outlasts_the_command_that_gave_the_old_one() {
    let mut friends = Friends::classic(0);
    friends.does(GUEST, friends.renaming(GUEST, "Benny"));
    friends.does(HOST, friends.renaming(HOST, "Anna"));
    friends.restart(GUEST);
    friends.deliver_all();
    assert_eq!(friends.names(), [["Anna", "Benny"]; 2]);
}

#[test]
fn a_guest_without_a_name_comes_back_with_one() {
    for has_saved_match in [true, false] {
        let mut friends = Friends::with_guest("", MatchSettings::default());
        assert_eq!(friends.names()[HOST], ["Ann", "Player 2"]);
        friends.machines[GUEST].plan = joining("Ben", "K7QP-3MXD");
        if !has_saved_match {
            friends.machines[GUEST].forget_saved_files();
        }
        friends.restart(GUEST);
        friends.deliver_all();
        assert_eq!(friends.names(), [["Ann", "Ben"]; 2]);
    }
}

#[test]
fn a_hosted_match_goes_on_at_another_address_with_its_code() {
    let mut friends = Friends::classic(0);
    friends.plays("b2");
    let code = friends.match_at(HOST).link().unwrap().code;
    let settings = friends.match_at(HOST).round().settings().clone();
    let at = |address: &str| address.parse().unwrap();
    for (plan, address) in [
        (
            HostOrJoin::host(&settings, at("127.0.0.2:7400")),
            "127.0.0.2:7400",
        ),
        (
            HostOrJoin::host(&settings, at("127.0.0.3:0")),
            "127.0.0.3:7400",
        ),
        (
            HostOrJoin::HostSaved(code, at("127.0.0.1:7500")),
            "127.0.0.1:7500",
        ),
    ] {
        friends.machines[HOST].plan = plan;
        friends.restart(HOST);
        let link = friends.machines[HOST].endpoint().link;
        assert_eq!((link.address, link.code), (at(address), code));
        assert_eq!(friends.tester(HOST).moves(), 1);
    }
}

#[test]
fn a_lobby_ignores_the_failure_of_an_attempt_that_it_has_replaced() {
    let mut cx = context();
    let mut lobby = LobbyController::new(joining("Ben", "K7QP-3MXD"), false, &mut cx);
    let failure = NetEvent::Failed(NetError::PortInUse(7333));
    let first = lobby.endpoint().unwrap().id;
    lobby.on_net(first, &failure, &mut cx);
    assert!(matches!(lobby.status(), LobbyStatus::Failed(_)));

    lobby.connect();
    lobby.on_net(first, &failure, &mut cx);
    assert!(matches!(lobby.status(), LobbyStatus::Waiting(..)));
}
