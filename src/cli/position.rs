//! The flags that give `check` and `analyze` their position.

use std::{
    io::{self, BufRead, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::Duration,
};

use anyhow::ensure;
use clap::Args;
use tictactoe::Variant;

use super::moves::TypedMoves;
use crate::{
    boards::{self, Board, ParseOptions},
    notation::DigitLayout,
    values,
};

#[derive(Debug, Args)]
pub struct PositionFlags {
    /// The board as rows, a drawing, a list such as JSON, or a spreadsheet; - is standard input [default: -]
    pub file: Option<PathBuf>,
    /// The position after these moves instead, such as "h8 i9 j10"
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["file", "empty"])]
    moves: Option<String>,
    /// The board's size for --moves [default: 3]. A board that is read must have this size
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = values::size, allow_negative_numbers = true)]
    pub size: Option<(usize, usize)>,
    /// One more way in which the board writes an empty cell; repeat it for several. '' takes no 0 or sign for one
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    empty: Vec<String>,
}

impl PositionFlags {
    /// Empty without `--moves`.
    pub fn moves(&self, variant: Variant) -> anyhow::Result<TypedMoves<'_>> {
        let text = self.moves.as_deref().unwrap_or_default();
        TypedMoves::parse(text, variant, DigitLayout::Phone)
    }

    pub fn has_moves(&self) -> bool {
        self.moves.is_some()
    }

    pub fn read_board(&self, win: Option<usize>) -> anyhow::Result<Board> {
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let empty = &self.empty;
        let board = boards::load(path, ParseOptions { empty, win })?;
        let (rows, cols) = board.size();
        if let Some((asked_rows, asked_cols)) = self.size {
            ensure!(
                (rows, cols) == (asked_rows, asked_cols),
                "the board is {rows}x{cols}, but --size says {asked_rows}x{asked_cols}"
            );
        }
        Ok(board)
    }
}

/// Whether a pipe or a file on standard input has anything to read. Nothing is consumed.
///
/// A program that runs this one may leave a pipe open and never write to it, so the wait has a limit.
pub fn has_piped_input() -> bool {
    const MAX_WAIT: Duration = Duration::from_secs(1);
    if io::stdin().is_terminal() {
        return false;
    }
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        sender.send(
            io::stdin()
                .lock()
                .fill_buf()
                .is_ok_and(|start| !start.is_empty()),
        )
    });
    receiver.recv_timeout(MAX_WAIT).unwrap_or_else(|_| {
        let note = "no board came on standard input within a second, so this is the empty board; give - to wait for one, or --moves '' not to wait";
        let _ = writeln!(io::stderr(), "note: {note}");
        false
    })
}
