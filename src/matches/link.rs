//! How a network match finds the other machine: the role, the address and the join code.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{BySeat, Match, MatchSettings, Name, PlayerKind, Players, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Its copy of the match is the authoritative one.
    Host,
    Guest,
}

impl Role {
    pub fn seat(self) -> Seat {
        match self {
            Self::Host => Seat::First,
            Self::Guest => Seat::Second,
        }
    }

    /// The two seats as this side sees them.
    pub fn player_kinds(self) -> BySeat<PlayerKind> {
        BySeat::from_fn(|seat| {
            if seat == self.seat() {
                PlayerKind::Human
            } else {
                PlayerKind::Remote
            }
        })
    }
}

/// What a network match saves in order to connect again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeerLink {
    pub role: Role,
    /// Where the host listens, or where the guest connects.
    pub address: Address,
    pub code: JoinCode,
}

/// How a player asks to begin a network match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostOrJoin {
    Host(MatchSettings, Address),
    /// Hosts the saved match that has this code.
    HostSaved(JoinCode, Address),
    Join(Address, JoinCode, Name),
}

impl HostOrJoin {
    /// Hosts the game of `settings`, with the person who plays here in the host's seat.
    pub fn host(settings: &MatchSettings, address: Address) -> Self {
        let name = local_name(&settings.players, Role::Host).to_string();
        let players = Players::as_saved(BySeat([&name, ""]), Role::Host.player_kinds());
        let settings = MatchSettings {
            players: players.unwrap_or_default(),
            ..settings.clone()
        };
        Self::Host(settings, address)
    }

    /// Whether this means to resume the `saved` match. The address does not count, since a machine's may
    /// change. Nor do symbols and openers, which change in play.
    pub fn resumes(&self, saved: &Match) -> bool {
        let identity = |settings: &MatchSettings| {
            let name = settings.players[Role::Host.seat()].name.clone();
            (name, settings.variant, settings.swap2, settings.first_to)
        };
        saved.link().is_some_and(|link| match self {
            Self::Host(wanted, _) => {
                link.role == Role::Host && identity(wanted) == identity(saved.round().settings())
            }
            Self::HostSaved(code, _) => link.role == Role::Host && link.code == *code,
            Self::Join(_, code, _) => link.role == Role::Guest && link.code == *code,
        })
    }

    /// Where this listens or connects when it resumes a match that was at `saved`. Port 0 stands for any,
    /// so it keeps the port that the guest knows.
    pub fn address_after(&self, saved: &Address) -> Address {
        let (Self::Host(_, address) | Self::HostSaved(_, address) | Self::Join(address, ..)) = self;
        let port = if address.port == 0 {
            saved.port
        } else {
            address.port
        };
        Address {
            port,
            ..address.clone()
        }
    }
}

/// The name of the person at this keyboard. A default name changes with the seat of the new `role`.
pub fn local_name(players: &Players, role: Role) -> Name {
    let seat = Seat::BOTH
        .into_iter()
        .find(|&seat| players[seat].is_human());
    let chosen = seat.and_then(|seat| players.chosen_name(seat));
    chosen.cloned().unwrap_or(Name::of_seat(role.seat()))
}

/// A host and a port, as in `192.168.1.5:7333`. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl Address {
    pub const DEFAULT_PORT: u16 = 7333;

    pub fn every_interface() -> Self {
        Self {
            host: "0.0.0.0".to_owned(),
            port: Self::DEFAULT_PORT,
        }
    }
}

serde_plain::derive_serialize_from_display!(Address);
serde_plain::derive_deserialize_from_fromstr!(Address, "an address");

/// The port may be left out.
impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "an address is a host and a port, such as 192.168.1.5:7333";
        let text = text.trim();
        // An IPv6 address has colons of its own, and stands in brackets.
        let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
            Some((host, port)) => (host, port.parse().map_err(|_| FORM)?),
            None => (text, Self::DEFAULT_PORT),
        };
        let (host, signs) = match host
            .strip_prefix('[')
            .and_then(|host| host.strip_suffix(']'))
        {
            Some(host) => (host, ":.%"),
            None => (host, ".-_"),
        };
        let is_plain = host
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || signs.contains(c));
        let is_host = is_plain && host.len() < 256 && !host.chars().all(|c| c.is_ascii_digit());
        is_host
            .then(|| Self {
                host: host.to_owned(),
                port,
            })
            .ok_or(FORM)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.host.contains(':') {
            write!(f, "[{}]:{}", self.host, self.port)
        } else {
            write!(f, "{}:{}", self.host, self.port)
        }
    }
}

/// What a friend must know to get in: one of 32^8, which is about a million million.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JoinCode([u8; 8]);

impl JoinCode {
    /// Without I, L and O, which pass for digits, and without U.
    const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    /// From the system's random source, unless that fails.
    pub fn random() -> Option<Self> {
        let mut bytes = [0; 8];
        getrandom::fill(&mut bytes).ok()?;
        Some(Self(bytes.map(|byte| {
            Self::ALPHABET[usize::from(byte) % Self::ALPHABET.len()]
        })))
    }
}

serde_plain::derive_serialize_from_display!(JoinCode);
serde_plain::derive_deserialize_from_fromstr!(JoinCode, "a code");

/// As it may be typed by someone who has heard it: in any case, with or without the dash.
impl FromStr for JoinCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sign = |byte: u8| match byte.to_ascii_uppercase() {
            b'O' => b'0',
            b'I' | b'L' => b'1',
            byte => byte,
        };
        let signs: Vec<u8> = text
            .bytes()
            .filter(|byte| !b"- ".contains(byte))
            .map(sign)
            .collect();
        let signs = <[u8; 8]>::try_from(signs)
            .ok()
            .filter(|signs| signs.iter().all(u8::is_ascii_alphanumeric));
        signs
            .map(Self)
            .ok_or("a code has eight letters and digits, such as K7QP-3MXD")
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = self.0.split_at(4);
        write!(f, "{}-{}", first.escape_ascii(), second.escape_ascii())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_it_was_heard() {
        assert_eq!(
            "k7qp 3mo-l".parse::<JoinCode>().unwrap().to_string(),
            "K7QP-3M01"
        );
        assert!(
            ["K7QP", "K7QP-3MXD-2", "K7QP-3M\x1b["]
                .iter()
                .all(|text| text.parse::<JoinCode>().is_err())
        );
        assert_ne!(JoinCode::random(), JoinCode::random());
    }

    #[test]
    fn an_address_may_lack_its_port_but_holds_nothing_strange() {
        for (typed, whole) in [
            ("localhost", "localhost:7333"),
            (" 127.0.0.1:80", "127.0.0.1:80"),
            ("[::1]", "[::1]:7333"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), whole);
        }
        assert!(
            ["", ":80", "7333", "::1", "a:b", "a:70000", "a\x1b:1"]
                .iter()
                .all(|text| text.parse::<Address>().is_err())
        );
    }
}
