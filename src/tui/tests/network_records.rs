//! Both players of a network match end up with the same records.

use std::num::NonZeroU32;

use fastrand::Rng;
use tictactoe::Variant;

use super::{
    Tester,
    pair::{GUEST, HOST, Pair},
};
use crate::{
    matches::{MatchSettings, PastRound, Seat},
    notation::move_list,
    store::tests::fixtures,
    tui::event::Key,
};

/// Checks that both stores have the same rounds, and returns their moves, newest first.
#[track_caller]
fn agreed_rounds(pair: &mut Pair) -> Vec<String> {
    pair.deliver_all();
    let [host, guest] = pair.records().map(|records| {
        let describe = |PastRound { round, .. }: &PastRound| {
            let names = Seat::BOTH.map(|seat| round.players()[seat].name.clone());
            (
                move_list(round.moves()),
                round.number(),
                round.result(),
                round.settings().symbol,
                names,
            )
        };
        records.recent.iter().map(describe).collect::<Vec<_>>()
    });
    assert_eq!(host, guest);
    host.into_iter().map(|(moves, ..)| moves).collect()
}

fn first_to(wins: u32) -> MatchSettings {
    MatchSettings {
        first_to: NonZeroU32::new(wins),
        ..MatchSettings::default()
    }
}

#[test]
fn a_won_match_that_is_undone_after_the_guest_has_rejoined_has_one_record() {
    let mut pair = Pair::at(first_to(1));
    pair.plays("14253").restart(GUEST);
    pair.deliver_all();
    pair.does(HOST, Tester::undo)
        .does(GUEST, Tester::accept)
        .plays("96");
    assert_eq!(agreed_rounds(&mut pair), ["a1 a2 b1 b2 c3 c2"]);
}

#[test]
fn a_round_that_is_restarted_just_before_a_cut_keeps_its_first_record() {
    let mut pair = Pair::at(MatchSettings::default());
    pair.plays("14253")
        .does(HOST, Tester::undo)
        .does(GUEST, Tester::accept);
    pair.does(HOST, Tester::restart).does(GUEST, Tester::accept);
    pair.with(HOST, |host| host.plays("7"));
    pair.reconnect();
    pair.deliver_all();
    pair.does(GUEST, |guest| guest.plays("1")).plays("829");
    assert_eq!(
        agreed_rounds(&mut pair),
        ["a3 a1 b3 b1 c3", "a1 a2 b1 b2 c1"]
    );
}

#[test]
fn a_match_in_format_2_resumes_and_counts_its_round_once_although_the_sides_logged_it_apart() {
    let homes = ["format-2-host", "format-2-guest"].map(fixtures);
    let mut pair = Pair::resuming(homes, "MNRG-EC0C");
    assert_eq!(agreed_rounds(&mut pair), ["a1 b1 b2 c2 c3"]);
    pair.restart(GUEST);
    pair.deliver_all();
    pair.does(HOST, Tester::undo)
        .does(GUEST, Tester::accept)
        .does(HOST, Tester::resign);
    assert_eq!(agreed_rounds(&mut pair), ["a1 b1 b2 c2"]);
}

#[test]
fn a_match_in_format_3_resumes_with_its_round() {
    let homes = ["format-3-host", "format-3-guest"].map(fixtures);
    assert_eq!(
        agreed_rounds(&mut Pair::resuming(homes, "VBWQ-58S3")),
        ["a1 b1 b2 c2 c3"]
    );
}

#[test]
fn after_any_actions_cuts_and_restarts_both_stores_have_the_same_rounds() {
    let mut rounds = 0;
    for seed in 0..60 {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let variant = rng
            .choice([Variant::ALL[0], Variant::Misere, Variant::Vanishing])
            .unwrap();
        let mut pair = Pair::at(MatchSettings {
            variant,
            ..first_to(rng.u32(..3))
        });
        for step in 0..500 {
            let (side, key) = (rng.usize(..2), Pair::random_key(&mut rng));
            // A guest that has no saved match is in the lobby until the welcome arrives.
            let round = pair.sides[side]
                .app
                .board()
                .map(|board| board.controller.round());
            match (rng.u8(..200), round.map(|round| round.is_over())) {
                (0..2, _) => {
                    if !pair.restart(side) {
                        break;
                    }
                }
                (2..8, _) => pair.reconnect(),
                (8..11, Some(false)) => pair.with(side, Tester::resign),
                (11, Some(_)) => pair.with(side, |tester| tester.renames(&format!("Name {step}"))),
                (12..110, _) | (_, None) => pair.deliver(side),
                _ => pair.with(side, |tester| tester.waits(1000).press(Key::Char(key))),
            }
        }
        rounds += agreed_rounds(&mut pair).len();
    }
    assert!(rounds > 100, "{rounds}");
}
