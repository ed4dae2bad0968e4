//! The command line, as clap reads it.

use anyhow::{anyhow, ensure};
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use tictactoe::{Level, Mark, Rules};

use super::{analyze::Analyze, check::Check};
use crate::app::{Players, Seat, Settings};

const EXAMPLES: &str = "Examples:
  tictactoe                              resume the last match, or set one up
  tictactoe --name Ann --name Ben        two people on 3x3
  tictactoe --vs expert --size 15        gomoku against the computer
  echo 'XO./.XO/..X' | tictactoe check   who has won this board?
  tictactoe analyze --size 5 --win 4     who wins 5x5 with four in a row?";

/// Tic-tac-toe, gomoku and everything between, in your terminal.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub game: GameFlags,
    /// Put 7 at the top left, as on a numeric keypad
    #[arg(long, help_heading = "Playing")]
    pub numpad: bool,
    /// Draw with ASCII characters only
    #[arg(long, help_heading = "Playing")]
    pub ascii: bool,
    /// Play line by line, with no escape codes
    #[arg(long, help_heading = "Playing")]
    pub plain: bool,
    /// Make the computer's play repeat exactly
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true, help_heading = "Playing")]
    pub seed: Option<u64>,
    /// Read and write no files
    #[arg(long, help_heading = "Playing")]
    pub no_save: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find the winner of any board
    Check(Check),
    /// Find the best move in a position, and prove its value
    Analyze(Analyze),
    /// Print completions for a shell
    Completions { shell: Shell },
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "A new match (any of these skips the set-up)")]
pub struct GameFlags {
    /// A player's name; give it twice for both players
    #[arg(long)]
    name: Vec<String>,
    /// The second player: human, easy, medium, hard or expert [default: human]
    #[arg(long, value_name = "WHO", value_parser = opponent)]
    vs: Option<Opponent>,
    /// The first player's symbol [default: x]
    #[arg(long, value_name = "x|o", value_parser = mark)]
    symbol: Option<Mark>,
    /// Which player opens round 1 [default: 1]
    #[arg(long, value_name = "1|2", value_parser = seat, allow_negative_numbers = true)]
    first: Option<Seat>,
    /// The board, 3 to 19 a side [default: 3]
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = size, allow_negative_numbers = true)]
    size: Option<(usize, usize)>,
    /// How many in a row win [default: the shorter side, at most 5]
    #[arg(long, value_name = "K", value_parser = win_length, allow_negative_numbers = true)]
    win: Option<usize>,
}

/// The computer's level, or `None` for a person.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Opponent(Option<Level>);

impl GameFlags {
    /// The match that the flags ask for, if any was given.
    pub fn settings(&self) -> anyhow::Result<Option<Settings>> {
        if *self == Self::default() {
            return Ok(None);
        }
        ensure!(self.name.len() <= 2, "--name can be given at most twice");
        let name = |index: usize| self.name.get(index).map_or("", String::as_str);
        Ok(Some(Settings {
            players: Players::new(name(0), name(1), self.vs.and_then(|vs| vs.0))
                .map_err(|why| anyhow!("--name: {why}"))?,
            symbol: self.symbol.unwrap_or(Mark::X),
            opener: self.first.unwrap_or(Seat::First),
            rules: rules(self.size.unwrap_or((3, 3)), self.win)?,
        }))
    }
}

pub fn rules((rows, cols): (usize, usize), win: Option<usize>) -> anyhow::Result<Rules> {
    Ok(Rules::new(
        rows,
        cols,
        win.unwrap_or_else(|| Rules::default_k(rows, cols)),
    )?)
}

pub fn mark(text: &str) -> Result<Mark, &'static str> {
    match text {
        "x" | "X" => Ok(Mark::X),
        "o" | "O" => Ok(Mark::O),
        _ => Err("use x or o"),
    }
}

fn opponent(text: &str) -> Result<Opponent, &'static str> {
    let level = Level::ALL
        .into_iter()
        .find(|level| level.to_string().eq_ignore_ascii_case(text));
    let is_known = level.is_some() || text.eq_ignore_ascii_case("human");
    is_known
        .then_some(Opponent(level))
        .ok_or("use human, easy, medium, hard or expert")
}

fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "use a whole number from 0 up")
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    Seat::BOTH
        .into_iter()
        .find(|seat| seat.number().to_string() == text)
        .ok_or("use 1 or 2")
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| Rules::SIDES.contains(side));
    side(rows)
        .zip(side(cols))
        .ok_or("use N or ROWSxCOLS, each from 3 to 19")
}

pub fn win_length(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .map_err(|_| "use a whole number, from 3 up to the board's longer side")
}
