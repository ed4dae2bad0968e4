//! Move ordering for Ultimate: the network's policy, adjusted by what this search has learned so far.

use std::{cmp::Reverse, ops::Range};

use super::{network::UltimateNetwork, node::UltimateNode};
use crate::{
    engine::{neurons::with_simd, side::Side},
    rules::ultimate::UltimateSquare,
};

/// A history score stays within this distance of zero.
const MAX_HISTORY: i32 = 1 << 10;

#[derive(Clone, Copy)]
pub struct OrderedMove {
    pub square: UltimateSquare,
    pub priority: i32,
}

pub struct UltimateMoveOrder {
    /// The moves of every position from the root to the current one. Sharing one stack saves an
    /// allocation at every node.
    stack: Vec<OrderedMove>,
    /// The history heuristic: for each side and square, a score that rises when a move there causes a
    /// cutoff, and falls when it fails to. A move that worked elsewhere is searched early.
    history: [[i32; UltimateSquare::COUNT]; 2],
    /// What the highest history score adds to a priority.
    max_history_bonus: i32,
}

impl UltimateMoveOrder {
    pub fn new(max_history_bonus: i32) -> Self {
        Self {
            stack: Vec::new(),
            history: [[0; _]; _],
            max_history_bonus,
        }
    }

    /// Pushes the legal moves on the stack, the highest priority first, and returns where they lie.
    /// The table's move is raised to the front.
    pub fn push_list(
        &mut self,
        node: &UltimateNode,
        network: &UltimateNetwork<i16>,
        table_move: Option<usize>,
    ) -> Range<usize> {
        let first = self.stack.len();
        with_simd!(simd => {
            let activations = network.activations(simd, &node.accumulator, &node.position);
            for square in node.position.legal_squares() {
                let history = self.history[node.mover()][square.index()];
                let priority = network.policy_logit(&activations, square)
                    + history * self.max_history_bonus / MAX_HISTORY;
                self.stack.push(OrderedMove { square, priority });
            }
        });
        let moves = &mut self.stack[first..];
        moves.sort_by_key(|it| Reverse(it.priority));
        if let Some(rank) = moves
            .iter()
            .position(|it| Some(it.square.index()) == table_move)
        {
            moves[rank].priority = moves[0].priority;
            moves[..=rank].rotate_right(1);
        }
        first..self.stack.len()
    }

    pub fn get(&self, index: usize) -> OrderedMove {
        self.stack[index]
    }

    pub fn discard(&mut self, list: Range<usize>) {
        self.stack.truncate(list.start);
    }

    /// Rewards the move at `index`, which caused a cutoff, at the expense of those from `first` up to it.
    pub fn record_cutoff(&mut self, mover: Side, first: usize, index: usize, depth: i32) {
        let reward = depth.min(MAX_HISTORY / 8);
        for searched in first..=index {
            let change = if searched == index { reward } else { -reward };
            let history = &mut self.history[mover][self.stack[searched].square.index()];
            // The second term pulls the score towards zero, which keeps it within the limit.
            *history += change - *history * reward / MAX_HISTORY;
        }
    }
}
