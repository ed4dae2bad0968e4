//! Tactics of k in a row that need no search: winning cells, and a rough ranking of the cells.

use fastrand::Rng;

use crate::{Cell, Game, Mark};

/// The free cells where `mark` would complete a line.
pub fn winning_cells(game: &Game, mark: Mark) -> Vec<Cell> {
    game.free_cells()
        .filter(|&cell| game.lines_made(cell, mark).next().is_some())
        .collect()
}

/// How [`ranked_cells`] weighs the cells.
#[derive(Clone, Copy)]
pub struct PlayingStyle {
    /// How much more its own lines count than the opponent's.
    attack: f64,
    /// Each weight is scaled by a random factor up to one more than this.
    noise: f64,
}

impl PlayingStyle {
    pub const DETERMINISTIC: Self = Self {
        attack: 1.25,
        noise: 0.0,
    };
    pub const VARIED: Self = Self {
        attack: 1.25,
        noise: 1.0,
    };
    /// Values its own lines so highly that it overlooks the opponent's forks.
    pub const AGGRESSIVE: Self = Self {
        attack: 3.0,
        noise: 1.0,
    };
}

/// The free cells, the most promising first. A cell counts each live line through it, and a line
/// counts four times more for each mark on it.
pub fn ranked_cells(
    game: &Game,
    PlayingStyle { attack, noise }: PlayingStyle,
    rng: &mut Rng,
) -> Vec<Cell> {
    let rules = game.rules();
    let mut weights = vec![0.0; rules.area()];
    for (mark, urgency) in [(game.turn(), attack), (game.turn().other(), 1.0)] {
        for line in game.live_lines(mark) {
            let free = line.cells().filter(|&cell| game.mark_at(cell).is_none());
            let weight = urgency * 0.25_f64.powi(free.clone().count() as i32);
            free.for_each(|cell| weights[rules.index(cell)] += weight);
        }
    }
    for (weight, cell) in weights.iter_mut().zip(rules.cells()) {
        // Far from the edges all cells tie, and people open near the middle.
        let off_centre =
            (2 * cell.row + 1).abs_diff(rules.rows()) + (2 * cell.col + 1).abs_diff(rules.cols());
        let remoteness = if game.moves().is_empty() {
            off_centre.saturating_sub(4) as f64
        } else {
            0.0
        };
        *weight *= (1.0 + noise * rng.f64()) / (1.0 + remoteness + off_centre as f64 / 100.0);
    }
    let mut cells: Vec<Cell> = game.free_cells().collect();
    cells.sort_by(|&a, &b| weights[rules.index(b)].total_cmp(&weights[rules.index(a)]));
    cells
}

/// Narrows the ranked `cells` to those that a person would consider. In the first two plies the evaluation
/// has little to go on, so a search would pick a cell that looks arbitrary.
pub fn natural_moves(game: &Game, cells: &[Cell]) -> Vec<Cell> {
    let rules = game.rules();
    let is_next_to = |a: Cell, b: Cell| a.chebyshev_distance(b) <= 1;
    let centre = rules.centre();
    let cells = cells.iter().copied();
    match *game.moves() {
        [] => cells.take(1).collect(),
        [first] => cells
            .filter(|&cell| is_next_to(cell, first) || cell == centre)
            .collect(),
        _ => cells.collect(),
    }
}

/// Any of the few cells that look best, unless there is a line to complete or to block. A cell must be free.
pub fn casual_move(game: &Game, rng: &mut Rng) -> Cell {
    const CHOICES: usize = 8;
    let urgent = [game.turn(), game.turn().other()].map(|mark| winning_cells(game, mark));
    let urgent = urgent.into_iter().find(|cells| !cells.is_empty());
    let cells = urgent.unwrap_or_else(|| ranked_cells(game, PlayingStyle::VARIED, rng));
    pick(&cells[..cells.len().min(CHOICES)], rng)
}

/// Drawing a `usize` would differ between machines of 32 and 64 bits.
pub fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[usize::from(rng.u8(..items.len() as u8))]
}
