//! From bytes to text, within the size limit.

use std::io::Read;

use anyhow::{Context, anyhow, ensure};

const MOST_BYTES: u64 = 64 << 20;

pub fn read(source: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "the input is larger than {} MiB",
        MOST_BYTES >> 20
    );
    Ok(bytes)
}

/// UTF-8 or UTF-16. Without a byte order mark, UTF-16 shows in the zero half of its first character.
pub fn text(bytes: Vec<u8>) -> anyhow::Result<String> {
    let text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    };
    let mut text = text.context("the input is not text: save it as UTF-8 or UTF-16")?;
    if text.contains('\0') {
        return Err(anyhow!("the input is binary, not text"));
    }
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    // Old Macs end lines with CR alone.
    Ok(if text.contains('\n') || !text.contains('\r') {
        text
    } else {
        text.replace('\r', "\n")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<_, _>>()
        .ok()
}
