//! The messages: each comes back as it went, and nothing else passes for one.

use fastrand::Rng;
use tictactoe::{Cell, Variant};

use crate::matches::{
    BySeat, EarlyEnding, MatchSettings, Name, Offer, PeerAction, Players, Role, Round, RoundId,
    RoundRecord, Score, Seat,
};
use crate::net::{Extensions, MatchSnapshot, PeerMessage, RefusalReason, message::DecodeError};

fn hello() -> PeerMessage {
    PeerMessage::Hello {
        code: "K7QP-3MXD".parse().unwrap(),
        name: Name::of_seat(Seat::Second),
        extensions: Extensions::ALL,
    }
}

fn welcome() -> PeerMessage {
    let settings = MatchSettings {
        players: Players::new(BySeat(["Ann", "山田"]), Role::Guest.player_kinds()).unwrap(),
        variant: Variant::Ultimate,
        ..MatchSettings::default()
    };
    let mut round = Round::new(settings, 4);
    round.place(Cell::new(4, 4)).unwrap();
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
    PeerMessage::Welcome {
        snapshot,
        extensions: Extensions::ALL,
    }
}

fn messages() -> Vec<PeerMessage> {
    use PeerAction::{Accept, CallDraw, Decline, Place, Resign};
    use PeerMessage::{Ask, Bye, Did, Dropped, Noted, Ping, Refused};
    let mut actions = vec![Place(Cell::new(18, 0)), Resign, CallDraw];
    for offer in Offer::ALL {
        actions.extend([PeerAction::Offer(offer), Accept(offer), Decline(offer)]);
    }
    let (why, seat) = (RefusalReason::SameName, Seat::Second);
    let mut messages = vec![
        hello(),
        welcome(),
        Refused { why },
        Dropped,
        Noted,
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
            Ok(message)
        );
    }
}

#[test]
fn unknown_fields_are_ignored() {
    for message in messages() {
        let line = message.encode().replace('{', r#"{"new":1,"#);
        assert_eq!(PeerMessage::decode(line.as_bytes()), Ok(message));
    }
}

#[test]
fn a_welcome_that_breaks_the_rules_is_no_message() {
    let welcome = welcome().encode();
    for (sound, broken, error) in [
        ("\"e5\"", "\"e5 a1\"", DecodeError::Malformed),
        ("[2,0,1]", "[9,0,1]", DecodeError::Malformed),
        ("[9,9,3]", "[9,9,4]", DecodeError::Malformed),
        ("山田", "Ann", DecodeError::Malformed),
        ("\"version\":2", "\"version\":3", DecodeError::OtherVersion),
    ] {
        let line = welcome.replace(sound, broken);
        assert_eq!(PeerMessage::decode(line.as_bytes()), Err(error), "{broken}");
    }
}

#[test]
fn a_name_from_the_wire_stays_text() {
    let line = hello()
        .encode()
        .replace("Player 2", "\\u001b[2JBen\\u202e\\n");
    let Ok(PeerMessage::Hello { name, .. }) = PeerMessage::decode(line.as_bytes()) else {
        panic!("{line}")
    };
    assert_eq!(name.to_string(), "[2JBen");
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
            Err(_) => refused += 1,
            Ok(message) => assert_eq!(
                PeerMessage::decode(message.encode().as_bytes()),
                Ok(message)
            ),
        }
    }
    assert!((15_000..20_000).contains(&refused), "{refused}");
}
