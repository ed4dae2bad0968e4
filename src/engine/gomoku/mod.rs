//! The alpha-beta search for k in a row, on boards too large for the prover. It was tuned on gomoku and
//! uses gomoku's terms, but it plays any board and any k. Start with [`negamax`].
//!
//! It skips most moves, yet the wins and losses that it reports are proofs. Scores fall in three ranges:
//!
//! | Absolute score | Meaning |
//! |---|---|
//! | from [`PROVED`] | a win against every defence |
//! | from [`LIKELY`] | a win against every defence that was searched; [`verify`] tries the rest |
//! | lower | a heuristic score, from the static evaluation |
//!
//! A cell is its index in reading order throughout.

mod board;
mod cell_set;
mod cell_value;
mod move_order;
mod negamax;
mod pattern;
mod root;
mod shortest_win;
#[cfg(test)]
mod tests;
mod threats;
mod tuning;
mod vcf;
mod verify;
mod weights;

use board::PatternBoard;
use move_order::MoveOrder;
use threats::ThreatStatus;

use super::{
    alpha_beta::{Bound, PROVED, TableEntry, WIN},
    budget::NodeCounter,
    search_table::SearchTable,
    side::Side,
};
use crate::{Game, Rules};

/// The lowest score of a likely win.
const LIKELY: i32 = PROVED - 1000;

fn is_heuristic(score: i32) -> bool {
    score.abs() < LIKELY
}

/// Turns a proved loss into a likely one, for a position in which some moves were not searched.
fn demote_loss(score: i32) -> i32 {
    if score <= -PROVED {
        score + (PROVED - LIKELY)
    } else {
        score
    }
}

/// The score at `ply` of a game that ends `plies_to_end` later. Whoever moves last wins.
fn decided_score(plies_to_end: i32, ply: i32) -> i32 {
    let win = WIN - ply - plies_to_end;
    if plies_to_end % 2 == 1 { win } else { -win }
}

#[derive(Clone, Copy)]
pub struct SearchConfig {
    /// The depth limit. Forced moves do not count towards it.
    pub max_plies: i32,
    /// Seeds the noise in the evaluation, which decides between moves that are about equal.
    pub seed: u64,
    /// Whether to favour attack on a small board, where even play ends in a draw.
    pub is_aggressive: bool,
    /// Whether to spend time on proving a win that is already likely, and then on finding a shorter one.
    pub verifies_wins: bool,
}

/// The state of one search. The files of this folder each add one part of its methods.
pub struct GomokuSearch<'s, 'b> {
    rules: Rules,
    config: SearchConfig,
    board: PatternBoard,
    table: &'s mut SearchTable,
    counter: &'s mut NodeCounter<'b>,
    move_order: MoveOrder,
    /// The static evaluation at each ply from the root to the current position.
    static_evals: Vec<i32>,
}

impl<'s, 'b> GomokuSearch<'s, 'b> {
    /// Searches under the same rules may share a `table`.
    pub fn new(
        game: &Game,
        config: SearchConfig,
        table: &'s mut SearchTable,
        counter: &'s mut NodeCounter<'b>,
    ) -> Self {
        let rules = game.rules();
        Self {
            rules,
            config,
            board: PatternBoard::new(game),
            table,
            counter,
            move_order: MoveOrder::new(rules.area()),
            static_evals: vec![0; rules.area() + 1],
        }
    }

    /// The static evaluation: the score for the side to move from the patterns alone, without any search.
    fn evaluate(&self) -> i32 {
        let (mut own, mut opponents) = self.board.pattern_scores();
        // Without any patterns the noise would pick the move. Let the move order pick it instead.
        if own == 0 && opponents == 0 {
            return 0;
        }
        if self.config.is_aggressive && self.is_small_board() {
            match self.board.mover() {
                Side::Us => own *= tuning::SMALL_BOARD_AGGRESSION,
                Side::Them => opponents *= tuning::SMALL_BOARD_AGGRESSION,
            }
        }
        let random_bits = self.board.hash().wrapping_mul(self.config.seed | 1);
        let noise = (random_bits >> (u64::BITS - tuning::NOISE_BITS)) as i32;
        let score = (own - opponents) / weights::UNITS_PER_POINT + weights::TEMPO + noise;
        score.clamp(-tuning::MAX_STATIC_EVAL, tuning::MAX_STATIC_EVAL)
    }

    fn is_small_board(&self) -> bool {
        self.rules.area() <= tuning::SMALL_BOARD_AREA
    }

    /// Plays `cell`, calls `search`, and takes the move back even if the budget ran out.
    fn with_move<T>(&mut self, cell: usize, search: impl FnOnce(&mut Self) -> T) -> T {
        self.board.play(cell);
        let result = search(self);
        self.board.undo();
        result
    }

    /// The table's entry for the current position.
    fn probe(&self) -> Option<TableEntry> {
        let entry = self.table.probe(self.board.hash())?;
        Some(entry.counted_from_root(self.board.ply(), LIKELY))
    }

    fn store(&mut self, entry: TableEntry) {
        let entry = entry.counted_from_position(self.board.ply(), LIKELY);
        self.table.store(self.board.hash(), entry);
    }

    /// The move that the threats force, or else the table's best move.
    fn expected_move(&self) -> Option<usize> {
        let entry = self.probe();
        let table_move = entry
            .map(|entry| entry.best_move)
            .filter(|&cell| self.board.free_cells().contains(cell));
        match ThreatStatus::of(&self.board) {
            ThreatStatus::Decided { cell, .. } | ThreatStatus::MustBlock(cell) => Some(cell),
            ThreatStatus::MustDefend(cells) => table_move.or(cells.first()),
            ThreatStatus::Quiet => table_move,
        }
    }

    /// Stores a proved win or loss. It is only a bound, because the winner may have a quicker way.
    fn store_proof(&mut self, score: i32, best_move: usize) {
        let bound = if score > 0 {
            Bound::Lower
        } else {
            Bound::Upper
        };
        self.store(TableEntry::without_depth(score, bound, best_move));
    }
}
