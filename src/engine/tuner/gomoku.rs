//! The tuner's view of the gomoku search, and the training of its network.

use std::iter;

use fastrand::Rng;

use super::{
    TunedEngine,
    layers::{activate, add_scaled, dot, randomise, softmax_loss, through_activation},
    player::TunedPlayer,
    record::GameRecord,
    spsa::Tunable,
    training::{Loss, Trainable},
};
use crate::{
    Cell, Game, Mark, RatedMove, Rules, Variant,
    engine::{
        budget::TimeManager,
        gomoku::{
            GomokuConfig, GomokuSearch,
            board::PatternBoard,
            network::{CELL_NEURONS, GomokuNetwork, MoveContext, NETWORK},
            parameters::GomokuParameters,
            pattern::{CellPatterns, PatternPair},
            threats::ThreatStatus,
        },
        search_table::SearchTable,
        side::Side,
        tactics,
    },
};

/// The share of the budget for a forced block, where only the score is in question.
const FORCED_MOVE_SHARE: f64 = 0.2;

pub struct GomokuEngine;

const fn square(side: usize, k: usize) -> Variant {
    Variant::Standard(Rules::new_unchecked(side, side, k))
}

impl TunedEngine for GomokuEngine {
    const NAME: &str = "gomoku";
    const STEPS: u64 = 3000;
    const VARIANTS: [Variant; 2] = [square(15, 5), square(9, 5)];

    type Network = GomokuNetwork<i16>;
    type FloatNetwork = GomokuNetwork<f32>;
    type Parameters = GomokuParameters;

    const SHIPPED_PARAMETERS: GomokuParameters = GomokuParameters::SHIPPED;

    fn shipped_network() -> &'static Self::Network {
        &NETWORK
    }

    /// One network plays every board and every k, so it is shown some of each.
    fn training_variant(rng: &mut Rng) -> Variant {
        match rng.u8(..40) {
            0 => square(rng.usize(5..=7), 4),
            1 => square(rng.usize(9..=13), 6),
            2 | 3 => square(rng.usize(7..=12), 5),
            4..8 => square(20, 5),
            8..11 => square(9, 5),
            11..17 => Variant::Standard(Rules::new_unchecked(15, 15, 5).exact()),
            _ => square(15, 5),
        }
    }

    fn match_variant(_: &mut Rng) -> Variant {
        square(15, 5)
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
        if !game.can_be_won() {
            return None;
        }
        let config = GomokuConfig {
            refines_wins: false,
            ..GomokuConfig::full_strength(rng.u64(..))
        };
        if !tactics::winning_cells(game, game.turn().other()).is_empty() {
            manager.start_task(FORCED_MOVE_SHARE, u64::MAX);
        }
        let mut search =
            GomokuSearch::with_network(network, parameters, game, config, table, manager);
        search.best_move(&Vec::from_iter(game.free_cells()))
    }

    fn careless_move(game: &Game, rng: &mut Rng) -> Option<Cell> {
        Some(tactics::casual_move(game, rng))
    }

    fn search_parameters(parameters: &mut GomokuParameters) -> Vec<Tunable<'_>> {
        vec![
            Tunable::new(&mut parameters.defence_extension, 12, 4),
            Tunable::new(&mut parameters.delaying_four_reduction, 18, 8),
            Tunable::new(&mut parameters.no_table_move_reduction, 10, 6),
            Tunable::new(&mut parameters.late_move_reduction_percent, 47, 15),
            Tunable::new(&mut parameters.root_reduction_percent, 41, 12),
            Tunable::new(&mut parameters.priority_gap_per_reduced_ply, 362, 70),
            Tunable::new(&mut parameters.lead_per_reduced_ply, 645, 120),
            Tunable::new(&mut parameters.max_lead_reduction, 27, 12),
            Tunable::new(&mut parameters.move_limit, 79, 32),
            Tunable::new(&mut parameters.move_limit_per_ply, 40, 10),
            Tunable::new(&mut parameters.priority_gap_limit, 187, 70),
            Tunable::new(&mut parameters.priority_gap_limit_per_ply, 56, 18),
            Tunable::new(&mut parameters.razoring_margin, 279, 90),
            Tunable::new(&mut parameters.razoring_margin_per_ply, 280, 40),
            Tunable::new(&mut parameters.futility_margin_per_ply, 185, 35),
            Tunable::new(&mut parameters.improving_discount, 55, 30),
            Tunable::new(&mut parameters.aspiration_delta, 57, 20),
            Tunable::new(&mut parameters.countermove_bonus, 141, 40),
        ]
    }

    fn chance_curves(parameters: &mut GomokuParameters) -> &mut [i32; 2] {
        &mut parameters.points_per_log_odds
    }
}

/// A position as the side to move sees it.
pub struct GomokuSample {
    /// The patterns of the free cells, each with the number of cells that have it.
    cells: Box<[(CellPatterns, u16)]>,
    target: f32,
    /// The moves that the search would consider, the best first. There are none if all of them lose.
    moves: Box<[(CellPatterns, MoveContext)]>,
}

impl GomokuSample {
    /// `None` if the threats decide the move, because the search then does not ask the network.
    fn new(board: &PatternBoard, best: usize, target: f32) -> Option<Self> {
        let candidates = match ThreatStatus::of(board) {
            ThreatStatus::Quiet => board.active_cells(),
            ThreatStatus::MustDefend(cells) => cells,
            ThreatStatus::Decided { .. } | ThreatStatus::MustBlock(_) => return None,
        };
        let patterns_of = |cell| {
            let mut patterns = board.both_patterns(cell).seen_by(board.mover());
            // The directions count alike, so sorting them makes more cells equal.
            patterns.0.sort_unstable();
            patterns
        };
        let mut cells: Vec<CellPatterns> = board.free_cells().iter().map(patterns_of).collect();
        cells.sort_unstable();
        let counted = cells
            .chunk_by(PartialEq::eq)
            .map(|equal| (equal[0], equal.len() as u16));

        let context_of = MoveContext::on(board);
        let others = candidates.iter().filter(|&cell| cell != best);
        let has_policy_target = candidates.contains(best) && target > 0.01;
        let moves = iter::once(best).chain(others).filter(|_| has_policy_target);
        Some(Self {
            cells: counted.collect(),
            target,
            moves: moves
                .map(|cell| (patterns_of(cell), context_of(cell)))
                .collect(),
        })
    }
}

impl Trainable for GomokuNetwork<f32> {
    type Sample = GomokuSample;

    const LEARNING_RATE: f32 = 0.004;

    fn random(rng: &mut Rng) -> Self {
        let mut network = Self::default();
        randomise(network.pairs.as_flattened_mut(), 0.012, rng);
        randomise(network.policy_pairs.as_flattened_mut(), 0.05, rng);
        randomise(&mut network.policy_output, 0.5, rng);
        network.value.randomise(rng);
        network
    }

    fn samples(record: &GameRecord) -> Vec<GomokuSample> {
        let rules = record.variant.rules();
        let mut board = PatternBoard::new(&Game::new(rules, Mark::X));
        for &cell in &record.opening {
            board.play(rules.index(cell));
        }
        let mut samples = Vec::new();
        for (searched, target) in iter::zip(&record.moves, record.targets()) {
            samples.extend(GomokuSample::new(
                &board,
                rules.index(searched.best),
                target,
            ));
            board.play(rules.index(searched.played));
        }
        samples
    }

    fn backpropagate(&self, sample: &GomokuSample, gradient: &mut Self, _: &mut Rng) -> Loss {
        Loss {
            value: self.backpropagate_value(sample, gradient),
            policy: self.backpropagate_policy(sample, gradient),
        }
    }
}

impl GomokuNetwork<f32> {
    /// The first layer's forward pass: each cell's neurons for each side, and the value head's inputs.
    fn first_layer(
        &self,
        sample: &GomokuSample,
    ) -> (Vec<[f32; CELL_NEURONS]>, [f32; 2 * CELL_NEURONS]) {
        let mut totals = [0.0; 2 * CELL_NEURONS];
        let mut cell_neurons = Vec::with_capacity(2 * sample.cells.len());
        for (side, total) in iter::zip(Side::BOTH, totals.as_chunks_mut().0) {
            for &(patterns, count) in &sample.cells {
                let neurons = cell_neurons_of(&self.pairs, patterns.seen_by(side), [0.0; _]);
                add_scaled(total, &neurons, count.into());
                cell_neurons.push(neurons);
            }
        }
        (cell_neurons, totals.map(activate))
    }

    fn backpropagate_value(&self, sample: &GomokuSample, gradient: &mut Self) -> f64 {
        let (cell_neurons, inputs) = self.first_layer(sample);
        let (loss, deltas) = self
            .value
            .backpropagate(&inputs, sample.target, &mut gradient.value);
        let (deltas, mut cell_neurons) =
            (through_activation(&inputs, &deltas), cell_neurons.iter());
        for (side, deltas) in iter::zip(Side::BOTH, deltas.as_chunks().0) {
            for (&(patterns, count), neurons) in iter::zip(&sample.cells, &mut cell_neurons) {
                let deltas = through_activation(neurons, deltas);
                for pair in patterns.seen_by(side).0 {
                    add_scaled(&mut gradient.pairs[pair.index()], &deltas, count.into());
                }
            }
        }
        loss
    }

    fn backpropagate_policy(&self, sample: &GomokuSample, gradient: &mut Self) -> f64 {
        if sample.moves.is_empty() {
            return 0.0;
        }
        let neurons_of = |&(patterns, context): &(CellPatterns, MoveContext)| {
            cell_neurons_of(
                &self.policy_pairs,
                patterns,
                self.policy_contexts[context.index()],
            )
        };
        let neurons: Vec<_> = sample.moves.iter().map(neurons_of).collect();
        let mut errors: Vec<f32> = neurons
            .iter()
            .map(|it| dot(&self.policy_output, it))
            .collect();
        let loss = softmax_loss(&mut errors, 0);
        for ((patterns, context), (neurons, error)) in
            iter::zip(&sample.moves, iter::zip(neurons, errors))
        {
            add_scaled(&mut gradient.policy_output, &neurons, error);
            let deltas = through_activation(&neurons, &self.policy_output);
            add_scaled(
                &mut gradient.policy_contexts[context.index()],
                &deltas,
                error,
            );
            for pair in patterns.0 {
                add_scaled(&mut gradient.policy_pairs[pair.index()], &deltas, error);
            }
        }
        loss
    }
}

/// The neurons of one cell: `sums` plus the `rows` of its `patterns`, activated.
fn cell_neurons_of<const N: usize>(
    rows: &[[f32; N]; PatternPair::INDICES],
    patterns: CellPatterns,
    mut sums: [f32; N],
) -> [f32; N] {
    for pair in patterns.0 {
        add_scaled(&mut sums, &rows[pair.index()], 1.0);
    }
    sums.iter_mut().for_each(|sum| *sum = activate(*sum));
    sums
}

#[cfg(test)]
mod tests {
    use super::{super::training::to_float, *};
    use crate::engine::{gomoku::network::Evaluator, network::ONE};

    #[test]
    fn the_integer_network_agrees_with_the_trained_one_on_every_size_and_k() {
        let trained: GomokuNetwork<f32> = to_float(NETWORK.clone());
        let (mut rng, mut compared) = (Rng::with_seed(1), 0);
        // The network treats the four directions alike, so a board stands for its transpose too.
        let sizes = Rules::SIDES.flat_map(|cols| (3..=cols).map(move |rows| (rows, cols)));
        for (rows, cols, k) in
            sizes.flat_map(|(rows, cols)| (3..=cols).map(move |k| (rows, cols, k)))
        {
            let mut board =
                PatternBoard::new(&Game::new(Rules::new(rows, cols, k).unwrap(), Mark::X));
            let mut evaluator = Evaluator::new(&NETWORK, &board);
            for _ in 0..5 {
                if let Some(sample) = GomokuSample::new(&board, 0, 0.5) {
                    let (_, log_odds) = trained.value.forward(&trained.first_layer(&sample).1);
                    let error = evaluator.evaluate(&board) as f32 / f32::from(ONE) - log_odds;
                    assert!(error.abs() < 0.05, "{rows}x{cols}, k = {k}: {error}");
                    compared += 1;
                }
                board.play(
                    rng.choice(Vec::from_iter(board.free_cells().iter()))
                        .unwrap(),
                );
            }
        }
        assert!(compared > 8000, "{compared}");
    }
}
