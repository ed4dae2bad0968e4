//! Parses a board from text, for `check` and `analyze`, and prints boards as text.
//!
//! The input does not say which format it is in, and some text fits several. So every format is tried,
//! each board that results is a *candidate*, and the best candidate wins.
//!
//! ```text
//! Final position      <- a caption
//!   a b c             <- column labels
//! 1 X O .             <- a row label, then cells separated by spaces
//! 2 . X O
//! 3 . . X
//! ```
//!
//! 1. [`parser`] decodes the bytes, and tries [`list`] first, for JSON and other list literals.
//! 2. Anything else goes to [`text`], which tries each way to remove [`captions`] and to
//!    [`strip_labels`], and has each of the [`formats`] split the remaining lines into cells.
//! 3. [`cells`] decides which cells are empty, and which hold the same symbol.
//! 4. [`candidates`] ranks the boards. Above, 3x3 with labels beats 3x4 with the numbers as cells.
//!
//! [`outcome`] then finds the winner of the [`Board`], and [`picture`] prints it.

mod board;
mod candidates;
mod captions;
mod cells;
mod emoji;
mod error;
mod formats;
mod labels;
mod list;
pub mod outcome;
mod parser;
pub mod picture;
mod strip_labels;
#[cfg(test)]
mod tests;
mod text;

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Write},
    path::Path,
};

use anyhow::{Context, ensure};
pub use board::{Board, Symbol, SymbolId};
pub use error::ParseBoardError;
pub use labels::Labels;
pub use parser::decode;

use super::records;

/// The limit on rows, and on cells in a row.
const MAX_SIDE: usize = 2048;
const MAX_BYTES: u64 = 64 << 20;
/// Twice the average row of the largest board in the largest file.
const MAX_LINE_BYTES: usize = 64 << 10;
/// A drawn row takes up to four lines with its border and padding, and there may be captions.
const MAX_LINES: usize = 4 * MAX_SIDE + 64;

/// The flags that affect how a board is parsed.
#[derive(Clone, Copy, Default)]
pub struct ParseOptions<'a> {
    /// `--empty`: more spellings of an empty cell. `""` turns off guessing that `0` or `*` is one.
    pub empty: &'a [String],
    /// `--win`: that guess needs it to tell whether a position is legal.
    pub win: Option<usize>,
}

/// A line of the input, or the part of it that is still to be parsed.
#[derive(Clone, Copy)]
struct InputLine<'a> {
    /// Counts from 1.
    number: usize,
    text: &'a str,
}

impl InputLine<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

fn non_blank<'a>(lines: &[InputLine<'a>]) -> impl Iterator<Item = InputLine<'a>> + Clone {
    lines.iter().copied().filter(|line| !line.is_blank())
}

/// The bytes of `path`, or of standard input for `-`.
pub fn read(path: &Path, options: ParseOptions) -> anyhow::Result<Vec<u8>> {
    if path != Path::new("-") {
        let read = || read_bytes(File::open(path)?, options);
        return read().with_context(|| format!("cannot read {}", path.display()));
    }
    if io::stdin().is_terminal() {
        let prompt = "Type the board, a row to a line, then Ctrl-D.";
        let _ = writeln!(io::stderr(), "{prompt}");
    }
    read_bytes(io::stdin().lock(), options)
}

/// Any guess that the parser makes is noted on standard error.
pub fn parse(input: &str, options: ParseOptions) -> anyhow::Result<Board> {
    let best = parser::parse(input, options)?;
    for note in best.notes {
        let _ = writeln!(io::stderr(), "note: {note}");
    }
    Ok(best.board)
}

/// Stops after the first rows if those are too wide, since parsing all of a large input takes seconds.
fn read_bytes(source: impl Read, options: ParseOptions) -> anyhow::Result<Vec<u8>> {
    const FIRST_ROWS_BYTES: usize = 4 * MAX_LINE_BYTES;
    let (mut source, mut bytes) = (source.take(MAX_BYTES + 1), Vec::new());
    source
        .by_ref()
        .take(FIRST_ROWS_BYTES as u64)
        .read_to_end(&mut bytes)?;
    if bytes.len() == FIRST_ROWS_BYTES {
        if records::is_record(&bytes) {
            source.set_limit(records::MAX_BYTES as u64);
        } else {
            parser::check_width(&bytes, options)?;
        }
        source.read_to_end(&mut bytes)?;
    }
    let fits = bytes.len() as u64 <= MAX_BYTES;
    ensure!(fits, "the input is larger than {} MiB", MAX_BYTES >> 20);
    Ok(bytes)
}
