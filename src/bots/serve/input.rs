//! Splits a manager's bytes into lines.

use std::io::{self, BufRead, Bytes};

/// The rest of a longer line is dropped, so that no input can use up the memory.
const MAX_LINE_BYTES: usize = 1024;

/// The lines that are not blank, trimmed. A line ends at CR, LF or the end of the input.
///
/// Both protocols are ASCII, so any byte that is not printable ASCII counts as a space. That also makes a
/// line safe to quote.
pub struct RequestLines<R>(Bytes<R>);

impl<R: BufRead> RequestLines<R> {
    pub fn new(input: R) -> Self {
        Self(input.bytes())
    }

    /// `None` at the end of the input. It reads nothing past the line's end, so it never waits for an LF
    /// after a CR.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        for byte in &mut self.0 {
            match byte? {
                b'\r' | b'\n' if !line.is_empty() => break,
                _ if line.len() == MAX_LINE_BYTES => {}
                byte if byte.is_ascii_graphic() => line.push(byte.into()),
                _ if line.is_empty() => {}
                _ => line.push(' '),
            }
        }
        Ok((!line.is_empty()).then(|| line.trim_end().to_owned()))
    }
}

/// The start of `line` in quotes, for an error.
pub fn quoted(line: &str) -> String {
    const MAX_COLUMNS: usize = 40;
    format!("'{line:.MAX_COLUMNS$}'")
}
