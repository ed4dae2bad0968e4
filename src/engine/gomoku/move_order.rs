//! Move ordering. The sooner the best move is searched, the more alpha-beta can cut off.

use std::cmp::Reverse;

use super::{
    board::PatternBoard,
    cell_set::CellSet,
    network::{GomokuNetwork, MoveContext},
};
use crate::engine::neurons::with_simd;

/// One position's moves, as the index on the stack at which they start.
#[derive(Clone, Copy)]
pub struct MoveList(usize);

pub struct GomokuMoveOrder<'n> {
    network: &'n GomokuNetwork<i16>,
    countermove_bonus: i32,
    /// The unsearched moves of every position from the root to the current one, each as a cell and its
    /// priority. Sharing one stack saves an allocation at every node.
    stack: Vec<(usize, i32)>,
    /// Killer moves: for each ply, the last move that caused a cutoff there. Only the proof search gains by them.
    killers: Vec<Option<usize>>,
    /// Countermoves: for each cell and side, that side's last reply to the cell that caused a cutoff.
    countermoves: Vec<[Option<usize>; 2]>,
}

impl<'n> GomokuMoveOrder<'n> {
    pub fn new(network: &'n GomokuNetwork<i16>, countermove_bonus: i32, cells: usize) -> Self {
        Self {
            network,
            countermove_bonus,
            stack: Vec::new(),
            killers: vec![None; cells + 1],
            countermoves: vec![[None; 2]; cells],
        }
    }

    /// Gives each of `cells` a priority, and pushes them on the stack.
    pub fn push_list(&mut self, board: &PatternBoard, cells: CellSet) -> MoveList {
        let mover = board.mover();
        let context_of = MoveContext::on(board);
        let countermove = board
            .earlier_move(1)
            .and_then(|last| self.countermoves[last][mover]);
        let list = MoveList(self.stack.len());
        with_simd!(simd => for cell in cells.iter() {
            let patterns = board.both_patterns(cell).seen_by(mover);
            let bonus = if countermove == Some(cell) { self.countermove_bonus } else { 0 };
            let priority = self.network.policy_logit(simd, patterns, context_of(cell)) + bonus;
            self.stack.push((cell, priority));
        });
        list
    }

    /// Takes the cell with the highest priority off `list`. Most lists are cut off after a move or two,
    /// so this is cheaper than sorting them.
    pub fn pop_best(&mut self, MoveList(start): MoveList) -> Option<(usize, i32)> {
        let moves = self.stack[start..].iter().enumerate();
        let (index, _) = moves.min_by_key(|&(_, &(_, priority))| Reverse(priority))?;
        Some(self.stack.swap_remove(start + index))
    }

    /// The last move that caused a cutoff at `ply`.
    pub fn killer(&self, ply: i32) -> Option<usize> {
        self.killers[ply as usize]
    }

    /// Drops what is left of a list.
    pub fn discard(&mut self, MoveList(start): MoveList) {
        self.stack.truncate(start);
    }

    /// All of `cells`, the highest priority first.
    pub fn sorted(&mut self, board: &PatternBoard, cells: CellSet) -> Vec<usize> {
        let MoveList(start) = self.push_list(board, cells);
        self.stack[start..].sort_by_key(|&(_, priority)| Reverse(priority));
        self.stack.drain(start..).map(|(cell, _)| cell).collect()
    }

    /// A move that caused a cutoff is searched early in similar positions.
    pub fn record_cutoff(&mut self, board: &PatternBoard, cell: usize, ply: i32) {
        self.killers[ply as usize] = Some(cell);
        if let Some(last) = board.earlier_move(1) {
            self.countermoves[last][board.mover()] = Some(cell);
        }
    }
}
