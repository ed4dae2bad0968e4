//! Ultimate's network in `f32`, with its gradients.

use std::{array, iter, sync::LazyLock};

use fastrand::Rng;

use super::{
    layers::{POLICY_LOSS_WEIGHT, add, add_scaled, dot, randomise, softmax_loss, value_loss},
    record::GameRecord,
    training::{Loss, Trainable},
    ultimate::position_of,
};
use crate::{
    Rules,
    engine::{
        neurons::{MAX_SQUARED, ONE},
        prover::symmetry,
        ultimate::{
            features::{BoardFeatures, OTHER_VIEW, Statuses},
            network::{Head, NEURONS, Target, UltimateNetwork, feature_row},
        },
    },
    rules::{
        bitboard::{Bitboard, Square},
        ultimate::{SideBitboards, UltimatePosition, UltimateSquare},
    },
};

const CEILING: f32 = MAX_SQUARED as f32 / ONE as f32;

/// The eight reflections and rotations of the board.
static ORIENTATIONS: LazyLock<[Orientation; 8]> =
    LazyLock::new(|| array::from_fn(Orientation::new));

struct Orientation {
    /// The image of each place.
    places: [Square; 9],
    /// The image of each set of places.
    sets: Vec<Bitboard>,
}

impl Orientation {
    fn new(number: usize) -> Self {
        let places = array::from_fn(|place| {
            let cell = Square::from_index(place).cell();
            Square::of(symmetry::image(Rules::CLASSIC, cell, number))
        });
        let image_of = |set: usize| {
            let members = (0..9).filter(|place| set >> place & 1 == 1);
            members.map(|place| places[place]).collect()
        };
        let sets = (0..Bitboard::COUNT).map(image_of).collect();
        Self { places, sets }
    }

    fn square(&self, UltimateSquare { board, place }: UltimateSquare) -> UltimateSquare {
        let [board, place] = [board, place].map(|square| self.places[square.index()]);
        UltimateSquare { board, place }
    }

    fn side(&self, side: &SideBitboards) -> SideBitboards {
        let mut marks = [Bitboard::NONE; 9];
        for (board, set) in iter::zip(self.places, side.marks) {
            marks[board.index()] = self.sets[set.index()];
        }
        let won = self.sets[side.won.index()];
        SideBitboards { marks, won }
    }

    fn position(&self, position: &UltimatePosition) -> UltimatePosition {
        UltimatePosition {
            mover: self.side(&position.mover),
            opponent: self.side(&position.opponent),
            closed: self.sets[position.closed.index()],
            allowed: self.sets[position.allowed.index()],
            tiebreak: position.tiebreak,
        }
    }
}

pub struct UltimateSample {
    position: UltimatePosition,
    target: f32,
    best: UltimateSquare,
}

/// The rows of the first layer that are summed for the side to move, and for its opponent.
fn rows_of(position: &UltimatePosition) -> [Vec<usize>; 2] {
    let [mut own, mut other] = [(); 2].map(|()| Vec::with_capacity(120));
    let mut statuses = [Statuses::default(); 2];
    for board in Bitboard::ALL.places() {
        let features = BoardFeatures::of(position, board);
        features.record_status(board, &mut statuses);
        for feature in features.iter() {
            own.push(feature_row(board, feature));
            other.push(feature_row(board, OTHER_VIEW[feature]));
        }
    }
    Target::of(position).rows(position, &statuses[0], |row| own.push(row));
    [own, other]
}

impl Trainable for UltimateNetwork<f32> {
    type Sample = UltimateSample;

    const BATCH_SIZE: usize = 2048;
    const LEARNING_RATE: f32 = 0.006;

    fn random(rng: &mut Rng) -> Self {
        let mut network = Self::default();
        // A neuron that starts below zero would learn nothing.
        let rows = network.rows.as_flattened_mut();
        randomise(rows, 0.04, rng);
        rows.iter_mut().for_each(|weight| *weight += 0.006);
        let mut head = [0.0; _];
        randomise(&mut head, 0.1, rng);
        network.values.fill(head);
        network
    }

    fn samples(record: &GameRecord) -> Vec<UltimateSample> {
        let Some(mut position) = position_of(&record.start()) else {
            return Vec::new();
        };
        let mut samples = Vec::new();
        for (searched, target) in iter::zip(&record.moves, record.targets()) {
            // The search does not ask the network about a win in one move.
            if !position.has_winning_move() {
                let best = UltimateSquare::of(searched.best);
                samples.push(UltimateSample {
                    position,
                    target,
                    best,
                });
            }
            position.play(UltimateSquare::of(searched.played));
        }
        samples
    }

    fn backpropagate(&self, sample: &UltimateSample, gradient: &mut Self, rng: &mut Rng) -> Loss {
        let orientation = &ORIENTATIONS[rng.usize(..8)];
        let position = &orientation.position(&sample.position);
        let rows = rows_of(position);
        let sums = self.clipped_sums(&rows);
        let activations = sums.map(|sum| sum * sum);

        let head = Target::of(position).value_head(position);
        let (value, error) = value_loss(dot(&self.values[head], &activations), sample.target);
        add_scaled(&mut gradient.values[head], &activations, error);
        let mut deltas = self.values[head].map(|weight| weight * error);
        let best = orientation.square(sample.best);
        let policy = self.backpropagate_policy(position, best, &activations, &mut deltas, gradient);

        // The slope of a square is twice its sum.
        for (delta, sum) in iter::zip(&mut deltas, sums) {
            *delta *= if sum < CEILING { 2.0 * sum } else { 0.0 };
        }
        for (rows, &view) in iter::zip(&rows, deltas.as_chunks().0) {
            for &row in rows {
                add(&mut gradient.rows[row], &view);
            }
        }
        Loss { value, policy }
    }
}

impl UltimateNetwork<f32> {
    /// The sums of both views' `rows`, ready to be squared.
    fn clipped_sums(&self, rows: &[Vec<usize>; 2]) -> Head<f32> {
        let mut sums = [0.0; _];
        for (rows, view) in iter::zip(rows, sums.as_chunks_mut().0) {
            let mut total = [0.0; NEURONS];
            for &row in rows {
                add(&mut total, &self.rows[row]);
            }
            *view = total.map(|sum| sum.clamp(0.0, CEILING));
        }
        sums
    }

    /// Also adds the gradient of the `activations` to their `deltas`.
    fn backpropagate_policy(
        &self,
        position: &UltimatePosition,
        best: UltimateSquare,
        activations: &Head<f32>,
        deltas: &mut Head<f32>,
        gradient: &mut Self,
    ) -> f64 {
        let mut moves = Vec::with_capacity(UltimateSquare::COUNT);
        moves.push(best);
        moves.extend(position.legal_squares().filter(|&square| square != best));
        let logit = |square: &UltimateSquare| dot(&self.policy[square.index()], activations);
        let mut errors: Vec<f32> = moves.iter().map(logit).collect();
        let loss = softmax_loss(&mut errors, 0);
        for (square, error) in iter::zip(moves, errors) {
            add_scaled(&mut gradient.policy[square.index()], activations, error);
            add_scaled(
                deltas,
                &self.policy[square.index()],
                POLICY_LOSS_WEIGHT * error,
            );
        }
        loss
    }
}

#[cfg(test)]
mod tests {
    use super::{super::training::to_float, *};
    use crate::{
        engine::{
            network::LOGIT_SCALE,
            neurons::with_simd,
            ultimate::{evaluator::UltimateEvaluator, network::NETWORK, node::UltimateNode},
        },
        rules::ultimate::Tiebreak,
    };

    #[test]
    fn the_integer_network_agrees_with_the_trained_one_throughout_a_game() {
        let trained: UltimateNetwork<f32> = to_float(NETWORK.clone());
        let (rng, mut evaluator) = (&mut Rng::with_seed(1), UltimateEvaluator::new(&NETWORK));
        for tiebreak in [Tiebreak::None, Tiebreak::MostBoards].repeat(10) {
            let mut node = UltimateNode::root(UltimatePosition::new(tiebreak));
            while !node.position.is_over() {
                let position = &node.position;
                let activations = trained
                    .clipped_sums(&rows_of(position))
                    .map(|sum| sum * sum);
                let head = &trained.values[Target::of(position).value_head(position)];
                let error =
                    evaluator.evaluate(&node) as f32 / f32::from(ONE) - dot(head, &activations);
                assert!(error.abs() < 0.1, "{error} in {position:?}");
                with_simd!(simd => evaluator.policy(simd, &node, |square, logit| {
                    let error = logit as f32 / LOGIT_SCALE as f32 - dot(&trained.policy[square], &activations);
                    assert!(error.abs() < 0.2, "{error} in {position:?}");
                }));
                let squares: Vec<UltimateSquare> = position.legal_squares().collect();
                node = node.child(rng.choice(squares).unwrap());
            }
        }
    }
}
