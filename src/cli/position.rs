//! The flags that give `check` and `analyze` their position.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};
use clap::Args;

use super::{
    flags::RuleFlags,
    printed,
    record::{self, RecordFlags},
};
use crate::{
    matches::Seat,
    notation::{
        DigitLayout,
        boards::{self, Board, ParseOptions, outcome::described_rule},
        moves::TypedMoves,
        presets::Preset,
        records,
    },
};

#[derive(Debug, Args)]
pub struct PositionFlags {
    /// The board as rows, a drawing, a list such as JSON or a spreadsheet, a game as .psq or SGF, or what another command has printed; - is standard input [default: -]
    file: Option<PathBuf>,
    /// The position after these moves instead, such as "h8 i9 j10"
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["file", "empty"])]
    moves: Option<String>,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    record: RecordFlags,
    /// One more way in which the board writes an empty cell; repeat it for several. With '', a 0 or a sign such as * is never guessed to be one
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    empty: Vec<String>,
}

pub enum Position {
    /// Any grid of symbols, and k if the flags or the input give it.
    Board {
        board: Board,
        win: Option<usize>,
        is_exact: bool,
    },
    Moves(TypedMoves),
}

/// What it means if there is no input, although the flags name a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoInput {
    IsAnError,
    IsTheEmptyBoard,
}

impl PositionFlags {
    /// A pipe is read to its end, however long that takes.
    pub fn read(&self, no_input: NoInput) -> anyhow::Result<Position> {
        let checked = |moves: TypedMoves| {
            moves.swap2(self.rules.swap2())?;
            Ok(Position::Moves(moves))
        };
        let after = |moves| {
            checked(TypedMoves::parse(
                moves,
                self.rules.variant()?,
                DigitLayout::Phone,
            )?)
        };
        if let Some(moves) = &self.moves {
            return after(moves);
        }
        let named = self.rules.named_variant()?;
        let may_be_empty = no_input == NoInput::IsTheEmptyBoard
            && self.file.is_none()
            && (named.is_some() || self.rules.size.is_some());
        if may_be_empty && io::stdin().is_terminal() {
            return after("");
        }
        let win = named.map(|variant| variant.rules().k()).or(self.rules.win);
        let options = ParseOptions {
            empty: &self.empty,
            win,
        };
        let bytes = boards::read(self.file.as_deref().unwrap_or(Path::new("-")), options)?;
        if records::is_record(&bytes) {
            let (game, players, _) = self.record.open(&bytes, &self.rules)?;
            if let [Some(x), Some(o)] = Seat::BOTH.map(|seat| players.chosen_name(seat)) {
                record::note(&format!("X is {x}, and O is {o}"));
            }
            return Ok(Position::Moves(TypedMoves::of_game(&game)));
        }
        ensure!(
            self.record.number.is_none(),
            "--game is for an SGF file, and the input is none"
        );
        let input = boards::decode(&bytes)?;
        if may_be_empty && input.trim().is_empty() {
            return after("");
        }
        if let Some(moves) = printed::find_moves(&input, &self.rules)? {
            return checked(moves);
        }
        if let Some(variant) = named.filter(|variant| !variant.is_resizable()) {
            let word = Preset::of(variant, false).word;
            bail!("--variant {word} takes its position from --moves, not from a board");
        }
        let board = boards::parse(&input, options)?;
        let (rows, cols) = board.size();
        let named_size = named.map(|variant| (variant.rules().rows(), variant.rules().cols()));
        for (flag, size) in [("--size", self.rules.size), ("--variant", named_size)] {
            let (asked_rows, asked_cols) = size.unwrap_or((rows, cols));
            ensure!(
                (rows, cols) == (asked_rows, asked_cols),
                "the board is {rows}x{cols}, but {flag} says {asked_rows}x{asked_cols}"
            );
        }
        let described = described_rule(&input).filter(|_| win.is_none());
        Ok(Position::Board {
            board,
            win: win.or(described.map(|(k, _)| k)),
            is_exact: self.rules.is_exact() || described.is_some_and(|(_, is_exact)| is_exact),
        })
    }
}
