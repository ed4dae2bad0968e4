//! Turns a likely win into a proof, by searching the defences that the main search pruned.
//!
//! This is how a quiet move, which threatens nothing yet, can be proved to win. A proved score is `None`
//! if searches of at most `max_depth` do not prove one.

use super::{
    GomokuSearch, LIKELY, decided_score, negamax::Node, parameters::MAX_PLIES,
    threats::ThreatStatus,
};
use crate::engine::{
    alpha_beta::{Bound, ONE_PLY, PROVED, SearchWindow, TableEntry, WIN},
    budget::OutOfBudget,
};

/// The best move of a side that seems lost: one that was not refuted, or else the slowest to lose.
#[derive(Clone, Copy)]
pub(super) struct Defence {
    pub cell: usize,
    /// The score, if every move is proved to lose.
    pub proved_loss: Option<i32>,
}

impl GomokuSearch<'_, '_> {
    /// Proves that every reply to `cell` loses.
    pub(super) fn verify_winning_move(
        &mut self,
        cell: usize,
        max_depth: i32,
        ply: i32,
    ) -> Result<Option<i32>, OutOfBudget> {
        let defence = self.with_move(cell, |search| search.verify_loss(max_depth, ply + 1))?;
        let win = defence.and_then(|it| it.proved_loss).map(|score| -score);
        if let Some(score) = win {
            self.store_proof(score, cell);
        }
        Ok(win)
    }

    /// Proves that every move of the side to move loses. `None` if it has no move.
    pub(super) fn verify_loss(
        &mut self,
        max_depth: i32,
        ply: i32,
    ) -> Result<Option<Defence>, OutOfBudget> {
        let board = &self.board;
        let status = ThreatStatus::of(board);
        if let ThreatStatus::Decided { cell, plies } = status {
            let proved_loss = Some(decided_score(plies, ply)).filter(|&score| score < 0);
            return Ok(Some(Defence { cell, proved_loss }));
        }
        let cells = status.forced_moves().unwrap_or_else(|| board.free_cells());
        let mut slowest: Option<Defence> = None;
        for cell in self.move_order.sorted(board, cells, ply) {
            let win = self.with_move(cell, |search| search.verify_win(max_depth, ply + 1))?;
            let proved_loss = win.map(|score| -score);
            if proved_loss.is_none() {
                self.store_escape(cell);
                return Ok(Some(Defence { cell, proved_loss }));
            }
            if slowest.is_none_or(|slowest| proved_loss > slowest.proved_loss) {
                slowest = Some(Defence { cell, proved_loss });
            }
        }
        if let Some(Defence {
            cell,
            proved_loss: Some(score),
        }) = slowest
        {
            self.store_proof(score, cell);
        }
        Ok(slowest)
    }

    /// Proves that the side to move wins. Most pruned defences are poor, so the search starts shallow.
    fn verify_win(&mut self, max_depth: i32, ply: i32) -> Result<Option<i32>, OutOfBudget> {
        if ply >= MAX_PLIES {
            return Ok(None);
        }
        for depth in (0..=max_depth).step_by(ONE_PLY as usize) {
            let window = SearchWindow::FULL;
            let score = self.negamax(Node { depth, ply, window })?;
            if score >= PROVED {
                return Ok(Some(score));
            }
            if score <= -LIKELY {
                break;
            }
            if score >= LIKELY
                && let Some(cell) = self.expected_move()
                && let Some(score) = self.verify_winning_move(cell, max_depth, ply)?
            {
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    /// Replaces the table's likely loss, so that the main search looks at this position again, and tries
    /// `defence` first. The entry has no depth, so it causes no cutoff.
    fn store_escape(&mut self, defence: usize) {
        self.store(TableEntry::without_depth(-WIN, Bound::Lower, defence));
    }
}
