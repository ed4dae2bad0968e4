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
    neurons::{Aligned, Neurons, Simd, with_simd},
    side::Side,
};

/// The neurons of a cell, for each side's view of it.
pub const CELL_NEURONS: usize = 32;
pub const POLICY_NEURONS: usize = 16;

pub static NETWORK: LazyLock<GomokuNetwork<i16>> = LazyLock::new(|| {
    network::from_file(include_bytes!("../../../assets/engine/gomoku.weights"))
        .expect("the weights were trained for this shape")
});

#[derive(Clone)]
pub struct GomokuNetwork<W> {
    /// By [`PatternPair::index`].
    pub pairs: Box<Aligned<[[W; CELL_NEURONS]; PatternPair::INDICES]>>,
    /// It takes the accumulator of the side to move, and then the opponent's.
    pub value: ValueHead<W, { 2 * CELL_NEURONS }>,
    /// The policy has a first layer of its own, which looks at one cell.
    pub policy_pairs: Box<Aligned<[[W; POLICY_NEURONS]; PatternPair::INDICES]>>,
    /// By [`MoveContext::index`].
    pub policy_contexts: [[W; POLICY_NEURONS]; MoveContext::INDICES],
    pub policy_output: [W; POLICY_NEURONS],
}

impl<W: Weight> Default for GomokuNetwork<W> {
    fn default() -> Self {
        Self {
            pairs: Box::new(Aligned([[W::default(); _]; _])),
            value: ValueHead::default(),
            policy_pairs: Box::new(Aligned([[W::default(); _]; _])),
            policy_contexts: Default::default(),
            policy_output: [W::default(); _],
        }
    }
}

impl<W: Weight> Network<W> for GomokuNetwork<W> {
    fn shape() -> String {
        let (pairs, contexts) = (PatternPair::INDICES, MoveContext::INDICES);
        let value = ValueHead::<W, { 2 * CELL_NEURONS }>::shape();
        format!(
            "gomoku: cell {pairs}-{CELL_NEURONS}, policy ({pairs}+{contexts})-{POLICY_NEURONS}-1, value {value}"
        )
    }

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
    #[inline(always)]
    fn row(&self, pair: PatternPair, side: Side) -> &[i16; CELL_NEURONS] {
        &self.pairs[pair.seen_by(side).index()]
    }

    /// The neurons of a cell as `side` sees it.
    #[inline(always)]
    fn cell_neurons<S: Simd>(&self, simd: S, patterns: CellPatterns, side: Side) -> View<S> {
        let [a, b, c, d] = patterns.0.map(|pair| self.row(pair, side));
        (Neurons::new(simd, *a) + b + c + d).clipped_relu()
    }

    /// The policy logit of a move on a cell that has `patterns`, as the side to move sees them.
    #[inline(always)]
    pub fn policy_logit(
        &self,
        simd: impl Simd,
        patterns: CellPatterns,
        context: MoveContext,
    ) -> i32 {
        let [a, b, c, d] = patterns.0.map(|pair| &self.policy_pairs[pair.index()]);
        let sums = Neurons::new(simd, self.policy_contexts[context.index()]) + a + b + c + d;
        network::policy_logit(&self.policy_output, &sums.clipped_relu())
    }
}

/// A cell's neurons as one side sees it, or a few cells' added up.
type View<S> = Neurons<S, CELL_NEURONS>;

/// For each side, the total of all free cells' neurons as it sees them. On a large board that outgrows an `i16`.
type GomokuAccumulator = Aligned<[[i32; CELL_NEURONS]; 2]>;

/// The changes of this many cells can be added up as `i16`, which is twice as fast, and still not overflow.
const CHANGES_PER_BATCH: usize = (i16::MAX / MAX_ACTIVATION) as usize;

/// Evaluates the positions of one search.
pub struct Evaluator<'n> {
    network: &'n GomokuNetwork<i16>,
    /// For each ply from the root. The last moves may have none yet: many positions are
    /// never evaluated, so the accumulators catch up only when one is.
    accumulators: Vec<GomokuAccumulator>,
}

impl<'n> Evaluator<'n> {
    /// `board` must be at the root.
    pub fn new(network: &'n GomokuNetwork<i16>, board: &PatternBoard) -> Self {
        let mut root = Aligned([[0; _]; _]);
        with_simd!(simd => for cell in board.free_cells().iter() {
            for side in Side::BOTH {
                root.0[side] += network.cell_neurons(simd, board.both_patterns(cell), side);
            }
        });
        Self {
            network,
            accumulators: vec![root],
        }
    }

    /// The score for the side to move.
    pub fn evaluate(&mut self, board: &PatternBoard) -> i32 {
        with_simd!(simd => self.evaluate_with(simd, board))
    }

    #[inline(always)]
    fn evaluate_with(&mut self, simd: impl Simd, board: &PatternBoard) -> i32 {
        let ply = board.ply() as usize;
        for earlier in self.accumulators.len() - 1..ply {
            let ours = self.after_move(simd, board, earlier, Side::Us);
            let theirs = self.after_move(simd, board, earlier, Side::Them);
            self.accumulators.push(Aligned([ours, theirs]));
        }
        let Aligned(totals) = &self.accumulators[ply];
        let mover = Neurons::saturating_from(simd, &totals[board.mover()]);
        let opponent = Neurons::saturating_from(simd, &totals[board.mover().other()]);
        let inputs = Neurons::joined(simd, &mover.values, &opponent.values);
        self.network.value.score(&inputs.clipped_relu())
    }

    /// Must follow each undo on the `board`.
    pub fn on_undo(&mut self, board: &PatternBoard) {
        self.accumulators.truncate(board.ply() as usize + 1);
    }

    /// The totals of `side` after the move at `ply`, from those before it.
    #[inline(always)]
    fn after_move(
        &self,
        simd: impl Simd,
        board: &PatternBoard,
        ply: usize,
        side: Side,
    ) -> [i32; CELL_NEURONS] {
        let (network, (taken, changes)) = (self.network, board.changes_at(ply));
        let zero = View::new(simd, [0; _]);
        let mut totals = self.accumulators[ply].0[side];
        totals += zero - &network.cell_neurons(simd, taken, side).values;
        for batch in changes.chunks(CHANGES_PER_BATCH) {
            let mut delta = zero;
            for change in batch {
                let [old, b, c, d] = change.changed_first().map(|pair| network.row(pair, side));
                let unchanged = Neurons::new(simd, *b) + c + d;
                let before = (unchanged + old).clipped_relu();
                let after = (unchanged + network.row(change.new_pair, side)).clipped_relu();
                delta = delta - &before.values + &after.values;
            }
            totals += delta;
        }
        totals
    }
}
