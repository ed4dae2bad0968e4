//! The messages between two machines. Each is one JSON object, before it is encrypted.

use serde::{Deserialize, Serialize};

use super::{MatchSnapshot, RefusalReason, wire};
use crate::matches::{Name, PeerAction, RoundRecord, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum PeerMessage {
    /// The host's first message is this, or `Refused`.
    Welcome {
        #[serde(rename = "match", with = "wire")]
        snapshot: Box<MatchSnapshot>,
    },
    Refused {
        why: RefusalReason,
    },
    /// The guest asks for an action. It has `seen` this many changes of the match since the welcome.
    Ask {
        seen: u64,
        #[serde(rename = "act", with = "wire")]
        action: PeerAction,
    },
    /// The host has carried out an action, its own or the guest's.
    Did {
        #[serde(with = "wire")]
        seat: Seat,
        #[serde(rename = "act", with = "wire")]
        action: PeerAction,
        /// The host's record of the round, if that is now over.
        #[serde(default, with = "wire", skip_serializing_if = "Option::is_none")]
        record: Option<Box<RoundRecord>>,
    },
    /// The guest asks for another name.
    Rename {
        #[serde(with = "wire")]
        name: Name,
    },
    /// The host has changed a name, its own or the guest's.
    Renamed {
        #[serde(with = "wire")]
        seat: Seat,
        #[serde(with = "wire")]
        name: Name,
    },
    /// The host rejects an `Ask` that came too late or broke the rules.
    Dropped,
    /// The guest acknowledges the round that won the match.
    Noted,
    /// The player has closed the match, so the disconnection that follows is no network fault.
    Bye,
    /// The heartbeat.
    Ping,
}

impl PeerMessage {
    pub fn encode(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn decode(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok()
    }
}
