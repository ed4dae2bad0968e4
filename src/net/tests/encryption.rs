//! The handshake and the encrypted stream.

use crate::{
    matches::{Name, Seat},
    net::{
        PeerMessage, RefusalReason,
        cipher::Cipher,
        handshake::{self, Challenged, HandshakeError},
    },
};

const CODE: &str = "K7QP-3MXD";

/// The guest's cipher and the host's. Each line of the handshake passes through `on_the_way`.
fn shake_hands(
    guests_code: &str,
    mut on_the_way: impl FnMut(String) -> Vec<u8>,
) -> Result<[Cipher; 2], HandshakeError> {
    let ben = Name::new("Ben", Seat::Second).unwrap();
    let (mut challenged, mut hosts_cipher) = (None::<Challenged>, None);
    let host = |line: String| {
        let line = on_the_way(line);
        let answer = match challenged.take() {
            None => Challenged::after_hello(CODE.parse().unwrap(), &line).map(|(next, answer)| {
                challenged = Some(next);
                answer
            }),
            Some(challenged) => challenged.check_proof(&line).map(|(name, cipher, answer)| {
                assert_eq!(name, ben);
                hosts_cipher = Some(cipher);
                answer
            }),
        };
        match answer {
            Ok(answer) => Some(on_the_way(answer)),
            Err(HandshakeError::Refused(why)) => Some(handshake::refusal_line(why).into()),
            Err(HandshakeError::Malformed) => None,
        }
    };
    let guests_cipher = handshake::as_guest(guests_code.parse().unwrap(), &ben, host)?;
    Ok([guests_cipher, hosts_cipher.unwrap()])
}

fn recorded_handshake() -> Vec<String> {
    let mut lines = Vec::new();
    let record = |line: String| {
        lines.push(line.clone());
        line.into()
    };
    shake_hands(CODE, record).unwrap();
    lines
}

#[test]
fn only_the_same_code_gets_through() {
    assert!(shake_hands("k7qp3mxd", String::into_bytes).is_ok());
    let error = shake_hands("K7QP-3MXE", String::into_bytes).err();
    assert_eq!(
        error,
        Some(HandshakeError::Refused(RefusalReason::WrongCode))
    );
}

#[test]
fn a_recorded_handshake_is_of_no_use_again() {
    let lines = recorded_handshake();
    let (challenged, _) =
        Challenged::after_hello(CODE.parse().unwrap(), lines[0].as_bytes()).unwrap();
    assert!(challenged.check_proof(lines[2].as_bytes()).is_err());
}

#[test]
fn a_changed_byte_anywhere_in_the_handshake_ends_it() {
    for (changed_line, line) in recorded_handshake().iter().enumerate() {
        for changed_byte in (0..line.len()).step_by(3) {
            let mut lines_sent = 0;
            let change = |line: String| {
                let mut bytes = line.into_bytes();
                if lines_sent == changed_line {
                    bytes[changed_byte] ^= 1;
                }
                lines_sent += 1;
                bytes
            };
            assert!(
                shake_hands(CODE, change).is_err(),
                "{changed_line} {changed_byte}"
            );
        }
    }
}

#[test]
fn a_message_is_read_only_unchanged_once_and_in_its_turn() {
    let [mut guest, mut host] = shake_hands(CODE, String::into_bytes).unwrap();
    let [first, second] = [PeerMessage::AcknowledgeEnd, PeerMessage::Bye]
        .map(|message| guest.encryptor.encrypt(&message).unwrap().into_bytes());
    for bit in 0..8 * first.len() {
        let mut changed = first.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(host.decryptor.decrypt(&changed), None);
    }
    assert_eq!(guest.decryptor.decrypt(&first), None);
    let read = [&second, &first, &first, &second].map(|line| host.decryptor.decrypt(line));
    assert_eq!(
        read,
        [
            None,
            Some(PeerMessage::AcknowledgeEnd),
            None,
            Some(PeerMessage::Bye)
        ]
    );
}
