//! Move ordering. The sooner the best move is searched, the more alpha-beta can cut off.

use std::cmp::Reverse;

use super::{board::PatternBoard, cell_set::CellSet, evaluator::Evaluator};
use crate::engine::neurons::with_simd;

/// One position's moves, as the index on the stack at which they start.
#[derive(Clone, Copy)]
pub struct MoveList(usize);

/// A priority and a cell in one number, so that vector instructions can find the best move of a list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OrderedMove(i32);

impl OrderedMove {
    const CELL_BITS: u32 = 9;

    fn new(cell: usize, priority: i32) -> Self {
        Self(priority << Self::CELL_BITS | cell as i32)
    }

    fn cell(self) -> usize {
        self.0 as usize % (1 << Self::CELL_BITS)
    }

    fn priority(self) -> i32 {
        self.0 >> Self::CELL_BITS
    }
}

pub struct GomokuMoveOrder {
    countermove_bonus: i32,
    /// The unsearched moves of every position from the root to the current one. Sharing one stack saves an
    /// allocation at every node.
    stack: Vec<OrderedMove>,
    /// Killer moves: for each ply, the last move that caused a cutoff there. Only the proof search gains by them.
    killers: Vec<Option<usize>>,
    /// Countermoves: for each cell and side, that side's last reply to the cell that caused a cutoff.
    countermoves: Vec<[Option<usize>; 2]>,
}

impl GomokuMoveOrder {
    pub fn new(countermove_bonus: i32, cells: usize) -> Self {
        Self {
            countermove_bonus,
            stack: Vec::new(),
            killers: vec![None; cells + 1],
            countermoves: vec![[None; 2]; cells],
        }
    }

    /// Gives each of `cells` a priority, and pushes them on the stack.
    pub fn push_list(
        &mut self,
        board: &PatternBoard,
        evaluator: &mut Evaluator,
        cells: CellSet,
    ) -> MoveList {
        let countermove = board
            .earlier_move(1)
            .and_then(|last| self.countermoves[last][board.mover()]);
        let list = MoveList(self.stack.len());
        evaluator.policy(board, cells, |cell, logit| {
            let bonus = if countermove == Some(cell) {
                self.countermove_bonus
            } else {
                0
            };
            self.stack.push(OrderedMove::new(cell, logit + bonus));
        });
        list
    }

    /// Takes the cell with the highest priority off `list`. Most lists are cut off after a move or two,
    /// so this is cheaper than sorting them.
    pub fn pop_best(&mut self, MoveList(start): MoveList) -> Option<(usize, i32)> {
        let moves = &self.stack[start..];
        let best = with_simd!(_ => moves.iter().fold(i32::MIN, |best, it| best.max(it.0)));
        let index = moves.iter().position(|it| it.0 == best)?;
        let best = self.stack.swap_remove(start + index);
        Some((best.cell(), best.priority()))
    }

    /// The last move that caused a cutoff at `ply`.
    pub fn killer(&self, ply: i32) -> Option<usize> {
        self.killers[ply as usize]
    }

    /// Drops what is left of a list.
    pub fn discard(&mut self, MoveList(start): MoveList) {
        self.stack.truncate(start);
    }

    /// Takes all cells off `list`, the highest priority first.
    pub fn pop_all(&mut self, MoveList(start): MoveList) -> Vec<usize> {
        self.stack[start..].sort_unstable_by_key(|&it| Reverse(it));
        self.stack.drain(start..).map(OrderedMove::cell).collect()
    }

    /// A move that caused a cutoff is searched early in similar positions.
    pub fn record_cutoff(&mut self, board: &PatternBoard, cell: usize, ply: i32) {
        self.killers[ply as usize] = Some(cell);
        if let Some(last) = board.earlier_move(1) {
            self.countermoves[last][board.mover()] = Some(cell);
        }
    }
}
