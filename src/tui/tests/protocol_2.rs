//! Playing version 0.2.0, by the transcript of a match between two of its games.

use std::num::NonZeroU32;

use serde_json::Value;

use super::{
    Tester,
    pair::{GUEST, HOST, event_of, plans},
};
use crate::{
    control::Effect,
    matches::{MatchSettings, Offer, PeerAction, Seat},
    net::{NetCommand, PeerMessage},
    tui::event::{ClickTarget, Input},
};

/// Each line is who sent a message, and the message. It is never edited.
const TRANSCRIPT: &str = include_str!("../../../tests/fixtures/protocol-2/transcript.txt");

fn perform(action: PeerAction, player: Tester) -> Tester {
    match action {
        PeerAction::Place(cell) => player.input(Input::Click(ClickTarget::Cell(cell))),
        PeerAction::Resign => player.resign(),
        PeerAction::CallDraw => player.call_draw(),
        PeerAction::Offer(Offer::Undo) => player.undo(),
        PeerAction::Offer(Offer::Swap) => player.swap(),
        PeerAction::Offer(Offer::Restart | Offer::NextRound | Offer::Rematch) => player.restart(),
        PeerAction::Accept(_) => player.accept(),
        PeerAction::Decline(_) => player.decline(),
    }
}

/// Whether 0.2.0, which ignores unknown fields, reads `ours` as it would read `theirs`.
fn reads_the_same(ours: &Value, theirs: &Value) -> bool {
    match theirs.as_object() {
        Some(fields) => fields
            .iter()
            .all(|(key, value)| reads_the_same(&ours[key], value)),
        None => ours == theirs,
    }
}

/// Takes one side of the transcript, and checks that it sends just what 0.2.0 sent there.
fn play_as(side: usize) -> Tester {
    let settings = MatchSettings {
        first_to: NonZeroU32::new(2),
        ..MatchSettings::default()
    };
    let mut player = Tester::in_lobby(plans("Ben", settings)[side].clone());
    let mut expected: Vec<Value> = Vec::new();
    for (sender, line) in TRANSCRIPT.lines().filter_map(|line| line.split_once(' ')) {
        let is_ours = sender == ["host", "guest"][side];
        let message = PeerMessage::decode(line.as_bytes()).unwrap();
        player = match message {
            // The network's threads deal with these.
            PeerMessage::Ping | PeerMessage::Bye => continue,
            PeerMessage::Hello { .. } if is_ours => continue,
            _ if !is_ours => player.network_reports(event_of(line)),
            PeerMessage::Ask { action, .. }
            | PeerMessage::Did {
                seat: Seat::First,
                action,
                ..
            } => perform(action, player),
            _ => player,
        };
        expected.extend(is_ours.then(|| serde_json::from_str(line).unwrap()));
    }
    let sent = sent_by(&player);
    assert_eq!(sent.len(), expected.len());
    for (ours, theirs) in sent.iter().zip(&expected) {
        assert!(reads_the_same(ours, theirs), "{ours} for {theirs}");
    }
    player
}

fn sent_by(player: &Tester) -> Vec<Value> {
    let sent = player.effects.iter().filter_map(|effect| match effect {
        Effect::Net(NetCommand::Send(message)) => serde_json::from_str(&message.encode()).ok(),
        _ => None,
    });
    sent.collect()
}

#[test]
fn either_side_plays_a_whole_match_against_version_0_2_0() {
    let [host, guest] = [HOST, GUEST].map(play_as);
    assert_eq!(
        [host.headline(), guest.headline()],
        ["Your turn, Ann (O)", "Ann's turn (O)"]
    );
}

#[test]
fn version_0_2_0_is_not_sent_a_new_name_which_it_would_hang_up_on() {
    for player in [HOST, GUEST].map(play_as) {
        let renamed = player.clone().renames("Eve");
        assert_eq!(sent_by(&renamed), sent_by(&player));
        assert!(renamed.detail().contains("too old"), "{}", renamed.detail());
    }
}

#[test]
fn messages_without_new_fields_have_the_bytes_of_version_0_2_0() {
    for (_, line) in TRANSCRIPT.lines().filter_map(|line| line.split_once(' ')) {
        let encoded = PeerMessage::decode(line.as_bytes()).unwrap().encode();
        let no_extensions = r#""extensions":{"most_boards":false,"records":false,"rename":false},"#;
        assert_eq!(encoded.replace(no_extensions, ""), format!("{line}\n"));
    }
}
