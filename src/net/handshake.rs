//! The handshake, which turns the short join code into the keys of an encrypted connection.
//!
//! | From | Line | Holds |
//! |---|---|---|
//! | guest | `hello` | its half of a SPAKE2 key exchange on the code |
//! | host | `challenge` | the other half. Both now have the same secret, if they have the same code |
//! | guest | `proof` | the first Noise message under that secret, with the guest's name in it |
//! | host | `accepted` | the second Noise message. Every later line is [encrypted](super::cipher) |
//!
//! SPAKE2 gives a listener nothing to test a guess against. The guest proves its code first, so that only the
//! host's answer tells whether a guess was right, and the host can limit how often it answers.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use snow::{Builder, HandshakeState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::{RefusalReason, cipher::Cipher};
use crate::matches::{JoinCode, Name, Role};

/// No line of the handshake is longer.
pub const MAX_LINE_BYTES: usize = 2048;
const GAME: &str = "tictactoe";
/// Raise it with any change that an older game would misread.
const VERSION: u64 = 3;
const NOISE_PROTOCOL: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const GUEST_ID: &[u8] = b"tictactoe 3 guest";
const HOST_ID: &[u8] = b"tictactoe 3 host";

/// The lines that travel in the clear, with their bytes in Base64. Every version has `game` and `version` in
/// its `hello`, and understands `refused`, so any two can tell that they differ.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum HandshakeLine {
    Hello {
        game: String,
        version: u64,
        #[serde(default)]
        spake2: String,
    },
    Challenge {
        spake2: String,
    },
    Proof {
        noise: String,
    },
    Accepted {
        noise: String,
    },
    Refused {
        why: RefusalReason,
    },
}

impl HandshakeLine {
    fn encode(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    fn decode(line: &[u8]) -> Result<Self, HandshakeError> {
        match serde_json::from_slice(line) {
            Ok(Self::Refused { why }) => Err(HandshakeError::Refused(why)),
            Ok(line) => Ok(line),
            Err(_) => Err(HandshakeError::Malformed),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandshakeError {
    /// The host refuses the guest, or must do so.
    Refused(RefusalReason),
    Malformed,
}

impl From<snow::Error> for HandshakeError {
    fn from(_: snow::Error) -> Self {
        Self::Malformed
    }
}

impl From<base64::DecodeError> for HandshakeError {
    fn from(_: base64::DecodeError) -> Self {
        Self::Malformed
    }
}

pub fn refusal_line(why: RefusalReason) -> String {
    HandshakeLine::Refused { why }.encode()
}

/// The guest's side. `exchange` sends a line to the host, and returns the answer.
pub fn as_guest(
    code: JoinCode,
    name: &Name,
    mut exchange: impl FnMut(String) -> Option<Vec<u8>>,
) -> Result<Cipher, HandshakeError> {
    let mut ask = |line: HandshakeLine| {
        HandshakeLine::decode(&exchange(line.encode()).ok_or(HandshakeError::Malformed)?)
    };
    let (key_exchange, spake2) = start_key_exchange(code, Role::Guest);
    let (game, version) = (GAME.to_owned(), VERSION);
    let HandshakeLine::Challenge { spake2 } = ask(HandshakeLine::Hello {
        game,
        version,
        spake2,
    })?
    else {
        return Err(HandshakeError::Malformed);
    };
    let mut state = start_noise(key_exchange, &spake2, Role::Guest)?;
    let noise = write_noise(&mut state, name.to_string().as_bytes())?;
    let HandshakeLine::Accepted { noise } = ask(HandshakeLine::Proof { noise })? else {
        return Err(HandshakeError::Malformed);
    };
    read_noise(&mut state, &noise)?;
    Ok(Cipher::new(state.into_stateless_transport_mode()?))
}

/// The host's side, once it has answered a `hello`.
pub struct Challenged(Box<HandshakeState>);

impl Challenged {
    /// Also returns the line to answer with.
    pub fn after_hello(code: JoinCode, line: &[u8]) -> Result<(Self, String), HandshakeError> {
        let theirs = match HandshakeLine::decode(line) {
            Ok(HandshakeLine::Hello {
                game,
                version: VERSION,
                spake2,
            }) if game == GAME => spake2,
            Ok(HandshakeLine::Hello { game, .. }) if game == GAME => {
                return Err(HandshakeError::Refused(RefusalReason::OtherVersion));
            }
            _ => return Err(HandshakeError::Malformed),
        };
        let (key_exchange, spake2) = start_key_exchange(code, Role::Host);
        let state = start_noise(key_exchange, &theirs, Role::Host)?;
        Ok((
            Self(Box::new(state)),
            HandshakeLine::Challenge { spake2 }.encode(),
        ))
    }

    /// Tests one guess at the code. Returns the guest's name, the cipher, and the line to answer with.
    pub fn check_proof(mut self, line: &[u8]) -> Result<(Name, Cipher, String), HandshakeError> {
        let Ok(HandshakeLine::Proof { noise }) = HandshakeLine::decode(line) else {
            return Err(HandshakeError::Malformed);
        };
        let wrong_code = |_| HandshakeError::Refused(RefusalReason::WrongCode);
        let name = read_noise(&mut self.0, &noise).map_err(wrong_code)?;
        let name = Name::new(&String::from_utf8_lossy(&name), Role::Guest.seat());
        let noise = write_noise(&mut self.0, &[])?;
        Ok((
            name.map_err(|_| HandshakeError::Malformed)?,
            Cipher::new(self.0.into_stateless_transport_mode()?),
            HandshakeLine::Accepted { noise }.encode(),
        ))
    }
}

/// Also returns this side's half of the exchange.
fn start_key_exchange(code: JoinCode, role: Role) -> (Spake2<Ed25519Group>, String) {
    let start = match role {
        Role::Guest => Spake2::<Ed25519Group>::start_a,
        Role::Host => Spake2::<Ed25519Group>::start_b,
    };
    let password = Password::new(code.to_string());
    let (state, half) = start(&password, &Identity::new(GUEST_ID), &Identity::new(HOST_ID));
    (state, BASE64_STANDARD.encode(half))
}

/// Finishes the key exchange with `their_half`, and makes its secret Noise's pre-shared key.
fn start_noise(
    key_exchange: Spake2<Ed25519Group>,
    their_half: &str,
    role: Role,
) -> Result<HandshakeState, HandshakeError> {
    let secret = key_exchange
        .finish(&BASE64_STANDARD.decode(their_half)?)
        .ok();
    let secret = secret
        .and_then(|bytes| bytes.try_into().ok())
        .ok_or(HandshakeError::Malformed)?;
    let builder = Builder::new(NOISE_PROTOCOL.parse()?).psk(0, &secret)?;
    Ok(match role {
        Role::Guest => builder.build_initiator()?,
        Role::Host => builder.build_responder()?,
    })
}

fn write_noise(state: &mut HandshakeState, payload: &[u8]) -> Result<String, HandshakeError> {
    let mut message = [0; MAX_LINE_BYTES];
    let length = state.write_message(payload, &mut message)?;
    Ok(BASE64_STANDARD.encode(&message[..length]))
}

fn read_noise(state: &mut HandshakeState, message: &str) -> Result<Vec<u8>, HandshakeError> {
    let mut payload = [0; MAX_LINE_BYTES];
    let length = state.read_message(&BASE64_STANDARD.decode(message)?, &mut payload)?;
    Ok(payload[..length].to_vec())
}
