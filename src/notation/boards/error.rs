//! Why an input is not a board.

use std::{error::Error, fmt};

use super::{MAX_LINE_BYTES, MAX_SIDE};

/// The order matters: when several formats fail, the error that is listed last here is reported, as the
/// most specific. A bare `usize` is a line number, unless noted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ParseBoardError {
    NotABoard,
    UnsplitCells(usize),
    CaptionOrRow(usize),
    UnclosedQuote(usize),
    RaggedRow {
        line: Option<usize>,
        row: usize,
        length: usize,
        expected: usize,
    },
    LineTooLong(usize),
    ListSyntax {
        line: usize,
        column: usize,
        expected: &'static str,
    },
    /// The length of a flat list.
    NotSquare(usize),
    NoCells,
    /// A row is so long that no frame or labels can account for it. Rows of a list have no line number.
    TooWide(Option<usize>),
    TooLarge,
    TooManySymbols,
    TwoBoards(usize),
    /// Descriptions of two candidates.
    Ambiguous(String, String),
    BlankInput,
    NotText,
}

impl fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotABoard => f.write_str(
                "this is not a board. A board is rows such as XO./.XO/..X, a drawing, a list such as JSON, \
                 or a spreadsheet; the moves of a game go in --moves",
            ),
            Self::UnsplitCells(line) => {
                write!(f, "line {line}: several marks stand in one cell; part all the cells in the same way")
            }
            Self::CaptionOrRow(line) => {
                write!(f, "line {line} may be a caption or a row; leave out all but the rows")
            }
            Self::UnclosedQuote(line) => write!(f, "line {line}: a quote is not closed"),
            Self::RaggedRow { line, row, length, expected } => {
                line.map(|line| write!(f, "line {line}: ")).transpose()?;
                write!(f, "row {row} has length {length}, but row 1 has {expected}")?;
                line.map_or(Ok(()), |_| f.write_str("; write . in empty cells"))
            }
            Self::LineTooLong(line) => {
                write!(f, "line {line} is too long: a row may have {MAX_SIDE} cells and {} KiB", MAX_LINE_BYTES >> 10)
            }
            Self::ListSyntax { line, column, expected } => {
                write!(f, "line {line}, column {column}: bad JSON board or list: expected {expected}")
            }
            Self::NotSquare(cells) => {
                write!(f, "a flat list of {cells} cells is not a square; put each row in a list of its own")
            }
            Self::NoCells => f.write_str("the board has no cells"),
            Self::TooWide(line) => {
                line.map(|line| write!(f, "line {line}: ")).transpose()?;
                write!(f, "the board is too wide: a row has more than {MAX_SIDE} cells")
            }
            Self::TooLarge => write!(f, "the board has more than {MAX_SIDE} cells a side"),
            Self::TooManySymbols => write!(f, "the board has more than {} different symbols", u16::MAX),
            Self::TwoBoards(line) => write!(f, "there are two boards in one input; the second starts on line {line}"),
            Self::Ambiguous(one, other) => {
                write!(f, "this may be {one}, or {other}; write . in empty cells, and leave out all but the rows")
            }
            Self::BlankInput => f.write_str("the input holds no board"),
            Self::NotText => f.write_str("the input is not text, but binary or in another encoding: save it as UTF-8"),
        }
    }
}

impl Error for ParseBoardError {}
