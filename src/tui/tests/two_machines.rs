//! A match between two machines: turns, offers, names and addresses.

use std::time::Duration;

use super::{
    Tester,
    pair::{GUEST, HOST, Pair, name},
};
use crate::{
    control::Effect,
    matches::{MatchSettings, Seat},
    net::{HostAddresses, NetCommand, NetError, NetEvent, RefusalReason},
    tui::{
        event::{Input, Key},
        screens::Screen,
    },
    wording::network::OFFER_REMINDER,
};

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
            "Ben asks to undo their last move",
            "You ask to undo your last move"
        ]
    );
    assert_eq!(
        pair.does(HOST, Tester::decline).sides[GUEST].detail(),
        "Your friend has declined"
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
fn joining_the_match_that_is_open_connects_anew_at_the_address_given() {
    let guest = Pair::at(MatchSettings::default()).plays("5").sides[GUEST].clone();
    let saved = guest.controller().match_().clone();
    let invitation = format!("127.0.0.2:9 {}", saved.link().unwrap().code);
    let form = guest
        .menu()
        .choose("New match")
        .choose("Yes, set one up")
        .choose("Play a friend");
    let guest = form
        .go_to("Address")
        .types(&invitation)
        .press(Key::Enter)
        .store_finds(Some(saved));
    let Some(Effect::Net(NetCommand::Start(endpoint))) = guest.effects.last() else {
        panic!("{:?}", guest.effects)
    };
    assert_eq!(endpoint.link.address.to_string(), "127.0.0.2:9");
    assert_eq!(guest.moves(), 1);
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
fn the_form_hosts_at_the_address_that_is_typed() {
    for (typed, address) in [
        ("", "0.0.0.0:7333"),
        (":7400", "0.0.0.0:7400"),
        ("127.0.0.1", "127.0.0.1:7333"),
    ] {
        let form = Tester::at_home().choose("Play a friend");
        let host = form.go_to("Listen at").types(typed).press(Key::Enter);
        let Some(Effect::Net(NetCommand::Start(endpoint))) = host.effects.last() else {
            panic!("{:?}", host.effects)
        };
        assert_eq!(endpoint.link.address.to_string(), address);
    }
}

#[test]
fn after_a_wrong_code_enter_leads_back_to_it() {
    let form = Tester::at_home().choose("Play a friend");
    let guest = form
        .go_to("Address")
        .types("127.0.0.1 0000-0000")
        .press(Key::Enter);
    let guest = guest
        .store_finds(None)
        .network_reports(NetEvent::Failed(NetError::Refused(
            RefusalReason::WrongCode,
        )))
        .press(Key::Enter);
    assert_eq!(guest.form().title, "Play a friend");
}

fn names(tester: &Tester) -> [String; 2] {
    Seat::BOTH.map(|seat| tester.controller().round().players()[seat].name.to_string())
}

#[test]
fn each_side_renames_itself_from_the_menu() {
    let mut pair = Pair::at(MatchSettings::default());
    pair.does(GUEST, |guest| guest.renames("Benny"));
    assert_eq!(pair.sides[HOST].detail(), "Your friend is now called Benny");
    pair.does(HOST, |host| host.renames("Anna"));
    assert_eq!(pair.sides.each_ref().map(names), [["Anna", "Benny"]; 2]);

    pair.does(GUEST, |guest| guest.renames("Anna"));
    assert_eq!(pair.sides[GUEST].detail(), "Your friend has that name");
}

fn last_endpoint(tester: &Tester) -> String {
    let link = tester.app.endpoint().unwrap().link;
    format!("{} {}", link.address, link.code)
}

#[test]
fn the_menu_moves_a_hosted_match_to_another_address() {
    let mut pair = Pair::at(MatchSettings::default());
    let code = pair.plays("5").sides[HOST]
        .controller()
        .match_()
        .link()
        .unwrap()
        .code;
    let offline = pair.sides[HOST]
        .clone()
        .network_reports(NetEvent::Failed(NetError::PortInUse(7500)));
    let moved = offline
        .menu()
        .choose("Change address")
        .go_to("Listen at")
        .types(":7600")
        .press(Key::Enter);
    assert_eq!(
        (last_endpoint(&moved), moved.moves()),
        (format!("0.0.0.0:7600 {code}"), 1)
    );
}

#[test]
fn the_form_joins_by_an_invitation_that_is_pasted_into_either_field() {
    let pasted = "$ tictactoe join 127.0.0.1:9\n┃ K7QP-3MXD --name Ben\n";
    for field in ["Address", "Code"] {
        let form = Tester::at_home().choose("Play a friend").go_to(field);
        let guest = form
            .input(Input::Paste(pasted.to_owned()))
            .press(Key::Enter)
            .store_finds(None);
        assert_eq!(last_endpoint(&guest), "127.0.0.1:9 K7QP-3MXD");
        assert_eq!(guest.app.endpoint().unwrap().name, Some(name("Ben")));
    }
}

#[test]
fn a_host_whose_guest_is_away_copies_the_invitation_and_counts_the_absence() {
    let addresses = HostAddresses::of("127.0.0.1:7333".parse().unwrap());
    let host = Pair::at(MatchSettings::default()).sides[HOST]
        .clone()
        .network_reports(NetEvent::Listening(addresses));
    let absence = |host: &Tester| host.controller().session().unwrap().absence(host.cx.now);
    assert_eq!(absence(&host), None);

    let host = host
        .waits(60_000)
        .network_reports(NetEvent::Disconnected)
        .waits(5000)
        .types("c");
    let command = format!("tictactoe join {}", last_endpoint(&host));
    assert_eq!(host.detail(), format!("Sent to the clipboard: {command}"));
    assert_eq!(host.effects.last(), Some(&Effect::Copy(command)));
    assert_eq!(absence(&host), Some(Duration::from_secs(5)));
}

#[test]
fn friends_can_agree_to_a_draw() {
    let mut pair = Pair::at(MatchSettings::default());
    pair.plays("51").does(GUEST, Tester::call_draw);
    assert_eq!(pair.headlines(), ["Ben offers a draw", "You offer a draw"]);
    pair.does(HOST, Tester::decline);
    assert_eq!(pair.sides[GUEST].score(), [0, 0, 0]);
    pair.does(HOST, Tester::call_draw)
        .does(GUEST, Tester::accept);
    assert_eq!(pair.sides.each_ref().map(Tester::score), [[0, 0, 1]; 2]);
}
