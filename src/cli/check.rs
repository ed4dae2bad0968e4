//! `tictactoe check`: finds the winner of a board.

use std::io::{self, BufWriter, Write};

use anyhow::ensure;
use clap::Args;
use serde::{Serialize, Serializer};
use tictactoe::{Game, Line, LineKind, Mark, Outcome, Rules};

use super::{
    json::write_json,
    position::{NoInput, Position, PositionFlags},
    printed::play_on_line,
};
use crate::notation::{
    DigitLayout,
    boards::{
        Board, Symbol,
        outcome::{describe_outcome, find_outcome, shape_warning, symbol_warning},
        picture::{cell_digits, write_board, write_game},
    },
};

#[derive(Debug, Args)]
pub struct CheckFlags {
    #[command(flatten)]
    position: PositionFlags,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

impl CheckFlags {
    pub fn run(&self) -> anyhow::Result<()> {
        let out = &mut BufWriter::new(io::stdout().lock());
        match self.position.read(NoInput::IsAnError)? {
            Position::Board {
                board,
                win,
                is_exact,
            } => self.check_board(&board, win, is_exact, false, out)?,
            Position::Moves(moves) => {
                let game = moves.play(Mark::X)?;
                if game.variant().is_resizable() {
                    let (board, k) = (Board::from_game(&game), game.rules().k());
                    self.check_board(
                        &board,
                        Some(k),
                        game.rules().is_exact(),
                        moves.uses_digits(),
                        out,
                    )?;
                } else {
                    self.check_variant(&game, out)?;
                }
                if let Some(line) = play_on_line(&game, false).filter(|_| !self.json) {
                    writeln!(out, "{line}")?;
                }
            }
        }
        Ok(out.flush()?)
    }

    fn check_board(
        &self,
        board: &Board,
        win: Option<usize>,
        is_exact: bool,
        uses_digits: bool,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let (rows, cols) = board.size();
        let k = win.unwrap_or_else(|| Rules::default_k(rows, cols));
        ensure!(
            win.is_some() || k != 1,
            "this is not a board, or one of {rows}x{cols}: part its rows with line breaks or /, or give --win"
        );
        let outcome = find_outcome(board, k, is_exact)?;
        let is_shape_given = self.position.rules.size.is_some() || win.is_some();
        let about_shape = shape_warning(board).filter(|_| !is_shape_given);
        for warning in symbol_warning(board).into_iter().chain(about_shape) {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        if self.json {
            let json = VerdictJson::new(&outcome, |&&id| board.symbol(id).clone(), k);
            return Ok(write_json(out, &json)?);
        }
        let winning_cells = match &outcome {
            Outcome::Win(win) => win.cells().collect(),
            Outcome::Draw | Outcome::Open => Vec::new(),
        };
        let notes = if uses_digits {
            cell_digits(DigitLayout::Phone)
        } else {
            Vec::new()
        };
        let cell_name = |cell| {
            if uses_digits {
                DigitLayout::Phone.key(cell).to_string()
            } else {
                board.labels.cell(cell)
            }
        };
        write_board(out, board, &winning_cells, &notes)?;
        Ok(writeln!(
            out,
            "\n{}",
            describe_outcome(board, &outcome, k, is_exact, cell_name)
        )?)
    }

    /// For a game in which a row of marks does not simply win.
    fn check_variant(&self, game: &Game, out: &mut impl Write) -> io::Result<()> {
        let outcome = game.outcome();
        if self.json {
            let symbol = |mark: &Mark| Symbol::Text(mark.to_string());
            return write_json(out, &VerdictJson::new(&outcome, symbol, game.rules().k()));
        }
        write_game(out, game, DigitLayout::Phone)?;
        match outcome {
            Outcome::Open => writeln!(out, "\nThe game is still open."),
            Outcome::Draw => writeln!(out, "\nThis is a draw game."),
            Outcome::Win(win) => writeln!(out, "\n{}.", game.describe_line(win.lines()[0])),
        }
    }
}

/// The same fields as the result of the npm package tic-tac-toe-detect-winner, plus `lines`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct VerdictJson<'a> {
    winner_detected: bool,
    winner_symbol: Symbol,
    location: Vec<[usize; 2]>,
    last_point: Vec<usize>,
    r#type: &'static str,
    #[serde(serialize_with = "serialize_lines")]
    lines: &'a [Line],
}

impl<'a> VerdictJson<'a> {
    fn new<T>(outcome: &'a Outcome<T>, symbol_of: impl Fn(&T) -> Symbol, k: usize) -> Self {
        let (r#type, lines) = match outcome {
            Outcome::Open => ("", &[][..]),
            Outcome::Draw => ("draw game", &[][..]),
            Outcome::Win(win) if win.is_by_count() => ("most-boards", &[][..]),
            Outcome::Win(win) => (kind_name(win.lines()[0].kind()), win.lines()),
        };
        let winner_symbol = match outcome {
            Outcome::Win(win) => symbol_of(win.symbol()),
            Outcome::Draw | Outcome::Open => Symbol::Text(String::new()),
        };
        let location: Vec<[usize; 2]> = lines.iter().copied().flat_map(points).take(k).collect();
        Self {
            winner_detected: matches!(outcome, Outcome::Win(_)),
            winner_symbol,
            last_point: location.last().map(Vec::from).unwrap_or_default(),
            location,
            r#type,
            lines,
        }
    }
}

fn points(line: Line) -> impl Iterator<Item = [usize; 2]> {
    line.cells().map(|cell| [cell.row, cell.col])
}

/// Streams the lines, since all their points together can take far more memory than the board.
fn serialize_lines<S: Serializer>(lines: &[Line], json: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct LineJson {
        r#type: &'static str,
        location: Vec<[usize; 2]>,
    }
    json.collect_seq(lines.iter().map(|&line| LineJson {
        r#type: kind_name(line.kind()),
        location: points(line).collect(),
    }))
}

/// The names that the npm package uses.
fn kind_name(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Row => "row",
        LineKind::Column => "column",
        LineKind::DiagonalUpLeft => "diagonal-up-left",
        LineKind::DiagonalUpRight => "diagonal-up-right",
    }
}
