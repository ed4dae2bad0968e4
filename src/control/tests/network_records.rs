//! Both players of a network match end up with the same records.

use std::num::NonZeroU32;

use fastrand::Rng;
use tictactoe::Variant;

use super::{friends::*, *};
use crate::{matches::PastRound, notation::move_list, store::tests::fixtures};

/// Checks that both stores have the same rounds, and returns their moves, newest first.
#[track_caller]
fn agreed_rounds(friends: &mut Friends) -> Vec<String> {
    friends.deliver_all();
    let [host, guest] = friends
        .machines
        .each_mut()
        .map(Machine::records)
        .map(|records| {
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

/// Both sides resume the match that these fixtures have saved.
fn resuming(homes: [&str; 2], code: &str) -> Friends {
    Friends::launch(
        MatchSettings::default(),
        joining("Ben", code),
        homes.map(fixtures),
    )
}

#[test]
fn a_won_match_that_is_undone_after_the_guest_has_rejoined_has_one_record() {
    let mut friends = Friends::classic(1);
    friends.plays("a1 a2 b1 b2 c1").restart(GUEST);
    friends.deliver_all();
    friends.does(HOST, UNDO).does(GUEST, ACCEPT).plays("c3 c2");
    assert_eq!(agreed_rounds(&mut friends), ["a1 a2 b1 b2 c3 c2"]);
}

#[test]
fn a_round_that_is_restarted_just_before_a_cut_keeps_its_first_record() {
    let mut friends = Friends::classic(0);
    friends
        .plays("a1 a2 b1 b2 c1")
        .does(HOST, UNDO)
        .does(GUEST, ACCEPT);
    friends
        .does(HOST, MatchCommand::Restart)
        .does(GUEST, ACCEPT);
    friends.command(HOST, place("a3"));
    friends.reconnect();
    friends.deliver_all();
    friends.does(GUEST, place("a1")).plays("b3 b1 c3");
    assert_eq!(
        agreed_rounds(&mut friends),
        ["a3 a1 b3 b1 c3", "a1 a2 b1 b2 c1"]
    );
}

#[test]
fn an_agreed_draw_is_in_both_records() {
    let mut friends = Friends::classic(0);
    friends.plays("b2 a1");
    friends
        .does(HOST, MatchCommand::Change(MatchChange::CallDraw))
        .does(GUEST, ACCEPT);
    assert!(friends.restart(GUEST));
    assert_eq!(agreed_rounds(&mut friends), ["b2 a1"]);
    assert_eq!(friends.tester(GUEST).score(), [0, 0, 1]);
}

#[test]
fn a_match_in_format_2_resumes_and_counts_its_round_once_although_the_sides_logged_it_apart() {
    let mut friends = resuming(["format-2-host", "format-2-guest"], "MNRG-EC0C");
    assert_eq!(agreed_rounds(&mut friends), ["a1 b1 b2 c2 c3"]);
    friends.restart(GUEST);
    friends.deliver_all();
    friends
        .does(HOST, UNDO)
        .does(GUEST, ACCEPT)
        .does(HOST, RESIGN);
    assert_eq!(agreed_rounds(&mut friends), ["a1 b1 b2 c2"]);
}

#[test]
fn a_match_in_format_3_resumes_with_its_round() {
    let mut friends = resuming(["format-3-host", "format-3-guest"], "VBWQ-58S3");
    assert_eq!(agreed_rounds(&mut friends), ["a1 b1 b2 c2 c3"]);
}

#[test]
fn after_any_commands_delays_cuts_and_restarts_both_sides_agree() {
    let mut rounds = 0;
    for seed in 0..60 {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let settings = MatchSettings {
            variant: *rng.choice(Variant::ALL).unwrap(),
            first_to: NonZeroU32::new(rng.u32(..3)),
            ..MatchSettings::default()
        };
        let mut friends = Friends::with_guest("Ben", settings);
        let is_still_hosted = (0..500).all(|_| random_step(&mut friends, &mut rng));
        rounds += agreed_rounds(&mut friends).len();
        assert!(!friends.has_hung_up);
        if is_still_hosted {
            let [host, guest] = [HOST, GUEST].map(|side| {
                let tester = friends.tester(side);
                let (session, round) = (
                    tester.controller.session().unwrap(),
                    tester.controller.round(),
                );
                assert!(session.is_connected());
                (
                    round.game().clone(),
                    round.number(),
                    tester.score(),
                    session.open_offer(),
                )
            });
            assert_eq!(host, guest);
        }
    }
    assert!(rounds > 60, "{rounds}");
}

/// Returns false if the host was restarted after the end of its match.
fn random_step(friends: &mut Friends, rng: &mut Rng) -> bool {
    let side = rng.usize(..2);
    // A guest that has no saved match is in the lobby until the welcome arrives.
    let is_in_lobby = friends.machines[side].controller.is_none();
    match rng.u8(..200) {
        0..2 => return friends.restart(side),
        2..8 => friends.reconnect(),
        roll if roll < 110 || is_in_lobby => friends.deliver(side),
        _ => friends.command(side, random_command(friends, side, rng)),
    }
    true
}

/// Moves and acceptances are the likeliest, so that rounds get finished.
fn random_command(friends: &Friends, side: usize, rng: &mut Rng) -> MatchCommand {
    let legal_move = rng.choice(friends.match_at(side).round().game().legal_moves());
    match rng.u8(..50) {
        0..8 => ACCEPT,
        8..10 => MatchCommand::AnswerOffer(false),
        10..13 => UNDO,
        13 => MatchCommand::Restart,
        14 => MatchCommand::Change(MatchChange::SwapSymbols),
        15 => MatchCommand::Change(MatchChange::CallDraw),
        16 | 17 => RESIGN,
        // A guest whose won match is gone comes back under its command's name, so it must keep that.
        18 if side == HOST => friends.renaming(side, &format!("Name {}", rng.u32(..))),
        _ => legal_move.map_or(MatchCommand::Restart, MatchCommand::Place),
    }
}
