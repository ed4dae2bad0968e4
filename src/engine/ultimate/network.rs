//! Ultimate's neural network, which evaluates positions and orders moves. This file has its weights, and
//! [`evaluator`](super::evaluator) runs it.
//!
//! 1. Each side's *view* of the position is the sum of a row of weights for each [feature](super::features) of each
//!    small board. The side to move also gets the rows of its [`Target`].
//! 2. The activation function squares each sum. A square holds the product of every two of its terms, so this one
//!    layer can weigh features in pairs, such as two boards of one line.
//! 3. The score is one dot product with the activations of both views, and so is the policy's logit for a move.

use std::sync::LazyLock;

use super::features::{FEATURES, STATUSES, Statuses};
use crate::{
    engine::{
        network::{self, Network, Weight},
        neurons::Aligned,
    },
    rules::{
        bitboard::Square,
        ultimate::{UltimatePosition, UltimateSquare},
    },
};

/// For each side's view of the position.
pub const NEURONS: usize = 96;

pub static NETWORK: LazyLock<UltimateNetwork<i16>> = LazyLock::new(|| {
    network::from_file(include_bytes!("../../../assets/engine/ultimate.weights"))
        .expect("the weights were trained for this shape")
});

/// Weights for the activations of the side to move, and then for the opponent's.
pub type Head<W> = [W; 2 * NEURONS];

#[derive(Clone)]
pub struct UltimateNetwork<W> {
    /// By [`feature_row`] and [`Target::rows`].
    pub rows: Box<Aligned<[[W; NEURONS]; ROWS]>>,
    /// By [`Target::value_head`].
    pub values: Box<Aligned<[Head<W>; VALUE_HEADS]>>,
    /// For each square.
    pub policy: Box<Aligned<[Head<W>; UltimateSquare::COUNT]>>,
}

const TARGET_ROWS: usize = 9 * FEATURES;
const QUIET_MOVE_ROWS: usize = TARGET_ROWS + 9 * STATUSES;
const WINNING_MOVE_ROWS: usize = QUIET_MOVE_ROWS + 9 * STATUSES;
const FREE_MOVE_ROW: usize = WINNING_MOVE_ROWS + 9 * STATUSES;
const ROWS: usize = FREE_MOVE_ROW + 1;
/// Nine boards and the free move, under each `Tiebreak`.
const VALUE_HEADS: usize = 2 * 10;

pub fn feature_row(board: Square, feature: usize) -> usize {
    FEATURES * board.index() + feature
}

/// Where the side to move must play.
#[derive(Clone, Copy)]
pub enum Target {
    Board(Square),
    Anywhere,
}

impl Target {
    #[inline(always)]
    pub fn of(position: &UltimatePosition) -> Self {
        let mut boards = position.allowed.places();
        match (boards.next(), boards.next()) {
            (Some(board), None) => Self::Board(board),
            _ => Self::Anywhere,
        }
    }

    /// Gives `found` the row for this board with its status. Then comes one for each move in it, by whether the move
    /// wins the board and by the status of the board that it sends to. That lets the network see one ply ahead.
    #[inline(always)]
    pub fn rows(
        self,
        position: &UltimatePosition,
        statuses: &Statuses,
        mut found: impl FnMut(usize),
    ) {
        let Self::Board(board) = self else {
            return found(FREE_MOVE_ROW);
        };
        let with_status =
            |board: Square| STATUSES * board.index() + usize::from(statuses[board.index()]);
        found(TARGET_ROWS + with_status(board));
        let winning = position.mover.marks(board).completing();
        for place in position.free(board).places() {
            let first = if winning.contains(place) {
                WINNING_MOVE_ROWS
            } else {
                QUIET_MOVE_ROWS
            };
            found(first + with_status(place));
        }
    }

    #[inline(always)]
    pub fn value_head(self, position: &UltimatePosition) -> usize {
        let target = match self {
            Self::Board(board) => board.index(),
            Self::Anywhere => 9,
        };
        2 * target + position.tiebreak as usize
    }
}

impl<W: Weight> Default for UltimateNetwork<W> {
    fn default() -> Self {
        Self {
            rows: Box::new(Aligned([[W::default(); _]; _])),
            values: Box::new(Aligned([[W::default(); _]; _])),
            policy: Box::new(Aligned([[W::default(); _]; _])),
        }
    }
}

impl<W: Weight> Network<W> for UltimateNetwork<W> {
    fn shape() -> String {
        let (inputs, squares) = (2 * NEURONS, UltimateSquare::COUNT);
        format!(
            "ultimate: accumulator {ROWS}-{NEURONS} squared, values {inputs}-{VALUE_HEADS}, policy {inputs}-{squares}"
        )
    }

    fn layers(&mut self) -> Vec<&mut [W]> {
        vec![
            self.rows.as_flattened_mut(),
            self.values.as_flattened_mut(),
            self.policy.as_flattened_mut(),
        ]
    }
}
