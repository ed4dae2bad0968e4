//! The moves that a pair of games begins with, so that the games differ even if the players never vary.

use std::{iter, ops::RangeInclusive};

use fastrand::Rng;
use tictactoe::{Budget, Cell, Game, Mark, Variant, analyze};

/// An opening is fair if the engine expects the side to move to score this much.
const FAIR_SCORES: RangeInclusive<f64> = 0.3..=0.7;
const STEPS: u64 = 4_000;
/// A game that one side always wins has no fair opening, and is then played from the empty board.
const TRIES: usize = 40;
/// On a large board, the most rows or columns between a mark of an opening and the centre.
const RADIUS: usize = 4;

pub fn fair_opening(variant: Variant, rng: &mut Rng) -> Game {
    let grid = variant.rules();
    let length = match grid.rows() * grid.cols() {
        _ if variant.is_ultimate() => 4,
        ..=25 => 2,
        _ => 3,
    };
    let is_fair = |game: &Game| {
        let analysis = analyze(game, Budget::steps(STEPS));
        analysis.is_some_and(|analysis| FAIR_SCORES.contains(&analysis.value.score()))
    };
    let mut candidates = iter::repeat_with(|| random_opening(variant, length, rng)).take(TRIES);
    candidates
        .find(is_fair)
        .unwrap_or(Game::new(variant, Mark::X))
}

pub fn random_opening(variant: Variant, length: usize, rng: &mut Rng) -> Game {
    let (mut game, grid) = (Game::new(variant, Mark::X), variant.rules());
    let is_central = |cell: &Cell| {
        let distance = (cell.row.abs_diff(grid.rows() / 2)).max(cell.col.abs_diff(grid.cols() / 2));
        distance <= RADIUS
    };
    for _ in 0..length {
        let moves: Vec<Cell> = game.legal_moves().into_iter().filter(is_central).collect();
        let _ = rng.choice(moves).map(|cell| game.play(cell));
    }
    game
}
