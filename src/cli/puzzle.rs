//! `tictactoe puzzle`: which puzzle to begin with, and one as JSON.

use std::io;

use anyhow::{Context, ensure};
use clap::Args;
use serde::Serialize;
use tictactoe::{Budget, PuzzleKind};

use super::{flags::PlayingFlags, json::write_json, printed::board_json};
use crate::{
    cli::values,
    control::{FirstPuzzle, generate_puzzle},
    matches::progress::{Day, PuzzleGame, PuzzleSeed, PuzzleSpec, Series},
    notation::{games, move_list, presets::Preset},
    store,
};

#[derive(Debug, Args)]
pub struct PuzzleFlags {
    /// win, or defend to find the only defence
    #[arg(
        long,
        default_value = "win",
        ignore_case = true,
        hide_possible_values = true
    )]
    kind: PuzzleKind,
    /// The game: classic, ultimate, vanishing, misere, gomoku, 5x5, or custom for a board that suits the length [default: the one that you play most]
    #[arg(
        long,
        value_name = "GAME",
        ignore_case = true,
        hide_possible_values = true
    )]
    variant: Option<Preset>,
    /// In Ultimate, a round without a line goes to the side with more small boards
    #[arg(long)]
    most_boards: bool,
    /// In how many moves the first puzzle is won, from 2 to 6, or to 4 for a defence [default: by the day]
    #[arg(long = "in", value_name = "N", value_parser = values::puzzle_length, allow_negative_numbers = true)]
    length: Option<u32>,
    /// Begin with the puzzle of this day [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with = "seed")]
    date: Option<Day>,
    /// Begin with the puzzle of this number, and not with a day's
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
    kind: String,
    variant: String,
    date: Option<String>,
    /// In Ultimate the board alone does not say where the next move must go.
    moves: String,
}

impl PuzzleFlags {
    pub fn first(&self) -> anyhow::Result<FirstPuzzle> {
        let spec = self.spec()?;
        let is_chosen = self.variant.is_some()
            || self.length.is_some()
            || self.date.is_some()
            || self.seed.is_some();
        Ok(if is_chosen {
            FirstPuzzle::Chosen(spec)
        } else {
            FirstPuzzle::Daily(self.kind)
        })
    }

    fn spec(&self) -> anyhow::Result<PuzzleSpec> {
        let preset = self.variant.unwrap_or(Preset::CUSTOM);
        let day = || PuzzleSeed::Day(self.date.unwrap_or_else(store::today));
        let seed = self.seed.map_or_else(day, PuzzleSeed::Number);
        ensure!(
            !preset.swap2,
            "--variant tournament has no puzzles of its own, so use --variant gomoku"
        );
        let variant = games::game(Some(preset), None, None, self.most_boards)?;
        let game = preset
            .variant
            .map_or(PuzzleGame::KInARow, |_| PuzzleGame::Only(variant));
        let series = Series::new(self.kind, game);
        let (lengths, word) = (series.lengths(), preset.word);
        let mut spec = PuzzleSpec::new(series, seed);
        spec.length = self.length.unwrap_or(spec.length);
        ensure!(
            lengths.contains(&spec.length),
            "with --kind {} and --variant {word}, use --in with a number from {} to {}",
            self.kind,
            lengths.start(),
            lengths.end()
        );
        Ok(spec)
    }

    pub fn print_json(&self) -> anyhow::Result<()> {
        let spec = self.spec()?;
        let puzzle =
            generate_puzzle(spec, Budget::steps(u64::MAX)).context("there is no such puzzle")?;
        let (game, rules, solution) = (puzzle.game(), puzzle.game().rules(), puzzle.solutions()[0]);
        let json = PuzzleJson {
            board: board_json(game),
            win: rules.k(),
            to_move: game.turn().to_string(),
            length: spec.length,
            solution: [solution.row, solution.col],
            kind: puzzle.kind().to_string(),
            variant: game.variant().to_string(),
            date: spec.day().map(|day| day.to_string()),
            moves: move_list(game.moves()),
        };
        Ok(write_json(&mut io::stdout().lock(), &json)?)
    }
}
