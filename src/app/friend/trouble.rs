//! Why two machines are not playing, each in one sentence.

use std::fmt;

use crate::matches::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    WrongCode,
    OtherVersion,
    /// The host has its friend already.
    Full,
    SameName,
    /// The match was begun with someone of another name.
    OtherFriend,
    Refused(Address),
    /// With the system's own words.
    Unreachable(Address, String),
    NoAnswer(Address),
    PortInUse(u16),
    CannotListen(Address, String),
    NoRandomness,
}

impl Trouble {
    /// Whether it may go away by itself, so that a match that has begun keeps trying.
    pub fn may_pass(&self) -> bool {
        matches!(
            self,
            Self::Full | Self::Refused(_) | Self::Unreachable(..) | Self::NoAnswer(_)
        )
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongCode => f.write_str("That is not the host's code"),
            Self::OtherVersion => {
                f.write_str("The host has another version of the game, and you both need the same")
            }
            Self::Full => f.write_str("The host is already playing someone"),
            Self::SameName => f.write_str("The host has that name, so join with another"),
            Self::OtherFriend => f.write_str(
                "That match is with a friend of another name, so ask the host for a new one",
            ),
            Self::Refused(address) => write!(
                f,
                "The connection was refused, so nobody is hosting at {address}"
            ),
            Self::Unreachable(address, why) => write!(f, "{address} cannot be reached: {why}"),
            Self::NoAnswer(address) => {
                write!(f, "What is at {address} does not answer as this game does")
            }
            Self::PortInUse(port) => write!(
                f,
                "Port {port} is in use, so close what uses it or listen on another"
            ),
            Self::CannotListen(address, why) => {
                write!(f, "The game cannot listen at {address}: {why}")
            }
            Self::NoRandomness => f.write_str("The system gave no random numbers for a code"),
        }
    }
}
