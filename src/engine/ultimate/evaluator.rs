//! Runs [Ultimate's network](super::network) on the positions of one search.
//!
//! The sums of the features' rows are the *accumulator*. A move changes the features of only one small board, so
//! a position's accumulator is its parent's with those few rows added or taken away.

use super::{
    features::{BoardFeatures, OTHER_VIEW, Statuses},
    network::{NEURONS, Target, UltimateNetwork, feature_row},
    node::UltimateNode,
};
use crate::{
    engine::{
        network::{self, ONE},
        neurons::{Aligned, Neurons, Simd, with_simd},
    },
    rules::{
        bitboard::Bitboard,
        ultimate::{UltimatePosition, UltimateSquare},
    },
};

/// Each array has the view of the side to move, and then the opponent's.
#[derive(Clone, Copy)]
struct Accumulator {
    sums: Aligned<[[i16; NEURONS]; 2]>,
    statuses: [Statuses; 2],
    /// Kept for the policy.
    activations: Aligned<[i16; 2 * NEURONS]>,
}

impl Accumulator {
    const ZERO: Self = Self {
        sums: Aligned([[0; _]; _]),
        statuses: [[0; _]; _],
        activations: Aligned([0; _]),
    };
}

pub struct UltimateEvaluator<'n> {
    network: &'n UltimateNetwork<i16>,
    /// For each ply, that of the position that was last evaluated there.
    accumulators: Vec<Accumulator>,
}

impl<'n> UltimateEvaluator<'n> {
    pub fn new(network: &'n UltimateNetwork<i16>) -> Self {
        Self {
            network,
            accumulators: vec![Accumulator::ZERO; UltimateSquare::COUNT + 1],
        }
    }

    /// The score for the side to move. Unless `node` is the root, the node last evaluated one ply earlier must be its parent.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &UltimateNode) -> i32 {
        let (position, ply) = (&node.position, node.ply as usize);
        with_simd!(simd => {
            let [mut mover, opponent] = match node.last_move {
                Some(square) => self.update(simd, position, square, ply),
                None => self.refresh(simd, position),
            };
            let (network, accumulator) = (self.network, &mut self.accumulators[ply]);
            *accumulator.sums = [mover.values, opponent.values];

            let target = Target::of(position);
            target.rows(position, &accumulator.statuses[0], #[inline(always)] |row| mover = mover + &network.rows[row]);
            let activations = Neurons::joined([mover, opponent]).squared_relu();
            *accumulator.activations = activations.values;
            activations.dot(&network.values[target.value_head(position)]) >> ONE.ilog2()
        })
    }

    /// Gives `found` the index of each legal square, with the policy's logit for a move there. `node` must be the last
    /// one evaluated at its ply.
    #[inline(always)]
    pub fn policy(&self, simd: impl Simd, node: &UltimateNode, mut found: impl FnMut(usize, i32)) {
        let activations = Neurons::new(simd, *self.accumulators[node.ply as usize].activations);
        for square in node.position.legal_squares() {
            let weights = &self.network.policy[square.index()];
            found(square.index(), network::policy_logit(weights, &activations));
        }
    }

    /// Sets the statuses of the root, and returns its sums.
    #[inline(always)]
    fn refresh<S: Simd>(
        &mut self,
        simd: S,
        position: &UltimatePosition,
    ) -> [Neurons<S, NEURONS>; 2] {
        let [mut mover, mut opponent] = [Neurons::new(simd, [0; _]); 2];
        for board in Bitboard::ALL.places() {
            let features = BoardFeatures::of(position, board);
            features.record_status(board, &mut self.accumulators[0].statuses);
            for feature in features.iter() {
                mover = mover + &self.network.rows[feature_row(board, feature)];
                opponent = opponent + &self.network.rows[feature_row(board, OTHER_VIEW[feature])];
            }
        }
        [mover, opponent]
    }

    /// [`Self::refresh`] for a `position` at `ply`, which the opponent's move on a square has led to.
    #[inline(always)]
    fn update<S: Simd>(
        &mut self,
        simd: S,
        position: &UltimatePosition,
        UltimateSquare { board, place }: UltimateSquare,
        ply: usize,
    ) -> [Neurons<S, NEURONS>; 2] {
        let (own, other) = (position.mover.marks(board), position.opponent.marks(board));
        let before = BoardFeatures::new(own, other & !Bitboard::only(place));
        let after = BoardFeatures::new(own, other);
        // The sides have changed places.
        let parent = &self.accumulators[ply - 1];
        let mut mover = Neurons::new(simd, parent.sums[1]);
        let mut opponent = Neurons::new(simd, parent.sums[0]);
        self.accumulators[ply].statuses = [parent.statuses[1], parent.statuses[0]];
        after.record_status(board, &mut self.accumulators[ply].statuses);
        for feature in after.changes_from(before).iter() {
            let sign = if after.contains(feature) { 1 } else { -1 };
            let row = |feature| &self.network.rows[feature_row(board, feature)];
            mover = mover.add_scaled(row(feature), sign);
            opponent = opponent.add_scaled(row(OTHER_VIEW[feature]), sign);
        }
        [mover, opponent]
    }
}
