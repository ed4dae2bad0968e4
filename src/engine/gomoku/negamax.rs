//! The search of one position below the root. [`GomokuSearch::negamax`] lists its steps.

use super::{
    GomokuSearch,
    cell_set::CellSet,
    cell_threat::Threat,
    decided_score,
    parameters::{self, MAX_PLIES},
    threats::ThreatStatus,
};
use crate::engine::{
    alpha_beta::{
        BestMove, Bound, LIKELY, ONE_PLY, SearchWindow, TableEntry, demote_loss, is_heuristic,
    },
    budget::OutOfBudget,
    neurons::with_simd,
};

/// The arguments of the search at one position.
#[derive(Clone, Copy)]
pub struct Node {
    /// How much further to search, in units of [`ONE_PLY`].
    pub depth: i32,
    /// The distance from the root.
    pub ply: i32,
    pub window: SearchWindow,
}

impl Node {
    pub fn root(depth: i32, window: SearchWindow) -> Self {
        Self {
            depth,
            ply: 0,
            window,
        }
    }
}

/// The moves of a position, and what decides how many of them are searched.
#[derive(Clone, Copy)]
struct CandidateMoves {
    cells: CellSet,
    /// Whether every move outside `cells` is known to lose.
    is_forced: bool,
    /// Whether the static evaluation is better than at this side's previous turn.
    is_improving: bool,
    /// The best move that an earlier search of this position stored.
    table_move: Option<usize>,
}

impl GomokuSearch<'_, '_> {
    /// The score of the current position for the side to move. Outside the window it is only a bound.
    pub(super) fn negamax(&mut self, mut node: Node) -> Result<i32, OutOfBudget> {
        self.manager.nodes += 1;
        self.manager.spend(self.board.move_cost())?;
        self.evaluator.prefetch(&self.board);
        if node.depth > 0 {
            self.table.prefetch(self.board.hash());
        }
        let SearchWindow { alpha, beta } = node.window;

        // Step 1. Threats may decide the game, force a block, or leave only a few defences.
        let defences = match ThreatStatus::of(&self.board) {
            ThreatStatus::Decided { plies, .. } => return Ok(decided_score(plies, node.ply)),
            ThreatStatus::MustBlock(cell) => return self.search_forced_block(cell, node),
            ThreatStatus::MustDefend(cells) => Some(cells),
            ThreatStatus::Quiet => None,
        };
        let is_forced = defences.is_some();

        // Step 2. Threat extension: a side that must defend has few moves, so search them deeper.
        if is_forced {
            node.depth += self.parameters.defence_extension;
        }

        // Step 3. Transposition table cutoff. At the horizon, a probe would cost more than it saves.
        let is_at_horizon = node.depth <= 0 || node.ply >= MAX_PLIES;
        let entry = if is_at_horizon { None } else { self.probe() };
        if let Some(entry) = entry.filter(|&entry| allows_cutoff(entry, node)) {
            return Ok(entry.score);
        }

        // Step 4. Static evaluation.
        let static_eval = self.evaluate();
        let is_improving = self.record_static_eval(static_eval, node.ply);

        // Step 5. At the horizon, drop into the quiescence search.
        if is_at_horizon {
            return self.quiescence(static_eval, node);
        }

        // The next three steps guess, so they are skipped where an exact score or a win is asked for.
        if node.window.is_null() && is_heuristic(alpha) {
            // Step 6. Razoring: far below alpha, only a win by force could help.
            if static_eval + self.parameters.razoring_margin(node.depth) <= alpha {
                return self.quiescence(static_eval, node);
            }
            // A lead cannot be trusted while the opponent threatens a fork.
            if !is_forced {
                // Step 7. Reverse futility pruning: far above beta, assume that some move keeps the lead.
                if static_eval - self.parameters.reverse_futility_margin(node.depth) >= beta {
                    return Ok(static_eval);
                }
                // Step 8. A smaller lead over beta only reduces the depth.
                node.depth -= self.parameters.lead_reduction(static_eval - beta);
            }
        }

        // Step 9. Move generation.
        let cells = defences.unwrap_or_else(|| self.board.active_cells());
        if cells.is_empty() {
            return Ok(static_eval);
        }
        let table_move = entry
            .map(|entry| entry.best_move)
            .filter(|&cell| cells.contains(cell));

        // Step 10. Search the moves.
        let moves = CandidateMoves {
            cells,
            is_forced,
            is_improving,
            table_move,
        };
        let best = self.search_moves(moves, node)?;

        // Step 11. Store the result in the transposition table.
        let entry = TableEntry {
            score: best.score,
            bound: node.window.bound(best.score),
            depth: node.depth,
            best_move: best.index,
        };
        self.store(entry);
        Ok(best.score)
    }

    /// A forced move costs no depth.
    fn search_forced_block(&mut self, cell: usize, mut node: Node) -> Result<i32, OutOfBudget> {
        // The evaluation means nothing in the face of a four, so this side keeps its last one.
        let earlier = (node.ply as usize).checked_sub(2);
        self.record_static_eval(earlier.map_or(0, |ply| self.static_evals[ply]), node.ply);
        node.depth += ONE_PLY;
        self.search_in_full(cell, node)
    }

    /// Quiescence search: beyond the horizon only forcing moves are searched, and only for a win.
    fn quiescence(&mut self, static_eval: i32, node: Node) -> Result<i32, OutOfBudget> {
        if static_eval >= node.window.beta {
            return Ok(static_eval);
        }
        let win = self.vcf(node.ply, parameters::MAX_VCF_FOURS, None)?;
        Ok(win.unwrap_or(static_eval))
    }

    fn search_moves(&mut self, moves: CandidateMoves, node: Node) -> Result<BestMove, OutOfBudget> {
        let mut best = BestMove::NONE;
        // The table move often causes a cutoff, and then the others need not even be listed.
        if let Some(cell) = moves.table_move {
            best.update(cell, self.search_in_full(cell, node)?);
        }
        let has_searched_all =
            best.score < node.window.beta && self.search_other_moves(moves, &mut best, node)?;
        // A move that was not searched might save the game. This rule is what makes a loss a proof.
        if !(has_searched_all && moves.is_forced) {
            best.score = demote_loss(best.score);
        }
        if best.score >= node.window.beta {
            self.move_order
                .record_cutoff(&self.board, best.index, node.ply);
        }
        Ok(best)
    }

    /// Searches `moves` in order of priority, and returns whether it got through all of them.
    fn search_other_moves(
        &mut self,
        moves: CandidateMoves,
        best: &mut BestMove,
        mut node: Node,
    ) -> Result<bool, OutOfBudget> {
        let mut list = self
            .move_order
            .push_list(&self.board, &mut self.evaluator, moves.cells);
        let mut top_priority = None;
        while let Some(picked) = with_simd!(_ => self.move_order.stack.pick(&mut list)) {
            let (cell, priority) = (picked.index(), picked.priority());
            let priority_gap = *top_priority.get_or_insert(priority) - priority;
            // The table move has been searched. It is listed only because it may have the top priority.
            if moves.table_move == Some(cell) {
                continue;
            }
            let is_cutoff = best.score >= node.window.beta;
            if is_cutoff || self.prunes_late_moves(best, priority_gap, moves, node.depth) {
                self.move_order.stack.discard(list);
                return Ok(false);
            }
            node.window = node.window.raised_to(best.score);
            let score = if best.moves_searched == 0 {
                self.search_in_full(cell, node)?
            } else {
                let mut reduction = self.parameters.late_move_reduction(
                    best.moves_searched,
                    priority_gap,
                    node.depth,
                );
                if moves.is_forced && self.board.threat_on(cell, self.board.mover()) >= Threat::Four
                {
                    reduction += self.parameters.delaying_four_reduction;
                }
                self.search_reduced(cell, reduction, node)?
            };
            best.update(cell, score);
        }
        self.move_order.stack.discard(list);
        Ok(true)
    }

    /// Late move pruning: whether to skip the remaining moves, because enough have been searched or the next
    /// is `priority_gap` below the first. While every move loses, the search looks further for a way out.
    fn prunes_late_moves(
        &self,
        best: &BestMove,
        priority_gap: i32,
        moves: CandidateMoves,
        depth: i32,
    ) -> bool {
        if best.score <= -LIKELY {
            !moves.is_forced && best.moves_searched >= parameters::MAX_MOVES_WHEN_LOSING
        } else {
            best.moves_searched >= self.parameters.max_moves(depth, moves.is_improving)
                || priority_gap > self.parameters.max_priority_gap(depth)
        }
    }

    /// The score of `cell`, searched to the full depth and with the whole window.
    pub(super) fn search_in_full(&mut self, cell: usize, node: Node) -> Result<i32, OutOfBudget> {
        self.with_move(cell, |search| search.search_child(node, 0, node.window))
    }

    /// Principal variation search. A move after the first is expected to be worse, so it is searched with
    /// a null window and a `reduction` of the depth. It is searched again only if it beats alpha.
    pub(super) fn search_reduced(
        &mut self,
        cell: usize,
        reduction: i32,
        node: Node,
    ) -> Result<i32, OutOfBudget> {
        let null_window = SearchWindow::null(node.window.alpha);
        let reduction = if node.depth > ONE_PLY { reduction } else { 0 };
        self.with_move(cell, |search| {
            let mut score = search.search_child(node, reduction, null_window)?;
            if score > node.window.alpha && reduction > 0 {
                score = search.search_child(node, 0, null_window)?;
            }
            if node.window.bound(score) == Bound::Exact {
                score = search.search_child(node, 0, node.window)?;
            }
            Ok(score)
        })
    }

    /// The score of the move that has just been played from `parent`, for the side that played it.
    fn search_child(
        &mut self,
        parent: Node,
        reduction: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        let child = Node {
            depth: parent.depth - ONE_PLY - reduction,
            ply: parent.ply + 1,
            window: window.negated(),
        };
        Ok(-self.negamax(child)?)
    }

    /// Returns whether the side to move is improving: whether it stands better than two plies ago.
    pub(super) fn record_static_eval(&mut self, static_eval: i32, ply: i32) -> bool {
        let ply = ply as usize;
        self.static_evals[ply] = static_eval;
        ply < 2 || static_eval > self.static_evals[ply - 2]
    }
}

/// Whether the score in `entry` can stand in for a search of `node`. A win holds at any depth.
fn allows_cutoff(entry: TableEntry, Node { depth, window, .. }: Node) -> bool {
    let is_deep_enough = entry.depth >= depth;
    let fails_high = entry.is_at_least(window.beta) && (is_deep_enough || entry.score >= LIKELY);
    let fails_low = entry.is_at_most(window.alpha) && (is_deep_enough || entry.score <= -LIKELY);
    entry.is_proved() || fails_high || fails_low
}
