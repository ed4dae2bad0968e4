//! Gomoku's network in `f32`: its samples, its forward pass and its backpropagation.

use std::{array, iter};

use fastrand::Rng;

use super::{
    layers::{
        POLICY_LOSS_WEIGHT, activated, add, add_scaled, dot, randomise, softmax_loss,
        through_activation,
    },
    record::GameRecord,
    training::{Loss, Trainable},
};
use crate::{
    Game, Mark,
    engine::gomoku::{
        board::PatternBoard,
        evaluator::message_slots,
        network::{
            self, FIRST, GATE, GomokuNetwork, HIDDEN_NEURONS, MESSAGE, MESSAGE_REACH, MoveContext,
            OUTPUT, POLICY_INPUTS, POOLED_NEURONS, POOLING_DIVISOR, must_defend,
        },
        pattern::CellPatterns,
        threats::ThreatStatus,
    },
};

type Row = network::Row<f32>;

const ZERO: Row = [0.0; _];
const POOLING_FACTOR: f32 = 1.0 / POOLING_DIVISOR as f32;

/// A position as the side to move sees it.
pub struct GomokuSample {
    /// The patterns of the strong cells.
    nodes: Box<[CellPatterns]>,
    /// The pairs of messages that reach each other's cells. A message's index is four times its node's, plus
    /// its direction.
    edges: Box<[[u16; 2]]>,
    /// Which of the network's two sets of heads scores it.
    heads: usize,
    target: f32,
    /// The moves that the search would consider, the best first. There are none if all of them lose.
    moves: Box<[SampleMove]>,
}

struct SampleMove {
    patterns: CellPatterns,
    context: MoveContext,
    /// Its index among the nodes, if its cell is strong.
    node: Option<u16>,
}

impl GomokuSample {
    /// `None` if the threats decide the move, because the search then does not ask the network.
    fn new(board: &PatternBoard, slots: &[[u16; 4]], best: usize, target: f32) -> Option<Self> {
        let candidates = match ThreatStatus::of(board) {
            ThreatStatus::Quiet => board.active_cells(),
            ThreatStatus::MustDefend(cells) => cells,
            ThreatStatus::Decided { .. } | ThreatStatus::MustBlock(_) => return None,
        };
        let cells: Vec<usize> = board.strong_cells().iter().collect();
        let patterns_of = |cell| board.both_patterns(cell).seen_by(board.mover());
        let context_of = MoveContext::on(board);
        let sample_move = |cell| SampleMove {
            patterns: patterns_of(cell),
            context: context_of(cell),
            node: cells.binary_search(&cell).ok().map(|node| node as u16),
        };
        let others = candidates.iter().filter(|&cell| cell != best);
        let has_policy_target = candidates.contains(best) && target > 0.01;
        let moves = iter::once(best).chain(others).filter(|_| has_policy_target);
        Some(Self {
            nodes: cells.iter().copied().map(patterns_of).collect(),
            edges: edges(cells.iter().flat_map(|&cell| slots[cell])),
            heads: must_defend(board).into(),
            target,
            moves: moves.map(sample_move).collect(),
        })
    }

    /// For each node and direction, the sum of what the other end of each of its edges has `sent`. Every edge goes both
    /// ways, so this carries deltas back too.
    fn exchange(&self, sent: &[[Row; 4]]) -> Vec<[Row; 4]> {
        let mut received = vec![[ZERO; 4]; sent.len()];
        let (sent, sums) = (sent.as_flattened(), received.as_flattened_mut());
        for [a, b] in self.edges.iter().map(|edge| edge.map(usize::from)) {
            add(&mut sums[a], &sent[b]);
            add(&mut sums[b], &sent[a]);
        }
        received
    }
}

/// The pairs of messages whose `slots` are within reach.
fn edges(slots: impl Iterator<Item = u16>) -> Box<[[u16; 2]]> {
    let mut messages: Vec<(u16, u16)> = slots.zip(0..).collect();
    messages.sort_unstable();
    let mut edges = Vec::new();
    for (index, &(slot, message)) in messages.iter().enumerate() {
        let later = messages[index + 1..].iter();
        let near = later.take_while(|(other, _)| usize::from(other - slot) <= MESSAGE_REACH);
        edges.extend(near.map(|&(_, other)| [message, other]));
    }
    edges.into()
}

/// The neurons of one sample. The lists have an entry for each node.
struct Activations {
    first: Vec<Row>,
    messages: Vec<[Row; 4]>,
    received: Vec<[Row; 4]>,
    outputs: Vec<Row>,
    pooled: [f32; POOLED_NEURONS],
    hidden: [f32; HIDDEN_NEURONS],
}

impl Trainable for GomokuNetwork<f32> {
    type Sample = GomokuSample;

    const BATCH_SIZE: usize = 256;
    const LEARNING_RATE: f32 = 0.006;

    fn random(rng: &mut Rng) -> Self {
        let mut network = Self::default();
        randomise(
            network.cell_pairs.as_flattened_mut().as_flattened_mut(),
            0.1,
            rng,
        );
        randomise(network.move_pairs.as_flattened_mut(), 0.1, rng);
        // A gate below zero would pass no gradient on to the messages. The outputs start lower, to make up for what comes through.
        for rows in network.cell_pairs.iter_mut() {
            add(&mut rows[GATE], &[0.15; _]);
            add(&mut rows[OUTPUT], &[-0.08; _]);
        }
        for heads in &mut network.heads {
            heads.value.randomise(rng);
            randomise(&mut heads.policy.biases, 0.3, rng);
        }
        network
    }

    fn samples(record: &GameRecord) -> Vec<GomokuSample> {
        let rules = record.variant.rules();
        let (mut board, slots) = (
            PatternBoard::new(&Game::new(rules, Mark::X)),
            message_slots(rules),
        );
        for &cell in &record.opening {
            board.play(rules.index(cell));
        }
        let mut samples = Vec::new();
        for (searched, target) in iter::zip(&record.moves, record.targets()) {
            samples.extend(GomokuSample::new(
                &board,
                &slots,
                rules.index(searched.best),
                target,
            ));
            board.play(rules.index(searched.played));
        }
        samples
    }

    fn backpropagate(&self, sample: &GomokuSample, gradient: &mut Self, _: &mut Rng) -> Loss {
        let activations = self.forward(sample);
        let Activations { pooled, hidden, .. } = &activations;
        let mut output_deltas = vec![ZERO; sample.nodes.len()];
        let (policy, hidden_deltas) =
            self.backpropagate_policy(sample, &activations, &mut output_deltas, gradient);
        let (value, pooled_deltas) = self.heads[sample.heads].value.backpropagate(
            pooled,
            hidden,
            hidden_deltas,
            sample.target,
            &mut gradient.heads[sample.heads].value,
        );
        let pooled_deltas = through_activation(pooled, &pooled_deltas);
        self.backpropagate_nodes(
            sample,
            &activations,
            &pooled_deltas,
            output_deltas,
            gradient,
        );
        Loss { value, policy }
    }
}

impl GomokuNetwork<f32> {
    /// The same steps as the engine's `Evaluator::evaluate`.
    fn forward(&self, sample: &GomokuSample) -> Activations {
        let count = sample.nodes.len();
        let (mut first, mut messages) = (vec![ZERO; count], vec![[ZERO; 4]; count]);
        let [mut first_sum, mut output_sum, mut output_max] = [ZERO; 3];
        for (node, &patterns) in sample.nodes.iter().enumerate() {
            let sums = sum_of(patterns, |pair| &self.cell_pairs[pair][FIRST]);
            for (message, pair) in iter::zip(&mut messages[node], patterns.0) {
                *message = activated(each(
                    &sums,
                    &self.cell_pairs[pair.index()][MESSAGE],
                    |a, b| a + b,
                ));
            }
            first[node] = activated(sums);
            add_scaled(&mut first_sum, &first[node], POOLING_FACTOR);
        }
        let (received, mut outputs) = (sample.exchange(&messages), vec![ZERO; count]);
        for (node, &patterns) in sample.nodes.iter().enumerate() {
            let mut sums = sum_of(patterns, |pair| &self.cell_pairs[pair][OUTPUT]);
            for (received, pair) in iter::zip(&received[node], patterns.0) {
                let smaller = |a, b| if a < b { a } else { b };
                add(
                    &mut sums,
                    &each(received, &self.cell_pairs[pair.index()][GATE], smaller),
                );
            }
            outputs[node] = activated(sums);
            add_scaled(&mut output_sum, &outputs[node], POOLING_FACTOR);
            output_max = each(
                &output_max,
                &outputs[node],
                |a, b| if a > b { a } else { b },
            );
        }
        let pooled = activated(joined(&[first_sum, output_sum, output_max]));
        Activations {
            first,
            messages,
            received,
            outputs,
            pooled,
            hidden: self.heads[sample.heads].value.hidden(&pooled),
        }
    }

    fn policy_inputs(&self, sample_move: &SampleMove, outputs: &[Row]) -> [f32; POLICY_INPUTS] {
        let SampleMove {
            patterns,
            context,
            node,
        } = *sample_move;
        let mut own = sum_of(patterns, |pair| &self.move_pairs[pair]);
        add(&mut own, &self.move_contexts[context.index()]);
        let output = node.map_or(ZERO, |node| outputs[usize::from(node)]);
        joined(&[activated(own), output])
    }

    /// Returns the loss and the deltas of the hidden neurons, and adds to the `output_deltas`.
    fn backpropagate_policy(
        &self,
        sample: &GomokuSample,
        Activations {
            outputs, hidden, ..
        }: &Activations,
        output_deltas: &mut [Row],
        gradient: &mut Self,
    ) -> (f64, [f32; HIDDEN_NEURONS]) {
        if sample.moves.is_empty() {
            return (0.0, [0.0; _]);
        }
        let layer = &self.heads[sample.heads].policy;
        let weights = layer.forward(hidden);
        let inputs: Vec<_> = sample
            .moves
            .iter()
            .map(|it| self.policy_inputs(it, outputs))
            .collect();
        let mut errors: Vec<f32> = inputs.iter().map(|inputs| dot(&weights, inputs)).collect();
        let loss = softmax_loss(&mut errors, 0);

        let ([own_weights, output_weights], mut weight_deltas) = (split(&weights), [0.0; _]);
        for (it, (inputs, error)) in iter::zip(&sample.moves, iter::zip(&inputs, errors)) {
            add_scaled(&mut weight_deltas, inputs, error);
            let [own, _] = split(inputs);
            let mut deltas = ZERO;
            add_scaled(&mut deltas, &through_activation(&own, &own_weights), error);
            add(&mut gradient.move_contexts[it.context.index()], &deltas);
            for pair in it.patterns.0 {
                add(&mut gradient.move_pairs[pair.index()], &deltas);
            }
            if let Some(node) = it.node {
                add_scaled(
                    &mut output_deltas[usize::from(node)],
                    &output_weights,
                    POLICY_LOSS_WEIGHT * error,
                );
            }
        }
        let hidden_deltas = layer.backpropagate(
            hidden,
            &weight_deltas,
            &mut gradient.heads[sample.heads].policy,
        );
        (loss, hidden_deltas.map(|delta| POLICY_LOSS_WEIGHT * delta))
    }

    fn backpropagate_nodes(
        &self,
        sample: &GomokuSample,
        activations: &Activations,
        pooled_deltas: &[f32; POOLED_NEURONS],
        output_deltas: Vec<Row>,
        gradient: &mut Self,
    ) {
        let [first_sum_deltas, output_sum_deltas, mut max_deltas] = split(pooled_deltas);
        let [_, _, output_max] = split(&activations.pooled);
        let mut received_deltas = vec![[ZERO; 4]; sample.nodes.len()];
        for (node, (&patterns, mut deltas)) in iter::zip(&sample.nodes, output_deltas).enumerate() {
            let output = &activations.outputs[node];
            add_scaled(&mut deltas, &output_sum_deltas, POOLING_FACTOR);
            // The delta of a maximum goes to the first node that has it.
            let (unclaimed, claimed) = split_where_below(output, &output_max, &max_deltas);
            max_deltas = unclaimed;
            add(&mut deltas, &claimed);
            let deltas = through_activation(output, &deltas);
            for (direction, pair) in patterns.0.into_iter().enumerate() {
                let (received, gate) = (
                    &activations.received[node][direction],
                    &self.cell_pairs[pair.index()][GATE],
                );
                let (of_received, of_gate) = split_where_below(received, gate, &deltas);
                received_deltas[node][direction] = of_received;
                add(&mut gradient.cell_pairs[pair.index()][GATE], &of_gate);
                add(&mut gradient.cell_pairs[pair.index()][OUTPUT], &deltas);
            }
        }

        let message_deltas = sample.exchange(&received_deltas);
        for (node, &patterns) in sample.nodes.iter().enumerate() {
            let mut deltas = ZERO;
            let pooled = through_activation(&activations.first[node], &first_sum_deltas);
            add_scaled(&mut deltas, &pooled, POOLING_FACTOR);
            for (direction, pair) in patterns.0.into_iter().enumerate() {
                let message = &activations.messages[node][direction];
                let of_message = through_activation(message, &message_deltas[node][direction]);
                add(&mut gradient.cell_pairs[pair.index()][MESSAGE], &of_message);
                add(&mut deltas, &of_message);
            }
            for pair in patterns.0 {
                add(&mut gradient.cell_pairs[pair.index()][FIRST], &deltas);
            }
        }
    }
}

fn each(first: &Row, second: &Row, combine: impl Fn(f32, f32) -> f32) -> Row {
    array::from_fn(|n| combine(first[n], second[n]))
}

/// Divides `deltas` in two: those of the neurons in which `first` is below `second`, and the rest.
fn split_where_below(first: &Row, second: &Row, deltas: &Row) -> (Row, Row) {
    let below = array::from_fn(|n| if first[n] < second[n] { deltas[n] } else { 0.0 });
    (below, each(deltas, &below, |all, below| all - below))
}

fn joined<const N: usize>(rows: &[Row]) -> [f32; N] {
    let mut neurons = [0.0; N];
    neurons.copy_from_slice(rows.as_flattened());
    neurons
}

fn split<const ROWS: usize>(neurons: &[f32]) -> [Row; ROWS] {
    array::from_fn(|row| neurons.as_chunks().0[row])
}

/// The sum of the `row` for each pair's index.
fn sum_of<'n>(patterns: CellPatterns, row: impl Fn(usize) -> &'n Row) -> Row {
    let mut sums = ZERO;
    for pair in patterns.0 {
        add(&mut sums, row(pair.index()));
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::{super::training::to_float, *};
    use crate::{
        Rules,
        engine::{
            gomoku::{evaluator::Evaluator, network::NETWORK},
            network::{LOGIT_SCALE, ONE},
            tactics::casual_move,
            transposition::TranspositionTable,
        },
    };

    /// Returns whether the search would ask the network about `game`.
    fn check_agreement(
        trained: &GomokuNetwork<f32>,
        evaluator: &mut Evaluator,
        game: &Game,
    ) -> bool {
        let (rules, board) = (game.rules(), PatternBoard::new(game));
        let forced = ThreatStatus::of(&board).forced_moves();
        let cells = forced.unwrap_or_else(|| board.active_cells());
        let first = cells.first().unwrap_or(0);
        let Some(sample) = GomokuSample::new(&board, &message_slots(rules), first, 0.5) else {
            return false;
        };
        let (activations, heads) = (trained.forward(&sample), &trained.heads[sample.heads]);
        let log_odds = evaluator.evaluate(&board) as f32 / f32::from(ONE);
        let error = log_odds - heads.value.log_odds(&activations.hidden);
        assert!(error.abs() < 0.05, "{error} in\n{game}");

        let (weights, mut moves) = (
            heads.policy.forward(&activations.hidden),
            sample.moves.iter(),
        );
        evaluator.policy(&board, cells, |_, logit| {
            let inputs = trained.policy_inputs(moves.next().unwrap(), &activations.outputs);
            let error = logit as f32 / LOGIT_SCALE as f32 - dot(&weights, &inputs);
            assert!(error.abs() < 0.2, "{error} in\n{game}");
        });
        true
    }

    #[test]
    fn the_integer_network_agrees_with_the_trained_one_on_many_boards() {
        let trained: GomokuNetwork<f32> = to_float(NETWORK.clone());
        let (rng, mut compared) = (&mut Rng::with_seed(1), 0);
        for _ in 0..150 {
            let (rows, cols) = (rng.usize(Rules::SIDES), rng.usize(Rules::SIDES));
            let k = rng.usize(3..=rows.max(cols).min(8));
            let rules = Rules::new(rows, cols, k).unwrap();
            let rules = if rng.bool() { rules.exact() } else { rules };
            let (mut game, evaluator) = (
                Game::new(rules, Mark::X),
                &mut Evaluator::new(&NETWORK, rules, TranspositionTable::new(0)),
            );
            while !game.is_over() && game.moves().len() < 30 {
                compared += usize::from(check_agreement(&trained, evaluator, &game));
                game.play(casual_move(&game, rng)).unwrap();
            }
        }
        assert!(compared > 1000, "{compared}");
    }
}
