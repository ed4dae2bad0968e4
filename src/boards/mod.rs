//! Boards as people and programs write them. `check` and `analyze` both read through here.
//!
//! Each of the [`forms`] is a small parser that accounts for all of its lines or declines. It is tried
//! on each way of taking off [`captions`] and of [`peeling`] off labels, unless the input is a [`list`].
//! That gives some readings, and one rule, in [`reading`], chooses among them or names the doubt.

mod board;
mod captions;
mod cells;
mod decline;
mod forms;
mod labels;
mod list;
mod peeling;
pub mod picture;
mod reading;
#[cfg(test)]
mod tests;
pub mod verdict;

use std::{
    borrow::Cow,
    fs::File,
    io::{self, IsTerminal, Read, Write},
    path::Path,
};

use anyhow::{Context, ensure};
pub use board::{Board, Id, Symbol};
pub use cells::is_mere_sign;
use decline::Decline;
pub use labels::Labels;
use reading::{Reading, Readings};

/// The most rows, and the most cells in a row.
const LONGEST_SIDE: usize = 2048;
const MOST_BYTES: u64 = 64 << 20;
/// Twice what a row averages on the largest board in the largest file.
const LONGEST_LINE: usize = 64 << 10;
/// A row with a rule and two lines of padding takes four, and there may be captions.
const MOST_LINES: usize = 4 * LONGEST_SIDE + 64;

/// What the flags say about a board.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// One more way to write an empty cell. An empty text means that no code is to be taken for one.
    pub empty: Option<&'a str>,
    pub win: Option<usize>,
}

/// One line of the input.
#[derive(Clone)]
struct InputLine<'a> {
    /// Counts from 1.
    number: usize,
    text: Cow<'a, str>,
}

impl InputLine<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Reads `path`, or standard input for `-`. What was assumed on the way goes to standard error.
pub fn load(path: &Path, hints: Hints) -> anyhow::Result<Board> {
    let bytes = if path == Path::new("-") {
        if io::stdin().is_terminal() {
            let _ = writeln!(
                io::stderr(),
                "Type the board, a row to a line, then Ctrl-D."
            );
        }
        read_bytes(io::stdin().lock())?
    } else {
        let read = || read_bytes(File::open(path)?);
        read().with_context(|| format!("cannot read {}", path.display()))?
    };
    let Reading { board, notes, .. } = parse(&bytes, hints)?;
    for note in notes {
        let _ = writeln!(io::stderr(), "note: {note}");
    }
    Ok(board)
}

fn read_bytes(source: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "the input is larger than {} MiB",
        MOST_BYTES >> 20
    );
    Ok(bytes)
}

fn parse(bytes: &[u8], hints: Hints) -> Result<Reading, Decline> {
    let (mut text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(Decline::NotText);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.trim().is_empty() {
        return Err(Decline::Blank);
    }
    let reading = read(&text, hints);
    // Two boards, one below the other, can pass for one tall board. They never make a square.
    if !reading
        .as_ref()
        .is_ok_and(|reading| reading.board.is_square())
        && let Some(line) = second_board(
            &text,
            hints,
            reading
                .as_ref()
                .is_ok_and(|reading| reading.board.symbols().len() <= 2),
        )
    {
        return Err(Decline::TwoBoards(line));
    }
    reading
}

fn read(text: &str, hints: Hints) -> Result<Reading, Decline> {
    let mut readings = Readings::new(hints);
    list::read(text, &mut readings);
    // What is a list is nothing else, and may be too large to be worth cutting into lines.
    if readings.is_empty() {
        match lines(text) {
            Ok(lines) => readings.offer_lines(&lines),
            Err(decline) => readings.decline(decline),
        }
    }
    readings.choose()
}

fn lines(text: &str) -> Result<Vec<InputLine<'_>>, Decline> {
    let numbered = text.lines().zip(1..).map(|(text, number)| InputLine {
        number,
        text: text.into(),
    });
    let from_first = numbered.skip_while(|line| line.text.is_empty());
    let lines: Vec<InputLine> = from_first
        .filter(|line| !captions::is_fence(&line.text))
        .take(2 * MOST_LINES)
        .collect();
    if let Some(long) = lines.iter().find(|line| line.text.len() > LONGEST_LINE) {
        return Err(Decline::LongLine(long.number));
    }
    if lines.len() == 2 * MOST_LINES
        || lines.iter().filter(|line| !line.is_blank()).count() > MOST_LINES
    {
        return Err(Decline::TooLarge);
    }
    Ok(lines)
}

/// The line on which a second board starts, if the input falls into parts that are boards of one size.
/// In one that `reads_cleanly`, the lines with words are rows and not titles.
fn second_board(text: &str, hints: Hints, reads_cleanly: bool) -> Option<usize> {
    let lines = lines(text).ok()?;
    let is_break = |line: &InputLine| line.text.trim_matches(' ').is_empty();
    let by_gaps: Vec<&[InputLine]> = lines.split(is_break).collect();
    let by_titles = lines
        .split(|line| !reads_cleanly && captions::is_prose(&line.text, hints))
        .collect();
    let by_frames = lines
        .chunk_by(|above, below| !(forms::is_rule(&above.text) && forms::is_rule(&below.text)))
        .collect();
    let by_lines = lines
        .chunks(1)
        .filter(|line| line[0].text.contains('/'))
        .collect();
    [by_gaps, by_titles, by_frames, by_lines]
        .into_iter()
        .filter(|parts| parts.len() > 1)
        .find_map(|parts| {
            let mut boards = parts
                .iter()
                .filter(|part| !part.is_empty())
                .take(8)
                .filter_map(|part| {
                    let texts: Vec<&str> = part.iter().map(|line| &*line.text).collect();
                    let board = read(&texts.join("\n"), hints).ok()?.board;
                    (board.size().0 > 1).then(|| (board.size(), part[0].number))
                });
            let ((size, _), (second_size, line)) = (boards.next()?, boards.next()?);
            (size == second_size).then_some(line)
        })
}
