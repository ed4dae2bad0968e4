//! The files of other gomoku programs: games as [`sgf`] or [`psq`], and a [`book`] of openings.

pub mod book;
mod psq;
pub mod sgf;

use std::num::NonZeroUsize;

use anyhow::{bail, ensure};
use tictactoe::{Cell, Game, Mark, MoveError, Swap2, Variant};

use super::text::cut;

pub const MAX_BYTES: usize = 16 << 20;
/// Enough to tell a record from a board.
const START_BYTES: usize = 4096;

/// One game as a file has it. Its moves have not been tried yet.
#[derive(Debug, Default)]
pub struct RecordedGame {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    pub k: Option<usize>,
    /// `None` if the file names no rule.
    pub is_exact: Option<bool>,
    /// Of Black, which is X, and of White. They may hold anything.
    pub names: [String; 2],
    /// `None` if the file does not say, and then Black opens.
    pub opener: Option<Mark>,
    pub moves: Vec<Cell>,
    /// `None` unless the file says that the game opened with it.
    pub swap2: Option<Swap2>,
    /// Who won, by the file's own word.
    pub winner: Option<Mark>,
    /// How many games the file has.
    pub games_in_file: usize,
}

/// Whether `bytes` begin as a record does.
pub fn is_record(bytes: &[u8]) -> bool {
    let start = decode(&bytes[..bytes.len().min(START_BYTES)]);
    sgf::is_sgf(&start) || psq::is_psq(&start)
}

/// The game with this `number` of those in `bytes`.
pub fn read(bytes: &[u8], number: NonZeroUsize) -> anyhow::Result<RecordedGame> {
    ensure!(
        bytes.len() <= MAX_BYTES,
        "a record can have at most {} MiB",
        MAX_BYTES >> 20
    );
    let text = decode(bytes);
    let game = if psq::is_psq(&text) {
        psq::read(&text)?
    } else {
        sgf::read(bytes, number)?
    };
    let games = game.games_in_file;
    ensure!(
        number.get() <= games,
        "there is no game {number}: the file has only {games}"
    );
    Ok(game)
}

/// The game that `moves` make, or an error that names the first illegal one.
pub fn played(variant: Variant, opener: Mark, moves: &[Cell]) -> anyhow::Result<Game> {
    let (mut game, rules) = (Game::new(variant, opener), variant.rules());
    for (&cell, number) in moves.iter().zip(1..) {
        let cause = match game.play(cell) {
            Ok(()) => continue,
            Err(MoveError::OffBoard) => {
                format!("it is not on a board of {}x{}", rules.rows(), rules.cols())
            }
            Err(MoveError::GameOver) if is_open_if_exact(&game) => {
                "the game was won by a line that is too long for --exact, so it may need that flag"
                    .to_owned()
            }
            Err(error) => error.to_string(),
        };
        bail!("move {number} ({cell}) is illegal: {cause}");
    }
    Ok(game)
}

/// Whether `game` would go on if a longer line did not win.
pub fn is_open_if_exact(game: &Game) -> bool {
    let moves = game.moves().iter().copied();
    Game::from_moves(game.rules().exact(), game.opener(), moves).is_ok_and(|game| !game.is_over())
}

/// A byte that is no text can only be part of a name or a comment, so it does no harm.
fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Whether `rule`, which is Gomocup's number or name for it, asks for exactly five. `None` if it does not say.
fn is_exact_rule(rule: &str) -> anyhow::Result<Option<bool>> {
    let words = rule.trim().to_lowercase();
    let has = |word| words.contains(word);
    let name = match words.as_str() {
        _ if has("renju") || words == "4" => "renju".to_owned(),
        _ if has("caro") || words == "8" || words == "9" => "Caro".to_owned(),
        _ if has("free") || has("fast") || words == "0" => return Ok(Some(false)),
        _ if has("standard") || has("exact") || words == "1" => return Ok(Some(true)),
        "" | "gomoku" | "swap2" => return Ok(None),
        _ => format!("the rule \"{}\"", cut(rule.trim(), 20)),
    };
    bail!("the game is played by {name}, and we play only five or more, and exactly five")
}
