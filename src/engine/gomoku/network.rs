//! Gomoku's neural network, which evaluates positions and orders moves. This file has its weights, and
//! [`evaluator`](super::evaluator) runs it.
//!
//! Gomoku is won by chains of threats, in which each mark prepares the next. So this is a graph neural network,
//! with one round of message passing. Its nodes are the [strong](PatternBoard::strong_cells) cells:
//!
//! 1. From its patterns, each cell makes a *message* for each of the four directions.
//! 2. In each direction, it adds up the messages of the cells within [`MESSAGE_REACH`]. A *gate* lets only so much of
//!    that through as its own patterns in that direction can use. With those patterns, that gives its *output*.
//! 3. The cells are *pooled*, by adding them up and by taking their maximum, and the value head scores the result.
//! 4. The policy has *dynamic weights*, which a layer computes from the value head's hidden neurons. So it can
//!    prefer attack in one position and defence in another. It weighs each move's patterns and its cell's output.
//!
//! No weight belongs to a place or a direction, so neither the size of the board nor its orientation matters.

use std::sync::LazyLock;

use super::{board::PatternBoard, cell_threat::Threat, pattern::PatternPair};
use crate::engine::{
    network::{self, Layer, Network, ValueHead, Weight},
    neurons::Aligned,
};

/// The neurons of a message, and of each of a cell's layers.
pub const CELL_NEURONS: usize = 16;
/// A message goes this many cells each way.
pub const MESSAGE_REACH: usize = 3;
/// The sum of the cells' first layers, the sum of their outputs, and the maximum of their outputs.
pub const POOLED_NEURONS: usize = 3 * CELL_NEURONS;
/// The two sums are divided by this, which keeps them in the range of one cell's neurons.
pub const POOLING_DIVISOR: i16 = 4;
pub const HIDDEN_NEURONS: usize = 32;
/// A move's own layer, and its cell's output.
pub const POLICY_INPUTS: usize = 2 * CELL_NEURONS;

pub static NETWORK: LazyLock<GomokuNetwork<i16>> = LazyLock::new(|| {
    network::from_file(include_bytes!("../../../assets/engine/gomoku.weights"))
        .expect("the weights were trained for this shape")
});

/// Weights for each of a cell's neurons.
pub type Row<W> = [W; CELL_NEURONS];

// The four rows that a cell gets for having one `PatternPair` in some direction. They lie together, to share cache lines.
/// Its first layer is the sum of these, over the four directions.
pub const FIRST: usize = 0;
/// Its message in that direction is the first layer plus this.
pub const MESSAGE: usize = 1;
/// The most that it takes of the messages from that direction.
pub const GATE: usize = 2;
/// Its output is the sum of these, and of what the four gates let through.
pub const OUTPUT: usize = 3;

#[derive(Clone)]
pub struct GomokuNetwork<W> {
    /// By [`PatternPair::index`], and then by [`FIRST`], [`MESSAGE`], [`GATE`] and [`OUTPUT`].
    pub cell_pairs: Box<Aligned<[[Row<W>; 4]; PatternPair::INDICES]>>,
    /// A move's own layer is the sum of these, and of a row of `move_contexts`.
    pub move_pairs: Box<Aligned<[Row<W>; PatternPair::INDICES]>>,
    /// By [`MoveContext::index`].
    pub move_contexts: [Row<W>; MoveContext::INDICES],
    /// For a quiet position, and for one in which the side to move [must defend](must_defend).
    pub heads: [Heads<W>; 2],
}

/// The last layers.
#[derive(Clone)]
pub struct Heads<W> {
    pub value: ValueHead<W, POOLED_NEURONS, HIDDEN_NEURONS>,
    /// From the value head's hidden neurons to the weights of the policy.
    pub policy: Layer<W, HIDDEN_NEURONS, POLICY_INPUTS>,
}

/// Whether the opponent threatens a fork.
pub fn must_defend(board: &PatternBoard) -> bool {
    !board
        .cells_with(board.mover().other(), Threat::Fork)
        .is_empty()
}

impl<W: Weight> Default for GomokuNetwork<W> {
    fn default() -> Self {
        Self {
            cell_pairs: Box::new(Aligned([[[W::default(); _]; _]; _])),
            move_pairs: Box::new(Aligned([[W::default(); _]; _])),
            move_contexts: [[W::default(); _]; _],
            heads: [(); 2].map(|()| Heads {
                value: ValueHead::default(),
                policy: Layer::default(),
            }),
        }
    }
}

impl<W: Weight> Network<W> for GomokuNetwork<W> {
    fn shape() -> String {
        let (pairs, contexts) = (PatternPair::INDICES, MoveContext::INDICES);
        let value = ValueHead::<W, POOLED_NEURONS, HIDDEN_NEURONS>::shape();
        let policy = Layer::<W, HIDDEN_NEURONS, POLICY_INPUTS>::shape();
        format!(
            "gomoku: cell {pairs}-{CELL_NEURONS}, reach {MESSAGE_REACH}, \
             move ({pairs}+{contexts})-{CELL_NEURONS}, two values {value}, two policies {policy}"
        )
    }

    fn layers(&mut self) -> Vec<&mut [W]> {
        let mut layers = vec![
            self.cell_pairs.as_flattened_mut().as_flattened_mut(),
            self.move_pairs.as_flattened_mut(),
            self.move_contexts.as_flattened_mut(),
        ];
        for Heads { value, policy } in &mut self.heads {
            layers.extend(value.layers());
            layers.extend(policy.layers());
        }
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
        let is_defence = must_defend(board);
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
