//! Move ordering. The sooner the best move is searched, the more alpha-beta can cut off.

use super::{board::PatternBoard, cell_set::CellSet, evaluator::Evaluator};
use crate::engine::move_stack::{MoveList, MoveStack};

pub struct GomokuMoveOrder {
    countermove_bonus: i32,
    pub stack: MoveStack,
    /// Killer moves: for each ply, the last move that caused a cutoff there. Only the proof search gains by them.
    killers: Vec<Option<usize>>,
    /// Countermoves: for each cell and side, that side's last reply to the cell that caused a cutoff.
    countermoves: Vec<[Option<usize>; 2]>,
}

impl GomokuMoveOrder {
    pub fn new(countermove_bonus: i32, cells: usize) -> Self {
        Self {
            countermove_bonus,
            stack: MoveStack::default(),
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
        let list = self.stack.start_list();
        evaluator.policy(board, cells, |cell, logit| {
            let bonus = if countermove == Some(cell) {
                self.countermove_bonus
            } else {
                0
            };
            self.stack.push(cell, logit + bonus);
        });
        list
    }

    /// The last move that caused a cutoff at `ply`.
    pub fn killer(&self, ply: i32) -> Option<usize> {
        self.killers[ply as usize]
    }

    /// A move that caused a cutoff is searched early in similar positions.
    pub fn record_cutoff(&mut self, board: &PatternBoard, cell: usize, ply: i32) {
        self.killers[ply as usize] = Some(cell);
        if let Some(last) = board.earlier_move(1) {
            self.countermoves[last][board.mover()] = Some(cell);
        }
    }
}
