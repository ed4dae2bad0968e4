//! The messages: each comes back as it went, and nothing else passes for one.

use fastrand::Rng;
use tictactoe::{Cell, Variant};

use super::wire::Wire;
use crate::{
    app::friend::{Letter, Trouble},
    matches::{Act, BySeat, Ending, Name, Offer, Players, Role, Round, Score, Seat, Settings},
};

fn messages() -> Vec<Wire> {
    let players = Players::new(BySeat(["Ann", "山田"]), Role::Guest.movers()).unwrap();
    let mut round = Round::new(
        Settings {
            players,
            variant: Variant::Ultimate,
            ..Settings::default()
        },
        4,
    );
    round.place(Cell::new(4, 4)).unwrap();
    round.end(Ending::Resigned(Seat::Second)).unwrap();
    let mut acts = vec![Act::Place(Cell::new(18, 0)), Act::Resign, Act::CallDraw];
    acts.extend(
        Offer::ALL
            .into_iter()
            .flat_map(|offer| [Act::Offer(offer), Act::Accept(offer), Act::Decline(offer)]),
    );
    let mut letters = vec![
        Letter::Welcome(
            Box::new(round),
            Score {
                wins: BySeat([2, 0]),
                draws: 1,
            },
        ),
        Letter::TurnedAway(Trouble::Full),
        Letter::Dropped,
        Letter::Noted,
        Letter::Bye,
    ];
    letters.extend(
        acts.into_iter()
            .flat_map(|act| [Letter::Ask(7, act), Letter::Did(Seat::Second, act)]),
    );
    let hello = Wire::Hello {
        code: "K7QP-3MXD".parse().unwrap(),
        name: Name::of_seat(Seat::Second),
    };
    [hello, Wire::Ping]
        .into_iter()
        .chain(letters.into_iter().map(Wire::Letter))
        .collect()
}

#[test]
fn every_message_is_read_as_it_was_written() {
    for wire in messages() {
        assert_eq!(Wire::read(wire.to_line().as_bytes()), Some(wire));
    }
}

#[test]
fn a_welcome_that_breaks_the_rules_is_no_message() {
    let welcome = messages()[2].to_line();
    for (sound, broken) in [
        ("\"e5\"", "\"e5 a1\""),
        ("[2,0,1]", "[9,0,1]"),
        ("[9,9,3]", "[9,9,4]"),
        ("山田", "Ann"),
    ] {
        assert!(welcome.contains(sound));
        assert_eq!(
            Wire::read(welcome.replace(sound, broken).as_bytes()),
            None,
            "{broken}"
        );
    }
    assert_eq!(
        Wire::read(welcome.replace("\"version\":2", "\"version\":3").as_bytes()),
        Some(Wire::OtherVersion)
    );
}

#[test]
fn a_name_from_the_wire_stays_text() {
    let hello = messages()[0]
        .to_line()
        .replace("Player 2", "\\u001b[2JBen\\u202e\\n");
    let Some(Wire::Hello { name, .. }) = Wire::read(hello.as_bytes()) else {
        panic!("{hello}")
    };
    assert_eq!(name.to_string(), "[2JBen");
}

#[test]
fn junk_is_refused_or_else_is_a_sound_message() {
    let (mut rng, lines) = (
        Rng::with_seed(14),
        messages().iter().map(Wire::to_line).collect::<Vec<_>>(),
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
    let mut refused = 0;
    for _ in 0..20_000 {
        let place = if rng.bool() {
            2
        } else {
            rng.usize(..lines.len())
        };
        let mut bytes = lines[place].clone().into_bytes();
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
        match Wire::read(&bytes) {
            None | Some(Wire::OtherVersion) => refused += 1,
            Some(wire) => assert_eq!(Wire::read(wire.to_line().as_bytes()), Some(wire)),
        }
    }
    assert!((15_000..20_000).contains(&refused), "{refused}");
}
