//! Gomoku's neural network, which evaluates positions and orders moves.
//!
//! Its inputs are the patterns of the free cells. For one cell, it adds up a row of weights for the
//! [`PatternPair`] in each direction, and activates the sum. That lets it value two patterns that cross
//! above the same two apart. The accumulator is the total of this over all free cells, so neither the size
//! of the board nor its orientation matters.

use std::sync::LazyLock;

use super::{
    board::PatternBoard,
    cell_threat::Threat,
    pattern::{CellPatterns, PatternPair},
};
use crate::engine::{
    network::{self, MAX_ACTIVATION, Network, ValueHead, Weight},
    neurons::{Neurons, WideSums},
    side::Side,
};

/// The neurons of a cell, for each side's view of it.
pub const CELL_NEURONS: usize = 32;
pub const POLICY_NEURONS: usize = 16;

pub static NETWORK: LazyLock<GomokuNetwork<i16>> =
    LazyLock::new(|| network::load(include_bytes!("../../../assets/engine/gomoku.weights")));

#[derive(Clone)]
pub struct GomokuNetwork<W> {
    /// By [`PatternPair::index`].
    pub pairs: Box<[[W; CELL_NEURONS]; PatternPair::INDICES]>,
    /// It takes the accumulator of the side to move, and then the opponent's.
    pub value: ValueHead<W, { 2 * CELL_NEURONS }>,
    /// The policy has a first layer of its own, which looks at one cell.
    pub policy_pairs: Box<[[W; POLICY_NEURONS]; PatternPair::INDICES]>,
    /// By [`MoveContext::index`].
    pub policy_contexts: [[W; POLICY_NEURONS]; MoveContext::INDICES],
    pub policy_output: [W; POLICY_NEURONS],
}

impl<W: Weight> Default for GomokuNetwork<W> {
    fn default() -> Self {
        Self {
            pairs: Box::new([[W::default(); _]; _]),
            value: ValueHead::default(),
            policy_pairs: Box::new([[W::default(); _]; _]),
            policy_contexts: Default::default(),
            policy_output: [W::default(); _],
        }
    }
}

impl<W: Weight> Network<W> for GomokuNetwork<W> {
    fn layers(&mut self) -> Vec<&mut [W]> {
        let mut layers = vec![
            self.pairs.as_flattened_mut(),
            self.policy_pairs.as_flattened_mut(),
            self.policy_contexts.as_flattened_mut(),
            &mut self.policy_output,
        ];
        layers.extend(self.value.layers());
        layers
    }
}

/// What the policy is told about a move, besides the patterns of its cell.
#[derive(Clone, Copy)]
pub struct MoveContext {
    /// It is in line with the opponent's last move.
    pub is_reply: bool,
    /// It is in line with its own side's last move.
    pub is_follow_up: bool,
    /// The opponent threatens a fork.
    pub is_defence: bool,
}

impl MoveContext {
    const INDICES: usize = 8;

    /// Gives the context of each move of the side to move.
    pub fn on(board: &PatternBoard) -> impl Fn(usize) -> Self + use<> {
        let [replies, follow_ups] = [1, 2].map(|plies| {
            let earlier = board.earlier_move(plies);
            earlier.map_or_else(Default::default, |cell| board.in_line_with(cell))
        });
        let forks = board.cells_with(board.mover().other(), Threat::Fork);
        let is_defence = !forks.is_empty();
        move |cell| Self {
            is_reply: replies.contains(cell),
            is_follow_up: follow_ups.contains(cell),
            is_defence,
        }
    }

    pub fn index(self) -> usize {
        usize::from(self.is_reply)
            + 2 * usize::from(self.is_follow_up)
            + 4 * usize::from(self.is_defence)
    }
}

impl GomokuNetwork<i16> {
    /// The neurons of a cell as `side` sees it, before they are activated.
    #[inline(always)]
    fn cell_sums(&self, patterns: CellPatterns, side: Side) -> View {
        let [a, b, c, d] = patterns
            .0
            .map(|pair| &self.pairs[pair.seen_by(side).index()]);
        Neurons(*a) + b + c + d
    }

    /// The policy logit of a move on a cell that has `patterns`, as the side to move sees them.
    pub fn policy_logit(&self, patterns: CellPatterns, context: MoveContext) -> i32 {
        let [a, b, c, d] = patterns.0.map(|pair| &self.policy_pairs[pair.index()]);
        let sums = Neurons(self.policy_contexts[context.index()]) + a + b + c + d;
        network::policy_logit(&self.policy_output, &sums.clipped_relu())
    }
}

/// A cell's neurons as one side sees it, or a few cells' added up.
type View = Neurons<CELL_NEURONS>;

/// The total of all free cells' neurons, as one side sees them. On a large board it outgrows an `i16`.
type GomokuAccumulator = WideSums<CELL_NEURONS>;

/// The changes of this many cells can be added up as `i16`, which is twice as fast, and still not overflow.
const CHANGES_PER_BATCH: usize = (i16::MAX / MAX_ACTIVATION) as usize;

/// Evaluates the positions of one search.
pub struct Evaluator<'n> {
    network: &'n GomokuNetwork<i16>,
    /// For each ply from the root, and each side. The last moves may have none yet: many positions are
    /// never evaluated, so the accumulators catch up only when one is.
    accumulators: Vec<[GomokuAccumulator; 2]>,
}

impl<'n> Evaluator<'n> {
    /// `board` must be at the root.
    pub fn new(network: &'n GomokuNetwork<i16>, board: &PatternBoard) -> Self {
        let root = Side::BOTH.map(|side| {
            let mut total = GomokuAccumulator::ZERO;
            for cell in board.free_cells().iter() {
                total += network
                    .cell_sums(board.both_patterns(cell), side)
                    .clipped_relu();
            }
            total
        });
        Self {
            network,
            accumulators: vec![root],
        }
    }

    /// The score for the side to move.
    pub fn evaluate(&mut self, board: &PatternBoard) -> i32 {
        let ply = board.ply() as usize;
        for earlier in self.accumulators.len() - 1..ply {
            let ours = self.after_move(board, earlier, Side::Us);
            let theirs = self.after_move(board, earlier, Side::Them);
            self.accumulators.push([ours, theirs]);
        }
        let (totals, mover) = (&self.accumulators[ply], board.mover());
        let inputs = Neurons::joined(
            &totals[mover].saturated().0,
            &totals[mover.other()].saturated().0,
        );
        self.network.value.score(&inputs.clipped_relu())
    }

    /// Must follow each undo on the `board`.
    pub fn on_undo(&mut self, board: &PatternBoard) {
        self.accumulators.truncate(board.ply() as usize + 1);
    }

    /// The accumulator of `side` after the move at `ply`, from the one before it.
    #[inline(always)] // So that `side` is a constant.
    fn after_move(&self, board: &PatternBoard, ply: usize, side: Side) -> GomokuAccumulator {
        let (network, (taken, changes)) = (self.network, board.changes_at(ply));
        let row = |pair: PatternPair| &network.pairs[pair.seen_by(side).index()];
        let mut total = self.accumulators[ply][side];
        total += View::ZERO - &network.cell_sums(taken, side).clipped_relu().0;
        for batch in changes.chunks(CHANGES_PER_BATCH) {
            let mut delta = View::ZERO;
            for change in batch {
                let old_sums = network.cell_sums(change.before, side);
                let new_sums = old_sums - row(change.old_pair) + row(change.new_pair);
                delta = delta - &old_sums.clipped_relu().0 + &new_sums.clipped_relu().0;
            }
            total += delta;
        }
        total
    }
}
