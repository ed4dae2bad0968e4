//! The tuner's view of Ultimate's search, and the training of its network.

use std::iter;

use fastrand::Rng;

use super::{
    TunedEngine,
    layers::{
        POLICY_LOSS_WEIGHT, activated, add, add_scaled, dot, randomise, softmax_loss,
        through_activation,
    },
    player::TunedPlayer,
    record::GameRecord,
    spsa::Tunable,
    training::{Loss, Trainable},
};
use crate::{
    Cell, Game, RatedMove, Variant,
    engine::{
        budget::TimeManager,
        search_table::SearchTable,
        ultimate::{
            UltimateConfig, UltimateSearch,
            features::{BoardFeatures, OTHER_VIEW},
            network::{NETWORK, NEURONS, UltimateNetwork, feature_row, target_row},
            parameters::UltimateParameters,
        },
    },
    rules::{
        GameKind,
        bitboard::{Bitboard, Square},
        ultimate::{SideBitboards, UltimatePosition, UltimateSquare},
    },
};

pub struct UltimateEngine;

fn position_of(game: &Game) -> Option<UltimatePosition> {
    match game.kind() {
        GameKind::Ultimate(position) => Some(position),
        _ => None,
    }
}

impl TunedEngine for UltimateEngine {
    const NAME: &str = "ultimate";
    const STEPS: u64 = 1000;
    const VARIANTS: [Variant; 2] = [Variant::Ultimate, Variant::UltimateMostBoards];

    type Network = UltimateNetwork<i16>;
    type FloatNetwork = UltimateNetwork<f32>;
    type Parameters = UltimateParameters;

    const SHIPPED_PARAMETERS: UltimateParameters = UltimateParameters::SHIPPED;

    fn shipped_network() -> &'static Self::Network {
        &NETWORK
    }

    fn training_variant(rng: &mut Rng) -> Variant {
        Self::VARIANTS[usize::from(rng.bool())]
    }

    fn match_variant(rng: &mut Rng) -> Variant {
        Self::training_variant(rng)
    }

    fn best_move(
        TunedPlayer {
            network,
            parameters,
        }: TunedPlayer<Self>,
        game: &Game,
        table: &mut SearchTable,
        manager: &mut TimeManager,
        rng: &mut Rng,
    ) -> Option<RatedMove> {
        let mut search = UltimateSearch::with_network(network, parameters, table, manager);
        let config = UltimateConfig {
            shortens_wins: false,
            ..UltimateConfig::FULL_STRENGTH
        };
        search.best_move(position_of(game)?, config, rng)
    }

    fn careless_move(game: &Game, rng: &mut Rng) -> Option<Cell> {
        rng.choice(game.legal_moves())
    }

    fn search_parameters(parameters: &mut UltimateParameters) -> Vec<Tunable<'_>> {
        vec![
            Tunable::new(&mut parameters.late_move_reduction_percent, 44, 15),
            Tunable::new(&mut parameters.root_reduction_percent, 47, 12),
            Tunable::new(&mut parameters.priority_gap_per_reduced_ply, 135, 50),
            Tunable::new(&mut parameters.deficit_per_reduced_ply, 255, 70),
            Tunable::new(&mut parameters.max_deficit_reduction, 22, 10),
            Tunable::new(&mut parameters.priority_gap_limit, 43, 50),
            Tunable::new(&mut parameters.priority_gap_limit_per_ply, 46, 20),
            Tunable::new(&mut parameters.reverse_futility_margin, 20, 35),
            Tunable::new(&mut parameters.reverse_futility_margin_per_ply, 54, 22),
            Tunable::new(&mut parameters.razoring_margin, 126, 70),
            Tunable::new(&mut parameters.razoring_margin_per_ply, 180, 45),
            Tunable::new(&mut parameters.max_history_bonus, 144, 50),
        ]
    }

    fn chance_curves(parameters: &mut UltimateParameters) -> &mut [i32; 2] {
        &mut parameters.points_per_log_odds
    }
}

pub struct UltimateSample {
    position: UltimatePosition,
    target: f32,
    best: UltimateSquare,
}

impl UltimateSample {
    /// The same sample in a random one of the board's eight reflections and rotations.
    fn in_random_orientation(&self, rng: &mut Rng) -> Self {
        let [flips_rows, flips_cols, transposes] = [(); 3].map(|()| rng.bool());
        let images: Vec<Square> = (Bitboard::ALL.places().map(Square::cell))
            .map(|Cell { row, col }| {
                let row = if flips_rows { 2 - row } else { row };
                let col = if flips_cols { 2 - col } else { col };
                Square::of(if transposes {
                    Cell::new(col, row)
                } else {
                    Cell::new(row, col)
                })
            })
            .collect();
        let image = |square: Square| images[square.index()];
        let set_image = |set: Bitboard| set.places().map(image).collect::<Bitboard>();
        let side_image = |side: SideBitboards| {
            let mut marks = [Bitboard::NONE; 9];
            for board in Bitboard::ALL.places() {
                marks[image(board).index()] = set_image(side.marks(board));
            }
            let won = set_image(side.won);
            SideBitboards { marks, won }
        };
        let Self {
            position,
            target,
            best,
        } = *self;
        Self {
            position: UltimatePosition {
                mover: side_image(position.mover),
                opponent: side_image(position.opponent),
                closed: set_image(position.closed),
                allowed: set_image(position.allowed),
                tiebreak: position.tiebreak,
            },
            target,
            best: UltimateSquare {
                board: image(best.board),
                place: image(best.place),
            },
        }
    }

    /// The rows of the first layer that are summed for the side to move, and for its opponent.
    fn rows(&self) -> [Vec<usize>; 2] {
        let [mut own, mut other] = [(); 2].map(|()| Vec::with_capacity(128));
        own.push(target_row(&self.position));
        for board in Bitboard::ALL.places() {
            for feature in BoardFeatures::of(&self.position, board).iter() {
                own.push(feature_row(board, feature));
                other.push(feature_row(board, OTHER_VIEW[feature]));
            }
        }
        [own, other]
    }
}

impl Trainable for UltimateNetwork<f32> {
    type Sample = UltimateSample;

    const BATCH_SIZE: usize = 1024;
    const LEARNING_RATE: f32 = 0.003;

    fn random(rng: &mut Rng) -> Self {
        let mut network = Self::default();
        randomise(network.rows.as_flattened_mut(), 0.08, rng);
        network.values[0].randomise(rng);
        network.values[1] = network.values[0].clone();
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
        let sample = sample.in_random_orientation(rng);
        let rows = sample.rows();
        let mut sums = [0.0; 2 * NEURONS];
        for (rows, view) in iter::zip(&rows, sums.as_chunks_mut().0) {
            for &row in rows {
                add(view, &self.rows[row]);
            }
        }
        let inputs = activated(sums);

        let head = sample.position.tiebreak as usize;
        let (value, mut deltas) = self.values[head].backpropagate(
            &inputs,
            &self.values[head].hidden(&inputs),
            [0.0; _],
            sample.target,
            &mut gradient.values[head],
        );
        let policy = self.backpropagate_policy(&sample, &inputs, &mut deltas, gradient);

        let deltas = through_activation(&inputs, &deltas);
        for (rows, view) in iter::zip(&rows, deltas.as_chunks().0) {
            for &row in rows {
                add(&mut gradient.rows[row], view);
            }
        }
        Loss { value, policy }
    }
}

impl UltimateNetwork<f32> {
    /// Also adds the gradient of the `inputs` to their `deltas`.
    fn backpropagate_policy(
        &self,
        sample: &UltimateSample,
        inputs: &[f32; 2 * NEURONS],
        deltas: &mut [f32; 2 * NEURONS],
        gradient: &mut Self,
    ) -> f64 {
        let others = sample
            .position
            .legal_squares()
            .filter(|&square| square != sample.best);
        let moves: Vec<usize> = iter::once(sample.best)
            .chain(others)
            .map(UltimateSquare::index)
            .collect();
        let mut errors: Vec<f32> = moves
            .iter()
            .map(|&square| dot(&self.policy[square], inputs))
            .collect();
        let loss = softmax_loss(&mut errors, 0);
        for (square, error) in iter::zip(moves, errors) {
            add_scaled(&mut gradient.policy[square], inputs, error);
            add_scaled(deltas, &self.policy[square], POLICY_LOSS_WEIGHT * error);
        }
        loss
    }
}
