//! Reading a board as people write it. `check` and `analyze` both come through here.
//!
//! Bytes become text ([`decode`]), text becomes rows of tokens ([`json`] or [`text`]), and tokens
//! become a [`Board`].

mod board;
mod decode;
mod json;
mod lines;
#[cfg(test)]
mod tests;
mod text;

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::Path,
};

use anyhow::Context;
pub use board::{Board, Id, Symbol};

/// The most rows, and the most cells in a row.
const LONGEST_SIDE: usize = 2048;

/// Reads `path`, or standard input for `-`. `empty` is one more way to write an empty cell.
pub fn load(path: &Path, empty: Option<&str>) -> anyhow::Result<Board> {
    let bytes = if path == Path::new("-") {
        if io::stdin().is_terminal() {
            let _ = writeln!(
                io::stderr(),
                "Type the board, a row to a line, then Ctrl-D."
            );
        }
        decode::read(io::stdin().lock())?
    } else {
        let read = || decode::read(File::open(path)?);
        read().with_context(|| format!("cannot read {}", path.display()))?
    };
    parse(bytes, empty)
}

fn parse(bytes: Vec<u8>, empty: Option<&str>) -> anyhow::Result<Board> {
    let text = decode::text(bytes)?;
    match json::find(&text) {
        Some(start) => json::parse(&text, start, empty),
        None => text::parse(&text, empty),
    }
}
