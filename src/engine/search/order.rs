//! Which moves of a position are tried, and in what order.

use std::cmp::Reverse;

use super::{Search, cell_set::CellSet, choice::Choice, promise::Threat, tuning, weights};
use crate::{Cell, engine::sorting::best_first};

/// A move that is waiting to be tried.
#[derive(Clone, Copy)]
pub struct Listed {
    pub cell: usize,
    pub priority: i32,
}

impl Search<'_, '_> {
    /// Every cell that builds something for either side.
    pub(super) fn sensible_moves(&self) -> CellSet {
        let mover = self.board.mover();
        self.board.cells_from(mover, Threat::Active)
            | self.board.cells_from(mover.other(), Threat::Active)
    }

    /// Appends `cells` to the list of moves.
    pub(super) fn list_moves(&mut self, cells: CellSet, ply: i32) {
        let (board, mover) = (&self.board, self.board.mover());
        let in_line_with = |plies_ago| {
            board
                .earlier_move(plies_ago)
                .map_or_else(CellSet::default, |cell| board.in_line_with(cell))
        };
        let (follow_ups, answers) = (in_line_with(2), in_line_with(1));
        let killer = self.path[ply.unsigned_abs() as usize].killer;
        let counter = board
            .earlier_move(1)
            .and_then(|last| self.counters[last][mover]);
        let priority = |cell| {
            let bonus = |applies: bool, bonus: i32| i32::from(applies) * bonus;
            i32::from(board.promise(cell, mover).attack)
                + i32::from(board.promise(cell, mover.other()).defence)
                + bonus(follow_ups.contains(cell), weights::FOLLOW_UP)
                + bonus(answers.contains(cell), weights::ANSWER)
                + bonus(killer == Some(cell), tuning::KILLER_BONUS)
                + bonus(counter == Some(cell), tuning::COUNTER_BONUS)
        };
        self.moves.extend(cells.iter().map(|cell| Listed {
            cell,
            priority: priority(cell),
        }));
    }

    /// Takes the most promising of the moves from `first` on off the list. Most lists are left after a
    /// move or two, so they are never sorted.
    pub(super) fn take_next_move(&mut self, first: usize) -> Option<Listed> {
        let listed = self.moves[first..].iter().enumerate();
        let (index, _) = listed.min_by_key(|(_, listed)| Reverse(listed.priority))?;
        Some(self.moves.swap_remove(first + index))
    }

    /// The `count` moves that look best before any search, of those that do not lose to a plain threat.
    pub fn tempting_moves(&mut self, count: usize) -> Vec<Cell> {
        let moves = match Choice::on(&self.board) {
            Choice::Decided { cell, .. } | Choice::Block(cell) => vec![cell],
            Choice::Defend(cells) => self.in_order(cells, 0),
            Choice::Free => self.in_order(self.sensible_moves(), 0),
        };
        moves
            .into_iter()
            .take(count)
            .map(|cell| self.cell(cell))
            .collect()
    }

    /// All of `cells`, the most promising first.
    pub(super) fn in_order(&mut self, cells: CellSet, ply: i32) -> Vec<usize> {
        let first = self.moves.len();
        self.list_moves(cells, ply);
        let mut listed = self.moves.split_off(first);
        best_first(&mut listed, |listed| listed.priority.into());
        listed.into_iter().map(|listed| listed.cell).collect()
    }

    /// A move that refuted one position is tried early in its neighbours.
    pub(super) fn note_refutation(&mut self, cell: usize, ply: i32) {
        self.path[ply.unsigned_abs() as usize].killer = Some(cell);
        if let Some(last) = self.board.earlier_move(1) {
            self.counters[last][self.board.mover()] = Some(cell);
        }
    }
}
