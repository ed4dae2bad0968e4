//! Looks for a shorter win, once the main search has proved one.
//!
//! This is a threat-space search: the attacker makes fours and open threes, and the defender tries every
//! answer to them. A quiet move is far dearer, since every free cell answers it, so only a few are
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
/// The most quiet moves in one line of an attack. A move that is already known to win is not counted.
const MAX_QUIET_MOVES: u64 = 3;
/// Only the most promising quiet moves of a position are tried.
const QUIET_MOVES_TRIED: usize = 6;
/// The steps that each limit gets at its first attempt. They double at each further attempt.
const FIRST_ATTEMPT_STEPS: u64 = 500;
/// Its multiples keep this search's failures apart from the main search's entries for the same positions.
const FAILURE_KEY: u64 = 0x9e37_79b9_7f4a_7c15;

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
    quiet_moves: u64,
    /// The attempt is given up at this step.
    last_step: u64,
}

impl AttackLimit {
    fn after_move(self) -> Self {
        let plies = self.plies - 1;
        Self { plies, ..self }
    }

    /// Few wins need several quiet moves, so each after the first leaves an attempt a quarter of the steps.
    fn share_of(self, steps: u64) -> u64 {
        steps >> (2 * self.quiet_moves.saturating_sub(1))
    }

    fn with_another_quiet_move(self) -> Self {
        let quiet_moves = self.quiet_moves + 1;
        Self {
            quiet_moves,
            ..self
        }
    }
}

impl GomokuSearch<'_, '_> {
    /// A quicker end than the root's proved `score` gives, if the budget finds one.
    ///
    /// Nothing tells which length is quick to prove or to rule out, so all are worked on in turn. The
    /// table keeps what an attempt has finished. A length that fails is tried again with one more quiet move.
    pub(super) fn shorten(&mut self, score: i32) -> Option<Proof> {
        let shortest = MIN_SEARCHED_PLIES + i32::from(score < 0);
        let lengths = (shortest..WIN - score.abs()).step_by(2);
        let mut open: Vec<AttackLimit> = lengths
            .flat_map(|plies| {
                [0, 1].map(|quiet_moves| AttackLimit {
                    plies,
                    quiet_moves,
                    last_step: 0,
                })
            })
            .collect();
        let (mut best, mut steps) = (None::<Proof>, FIRST_ATTEMPT_STEPS);
        let final_step = self.manager.steps() + MAX_SHORTENING_STEPS;
        while !open.is_empty() && self.manager.steps() < final_step && self.manager.spend(1).is_ok()
        {
            for mut limit in mem::take(&mut open) {
                if best.is_some_and(|best| best.plies <= limit.plies) {
                    continue;
                }
                limit.last_step = final_step.min(self.manager.steps() + limit.share_of(steps));
                let result = if score > 0 {
                    self.wins_within(limit)
                } else {
                    self.loses_within(limit)
                };
                match result {
                    Ok(Some(proof)) => best = Some(proof),
                    Ok(None) if (1..MAX_QUIET_MOVES).contains(&limit.quiet_moves) => {
                        open.push(limit.with_another_quiet_move());
                    }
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
        let known_win = self.stored_win();
        if known_win.is_some_and(|proof| proof.plies <= limit.plies) {
            return Ok(known_win);
        }
        let failure_hash = self.board.hash() ^ FAILURE_KEY.wrapping_mul(limit.quiet_moves + 1);
        let has_failed = |failure: TableEntry| failure.depth >= limit.plies;
        if limit.plies < MIN_SEARCHED_PLIES
            || self.table.probe(failure_hash).is_some_and(has_failed)
        {
            return Ok(None);
        }

        let is_free_to_choose = status.forced_moves().is_none();
        let slow_winner = known_win
            .filter(|_| is_free_to_choose)
            .map(|proof| proof.cell);
        for cell in self.attacks(status, limit, slow_winner) {
            let mut next = limit.after_move();
            // The table has a win against each answer to this move, so it is cheap even if it is quiet.
            if Some(cell) == slow_winner && !self.is_forcing(cell) {
                next = next.with_another_quiet_move();
            }
            if let Some(loss) = self.with_move(cell, |search| search.loses_within(next))? {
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
            None if limit.quiet_moves > 0 => {
                limit.quiet_moves -= 1;
                self.board.free_cells()
            }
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

    /// The moves that the attacker tries, the most promising first. `slow_winner` is known to win, but
    /// not yet in time.
    fn attacks(
        &mut self,
        status: ThreatStatus,
        limit: AttackLimit,
        slow_winner: Option<usize>,
    ) -> Vec<usize> {
        let (board, ply) = (&self.board, self.board.ply());
        let active = board.cells_with_at_least(board.mover(), Threat::Active);
        let mut moves = match status.forced_moves() {
            Some(cells) => self.move_order.sorted(board, cells, ply),
            None if limit.quiet_moves > 0 => {
                let sorted = self.move_order.sorted(board, active, ply);
                let (mut moves, quiet): (Vec<usize>, Vec<usize>) =
                    sorted.into_iter().partition(|&cell| self.is_forcing(cell));
                moves.extend(quiet.into_iter().take(QUIET_MOVES_TRIED));
                moves
            }
            None => {
                let forcing = active.iter().filter(|&cell| self.is_forcing(cell));
                self.move_order.sorted(board, forcing.collect(), ply)
            }
        };
        // Most answers to a quiet move are beaten by the same move, which is then the killer.
        let killer = self
            .move_order
            .killer(ply)
            .filter(|cell| moves.contains(cell));
        for first in [killer, slow_winner].into_iter().flatten() {
            moves.retain(|&cell| cell != first);
            moves.insert(0, first);
        }
        moves
    }

    fn is_forcing(&self, cell: usize) -> bool {
        let patterns = self.board.patterns(cell, self.board.mover());
        patterns.into_iter().any(|it| it >= Pattern::OpenThree)
    }

    fn count_node(&mut self, limit: AttackLimit) -> Result<(), OutOfBudget> {
        if self.manager.steps() >= limit.last_step {
            return Err(OutOfBudget);
        }
        self.manager.nodes += 1;
        self.manager.spend(self.board.move_cost())
    }

    fn stored_win(&self) -> Option<Proof> {
        let entry = self.probe().filter(|entry| entry.is_at_least(PROVED))?;
        let (cell, plies) = (entry.best_move, WIN - entry.score - self.board.ply());
        // Two positions can have the same hash.
        let is_free = self.board.free_cells().contains(cell);
        is_free.then_some(Proof { cell, plies })
    }

    /// The table gives the expected line, and may outlive this search.
    fn record_proof(&mut self, cell: usize, plies: i32) -> Proof {
        self.store_proof(decided_score(plies, self.board.ply()), cell);
        Proof { cell, plies }
    }
}
