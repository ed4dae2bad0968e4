//! What ties a match to a friend's machine.

use std::{fmt, str::FromStr};

use super::{BySeat, Mover, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its match is the truth.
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
    pub fn movers(self) -> BySeat<Mover> {
        BySeat::from_fn(|seat| {
            if seat == self.seat() {
                Mover::Human
            } else {
                Mover::Friend
            }
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub role: Role,
    /// Where the host listens, or what the guest calls.
    pub address: Address,
    pub code: Code,
}

/// A host and a port, as in `192.168.1.5:7333`. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl Address {
    pub const USUAL_PORT: u16 = 7333;

    pub fn every_interface() -> Self {
        Self {
            host: "0.0.0.0".to_owned(),
            port: Self::USUAL_PORT,
        }
    }
}

/// The port may be left out.
impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "an address is a host and a port, such as 192.168.1.5:7333";
        let text = text.trim();
        // An IPv6 address has colons of its own, and stands in brackets.
        let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
            Some((host, port)) => (host, port.parse().map_err(|_| FORM)?),
            None => (text, Self::USUAL_PORT),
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
pub struct Code([u8; 8]);

impl Code {
    /// Without I, L and O, which pass for digits, and without U.
    const SIGNS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    /// From the system's random source, unless that fails.
    pub fn random() -> Option<Self> {
        let mut bytes = [0; 8];
        getrandom::fill(&mut bytes).ok()?;
        Some(Self(bytes.map(|byte| {
            Self::SIGNS[usize::from(byte) % Self::SIGNS.len()]
        })))
    }
}

/// As it may be typed by someone who has heard it: in any case, with or without the dash.
impl FromStr for Code {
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

impl fmt::Display for Code {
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
            "k7qp 3mo-l".parse::<Code>().unwrap().to_string(),
            "K7QP-3M01"
        );
        assert!(
            ["K7QP", "K7QP-3MXD-2", "K7QP-3M\x1b["]
                .iter()
                .all(|text| text.parse::<Code>().is_err())
        );
        assert_ne!(Code::random(), Code::random());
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
