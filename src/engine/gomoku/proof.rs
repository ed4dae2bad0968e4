//! The proof search, which proves a likely win, shortens a proved one, finds a kept one again, and checks puzzles.
//!
//! It is an AND/OR search. A position is won if *some* move wins ([`GomokuSearch::prove_win`]), and lost if
//! *every* move loses ([`GomokuSearch::prove_loss`]). The defender tries every move that does not lose to
//! a threat, so each answer is a proof. The uses differ only in the moves that the attacker
//! tries, which an [`Attack`] decides.

use std::mem;

use super::{
    GomokuSearch, cell_threat::Threat, decided_score, mover_wins, negamax::Node,
    parameters::MAX_PLIES, pattern::Pattern, threats::ThreatStatus,
};
use crate::{
    Cell,
    engine::{
        alpha_beta::{
            Bound, LIKELY, MAX_SHORTENING_STEPS, ONE_PLY, PROVED, SearchWindow, TableEntry, WIN,
        },
        budget::OutOfBudget,
        transposition::HASH_MULTIPLIER,
    },
};

/// [`ThreatStatus`] finds a win in fewer plies than this without a search, unless it begins with a forced block.
const MIN_SEARCHED_PLIES: i32 = 5;
/// The most quiet moves in one line of an attack. A move that is already known to win is not counted.
const MAX_QUIET_MOVES: u64 = 3;
/// Only the most promising quiet moves of a position are tried.
const QUIET_MOVES_TRIED: usize = 6;
/// The steps that each limit gets at its first attempt. They double at each further attempt.
const FIRST_ATTEMPT_STEPS: u64 = 500;
/// Its multiples keep this search's failures apart from negamax's entries for the same positions.
const FAILURE_KEY: u64 = HASH_MULTIPLIER;

/// A proved end of the game.
#[derive(Clone, Copy)]
pub struct Proof {
    /// The quickest win of the side to move, or its longest resistance.
    pub cell: usize,
    /// Until the end.
    pub plies: i32,
}

impl Proof {
    pub fn is_win(self) -> bool {
        mover_wins(self.plies)
    }
}

/// What comes of trying every move of the defender.
pub enum Defence {
    Fails(Proof),
    /// With the move that was not refuted, if one was tried.
    Holds(Option<usize>),
}

/// Where the attacker's moves come from.
#[derive(Clone, Copy)]
pub enum Attack {
    /// From negamax. This is how a quiet move, which threatens nothing yet, is proved to win.
    Searched { max_depth: i32 },
    /// Threat-space search: fours and open threes, and only a few quiet moves, since every free cell
    /// answers those.
    Threats(ThreatLimit),
    /// From the proof that the table has kept.
    Kept,
}

impl Attack {
    fn allows(self, plies: i32) -> bool {
        match self {
            Self::Threats(limit) => plies <= limit.plies,
            Self::Searched { .. } | Self::Kept => true,
        }
    }

    /// What is left one ply later.
    fn after_move(mut self) -> Self {
        if let Self::Threats(limit) = &mut self {
            limit.plies -= 1;
        }
        self
    }

    /// What is left once a move has threatened nothing. `None` if no more such moves are allowed.
    fn after_quiet_move(mut self) -> Option<Self> {
        match &mut self {
            Self::Threats(limit) if limit.is_exhaustive => {
                return (limit.plies > MIN_SEARCHED_PLIES).then_some(self);
            }
            Self::Threats(limit) => limit.quiet_moves = limit.quiet_moves.checked_sub(1)?,
            Self::Searched { .. } | Self::Kept => {}
        }
        Some(self)
    }
}

/// What an attack by threats may still use.
#[derive(Clone, Copy)]
pub struct ThreatLimit {
    plies: i32,
    quiet_moves: u64,
    /// The attempt is given up at this step.
    last_step: u64,
    /// Every move that can matter is tried, so a failure proves that there is no win in time.
    is_exhaustive: bool,
}

impl ThreatLimit {
    /// Few wins need several quiet moves, so each after the first leaves an attempt a quarter of the steps.
    fn share_of(self, steps: u64) -> u64 {
        steps >> (2 * self.quiet_moves.saturating_sub(1))
    }

    fn with_another_quiet_move(mut self) -> Self {
        self.quiet_moves += 1;
        self
    }
}

impl GomokuSearch<'_, '_> {
    /// The OR node: proves that the side to move wins.
    pub(super) fn prove_win(&mut self, attack: Attack) -> Result<Option<Proof>, OutOfBudget> {
        self.count_node(attack)?;
        let status = ThreatStatus::of(&self.board);
        if let ThreatStatus::Decided { cell, plies } = status {
            return Ok((mover_wins(plies) && attack.allows(plies)).then_some(Proof { cell, plies }));
        }
        match attack {
            Attack::Searched { max_depth } => self.win_by_search(max_depth),
            Attack::Threats(limit) => self.win_by_threats(status, limit),
            Attack::Kept => self.win_from_table(status),
        }
    }

    /// Proves that `cell` wins.
    pub(super) fn prove_move(
        &mut self,
        cell: usize,
        attack: Attack,
    ) -> Result<Option<Proof>, OutOfBudget> {
        let defence = self.with_move(cell, |search| search.prove_loss(attack.after_move()))?;
        let Defence::Fails(loss) = defence else {
            return Ok(None);
        };
        let win = Proof {
            cell,
            plies: loss.plies + 1,
        };
        self.store_proof(win);
        Ok(Some(win))
    }

    /// The AND node: proves that every move of the side to move loses. Against a fork only the defences are
    /// tried, because any other move loses at least as soon.
    pub(super) fn prove_loss(&mut self, attack: Attack) -> Result<Defence, OutOfBudget> {
        self.count_node(attack)?;
        let status = ThreatStatus::of(&self.board);
        if let ThreatStatus::Decided { cell, plies } = status {
            let is_lost = !mover_wins(plies) && attack.allows(plies);
            return Ok(if is_lost {
                Defence::Fails(Proof { cell, plies })
            } else {
                Defence::Holds(Some(cell))
            });
        }
        let (defences, attack) = match (status.forced_moves(), attack.after_quiet_move()) {
            (Some(cells), _) => (cells, attack),
            (None, Some(attack)) => (self.board.free_cells(), attack),
            (None, None) => return Ok(Defence::Holds(None)),
        };
        let mut longest: Option<Proof> = None;
        for cell in self.sorted_moves(defences) {
            let Some(win) = self.with_move(cell, |search| search.prove_win(attack.after_move()))?
            else {
                self.remember_defence(cell, attack);
                return Ok(Defence::Holds(Some(cell)));
            };
            let plies = win.plies + 1;
            if longest.is_none_or(|longest| plies > longest.plies) {
                longest = Some(Proof { cell, plies });
            }
        }
        let Some(loss) = longest else {
            return Ok(Defence::Holds(None));
        };
        self.store_proof(loss);
        Ok(Defence::Fails(loss))
    }

    /// So that a defence which held is tried first the next time.
    fn remember_defence(&mut self, cell: usize, attack: Attack) {
        match attack {
            // This replaces negamax's likely loss. A lower bound of `-WIN` says nothing, so only the move is kept.
            Attack::Searched { .. } => {
                self.store(TableEntry::without_depth(-WIN, Bound::Lower, cell))
            }
            Attack::Threats(_) => {
                self.move_order
                    .record_cutoff(&self.board, cell, self.board.ply())
            }
            Attack::Kept => {}
        }
    }

    /// Most of the defences that negamax pruned are poor, so the search starts shallow.
    fn win_by_search(&mut self, max_depth: i32) -> Result<Option<Proof>, OutOfBudget> {
        let (ply, window) = (self.board.ply(), SearchWindow::FULL);
        if ply >= MAX_PLIES {
            return Ok(None);
        }
        for depth in (0..=max_depth).step_by(ONE_PLY as usize) {
            let score = self.negamax(Node { depth, ply, window })?;
            if score <= -LIKELY {
                break;
            }
            let Some(cell) = self.expected_move().filter(|_| score >= LIKELY) else {
                continue;
            };
            if score >= PROVED {
                return Ok(Some(self.proof_of(cell, score)));
            }
            if let Some(win) = self.prove_move(cell, Attack::Searched { max_depth })? {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    /// Negamax stores nothing at a forced block, so that is played, and the replies to it are looked up.
    fn win_from_table(&mut self, status: ThreatStatus) -> Result<Option<Proof>, OutOfBudget> {
        match (self.table.kept_win(self.board.hash()), status) {
            (Some(kept), _) => Ok(Some(Proof {
                cell: kept.best_move,
                plies: WIN - kept.score,
            })),
            (None, ThreatStatus::MustBlock(cell)) if self.table.keeps_wins() => {
                self.prove_move(cell, Attack::Kept)
            }
            (None, _) => Ok(None),
        }
    }

    fn win_by_threats(
        &mut self,
        status: ThreatStatus,
        limit: ThreatLimit,
    ) -> Result<Option<Proof>, OutOfBudget> {
        let known_win = self.stored_win();
        if known_win.is_some_and(|proof| proof.plies <= limit.plies) {
            return Ok(known_win);
        }
        let failure_hash = self.board.hash() ^ FAILURE_KEY.wrapping_mul(limit.quiet_moves + 1);
        let has_failed = |failure: TableEntry| failure.depth >= limit.plies;
        // A forced block may be a fork too, which is a shorter win than any other that needs a search.
        let may_fork_by_blocking = limit.is_exhaustive && status.faces_a_four();
        if limit.plies < MIN_SEARCHED_PLIES && !may_fork_by_blocking
            || self.table.probe(failure_hash).is_some_and(has_failed)
        {
            return Ok(None);
        }

        let is_free_to_choose = status.forced_moves().is_none();
        let slow_winner = known_win
            .filter(|_| is_free_to_choose)
            .map(|proof| proof.cell);
        for cell in self.attacks(status, limit, slow_winner) {
            // The table has a win against each answer to this move, so it is cheap even if it is quiet.
            let is_cheap = Some(cell) == slow_winner && !self.is_forcing(cell);
            let limit = if is_cheap {
                limit.with_another_quiet_move()
            } else {
                limit
            };
            if let Some(win) = self.prove_move(cell, Attack::Threats(limit))? {
                self.move_order
                    .record_cutoff(&self.board, cell, self.board.ply());
                return Ok(Some(win));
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

    /// The moves that the attacker tries, the most promising first. `slow_winner` is known to win, but
    /// not yet in time.
    fn attacks(
        &mut self,
        status: ThreatStatus,
        limit: ThreatLimit,
        slow_winner: Option<usize>,
    ) -> Vec<usize> {
        let (board, ply) = (&self.board, self.board.ply());
        let active = board.cells_with_at_least(board.mover(), Threat::Active);
        let mut moves = match status.forced_moves() {
            Some(cells) => self.sorted_moves(cells),
            None if limit.is_exhaustive => {
                let relevant = board
                    .free_cells()
                    .iter()
                    .filter(|&cell| self.can_matter(cell, limit));
                self.sorted_moves(relevant.collect())
            }
            None if limit.quiet_moves > 0 => {
                let sorted = self.sorted_moves(active);
                let (mut moves, quiet): (Vec<usize>, Vec<usize>) =
                    sorted.into_iter().partition(|&cell| self.is_forcing(cell));
                moves.extend(quiet.into_iter().take(QUIET_MOVES_TRIED));
                moves
            }
            None => {
                let forcing = active.iter().filter(|&cell| self.is_forcing(cell));
                self.sorted_moves(forcing.collect())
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

    /// Whether the attacker's mark on `cell` is on a line that either side could complete in time.
    fn can_matter(&self, cell: usize, limit: ThreatLimit) -> bool {
        let (attacker, later_moves) = (self.board.mover(), limit.plies / 2);
        let marks_missing = |side| {
            self.board
                .patterns(cell, side)
                .into_iter()
                .map(Pattern::marks_missing)
                .min()
        };
        marks_missing(attacker) <= Some(later_moves)
            || marks_missing(attacker.other()) < Some(later_moves)
    }

    fn is_forcing(&self, cell: usize) -> bool {
        let patterns = self.board.patterns(cell, self.board.mover());
        patterns.into_iter().any(|it| it >= Pattern::OpenThree)
    }

    /// An end in fewer than the `plies` that are proved at the root, if the budget finds one.
    ///
    /// Nothing tells which length is quick to prove or to rule out, so all are worked on in turn. The
    /// table keeps what an attempt has finished. A length that fails is tried again with one more quiet move.
    pub(super) fn shorten(&mut self, plies: i32) -> Option<Proof> {
        let shortest = MIN_SEARCHED_PLIES + i32::from(!mover_wins(plies));
        let limits_of = |plies| {
            [0, 1].map(|quiet_moves| ThreatLimit {
                plies,
                quiet_moves,
                last_step: 0,
                is_exhaustive: false,
            })
        };
        let mut open: Vec<ThreatLimit> = (shortest..plies).step_by(2).flat_map(limits_of).collect();
        let (mut best, mut steps) = (None::<Proof>, FIRST_ATTEMPT_STEPS);
        let final_step = self.manager.steps() + MAX_SHORTENING_STEPS;
        while !open.is_empty() && self.manager.steps() < final_step && self.manager.spend(1).is_ok()
        {
            for mut limit in mem::take(&mut open) {
                if best.is_some_and(|best| best.plies <= limit.plies) {
                    continue;
                }
                limit.last_step = final_step.min(self.manager.steps() + limit.share_of(steps));
                match self.prove_end_within(limit) {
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

    /// Whether the side that would make the last of `plies` more moves after `cell` wins within them. Both
    /// answers are exact.
    pub fn is_won_after(&mut self, cell: Cell, plies: i32) -> Result<bool, OutOfBudget> {
        let limit = ThreatLimit {
            plies,
            quiet_moves: 0,
            last_step: u64::MAX,
            is_exhaustive: true,
        };
        let proof = self.with_move(self.rules.index(cell), |search| {
            search.prove_end_within(limit)
        })?;
        Ok(proof.is_some())
    }

    fn prove_end_within(&mut self, limit: ThreatLimit) -> Result<Option<Proof>, OutOfBudget> {
        if mover_wins(limit.plies) {
            return self.prove_win(Attack::Threats(limit));
        }
        Ok(match self.prove_loss(Attack::Threats(limit))? {
            Defence::Fails(proof) => Some(proof),
            Defence::Holds(_) => None,
        })
    }

    /// Negamax counts its own nodes, and a kept proof must be found even when the budget is spent.
    fn count_node(&mut self, attack: Attack) -> Result<(), OutOfBudget> {
        let Attack::Threats(limit) = attack else {
            return Ok(());
        };
        if self.manager.steps() >= limit.last_step {
            return Err(OutOfBudget);
        }
        self.manager.nodes += 1;
        self.manager.spend(self.board.move_cost())
    }

    /// The proof that a proved `score` of the current position stands for.
    pub(super) fn proof_of(&self, cell: usize, score: i32) -> Proof {
        Proof {
            cell,
            plies: WIN - score.abs() - self.board.ply(),
        }
    }

    fn stored_win(&self) -> Option<Proof> {
        let entry = self.probe().filter(|entry| entry.is_at_least(PROVED))?;
        // Two positions can have the same hash.
        let is_free = self.board.free_cells().contains(entry.best_move);
        is_free.then(|| self.proof_of(entry.best_move, entry.score))
    }

    /// The score is only a bound, because the winner may have a quicker way.
    pub(super) fn store_proof(&mut self, proof: Proof) {
        let bound = if proof.is_win() {
            Bound::Lower
        } else {
            Bound::Upper
        };
        let score = decided_score(proof.plies, self.board.ply());
        self.store(TableEntry::without_depth(score, bound, proof.cell));
    }
}
