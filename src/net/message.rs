//! The messages between two machines. Each is one JSON object on one line.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tictactoe::Variant;

use super::{MatchSnapshot, RefusalReason, wire};
use crate::matches::{JoinCode, Name, PeerAction, RoundRecord, Seat};

const GAME: &str = "tictactoe";
/// Raise it with any change that an older game would misread.
const VERSION: u64 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum PeerMessage {
    /// The guest opens the handshake with this.
    Hello {
        #[serde(with = "wire")]
        code: JoinCode,
        #[serde(with = "wire")]
        name: Name,
        #[serde(default)]
        extensions: Extensions,
    },
    /// The host completes the handshake with this, or with `Refused`.
    Welcome {
        #[serde(rename = "match", with = "wire")]
        snapshot: Box<MatchSnapshot>,
        #[serde(default)]
        extensions: Extensions,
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

/// The additions to protocol 2 that a side knows, as it says in the handshake. Version 0.2.0 says nothing,
/// and would hang up on a message that it does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extensions {
    /// As a host, it sends its records of finished rounds.
    pub records: bool,
    /// It understands `Rename` and `Renamed`.
    pub rename: bool,
    /// It knows Ultimate's rule that most boards win.
    pub most_boards: bool,
}

impl Extensions {
    pub const ALL: Self = Self {
        records: true,
        rename: true,
        most_boards: true,
    };

    pub fn can_play(self, variant: Variant) -> bool {
        self.most_boards || variant != Variant::UltimateMostBoards
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// A handshake of another protocol version, whose other fields may mean anything.
    OtherVersion,
    Malformed,
}

impl PeerMessage {
    pub fn encode(&self) -> String {
        let mut object = serde_json::to_value(self).unwrap_or_default();
        if let Self::Hello { .. } | Self::Welcome { .. } = self {
            object["game"] = GAME.into();
            object["version"] = VERSION.into();
        }
        format!("{object}\n")
    }

    pub fn decode(line: &[u8]) -> Result<Self, DecodeError> {
        let fields: Map<String, Value> =
            serde_json::from_slice(line).map_err(|_| DecodeError::Malformed)?;
        let object = Value::Object(fields);
        let is_handshake = object["type"] == "hello" || object["type"] == "welcome";
        if is_handshake && object["game"] != GAME {
            return Err(DecodeError::Malformed);
        }
        if is_handshake && object["version"] != VERSION {
            return Err(DecodeError::OtherVersion);
        }
        serde_json::from_value(object).map_err(|_| DecodeError::Malformed)
    }
}
