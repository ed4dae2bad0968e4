//! The alpha-beta search for k in a row, wherever the prover has no answer. It was tuned on gomoku and
//! uses gomoku's terms, but it plays any board and any k. Start with [`negamax`].
//!
//! It skips most moves, yet the wins and losses that it reports are proofs. Scores fall in three ranges:
//!
//! | Absolute score | Meaning |
//! |---|---|
//! | from [`PROVED`](super::alpha_beta::PROVED) | a win against every defence |
//! | from [`LIKELY`] | a win against every defence that was searched; the [`proof`] search tries the rest |
//! | lower | a heuristic score, from the static evaluation |
//!
//! A cell is its index in reading order throughout.

pub mod board;
mod cell_set;
mod cell_threat;
pub mod evaluator;
mod move_order;
mod negamax;
pub mod network;
pub mod parameters;
pub mod pattern;
mod policy_cache;
mod proof;
mod root;
mod segment;
#[cfg(test)]
mod tests;
pub mod threats;
mod vcf;

use board::PatternBoard;
use cell_set::CellSet;
use cell_threat::Threat;
use evaluator::Evaluator;
use move_order::GomokuMoveOrder;
use network::{GomokuNetwork, NETWORK};
use parameters::GomokuParameters;
use threats::ThreatStatus;

use super::{
    alpha_beta::{LIKELY, TableEntry, WIN},
    budget::TimeManager,
    lazy_smp::SearchThread,
    search_table::SearchTable,
    side::Side,
};
use crate::{Game, Rules};

/// Whether the side to move wins a game that ends `plies_to_end` later. Whoever moves last does.
fn mover_wins(plies_to_end: i32) -> bool {
    plies_to_end % 2 == 1
}

/// The score at `ply` of a game that ends `plies_to_end` later.
fn decided_score(plies_to_end: i32, ply: i32) -> i32 {
    let win = WIN - ply - plies_to_end;
    if mover_wins(plies_to_end) { win } else { -win }
}

#[derive(Clone, Copy)]
pub struct GomokuConfig {
    /// The depth limit. Forced moves do not count towards it.
    pub max_plies: i32,
    /// The evaluation gets a random bonus below this, so that a player cannot repeat one winning game.
    pub noise: u32,
    pub seed: u64,
    /// Whether to favour attack on a small board, where even play ends in a draw.
    pub is_aggressive: bool,
    /// Whether to spend time on proving a win that is already likely, and then on finding a shorter one.
    pub refines_wins: bool,
    pub thread: SearchThread,
}

impl GomokuConfig {
    /// As deep as the budget allows, with just enough noise to vary the play.
    pub fn full_strength(seed: u64) -> Self {
        Self {
            max_plies: i32::MAX,
            noise: 8,
            seed,
            is_aggressive: false,
            refines_wins: true,
            thread: SearchThread::ALONE,
        }
    }
}

/// The state of one search. The files of this folder each add one part of its methods.
pub struct GomokuSearch<'s, 'b> {
    rules: Rules,
    config: GomokuConfig,
    board: PatternBoard,
    table: &'s mut SearchTable,
    manager: &'s mut TimeManager<'b>,
    parameters: GomokuParameters,
    evaluator: Evaluator<'s>,
    move_order: GomokuMoveOrder,
    /// The static evaluation at each ply from the root to the current position.
    static_evals: Vec<i32>,
}

impl<'s, 'b> GomokuSearch<'s, 'b> {
    /// Searches under the same rules may share a `table`.
    pub fn new(
        game: &Game,
        config: GomokuConfig,
        table: &'s mut SearchTable,
        manager: &'s mut TimeManager<'b>,
    ) -> Self {
        Self::with_network(
            &NETWORK,
            GomokuParameters::SHIPPED,
            game,
            config,
            table,
            manager,
        )
    }

    /// [`Self::new`] with another network and other parameters than the shipped ones.
    pub fn with_network(
        network: &'s GomokuNetwork<i16>,
        parameters: GomokuParameters,
        game: &Game,
        config: GomokuConfig,
        table: &'s mut SearchTable,
        manager: &'s mut TimeManager<'b>,
    ) -> Self {
        let (rules, board) = (game.rules(), PatternBoard::new(game));
        Self {
            rules,
            config,
            evaluator: Evaluator::new(network, rules, table.evaluations()),
            board,
            table,
            manager,
            parameters,
            move_order: GomokuMoveOrder::new(parameters.countermove_bonus, rules.area()),
            static_evals: vec![0; rules.area() + 1],
        }
    }

    /// The static evaluation: the score for the side to move from the patterns alone, without any search.
    fn evaluate(&mut self) -> i32 {
        // Without any patterns the noise would pick the move. Let the move order pick it instead.
        if self.board.active_cells().is_empty() {
            return 0;
        }
        let random_bits = self.board.hash().wrapping_mul(self.config.seed | 1);
        let noise = (((random_bits >> 32) * u64::from(self.config.noise)) >> 32) as i32;
        let score = self.evaluator.evaluate(&self.board) + self.aggression() + noise;
        score.clamp(-parameters::MAX_STATIC_EVAL, parameters::MAX_STATIC_EVAL)
    }

    /// Our bonus for keeping an attack alive, as a score for the side to move.
    fn aggression(&self) -> i32 {
        if !(self.config.is_aggressive && parameters::is_small_board(self.rules)) {
            return 0;
        }
        let cells = self.board.cells_with_at_least(Side::Us, Threat::Active);
        let bonus = parameters::AGGRESSION_PER_CELL * cells.len() as i32;
        match self.board.mover() {
            Side::Us => bonus,
            Side::Them => -bonus,
        }
    }

    /// All of `cells`, the highest priority first.
    fn sorted_moves(&mut self, cells: CellSet) -> Vec<usize> {
        // The proof search meets many forced moves, and the network would take most of their time.
        if cells.len() <= 1 {
            return cells.iter().collect();
        }
        let list = self
            .move_order
            .push_list(&self.board, &mut self.evaluator, cells);
        self.move_order.stack.take_sorted(list)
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
}
