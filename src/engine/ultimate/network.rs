//! Ultimate's neural network, which evaluates positions and orders moves.
//!
//! The accumulator is the sum of a row of weights for each [feature](super::features) of each small board.
//! A move changes one small board, and usually two or three of its features.

use std::sync::LazyLock;

use super::features::{BoardFeatures, FEATURES, OTHER_VIEW, STATUSES};
use crate::{
    engine::{
        network::{self, Network, ValueHead, Weight},
        neurons::Neurons,
    },
    rules::{
        bitboard::{Bitboard, Square},
        ultimate::{UltimatePosition, UltimateSquare},
    },
};

/// For each side's view of the position.
pub const NEURONS: usize = 64;

pub static NETWORK: LazyLock<UltimateNetwork<i16>> =
    LazyLock::new(|| network::load(include_bytes!("../../../assets/engine/ultimate.weights")));

#[derive(Clone)]
pub struct UltimateNetwork<W> {
    /// By [`feature_row`] and [`target_row`].
    pub rows: Vec<[W; NEURONS]>,
    /// One for each `Tiebreak`. It takes the view of the side to move, and then the opponent's.
    pub values: [ValueHead<W, { 2 * NEURONS }>; 2],
    /// For each square. It takes the same inputs.
    pub policy: Vec<[W; 2 * NEURONS]>,
}

const FIRST_TARGET_ROW: usize = 9 * FEATURES;
const FREE_MOVE_ROW: usize = FIRST_TARGET_ROW + 9 * STATUSES;

pub fn feature_row(board: Square, feature: usize) -> usize {
    FEATURES * board.index() + feature
}

/// The side to move also sees which board it has been sent to, with that board's status.
pub fn target_row(position: &UltimatePosition) -> usize {
    let mut boards = position.allowed.places();
    match (boards.next(), boards.next()) {
        (Some(board), None) => {
            let status = BoardFeatures::of(position, board).status();
            FIRST_TARGET_ROW + STATUSES * board.index() + status
        }
        _ => FREE_MOVE_ROW,
    }
}

impl<W: Weight> Default for UltimateNetwork<W> {
    fn default() -> Self {
        Self {
            rows: vec![[W::default(); _]; FREE_MOVE_ROW + 1],
            values: Default::default(),
            policy: vec![[W::default(); _]; UltimateSquare::COUNT],
        }
    }
}

impl<W: Weight> Network<W> for UltimateNetwork<W> {
    fn layers(&mut self) -> Vec<&mut [W]> {
        let mut layers = vec![self.rows.as_flattened_mut(), self.policy.as_flattened_mut()];
        layers.extend(self.values.iter_mut().flat_map(Network::layers));
        layers
    }
}

/// The first layer's sums, as the side to move sees the position and as its opponent does.
#[derive(Clone, Copy)]
pub struct UltimateAccumulator {
    mover: Neurons<NEURONS>,
    opponent: Neurons<NEURONS>,
}

/// The first layer's output, from which both the score and the priorities follow.
pub struct Activations(Neurons<{ 2 * NEURONS }>);

impl UltimateNetwork<i16> {
    pub fn accumulator(&self, position: &UltimatePosition) -> UltimateAccumulator {
        let (mut mover, mut opponent) = (Neurons::ZERO, Neurons::ZERO);
        for board in Bitboard::ALL.places() {
            for feature in BoardFeatures::of(position, board).iter() {
                mover = mover + &self.rows[feature_row(board, feature)];
                opponent = opponent + &self.rows[feature_row(board, OTHER_VIEW[feature])];
            }
        }
        UltimateAccumulator { mover, opponent }
    }

    /// The accumulator after a move on `square`, from that of `position`.
    pub fn after_move(
        &self,
        accumulator: &UltimateAccumulator,
        position: &UltimatePosition,
        UltimateSquare { board, place }: UltimateSquare,
    ) -> UltimateAccumulator {
        let (own, other) = (position.mover.marks(board), position.opponent.marks(board));
        let before = BoardFeatures::new(own, other);
        let after = BoardFeatures::new(own | Bitboard::only(place), other);
        let mut next = UltimateAccumulator {
            mover: accumulator.opponent,
            opponent: accumulator.mover,
        };
        for feature in after.changes_from(before).iter() {
            let sign = if after.contains(feature) { 1 } else { -1 };
            let row = |feature| &self.rows[feature_row(board, feature)];
            next.opponent = next.opponent.add_scaled(row(feature), sign);
            next.mover = next.mover.add_scaled(row(OTHER_VIEW[feature]), sign);
        }
        next
    }

    pub fn activations(
        &self,
        accumulator: &UltimateAccumulator,
        position: &UltimatePosition,
    ) -> Activations {
        let mover = accumulator.mover + &self.rows[target_row(position)];
        Activations(Neurons::joined(&mover.0, &accumulator.opponent.0).clipped_relu())
    }

    /// The score for the side to move.
    pub fn evaluate(&self, activations: &Activations, position: &UltimatePosition) -> i32 {
        self.values[position.tiebreak as usize].score(&activations.0)
    }

    pub fn policy_logit(&self, activations: &Activations, square: UltimateSquare) -> i32 {
        network::policy_logit(&self.policy[square.index()], &activations.0)
    }
}
