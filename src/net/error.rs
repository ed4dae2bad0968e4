//! Why two machines are not connected.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use crate::matches::{Address, JoinCode, Name};

/// Why a host refuses a guest in the handshake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RefusalReason {
    #[serde(rename = "code")]
    WrongCode,
    #[serde(rename = "version")]
    OtherVersion,
    /// The host has a guest already.
    Full,
    SameName,
    /// The match was begun with a guest of another name.
    OtherFriend,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetError {
    Refused(RefusalReason),
    NobodyListening(Address),
    /// With the system's own error message.
    Unreachable(Address, String),
    /// A tunnel does this when it cannot reach the host.
    ClosedWithoutAnswer(Address),
    BadHandshake(Address),
    PortInUse(u16),
    CannotListen(Address, String),
    NoRandomness,
    NoSavedMatch(JoinCode),
    /// A script has waited this long for the other player to come back.
    FriendGone(Name, Duration),
}

impl NetError {
    /// Whether it may go away by itself, so that trying again makes sense.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Refused(RefusalReason::Full)
                | Self::NobodyListening(_)
                | Self::Unreachable(..)
                | Self::ClosedWithoutAnswer(_)
                | Self::BadHandshake(_)
        )
    }
}

impl fmt::Display for NetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(reason) => f.write_str(match reason {
                RefusalReason::WrongCode => "That is not the host's code",
                RefusalReason::OtherVersion => {
                    "The host has another version of the game, and you both need the same"
                }
                RefusalReason::Full => "The host is already playing someone",
                RefusalReason::SameName => "The host has that name, so join with another",
                RefusalReason::OtherFriend => {
                    "That match is with a friend of another name, so ask the host for a new one"
                }
            }),
            Self::NobodyListening(address) => write!(
                f,
                "The connection was refused, so nobody is hosting at {address}"
            ),
            Self::Unreachable(address, why) => write!(f, "{address} cannot be reached: {why}"),
            Self::ClosedWithoutAnswer(address) => write!(
                f,
                "{address} hung up without an answer. If that is a tunnel, nobody is hosting at its other end"
            ),
            Self::BadHandshake(address) => {
                write!(f, "What is at {address} does not answer as this game does")
            }
            Self::PortInUse(port) => write!(
                f,
                "Port {port} is in use, so close what uses it or listen on another"
            ),
            Self::CannotListen(address, why) => {
                write!(f, "The game cannot listen at {address}: {why}")
            }
            Self::NoSavedMatch(code) => {
                write!(f, "No match that was hosted here has the code {code}")
            }
            Self::FriendGone(name, waited) => write!(
                f,
                "{name} has not come back for {} seconds, so the game ends",
                waited.as_secs()
            ),
            Self::NoRandomness => f.write_str("The system gave no random numbers for a code"),
        }
    }
}
