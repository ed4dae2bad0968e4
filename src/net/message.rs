//! The messages between two machines. Each is one JSON object, before it is encrypted.

use serde::{Deserialize, Serialize};

use super::RefusalReason;
use crate::matches::{BySeat, Name, PeerAction, Players, Role, Round, RoundRecord, Score, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum PeerMessage {
    /// The host's first message is this, or `Refused`.
    Welcome {
        #[serde(rename = "match")]
        snapshot: Box<MatchSnapshot>,
    },
    Refused {
        why: RefusalReason,
    },
    /// The guest asks for an action. It has `seen` this many changes of the match since the welcome.
    Ask {
        seen: u64,
        action: PeerAction,
    },
    /// The host has carried out an action, its own or the guest's.
    Did {
        seat: Seat,
        action: PeerAction,
        /// The host's record of the round, if that is now over.
        #[serde(skip_serializing_if = "Option::is_none")]
        record: Option<Box<RoundRecord>>,
    },
    /// The guest asks for another name.
    Rename {
        name: Name,
    },
    /// The host has changed a name, its own or the guest's.
    Renamed {
        seat: Seat,
        name: Name,
    },
    /// The host rejects an `Ask` that came too late or broke the rules.
    Dropped,
    /// The guest acknowledges the round that won the match.
    AcknowledgeEnd,
    /// The player has closed the match, so the disconnection that follows is no network fault.
    Bye,
    /// The heartbeat.
    Ping,
}

impl PeerMessage {
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    pub fn decode(json: &[u8]) -> Option<Self> {
        let mut message = serde_json::from_slice(json).ok()?;
        let record = match &mut message {
            Self::Welcome { snapshot } => {
                seat_as_guest(&mut snapshot.round)?;
                &mut snapshot.record
            }
            Self::Did { record, .. } => record,
            _ => return Some(message),
        };
        if let Some(record) = record {
            seat_as_guest(&mut record.round)?;
            // Any help was the host's.
            record.is_helped = false;
        }
        Some(message)
    }
}

/// Only a guest receives a round. It decides for itself who moves, so that a host cannot make it run a bot.
fn seat_as_guest(round: &mut Round) -> Option<()> {
    let names = Seat::BOTH.map(|seat| round.players()[seat].name.to_string());
    let names = BySeat(names.each_ref().map(String::as_str));
    round.set_players(Players::new(names, Role::Guest.player_kinds()).ok()?);
    Some(())
}

/// All of a match that a guest needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSnapshot {
    pub round: Round,
    /// The score before that round.
    pub earlier: Score,
    /// The host's record of the round's latest finish, even if that has been undone.
    pub record: Option<Box<RoundRecord>>,
}
