//! Ultimate's neural network, which evaluates positions and orders moves.
//!
//! The accumulator is the sum of a row of weights for each [feature](super::features) of each small board.
//! A move changes one small board, and usually two or three of its features.

use std::sync::LazyLock;

use super::features::{BoardFeatures, FEATURES, OTHER_VIEW, STATUSES};
use crate::{
    engine::{
        network::{self, Network, ValueHead, Weight},
        neurons::{Aligned, Neurons, Simd},
    },
    rules::{
        bitboard::{Bitboard, Square},
        ultimate::{UltimatePosition, UltimateSquare},
    },
};

/// For each side's view of the position.
pub const NEURONS: usize = 64;
const HIDDEN_NEURONS: usize = 16;

pub static NETWORK: LazyLock<UltimateNetwork<i16>> = LazyLock::new(|| {
    network::from_file(include_bytes!("../../../assets/engine/ultimate.weights"))
        .expect("the weights were trained for this shape")
});

#[derive(Clone)]
pub struct UltimateNetwork<W> {
    /// By [`feature_row`] and [`target_row`].
    pub rows: Box<Aligned<[[W; NEURONS]; FREE_MOVE_ROW + 1]>>,
    /// One for each `Tiebreak`. It takes the view of the side to move, and then the opponent's.
    pub values: [ValueHead<W, { 2 * NEURONS }, HIDDEN_NEURONS>; 2],
    /// For each square. It takes the same inputs.
    pub policy: Box<Aligned<[[W; 2 * NEURONS]; UltimateSquare::COUNT]>>,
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
            rows: Box::new(Aligned([[W::default(); _]; _])),
            values: Default::default(),
            policy: Box::new(Aligned([[W::default(); _]; _])),
        }
    }
}

impl<W: Weight> Network<W> for UltimateNetwork<W> {
    fn shape() -> String {
        let (rows, inputs, squares) = (FREE_MOVE_ROW + 1, 2 * NEURONS, UltimateSquare::COUNT);
        let value = ValueHead::<W, { 2 * NEURONS }, HIDDEN_NEURONS>::shape();
        format!(
            "ultimate: accumulator {rows}-{NEURONS}, policy {inputs}-{squares}, two values {value}"
        )
    }

    fn layers(&mut self) -> Vec<&mut [W]> {
        let mut layers = vec![self.rows.as_flattened_mut(), self.policy.as_flattened_mut()];
        layers.extend(self.values.iter_mut().flat_map(Network::layers));
        layers
    }
}

/// The first layer's sums, as the side to move sees the position and as its opponent does.
#[derive(Clone, Copy)]
pub struct UltimateAccumulator {
    mover: Aligned<[i16; NEURONS]>,
    opponent: Aligned<[i16; NEURONS]>,
}

/// The first layer's output, from which both the score and the priorities follow.
pub type Activations<S> = Neurons<S, { 2 * NEURONS }>;

impl UltimateNetwork<i16> {
    #[inline(always)]
    pub fn accumulator(&self, simd: impl Simd, position: &UltimatePosition) -> UltimateAccumulator {
        let [mut mover, mut opponent] = [Neurons::new(simd, [0; _]); 2];
        for board in Bitboard::ALL.places() {
            for feature in BoardFeatures::of(position, board).iter() {
                mover = mover + &self.rows[feature_row(board, feature)];
                opponent = opponent + &self.rows[feature_row(board, OTHER_VIEW[feature])];
            }
        }
        UltimateAccumulator {
            mover: Aligned(mover.values),
            opponent: Aligned(opponent.values),
        }
    }

    /// The accumulator after a move on `square`, from that of `position`.
    #[inline(always)]
    pub fn after_move(
        &self,
        simd: impl Simd,
        accumulator: &UltimateAccumulator,
        position: &UltimatePosition,
        UltimateSquare { board, place }: UltimateSquare,
    ) -> UltimateAccumulator {
        let (own, other) = (position.mover.marks(board), position.opponent.marks(board));
        let before = BoardFeatures::new(own, other);
        let after = BoardFeatures::new(own | Bitboard::only(place), other);
        // The sides change places.
        let mut mover = Neurons::new(simd, *accumulator.opponent);
        let mut opponent = Neurons::new(simd, *accumulator.mover);
        for feature in after.changes_from(before).iter() {
            let sign = if after.contains(feature) { 1 } else { -1 };
            let row = |feature| &self.rows[feature_row(board, feature)];
            opponent = opponent.add_scaled(row(feature), sign);
            mover = mover.add_scaled(row(OTHER_VIEW[feature]), sign);
        }
        UltimateAccumulator {
            mover: Aligned(mover.values),
            opponent: Aligned(opponent.values),
        }
    }

    #[inline(always)]
    pub fn activations<S: Simd>(
        &self,
        simd: S,
        accumulator: &UltimateAccumulator,
        position: &UltimatePosition,
    ) -> Activations<S> {
        let mover = Neurons::new(simd, *accumulator.mover) + &self.rows[target_row(position)];
        Neurons::joined([mover, Neurons::new(simd, *accumulator.opponent)]).clipped_relu()
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn evaluate(
        &self,
        activations: &Activations<impl Simd>,
        position: &UltimatePosition,
    ) -> i32 {
        let head = &self.values[position.tiebreak as usize];
        head.score(&head.hidden(activations))
    }

    #[inline(always)]
    pub fn policy_logit(
        &self,
        activations: &Activations<impl Simd>,
        square: UltimateSquare,
    ) -> i32 {
        network::policy_logit(&self.policy[square.index()], activations)
    }
}
