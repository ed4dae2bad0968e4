//! Why an input, or one way of reading it, gives no board.

use std::{error::Error, fmt};

use super::{LONGEST_LINE, LONGEST_SIDE};

/// Where several ways of reading fail, the one that comes last here says the most, and is told.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decline {
    NoBoard,
    SeveralMarks(usize),
    CaptionOrRow(usize),
    OpenQuote(usize),
    Ragged {
        line: Option<usize>,
        row: usize,
        length: usize,
        expected: usize,
    },
    LongLine(usize),
    BadList {
        line: usize,
        column: usize,
        expected: &'static str,
    },
    NotSquare(usize),
    NoCells,
    TooLarge,
    TooManySymbols,
    TwoBoards(usize),
    /// Two readings, in words.
    Doubt(String, String),
    Blank,
    NotText,
}

impl fmt::Display for Decline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoBoard => f.write_str(
                "this is not a board. A board is rows such as XO./.XO/..X, a drawing, a list such as JSON, \
                 or a spreadsheet; the moves of a game go in --moves",
            ),
            Self::SeveralMarks(line) => {
                write!(f, "line {line}: several marks stand in one cell; part all the cells in the same way")
            }
            Self::CaptionOrRow(line) => {
                write!(f, "line {line} may be a caption or a row; leave out all but the rows")
            }
            Self::OpenQuote(line) => write!(f, "line {line}: a quote is not closed"),
            Self::Ragged { line, row, length, expected } => {
                line.map(|line| write!(f, "line {line}: ")).transpose()?;
                write!(f, "row {row} has length {length}, but row 1 has {expected}")?;
                line.map_or(Ok(()), |_| f.write_str("; write . in empty cells"))
            }
            Self::LongLine(line) => {
                write!(f, "line {line} is too long: a row may have {LONGEST_SIDE} cells and {} KiB", LONGEST_LINE >> 10)
            }
            Self::BadList { line, column, expected } => {
                write!(f, "line {line}, column {column}: bad JSON board or list: expected {expected}")
            }
            Self::NotSquare(cells) => {
                write!(f, "a flat list of {cells} cells is not a square; put each row in a list of its own")
            }
            Self::NoCells => f.write_str("the board has no cells"),
            Self::TooLarge => write!(f, "the board has more than {LONGEST_SIDE} cells a side"),
            Self::TooManySymbols => write!(f, "the board has more than {} different symbols", u16::MAX),
            Self::TwoBoards(line) => write!(f, "there are two boards in one input; the second starts on line {line}"),
            Self::Doubt(one, other) => {
                write!(f, "this may be {one}, or {other}; write . in empty cells, and leave out all but the rows")
            }
            Self::Blank => f.write_str("the input holds no board"),
            Self::NotText => f.write_str("the input is not text, but binary or in another encoding: save it as UTF-8"),
        }
    }
}

impl Error for Decline {}
