//! Remembers the policy's logits. Each pass of the search orders the moves of the last one's positions again.

use super::{board::PatternBoard, cell_set::CellSet};
use crate::engine::transposition::{HASH_MULTIPLIER, TranspositionTable};

const MAX_POSITIONS: u64 = 1 << 14;
/// With the positions, that takes under 3 MiB.
const MAX_LOGITS: usize = 400_000;

/// The logits of some of one position's moves.
struct CachedPolicy {
    cells: CellSet,
    /// Where they start in [`PolicyCache::logits`].
    start: usize,
}

pub struct PolicyCache {
    /// By [`key`], an index into `policies`.
    indices: TranspositionTable<u64>,
    policies: Vec<CachedPolicy>,
    logits: Vec<i32>,
}

impl PolicyCache {
    /// For a search of about so many `positions`.
    pub fn new(positions: u64) -> Self {
        Self {
            indices: TranspositionTable::new(positions.min(MAX_POSITIONS)),
            policies: Vec::new(),
            logits: Vec::new(),
        }
    }

    /// Begins with one logit for each of `cells`.
    pub fn get(&self, board: &PatternBoard, cells: CellSet) -> Option<&[i32]> {
        let policy = &self.policies[self.indices.probe(key(board))? as usize];
        (policy.cells == cells).then(|| &self.logits[policy.start..])
    }

    /// The caller must push one logit for each of `cells` on the returned list.
    pub fn store(&mut self, board: &PatternBoard, cells: CellSet) -> &mut Vec<i32> {
        if self.policies.len() as u64 == MAX_POSITIONS || self.logits.len() > MAX_LOGITS {
            *self = Self::new(MAX_POSITIONS);
        }
        self.indices.store(key(board), self.policies.len() as u64);
        let start = self.logits.len();
        self.policies.push(CachedPolicy { cells, start });
        &mut self.logits
    }
}

/// The policy depends on the position, and on its last two moves.
fn key(board: &PatternBoard) -> u64 {
    let [last, before] = [1, 2].map(|plies| board.earlier_move(plies).unwrap_or(0) as u64);
    board.hash() ^ (before << 16 | last).wrapping_mul(HASH_MULTIPLIER)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Game, Mark, Rules,
        engine::gomoku::{evaluator::Evaluator, network::NETWORK},
    };

    #[test]
    fn an_evaluator_that_has_seen_other_move_orders_gives_the_logits_of_a_new_one() {
        let rules = Rules::new(15, 15, 5).unwrap();
        let new_evaluator = || Evaluator::new(&NETWORK, rules, TranspositionTable::new(0));
        let mut used = new_evaluator();
        for moves in ["h8 i9 j8 d3", "j8 i9 h8 d3", "h8 d3 j8 i9"].repeat(2) {
            let mut game = Game::new(rules, Mark::X);
            for cell in moves.split(' ') {
                game.play(cell.parse().unwrap()).unwrap();
            }
            let board = PatternBoard::new(&game);
            for cells in [board.active_cells(), board.free_cells()] {
                let logits = |evaluator: &mut Evaluator| {
                    let mut logits = Vec::new();
                    evaluator.policy(&board, cells, |cell, logit| logits.push((cell, logit)));
                    logits
                };
                assert_eq!(logits(&mut used), logits(&mut new_evaluator()), "{moves}");
            }
        }
    }
}
