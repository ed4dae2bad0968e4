//! Runs [gomoku's network](super::network) on the positions of one search.

use std::iter;

use super::{
    board::{PatternBoard, lanes},
    cell_set::CellSet,
    network::{
        CELL_NEURONS, FIRST, GATE, GomokuNetwork, HIDDEN_NEURONS, Heads, MESSAGE, MESSAGE_REACH,
        MoveContext, OUTPUT, POOLED_NEURONS, POOLING_DIVISOR, Row, must_defend,
    },
    pattern::CellPatterns,
    policy_cache::PolicyCache,
};
use crate::{
    Rules,
    engine::{
        network,
        neurons::{Neurons, Simd, with_simd},
        transposition::TranspositionTable,
    },
};

type CellNeurons<S> = Neurons<S, CELL_NEURONS>;

/// A cell's neurons, aligned so that they never lie across two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Stored([i16; CELL_NEURONS]);

const ZERO: [i16; CELL_NEURONS] = [0; _];

/// For each cell and direction, the index of its message. The indices run along each row, column and diagonal in
/// turn, with a gap between two that no message crosses.
pub fn message_slots(rules: Rules) -> Vec<[u16; 4]> {
    let (mut slots, mut next) = (vec![[0; 4]; rules.area()], 0);
    for (direction, lane) in lanes(rules) {
        next += MESSAGE_REACH as u16;
        for cell in lane.cells() {
            slots[rules.index(cell)][direction] = next;
            next += 1;
        }
    }
    slots
}

/// A strong cell, as the side to move sees it.
#[derive(Clone, Copy)]
struct GraphNode {
    cell: usize,
    patterns: CellPatterns,
    slots: [u16; 4],
}

/// The network's forward pass. It keeps the activations of the last position, because the search usually
/// asks for that position's policy next.
pub struct Evaluator<'n> {
    network: &'n GomokuNetwork<i16>,
    /// From [`message_slots`].
    slots: Vec<[u16; 4]>,
    /// The evaluation cache. Each pass of the search meets the positions of the last one again.
    scores: TranspositionTable<u64>,
    policies: PolicyCache,
    /// The hash of the position that the fields below describe.
    evaluated: Option<u64>,
    strong: CellSet,
    /// One for each strong cell.
    nodes: Vec<GraphNode>,
    /// By slot. It is zero for a cell that is not strong.
    messages: Vec<Stored>,
    /// By cell, and zero likewise.
    outputs: Vec<Stored>,
    hidden: [i16; HIDDEN_NEURONS],
}

impl<'n> Evaluator<'n> {
    /// The `scores` must be of the same `network`, and under the same `rules`.
    pub fn new(
        network: &'n GomokuNetwork<i16>,
        rules: Rules,
        scores: TranspositionTable<u64>,
    ) -> Self {
        let slots = message_slots(rules);
        let last_slot = slots.iter().flatten().max().copied().unwrap_or(0);
        Self {
            network,
            slots,
            evaluated: None,
            policies: PolicyCache::new(scores.slots()),
            scores,
            strong: CellSet::default(),
            nodes: Vec::new(),
            messages: vec![Stored(ZERO); usize::from(last_slot) + MESSAGE_REACH + 1],
            outputs: vec![Stored(ZERO); rules.area()],
            hidden: [0; _],
        }
    }

    pub fn prefetch(&self, board: &PatternBoard) {
        self.scores.prefetch(board.hash());
    }

    /// The score for the side to move.
    pub fn evaluate(&mut self, board: &PatternBoard) -> i32 {
        if let Some(score) = self.scores.probe(board.hash()) {
            return score as i32;
        }
        let score = self.forward(board);
        self.scores.store(board.hash(), score as u64);
        score
    }

    /// The forward pass, which returns the score.
    fn forward(&mut self, board: &PatternBoard) -> i32 {
        self.evaluated = Some(board.hash());
        with_simd!(simd => {
            self.clear(board.strong_cells());
            let first_sum = self.send_messages(simd, board);
            let (output_sum, output_max) = self.receive_messages(simd);
            let pooled: Neurons<_, POOLED_NEURONS> = Neurons::joined([
                first_sum.divided_by(POOLING_DIVISOR),
                output_sum.divided_by(POOLING_DIVISOR),
                output_max,
            ]);
            let value = &self.heads_for(board).value;
            let hidden = value.hidden(&pooled.clipped_relu());
            self.hidden = hidden.values;
            value.score(&hidden)
        })
    }

    /// Gives `found` each of `cells`, with the policy's logit for a move there.
    pub fn policy(
        &mut self,
        board: &PatternBoard,
        cells: CellSet,
        mut found: impl FnMut(usize, i32),
    ) {
        if let Some(logits) = self.policies.get(board, cells) {
            return iter::zip(cells.iter(), logits).for_each(|(cell, &logit)| found(cell, logit));
        }
        if self.evaluated != Some(board.hash()) {
            self.forward(board);
        }
        let (network, mover, context_of) = (self.network, board.mover(), MoveContext::on(board));
        with_simd!(simd => {
            let weights = self.heads_for(board).policy.forward(&Neurons::new(simd, self.hidden));
            let logits = self.policies.store(board, cells);
            for cell in cells.iter() {
                let patterns = board.both_patterns(cell).seen_by(mover);
                let context = &network.move_contexts[context_of(cell).index()];
                let own = sum_of(simd, patterns.0.map(|pair| &network.move_pairs[pair.index()])) + context;
                let output = Neurons::new(simd, self.outputs[cell].0);
                let inputs = Neurons::joined([own.clipped_relu(), output]);
                let logit = network::policy_logit(&weights.values, &inputs);
                logits.push(logit);
                found(cell, logit);
            }
        });
    }

    fn heads_for(&self, board: &PatternBoard) -> &'n Heads<i16> {
        &self.network.heads[usize::from(must_defend(board))]
    }

    /// Zeroes the cells that were nodes and are not `strong` now. The others are about to be overwritten.
    #[inline(always)]
    fn clear(&mut self, strong: CellSet) {
        for cell in self.strong.without(strong).iter() {
            self.outputs[cell] = Stored(ZERO);
            for slot in self.slots[cell] {
                self.messages[usize::from(slot)] = Stored(ZERO);
            }
        }
        self.strong = strong;
        self.nodes.clear();
    }

    /// Lists the nodes, and returns the sum of their first layers.
    #[inline(always)]
    fn send_messages<S: Simd>(&mut self, simd: S, board: &PatternBoard) -> CellNeurons<S> {
        let (cell_pairs, mover) = (&**self.network.cell_pairs, board.mover());
        let messages = &mut self.messages[..];
        let mut sum = Neurons::new(simd, ZERO);
        for cell in self.strong.iter() {
            let (patterns, slots) = (board.both_patterns(cell).seen_by(mover), self.slots[cell]);
            let rows = patterns.0.map(|pair| &cell_pairs[pair.index()]);
            let first = sum_of(simd, rows.map(|rows| &rows[FIRST]));
            for (rows, slot) in iter::zip(rows, slots) {
                let message = (first + &rows[MESSAGE]).relu();
                messages[usize::from(slot)] = Stored(message.values);
            }
            sum = sum.saturating_add(&first.clipped_relu().values);
            self.nodes.push(GraphNode {
                cell,
                patterns,
                slots,
            });
        }
        sum
    }

    /// Works out the nodes' outputs, and returns their sum and their maximum.
    #[inline(always)]
    fn receive_messages<S: Simd>(&mut self, simd: S) -> (CellNeurons<S>, CellNeurons<S>) {
        let (cell_pairs, messages, outputs) = (
            &**self.network.cell_pairs,
            &self.messages[..],
            &mut self.outputs[..],
        );
        let [mut sum, mut max] = [Neurons::new(simd, ZERO); 2];
        for node in &self.nodes {
            let rows = node.patterns.0.map(|pair| &cell_pairs[pair.index()]);
            let mut output = sum_of(simd, rows.map(|rows| &rows[OUTPUT]));
            for (rows, slot) in iter::zip(rows, node.slots) {
                let near = &messages[usize::from(slot) - MESSAGE_REACH..][..2 * MESSAGE_REACH + 1];
                let mut received = Neurons::new(simd, ZERO);
                for (before, after) in iter::zip(&near[..MESSAGE_REACH], &near[MESSAGE_REACH + 1..])
                {
                    received = received.saturating_add(&before.0).saturating_add(&after.0);
                }
                output = output + &received.min(&rows[GATE]).values;
            }
            let output = output.clipped_relu().values;
            (sum, max) = (sum.saturating_add(&output), max.max(&output));
            outputs[node.cell] = Stored(output);
        }
        (sum, max)
    }
}

#[inline(always)]
fn sum_of<S: Simd>(simd: S, [a, b, c, d]: [&Row<i16>; 4]) -> CellNeurons<S> {
    Neurons::new(simd, *a) + b + c + d
}
