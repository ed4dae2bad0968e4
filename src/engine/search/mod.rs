//! Alpha-beta with iterative deepening, for boards too large to solve.
//!
//! It prunes freely, yet its wins and losses are proofs: a side is only called lost where its
//! replies were forced, and all of them were searched.

mod board;
mod cell_set;
mod choice;
mod fours;
mod node;
mod pattern;
mod score;
mod tuning;

use board::PatternBoard;
use choice::Choice;
use node::{Node, Stakes};
use score::{PROVED, SURE, WIN, ending};
use tuning::{MOST_PLIES, PLY, ROOT_MOVES};

use super::{
    Value,
    budget::{Meter, Spent},
    table::Transpositions,
};
use crate::{Cell, Game};

/// The best of `candidates`, which are free cells in order of promise, or else a reply that is forced.
/// `seed` decides between moves that are about equal.
pub fn best_move(
    game: &Game,
    candidates: &[Cell],
    plies: i32,
    seed: u64,
    meter: &mut Meter,
) -> Option<(Cell, Value)> {
    let rules = game.rules();
    let table =
        Transpositions::new((meter.capacity() / 2).min(8_u64.saturating_pow(plies.unsigned_abs())));
    let mut search = Search {
        board: PatternBoard::new(game),
        table,
        meter,
        moves: Vec::new(),
        killers: vec![None; rules.area()],
        seed,
    };
    // On an empty board there is nothing to judge, and noise would choose.
    let width = if game.moves().is_empty() {
        1
    } else {
        ROOT_MOVES
    };
    let candidates = candidates.iter().take(width).map(|&cell| rules.index(cell));
    let (cell, score) = search.deepen(candidates, plies.min(MOST_PLIES))?;
    let value = match score {
        PROVED.. => Value::Win,
        _ if score <= -PROVED => Value::Loss,
        _ => Value::Unknown,
    };
    Some((rules.cells().nth(cell)?, value))
}

struct Search<'m, 'b> {
    board: PatternBoard,
    table: Transpositions,
    meter: &'m mut Meter<'b>,
    /// The move lists of all open nodes, each move with its priority.
    moves: Vec<(i32, usize)>,
    /// For each ply, the last move that refuted a position there.
    killers: Vec<Option<usize>>,
    seed: u64,
}

impl Search<'_, '_> {
    /// Searches one ply deeper each time, until the budget is spent or the result is proved.
    fn deepen(
        &mut self,
        candidates: impl Iterator<Item = usize>,
        plies: i32,
    ) -> Option<(usize, i32)> {
        let (mut moves, floor): (Vec<usize>, i32) = match Choice::on(&self.board) {
            Choice::Decided { cell, plies } => return Some((cell, ending(plies, 0))),
            Choice::Block(cell) => (vec![cell], -WIN),
            Choice::Defend(cells) => (cells.iter().collect(), -WIN),
            Choice::Free => (candidates.collect(), -SURE),
        };
        let mut score = 0;
        for depth in (1..=plies).map(|plies| plies * PLY) {
            let Ok(best) = self.root(&mut moves, depth) else {
                break;
            };
            score = best.max(floor);
            if best.abs() >= PROVED {
                break;
            }
        }
        Some((*moves.first()?, score))
    }

    /// Moves the best of `moves` to the front as soon as it is found, so an unfinished pass counts too.
    fn root(&mut self, moves: &mut [usize], depth: i32) -> Result<i32, Spent> {
        let mut best = -WIN;
        for tried in 0..moves.len() {
            let score = self.try_move(
                moves[tried],
                tried,
                Node {
                    depth,
                    ply: 0,
                    stakes: Stakes {
                        alpha: best,
                        beta: WIN,
                    },
                },
            )?;
            if score > best {
                best = score;
                moves[..=tried].rotate_right(1);
            }
        }
        Ok(best)
    }
}
