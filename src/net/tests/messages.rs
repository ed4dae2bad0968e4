//! The messages: each comes back as it went, and nothing else passes for one.

use fastrand::Rng;
use tictactoe::{Cell, Variant};

use crate::{
    matches::{
        BySeat, EarlyEnding, MatchSettings, Name, Offer, PeerAction, Players, Role, Round, RoundId,
        RoundRecord, Score, Seat,
    },
    net::{MatchSnapshot, PeerMessage, RefusalReason},
};

fn welcome() -> PeerMessage {
    let settings = MatchSettings {
        players: Players::new(BySeat(["Ann", "山田"]), Role::Guest.player_kinds()).unwrap(),
        variant: Variant::Ultimate,
        ..MatchSettings::default()
    };
    let mut round = Round::new(settings, 4);
    round.act("e5".parse().unwrap()).unwrap();
    round.end(EarlyEnding::Resigned(Seat::Second)).unwrap();
    let earlier = Score {
        wins: BySeat([2, 0]),
        draws: 1,
    };
    let record = Some(Box::new(RoundRecord {
        id: RoundId(u64::MAX),
        replaces: Some(RoundId(7)),
        round: round.clone(),
        is_helped: false,
    }));
    let snapshot = Box::new(MatchSnapshot {
        round,
        earlier,
        record,
    });
    PeerMessage::Welcome { snapshot }
}

fn messages() -> Vec<PeerMessage> {
    use PeerAction::{Accept, CallDraw, Decline, Place, Resign};
    use PeerMessage::{AcknowledgeEnd, Ask, Bye, Did, Dropped, Ping, Refused};
    let mut actions = vec![Place(Cell::new(18, 0)), Resign, CallDraw];
    for offer in Offer::ALL {
        actions.extend([PeerAction::Offer(offer), Accept(offer), Decline(offer)]);
    }
    let (why, seat) = (RefusalReason::SameName, Seat::Second);
    let mut messages = vec![
        welcome(),
        Refused { why },
        Dropped,
        AcknowledgeEnd,
        Bye,
        Ping,
    ];
    let name = Name::new("Ben", seat).unwrap();
    messages.push(PeerMessage::Rename { name: name.clone() });
    messages.push(PeerMessage::Renamed { seat, name });
    for action in actions {
        messages.extend([
            Ask { seen: 7, action },
            Did {
                seat,
                action,
                record: None,
            },
        ]);
    }
    messages
}

#[test]
fn every_message_is_read_as_it_was_written() {
    for message in messages() {
        assert_eq!(
            PeerMessage::decode(message.encode().as_bytes()),
            Some(message)
        );
    }
}

#[test]
fn unknown_fields_are_ignored() {
    for message in messages() {
        let line = message.encode().replace('{', r#"{"new":1,"#);
        assert_eq!(PeerMessage::decode(line.as_bytes()), Some(message));
    }
}

#[test]
fn a_welcome_that_breaks_the_rules_is_no_message() {
    let welcome = welcome().encode();
    for (sound, broken) in [
        ("\"e5\"", "\"e5 a1\""),
        ("[9,9,3]", "[9,9,4]"),
        ("山田", "Ann"),
    ] {
        let line = welcome.replace(sound, broken);
        assert_eq!(PeerMessage::decode(line.as_bytes()), None, "{broken}");
    }
}

#[test]
fn a_host_whose_saved_score_was_damaged_can_still_be_joined() {
    let line = welcome().encode().replace("[2,0]", "[0,0]");
    assert!(line.contains("[0,0]") && PeerMessage::decode(line.as_bytes()).is_some());
}

#[test]
fn a_host_cannot_seat_a_bot_at_the_guests_machine() {
    let line = welcome().encode();
    let with_bot = line.replace("\"friend\"", "\"codingame:echo\"");
    assert_ne!(with_bot, line);
    let Some(PeerMessage::Welcome { snapshot }) = PeerMessage::decode(with_bot.as_bytes()) else {
        panic!("{with_bot}");
    };
    for round in [snapshot.round, snapshot.record.unwrap().round] {
        assert_eq!(round.players().player_kinds(), Role::Guest.player_kinds());
    }
}

#[test]
fn a_name_from_the_wire_stays_text() {
    let json = r#"{"type":"rename","name":"\u001b[2JBen\u202e\n"}"#;
    let name = Name::new("[2JBen", Seat::Second).unwrap();
    assert_eq!(
        PeerMessage::decode(json.as_bytes()),
        Some(PeerMessage::Rename { name })
    );
}

#[test]
fn junk_is_refused_or_else_is_a_sound_message() {
    let (mut rng, lines) = (
        Rng::with_seed(14),
        messages()
            .iter()
            .map(PeerMessage::encode)
            .collect::<Vec<_>>(),
    );
    let scraps = [
        "-1",
        "1e99",
        "4294967296",
        "null",
        "[",
        "\"",
        "\\u001b",
        " z99",
        "0",
        "{}",
    ];
    let welcome = welcome().encode();
    let mut refused = 0;
    for _ in 0..20_000 {
        // The welcome has the most that can go wrong, so it gets half of the tries.
        let line = if rng.bool() {
            &welcome
        } else {
            &lines[rng.usize(..lines.len())]
        };
        let mut bytes = line.clone().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=bytes.len());
            let end = bytes.len().min(start + rng.usize(..3));
            let scrap = if rng.bool() {
                vec![rng.u8(..)]
            } else {
                rng.choice(scraps).unwrap().into()
            };
            bytes.splice(start..end, scrap);
        }
        match PeerMessage::decode(&bytes) {
            None => refused += 1,
            Some(message) => assert_eq!(
                PeerMessage::decode(message.encode().as_bytes()),
                Some(message)
            ),
        }
    }
    assert!((15_000..20_000).contains(&refused), "{refused}");
}
