//! Ultimate's search of one position below the root. [`UltimateSearch::negamax`] lists its steps.

use super::{
    correction::{CorrectionGroup, CorrectionHistory},
    evaluator::UltimateEvaluator,
    move_order::UltimateMoveOrder,
    network::{NETWORK, UltimateNetwork},
    node::UltimateNode,
    parameters::{MAX_STATIC_EVAL, UltimateParameters},
};
use crate::{
    engine::{
        alpha_beta::{BestMove, Bound, ONE_PLY, PROVED, SearchWindow, TableEntry, WIN},
        budget::{OutOfBudget, TimeManager},
        move_stack::MoveList,
        search_table::SearchTable,
    },
    rules::ultimate::UltimateSquare,
};

/// One step of the budget pays for this many nodes.
const NODES_PER_STEP: u64 = 3;

/// The arguments of the search of a position's moves.
#[derive(Clone, Copy)]
struct SearchArguments {
    depth: i32,
    window: SearchWindow,
    static_eval: i32,
    /// Whether moves may be reduced and skipped.
    is_selective: bool,
    /// The best move that an earlier search of this position stored.
    table_move: Option<UltimateSquare>,
}

pub struct UltimateSearch<'c, 'b> {
    pub manager: &'c mut TimeManager<'b>,
    pub parameters: UltimateParameters,
    evaluator: UltimateEvaluator<'c>,
    table: &'c mut SearchTable,
    move_order: UltimateMoveOrder,
    corrections: CorrectionHistory,
}

impl<'c, 'b> UltimateSearch<'c, 'b> {
    pub fn new(table: &'c mut SearchTable, manager: &'c mut TimeManager<'b>) -> Self {
        Self::with_network(&NETWORK, UltimateParameters::SHIPPED, table, manager)
    }

    /// [`Self::new`] with another network and other parameters than the shipped ones.
    pub fn with_network(
        network: &'c UltimateNetwork<i16>,
        parameters: UltimateParameters,
        table: &'c mut SearchTable,
        manager: &'c mut TimeManager<'b>,
    ) -> Self {
        Self {
            manager,
            parameters,
            evaluator: UltimateEvaluator::new(network),
            table,
            move_order: UltimateMoveOrder::new(parameters.max_history_bonus),
            corrections: CorrectionHistory::new(parameters.correction_percent),
        }
    }

    fn probe(&self, node: &UltimateNode) -> Option<TableEntry> {
        let entry = self.table.probe(node.hash())?;
        Some(entry.counted_from_root(node.ply, PROVED))
    }

    /// The win that an earlier search has proved at the `root`, if its proof was kept.
    pub fn kept_win(&self, root: &UltimateNode) -> Option<TableEntry> {
        self.table.kept_win(root.hash())
    }

    pub fn store(&mut self, node: &UltimateNode, entry: TableEntry) {
        let entry = entry.counted_from_position(node.ply, PROVED);
        self.table.store(node.hash(), entry);
    }

    /// The score of `node` for the side to move. Outside the window it is only a bound.
    fn negamax(
        &mut self,
        node: &UltimateNode,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        self.manager.nodes += 1;
        if self.manager.nodes.is_multiple_of(NODES_PER_STEP) {
            self.manager.spend(1)?;
        }

        // Step 1. The end of the game.
        if let Some(score) = node.final_score() {
            return Ok(score);
        }

        // Step 2. Mate distance pruning: nothing here can end the game as soon as a win that is known.
        let quickest_win = WIN - node.ply - 1;
        if quickest_win <= window.alpha {
            return Ok(quickest_win);
        } else if -quickest_win >= window.beta {
            return Ok(-quickest_win);
        }

        // Step 3. Static evaluation, which is the answer at the horizon. Meanwhile the table's entry is loaded.
        if depth > 0 {
            self.table.prefetch(node.hash());
        }
        let (group, network_score) = (
            CorrectionGroup::of(&node.position),
            self.network_score(node),
        );
        let static_eval = self.corrections.corrected(group, network_score);
        if depth <= 0 {
            return Ok(static_eval);
        }

        // Step 4. Transposition table cutoff.
        let entry = self.probe(node);
        if let Some(entry) = entry.filter(|&entry| allows_cutoff(entry, depth, window)) {
            return Ok(entry.score);
        }

        // Step 5. Reverse futility pruning and razoring: far outside the window, trust the evaluation.
        let is_selective = depth < node.depth_to_end();
        if is_selective && window.is_null() && window.alpha.abs() < PROVED {
            let (parameters, used) = (&self.parameters, node.used_squares());
            let is_far_above =
                static_eval - parameters.reverse_futility_margin(depth, used) >= window.beta;
            let is_far_below =
                static_eval + parameters.razoring_margin(depth, used) <= window.alpha;
            if is_far_above || is_far_below {
                return Ok(static_eval);
            }
        }

        // Step 6. Search the moves.
        let table_move = entry.and_then(|entry| node.position.legal_square(entry.best_move));
        let arguments = SearchArguments {
            depth,
            window,
            static_eval,
            is_selective,
            table_move,
        };
        let BestMove { index, score, .. } = self.search_moves(node, arguments)?;

        // Step 7. Store the result, and learn from it. A search that failed low has no best move.
        let bound = window.bound(score);
        let kept_move = table_move.filter(|_| bound == Bound::Upper && score > -PROVED);
        let entry = TableEntry {
            score,
            bound,
            depth,
            best_move: kept_move.map_or(index, UltimateSquare::index),
        };
        self.store(node, entry);
        self.corrections.record(group, network_score, entry);
        Ok(score)
    }

    fn search_moves(
        &mut self,
        node: &UltimateNode,
        arguments: SearchArguments,
    ) -> Result<BestMove, OutOfBudget> {
        let SearchArguments { depth, window, .. } = arguments;
        let mut best = BestMove::NONE;
        // The table move often causes a cutoff, and then the others need not even be listed.
        if let Some(square) = arguments.table_move {
            let score = self.search_move(&node.child(square), depth, window)?;
            best.update(square.index(), score);
        }
        if best.score < window.beta {
            let mut list = self.move_order.push_list(node, &self.evaluator);
            let result = self.search_listed_moves(node, &mut list, &mut best, arguments);
            self.move_order.stack.discard(list);
            result?;
        }
        if best.score >= window.beta {
            self.move_order
                .record_cutoff(node.mover(), best.index, depth);
        }
        Ok(best)
    }

    /// Searches the moves of `list` in order of priority, until one causes a cutoff.
    fn search_listed_moves(
        &mut self,
        node: &UltimateNode,
        list: &mut MoveList,
        best: &mut BestMove,
        arguments: SearchArguments,
    ) -> Result<(), OutOfBudget> {
        let SearchArguments {
            depth,
            is_selective,
            ..
        } = arguments;
        let mut top_priority = None;
        while let Some(picked) = self.move_order.stack.pick(list) {
            let square = UltimateSquare::from_index(picked.index());
            let priority_gap = *top_priority.get_or_insert(picked.priority()) - picked.priority();
            // Late move pruning. It waits for a move that does not lose, so that a loss is a proof.
            let is_unlikely = priority_gap > self.parameters.max_priority_gap(depth);
            if is_selective && is_unlikely && best.score > -PROVED {
                break;
            } else if arguments.table_move == Some(square) {
                continue;
            }
            let child = node.child(square);
            let (window, rank) = (arguments.window.raised_to(best.score), best.moves_searched);
            let score = if rank == 0 {
                self.search_move(&child, depth, window)?
            } else {
                let reduction = if is_selective && depth > ONE_PLY {
                    let deficit = window.alpha - arguments.static_eval;
                    (self.parameters).late_move_reduction(rank, priority_gap, deficit, depth)
                } else {
                    0
                };
                self.search_later_move(&child, depth, reduction, window)?
            };
            best.update(picked.index(), score);
            if score >= window.beta {
                self.move_order.record_failures(node.mover(), list, depth);
                break;
            }
        }
        Ok(())
    }

    /// The score of the move that led to `child`, for the side that played it with `depth` left.
    pub fn search_move(
        &mut self,
        child: &UltimateNode,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        Ok(-self.negamax(child, depth - ONE_PLY, window.negated())?)
    }

    /// Principal variation search. A move after the first is expected to be worse, so it is searched with
    /// a null window and a `reduction` of the depth. It is searched again only if it beats alpha.
    pub fn search_later_move(
        &mut self,
        child: &UltimateNode,
        depth: i32,
        reduction: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        let score = self.search_move(child, depth - reduction, SearchWindow::null(window.alpha))?;
        match window.bound(score) {
            Bound::Upper => Ok(score),
            Bound::Lower if reduction == 0 => Ok(score),
            _ => self.search_move(child, depth, window),
        }
    }

    /// The score of `node` for the side to move, without any search.
    pub fn leaf_score(&mut self, node: &UltimateNode) -> i32 {
        node.final_score()
            .unwrap_or_else(|| self.network_score(node))
    }

    /// Every other node's evaluation is an update of its parent's, so this must come before any search from `root`.
    pub fn set_root(&mut self, root: &UltimateNode) {
        self.evaluator.evaluate(root);
    }

    fn network_score(&mut self, node: &UltimateNode) -> i32 {
        let score = self.evaluator.evaluate(node);
        score.clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL)
    }

    /// The table's best move, or else one that wins at once.
    pub fn expected_move(&self, node: &UltimateNode) -> Option<UltimateSquare> {
        let position = &node.position;
        match self.probe(node) {
            Some(entry) => position.legal_square(entry.best_move),
            None => position
                .legal_squares()
                .find(|&square| position.wins_game(square)),
        }
    }
}

/// Whether the score in `entry` can stand in for a search. A proof holds at any depth.
fn allows_cutoff(entry: TableEntry, depth: i32, window: SearchWindow) -> bool {
    if entry.depth >= depth {
        entry.bound == Bound::Exact
            || entry.is_at_least(window.beta)
            || entry.is_at_most(window.alpha)
    } else {
        entry.is_at_least(window.beta.max(PROVED)) || entry.is_at_most(window.alpha.min(-PROVED))
    }
}
