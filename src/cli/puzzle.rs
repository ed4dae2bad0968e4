//! `tictactoe puzzle`: which puzzle to begin with, and one as JSON.

use std::io;

use anyhow::Context;
use clap::Args;
use serde::Serialize;
use tictactoe::{Budget, Cell, Puzzle};

use super::{flags::PlayingFlags, json::write_json};
use crate::{control::PuzzleSpec, store, values};

#[derive(Debug, Args)]
pub struct PuzzleFlags {
    /// In how many moves the first puzzle is won, from 2 to 6 [default: 3 or 4]
    #[arg(long = "in", value_name = "N", value_parser = values::puzzle_length, allow_negative_numbers = true)]
    length: Option<u32>,
    /// Which puzzle to begin with [default: today's]
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Print that puzzle as JSON, and exit
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub playing: PlayingFlags,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PuzzleJson {
    board: Vec<Vec<String>>,
    win: usize,
    to_move: String,
    #[serde(rename = "in")]
    length: u32,
    solution: [usize; 2],
}

impl PuzzleFlags {
    pub fn spec(&self) -> PuzzleSpec {
        let default = self
            .seed
            .map_or_else(|| PuzzleSpec::of_day(store::today()), PuzzleSpec::of_seed);
        PuzzleSpec {
            length: self.length.unwrap_or(default.length),
            ..default
        }
    }

    pub fn print_json(&self) -> anyhow::Result<()> {
        let PuzzleSpec { length, seed } = self.spec();
        let puzzle = Puzzle::new(length, seed, Budget::steps(u64::MAX))
            .context("there is no such puzzle")?;
        let (game, rules) = (puzzle.game(), puzzle.game().rules());
        let text = |row, col| {
            game.mark_at(Cell::new(row, col))
                .map(|mark| mark.to_string())
        };
        let row = |row| {
            (0..rules.cols())
                .map(|col| text(row, col).unwrap_or_default())
                .collect()
        };
        let json = PuzzleJson {
            board: (0..rules.rows()).map(row).collect(),
            win: rules.k(),
            to_move: game.turn().to_string(),
            length,
            solution: [puzzle.solution().row, puzzle.solution().col],
        };
        Ok(write_json(&mut io::stdout().lock(), &json)?)
    }
}
