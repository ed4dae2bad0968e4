//! A list of openings, one on each line: as offsets from the centre (`0,-2, -1,-2`), or as cells (`d3e5f6`).

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, ensure};
use tictactoe::{Cell, Game, Mark, Rules, Variant};

use super::decode;
use crate::notation::{DigitLayout, moves::TypedMoves};

const MAX_BYTES: u64 = 1 << 20;

/// There is at least one, and after each the game is still open.
pub fn read(path: &Path, variant: Variant) -> anyhow::Result<Vec<Game>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "it is larger than {} MiB",
        MAX_BYTES >> 20
    );
    let text = decode(&bytes).replace("\r\n", "\n");
    let lines = text
        .split(['\r', '\n'])
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty());
    let openings = lines
        .map(|(line, number)| opening(line, variant).with_context(|| format!("line {number}")));
    let openings: Vec<Game> = openings.collect::<anyhow::Result<_>>()?;
    ensure!(!openings.is_empty(), "it has no opening");
    Ok(openings)
}

fn opening(line: &str, variant: Variant) -> anyhow::Result<Game> {
    let words = line.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<isize>> = words.map(|word| word.parse().ok()).collect();
    let cells = match numbers.filter(|_| line.contains(',')) {
        Some(offsets) => cells_at(&offsets, variant.rules())?,
        None => {
            let moves = TypedMoves::parse(line, variant, DigitLayout::Phone).ok();
            moves
                .context("use offsets, as in 0,-2, -1,-2, or cells, as in d3e5f6")?
                .cells()
        }
    };
    let game = super::played(variant, Mark::X, &cells)?;
    ensure!(!game.is_over(), "the game is over after this opening");
    Ok(game)
}

/// Each is a column and then a row.
fn cells_at(offsets: &[isize], rules: Rules) -> anyhow::Result<Vec<Cell>> {
    let (pairs, rest) = offsets.as_chunks();
    ensure!(rest.is_empty(), "the last offset has a column but no row");
    let cell = |(&[right, down], number): (&[isize; 2], usize)| {
        let row = (rules.rows() / 2).checked_add_signed(down);
        let cell = row.zip((rules.cols() / 2).checked_add_signed(right));
        let (rows, cols) = (rules.rows(), rules.cols());
        (cell.map(|(row, col)| Cell::new(row, col))).with_context(|| {
            format!("move {number} ({right},{down}) is not on a board of {rows}x{cols}")
        })
    };
    pairs.iter().zip(1..).map(cell).collect()
}
