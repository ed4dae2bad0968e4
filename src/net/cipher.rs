//! The encrypted stream. Each message is one line, which holds a Noise transport message in Base64.
//!
//! The messages of each direction are numbered, and the number is the nonce. So a line that has been changed,
//! dropped, repeated or moved does not decrypt.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use snow::StatelessTransportState;

use super::PeerMessage;

/// What the authentication tag adds to a message.
const TAG_BYTES: usize = 16;

/// The two directions have a half each, because each has a thread of its own.
pub struct Cipher {
    pub encryptor: Encryptor,
    pub decryptor: Decryptor,
}

pub struct Encryptor {
    keys: Arc<StatelessTransportState>,
    nonce: u64,
}

pub struct Decryptor {
    keys: Arc<StatelessTransportState>,
    nonce: u64,
}

impl Cipher {
    pub fn new(keys: StatelessTransportState) -> Self {
        let keys = Arc::new(keys);
        Self {
            encryptor: Encryptor {
                keys: Arc::clone(&keys),
                nonce: 0,
            },
            decryptor: Decryptor { keys, nonce: 0 },
        }
    }
}

impl Encryptor {
    /// `None` if the message is longer than Noise's limit of 64 KiB.
    pub fn encrypt(&mut self, message: &PeerMessage) -> Option<String> {
        let plaintext = message.encode();
        let mut ciphertext = vec![0; plaintext.len() + TAG_BYTES];
        self.keys
            .write_message(self.nonce, plaintext.as_bytes(), &mut ciphertext)
            .ok()?;
        self.nonce += 1;
        Some(BASE64_STANDARD.encode(ciphertext) + "\n")
    }
}

impl Decryptor {
    /// `None` unless `line` is the peer's next message, just as it was sent.
    pub fn decrypt(&mut self, line: &[u8]) -> Option<PeerMessage> {
        let ciphertext = BASE64_STANDARD.decode(line.strip_suffix(b"\n")?).ok()?;
        let mut plaintext = vec![0; ciphertext.len()];
        let length = self
            .keys
            .read_message(self.nonce, &ciphertext, &mut plaintext)
            .ok()?;
        self.nonce += 1;
        PeerMessage::decode(&plaintext[..length])
    }
}
