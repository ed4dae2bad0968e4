//! Move ordering for Ultimate: the network's policy, adjusted by what this search has learned so far.

use super::{evaluator::UltimateEvaluator, node::UltimateNode};
use crate::{
    engine::{
        move_stack::{MoveList, MoveStack},
        neurons::with_simd,
        side::Side,
    },
    rules::ultimate::UltimateSquare,
};

/// A history score stays within this distance of zero.
const MAX_HISTORY: i32 = 1 << 10;

pub struct UltimateMoveOrder {
    pub stack: MoveStack,
    /// The history heuristic: for each side and square, a score that rises when a move there causes a
    /// cutoff, and falls when it fails to. A move that worked elsewhere is searched early.
    history: History,
    /// What the highest history score adds to a priority.
    max_history_bonus: i32,
}

struct History([[i32; UltimateSquare::COUNT]; 2]);

impl History {
    fn add(&mut self, mover: Side, square: usize, change: i32) {
        let score = &mut self.0[mover][square];
        // The second term pulls the score towards zero, which keeps it within the limit.
        *score += change - *score * change.abs() / MAX_HISTORY;
    }
}

impl UltimateMoveOrder {
    pub fn new(max_history_bonus: i32) -> Self {
        Self {
            stack: MoveStack::default(),
            history: History([[0; _]; _]),
            max_history_bonus,
        }
    }

    /// Gives each legal move a priority, and pushes them on the stack.
    pub fn push_list(&mut self, node: &UltimateNode, evaluator: &UltimateEvaluator) -> MoveList {
        let list = self.stack.start_list();
        let history = &self.history.0[node.mover()];
        with_simd!(simd => evaluator.policy(simd, node, #[inline(always)] |square, logit| {
            let bonus = history[square] * self.max_history_bonus / MAX_HISTORY;
            self.stack.push(square, logit + bonus);
        }));
        list
    }

    /// Rewards a move on `square` for the cutoff that it caused.
    pub fn record_cutoff(&mut self, mover: Side, square: usize, depth: i32) {
        self.history.add(mover, square, reward(depth));
    }

    /// The last move that was picked from `list` has caused a cutoff, so the earlier ones were searched in vain.
    pub fn record_failures(&mut self, mover: Side, list: &MoveList, depth: i32) {
        for square in self.stack.picked_earlier(list) {
            self.history.add(mover, square, -reward(depth));
        }
    }
}

fn reward(depth: i32) -> i32 {
    depth.min(MAX_HISTORY / 8)
}
