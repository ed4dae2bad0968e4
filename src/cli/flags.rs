//! The command line, as clap reads it.

use std::num::NonZeroU32;

use anyhow::{anyhow, bail};
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use tictactoe::{Mark, Variant};

use super::{
    analyze::Analyze,
    check::Check,
    friend::{HostFlags, JoinFlags},
    puzzle::PuzzleFlags,
    values,
};
use crate::matches::{BySeat, Mover, Players, Seat, Settings};

const EXAMPLES: &str = "Examples:
  tictactoe                              resume the last match, or set one up
  tictactoe --name Ann --name Ben        two people on 3x3
  tictactoe --vs expert --size 15        gomoku against the computer
  tictactoe --variant ultimate --vs hard nine boards in one
  tictactoe --as hard --vs expert        watch the computer play itself
  tictactoe host --name Ann              play a friend at another machine
  tictactoe puzzle                       today's puzzle, and more without end
  echo 'XO./.XO/..X' | tictactoe check   who has won this board?
  tictactoe analyze --size 5 --win 4     who wins 5x5 with four in a row?";

/// Tic-tac-toe, gomoku and everything between, in your terminal.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Option<Task>,
    #[command(
        flatten,
        next_help_heading = "A new match (any of these skips the set-up)"
    )]
    pub game: GameFlags,
    #[command(flatten)]
    pub playing: PlayingFlags,
    /// Make the computer's play repeat exactly
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true, help_heading = "Playing")]
    pub seed: Option<u64>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Playing")]
pub struct PlayingFlags {
    /// Put 7 at the top left, as on a numeric keypad
    #[arg(long)]
    pub numpad: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Play line by line, with no escape codes
    #[arg(long)]
    pub plain: bool,
    /// Read and write no files
    #[arg(long)]
    pub no_save: bool,
}

#[derive(Debug, Subcommand)]
pub enum Task {
    /// Wait for a friend at another machine
    Host(HostFlags),
    /// Join a friend who is hosting
    Join(JoinFlags),
    /// Solve puzzles, beginning with today's
    Puzzle(PuzzleFlags),
    /// Find the winner of any board
    Check(Check),
    /// Find the best move in a position, and prove its value
    Analyze(Analyze),
    /// Print completions for a shell
    Completions { shell: Shell },
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct GameFlags {
    /// A player's name; give it twice for both players
    #[arg(long)]
    name: Vec<String>,
    /// The second player: human, easy, medium, hard or expert [default: human]
    #[arg(long, value_name = "WHO", value_parser = values::mover)]
    vs: Option<Mover>,
    /// The first player, in the same words [default: human]
    #[arg(long = "as", value_name = "WHO", value_parser = values::mover)]
    play_as: Option<Mover>,
    /// The first player's symbol [default: x]
    #[arg(long, value_name = "x|o", value_parser = values::mark)]
    symbol: Option<Mark>,
    /// Which player opens round 1 [default: 1]
    #[arg(long, value_name = "1|2", value_parser = values::seat, allow_negative_numbers = true)]
    first: Option<Seat>,
    /// The game: standard, ultimate, vanishing or misere [default: standard]
    #[arg(long, value_name = "GAME", value_parser = values::variant)]
    variant: Option<Variant>,
    /// The board, 3 to 19 a side [default: 3]
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = values::size, allow_negative_numbers = true)]
    size: Option<(usize, usize)>,
    /// How many in a row win [default: the shorter side, at most 5]
    #[arg(long, value_name = "K", value_parser = values::win_length, allow_negative_numbers = true)]
    win: Option<usize>,
    /// End the match when a player has won this many rounds [default: endless]
    #[arg(long, value_name = "N", value_parser = values::wins, allow_negative_numbers = true)]
    first_to: Option<NonZeroU32>,
    /// Start from these moves, such as "h8 i9 j10"
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
}

impl GameFlags {
    /// The match that the flags ask for, if any was given.
    pub fn settings(&self) -> anyhow::Result<Option<Settings>> {
        if *self == Self::default() {
            return Ok(None);
        }
        let movers = BySeat([self.play_as, self.vs].map(Option::unwrap_or_default));
        let names = match &self.name[..] {
            [] => ["", ""],
            // A single name is the human's, whichever seat that is.
            [only] if movers[Seat::First] != Mover::Human => ["", only],
            [first] => [first, ""],
            [first, second] => [first.as_str(), second],
            _ => bail!("--name can be given at most twice"),
        };
        Ok(Some(Settings {
            players: Players::new(BySeat(names), movers).map_err(|why| anyhow!("--name: {why}"))?,
            symbol: self.symbol.unwrap_or(Mark::X),
            opener: self.first.unwrap_or(Seat::First),
            variant: values::game(self.variant, self.size, self.win)?,
            first_to: self.first_to,
        }))
    }
}
