//! Looks for a shorter win, once the main search has proved one.
//!
//! This is a threat-space search: the attacker makes fours and open threes, and the defender tries every
//! answer to them. A quiet move is far dearer, since every free cell answers it, so at most one is
//! allowed. The wins that it finds are proofs, as the main search's are.

use std::mem;

use super::{
    GomokuSearch, cell_threat::Threat, decided_score, mover_wins, pattern::Pattern,
    threats::ThreatStatus,
};
use crate::engine::{
    alpha_beta::{Bound, MAX_SHORTENING_STEPS, PROVED, TableEntry, WIN},
    budget::OutOfBudget,
};

/// [`ThreatStatus`] finds a quicker win without a search, unless it begins with a forced block.
const MIN_SEARCHED_PLIES: i32 = 5;
/// The most promising moves are tried as the quiet one.
const QUIET_MOVES_TRIED: usize = 6;
/// The steps that each limit gets at its first attempt. They double at each further attempt.
const FIRST_ATTEMPT_STEPS: u64 = 500;
/// They keep this search's failures apart from the main search's entries for the same positions.
const FAILURE_KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];

/// A proved end of the game.
#[derive(Clone, Copy)]
pub struct Proof {
    /// The quickest win of the side to move, or its longest resistance.
    pub cell: usize,
    /// Until the end. An odd number is a win for the side to move.
    pub plies: i32,
}

/// What an attack may still use.
#[derive(Clone, Copy)]
struct AttackLimit {
    plies: i32,
    has_quiet_move: bool,
    /// The attempt is given up at this step.
    last_step: u64,
}

impl AttackLimit {
    fn after_move(self) -> Self {
        let plies = self.plies - 1;
        Self { plies, ..self }
    }
}

impl GomokuSearch<'_, '_> {
    /// A quicker end than the root's proved `score` gives, if the budget finds one.
    ///
    /// Nothing tells which length is quick to prove or to rule out, so all are worked on in turn. The
    /// table keeps what an attempt has finished.
    pub(super) fn shorten(&mut self, score: i32) -> Option<Proof> {
        let shortest = MIN_SEARCHED_PLIES + i32::from(score < 0);
        let lengths = (shortest..WIN - score.abs()).step_by(2);
        let mut open: Vec<AttackLimit> = lengths
            .flat_map(|plies| {
                [false, true].map(|has_quiet_move| AttackLimit {
                    plies,
                    has_quiet_move,
                    last_step: 0,
                })
            })
            .collect();
        let (mut best, mut steps) = (None::<Proof>, FIRST_ATTEMPT_STEPS);
        let final_step = self.counter.steps() + MAX_SHORTENING_STEPS;
        while !open.is_empty() && self.counter.steps() < final_step && self.counter.spend(1).is_ok()
        {
            for mut limit in mem::take(&mut open) {
                if best.is_some_and(|best| best.plies <= limit.plies) {
                    continue;
                }
                limit.last_step = final_step.min(self.counter.steps() + steps);
                let result = if score > 0 {
                    self.wins_within(limit)
                } else {
                    self.loses_within(limit)
                };
                match result {
                    Ok(Some(proof)) => best = Some(proof),
                    Ok(None) => {}
                    Err(OutOfBudget) => open.push(limit),
                }
            }
            steps *= 2;
        }
        best
    }

    fn wins_within(&mut self, limit: AttackLimit) -> Result<Option<Proof>, OutOfBudget> {
        self.count_node(limit)?;
        let status = ThreatStatus::of(&self.board);
        if let ThreatStatus::Decided { cell, plies } = status {
            return Ok((mover_wins(plies) && plies <= limit.plies).then_some(Proof { cell, plies }));
        }
        if let Some(proof) = self.stored_win().filter(|proof| proof.plies <= limit.plies) {
            return Ok(Some(proof));
        }
        let failure_hash = self.board.hash() ^ FAILURE_KEYS[usize::from(limit.has_quiet_move)];
        let has_failed = |failure: TableEntry| failure.depth >= limit.plies;
        if limit.plies < MIN_SEARCHED_PLIES
            || self.table.probe(failure_hash).is_some_and(has_failed)
        {
            return Ok(None);
        }

        for cell in self.attacks(status, limit) {
            if let Some(loss) =
                self.with_move(cell, |search| search.loses_within(limit.after_move()))?
            {
                self.move_order
                    .record_cutoff(&self.board, cell, self.board.ply());
                return Ok(Some(self.record_proof(cell, loss.plies + 1)));
            }
        }
        let failure = TableEntry {
            score: 0,
            bound: Bound::Upper,
            depth: limit.plies,
            best_move: 0,
        };
        self.table.store(failure_hash, failure);
        Ok(None)
    }

    /// `limit` has at least 4 plies, so the moves that are no defence against a fork lose in time too.
    fn loses_within(&mut self, mut limit: AttackLimit) -> Result<Option<Proof>, OutOfBudget> {
        self.count_node(limit)?;
        let status = ThreatStatus::of(&self.board);
        if let ThreatStatus::Decided { cell, plies } = status {
            return Ok(
                (!mover_wins(plies) && plies <= limit.plies).then_some(Proof { cell, plies })
            );
        }
        let defences = match status.forced_moves() {
            Some(cells) => cells,
            None if mem::take(&mut limit.has_quiet_move) => self.board.free_cells(),
            None => return Ok(None),
        };
        let mut longest: Option<Proof> = None;
        for cell in self
            .move_order
            .sorted(&self.board, defences, self.board.ply())
        {
            let Some(win) =
                self.with_move(cell, |search| search.wins_within(limit.after_move()))?
            else {
                self.move_order
                    .record_cutoff(&self.board, cell, self.board.ply());
                return Ok(None);
            };
            let plies = win.plies + 1;
            if longest.is_none_or(|longest| plies > longest.plies) {
                longest = Some(Proof { cell, plies });
            }
        }
        Ok(longest.map(|Proof { cell, plies }| self.record_proof(cell, plies)))
    }

    /// The moves that the attacker tries, the most promising first.
    fn attacks(&mut self, status: ThreatStatus, limit: AttackLimit) -> Vec<usize> {
        let (board, mover) = (&self.board, self.board.mover());
        let is_forcing = |cell: usize| {
            let patterns = board.patterns(cell, mover);
            patterns.into_iter().any(|it| it >= Pattern::OpenThree)
        };
        let active = board.cells_with_at_least(mover, Threat::Active);
        match status {
            ThreatStatus::Decided { cell, .. } | ThreatStatus::MustBlock(cell) => vec![cell],
            ThreatStatus::MustDefend(cells) => self.move_order.sorted(board, cells, board.ply()),
            ThreatStatus::Quiet if limit.has_quiet_move => {
                let sorted = self.move_order.sorted(board, active, board.ply());
                let (mut moves, quiet): (Vec<usize>, Vec<usize>) =
                    sorted.into_iter().partition(|&cell| is_forcing(cell));
                moves.extend(quiet.into_iter().take(QUIET_MOVES_TRIED));
                moves
            }
            ThreatStatus::Quiet => {
                let forcing = active.iter().filter(|&cell| is_forcing(cell)).collect();
                self.move_order.sorted(board, forcing, board.ply())
            }
        }
    }

    fn count_node(&mut self, limit: AttackLimit) -> Result<(), OutOfBudget> {
        if self.counter.steps() >= limit.last_step {
            return Err(OutOfBudget);
        }
        self.counter.nodes += 1;
        self.counter.spend(self.board.move_cost())
    }

    fn stored_win(&self) -> Option<Proof> {
        let entry = self.probe().filter(|entry| entry.is_at_least(PROVED))?;
        Some(Proof {
            cell: entry.best_move,
            plies: WIN - entry.score - self.board.ply(),
        })
    }

    /// The table gives the expected line, and may outlive this search.
    fn record_proof(&mut self, cell: usize, plies: i32) -> Proof {
        self.store_proof(decided_score(plies, self.board.ply()), cell);
        Proof { cell, plies }
    }
}
