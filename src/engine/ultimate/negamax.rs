//! Ultimate's search of one position below the root. [`UltimateSearch::negamax`] lists its steps.

use std::ops::Range;

use super::{
    move_order::{OrderedMove, UltimateMoveOrder},
    network::{NETWORK, UltimateNetwork},
    node::UltimateNode,
    parameters::{MAX_STATIC_EVAL, UltimateParameters},
};
use crate::{
    engine::{
        alpha_beta::{Bound, ONE_PLY, PROVED, SearchWindow, TableEntry, WIN},
        budget::{OutOfBudget, TimeManager},
        neurons::with_simd,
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
}

pub struct UltimateSearch<'c, 'b> {
    pub manager: &'c mut TimeManager<'b>,
    pub parameters: UltimateParameters,
    pub network: &'c UltimateNetwork<i16>,
    table: &'c mut SearchTable,
    move_order: UltimateMoveOrder,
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
            network,
            table,
            move_order: UltimateMoveOrder::new(parameters.max_history_bonus),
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

        // Step 3. Transposition table cutoff. At the horizon, a probe would cost more than it saves.
        let entry = if depth > 0 { self.probe(node) } else { None };
        if let Some(entry) = entry.filter(|&entry| allows_cutoff(entry, depth, window)) {
            return Ok(entry.score);
        }

        // Step 4. Static evaluation, which is the answer at the horizon.
        let static_eval = self.static_eval(node);
        if depth <= 0 {
            return Ok(static_eval);
        }

        // Step 5. Reverse futility pruning and razoring: far outside the window, trust the evaluation.
        let is_selective = depth < node.depth_to_end();
        if is_selective && window.is_null() && window.alpha.abs() < PROVED {
            let is_far_above =
                static_eval - self.parameters.reverse_futility_margin(depth) >= window.beta;
            let is_far_below = static_eval + self.parameters.razoring_margin(depth) <= window.alpha;
            if is_far_above || is_far_below {
                return Ok(static_eval);
            }
        }

        // Step 6. Order the moves, and search them.
        let table_move = entry.map(|entry| entry.best_move);
        let list = self.move_order.push_list(node, self.network, table_move);
        let arguments = SearchArguments {
            depth,
            window,
            static_eval,
            is_selective,
        };
        let best = self.search_moves(node, list.clone(), arguments);
        self.move_order.discard(list);
        let (score, square) = best?;

        // Step 7. Store the result in the transposition table. A search that failed low has no best move.
        let bound = window.bound(score);
        let kept_move = table_move.filter(|_| bound == Bound::Upper && score > -PROVED);
        let entry = TableEntry {
            score,
            bound,
            depth,
            best_move: kept_move.unwrap_or(square.index()),
        };
        self.store(node, entry);
        Ok(score)
    }

    /// The best of the moves in `list`, and its score.
    fn search_moves(
        &mut self,
        node: &UltimateNode,
        list: Range<usize>,
        arguments: SearchArguments,
    ) -> Result<(i32, UltimateSquare), OutOfBudget> {
        let SearchArguments {
            depth,
            mut window,
            static_eval,
            is_selective,
        } = arguments;
        let first = self.move_order.get(list.start);
        let (mut best_score, mut best_square) = (-WIN, first.square);
        for (rank, index) in list.clone().enumerate() {
            let OrderedMove { square, priority } = self.move_order.get(index);
            let priority_gap = first.priority - priority;
            // Late move pruning. It waits for a move that does not lose, so that a loss is a proof.
            let is_unlikely = priority_gap > self.parameters.max_priority_gap(depth);
            if is_selective && is_unlikely && best_score > -PROVED {
                break;
            }
            let child = node.child(square, self.network);
            let score = if rank == 0 {
                self.search_move(&child, depth, window)?
            } else {
                let reduction = if is_selective && depth > ONE_PLY {
                    let deficit = window.alpha - static_eval;
                    (self.parameters).late_move_reduction(rank, priority_gap, deficit, depth)
                } else {
                    0
                };
                self.search_later_move(&child, depth, reduction, window)?
            };
            if score > best_score {
                (best_score, best_square) = (score, square);
            }
            if score >= window.beta {
                self.move_order
                    .record_cutoff(node.mover(), list.start, index, depth);
                break;
            }
            window = window.raised_to(score);
        }
        Ok((best_score, best_square))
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
    pub fn leaf_score(&self, node: &UltimateNode) -> i32 {
        node.final_score().unwrap_or_else(|| self.static_eval(node))
    }

    fn static_eval(&self, node: &UltimateNode) -> i32 {
        let score = with_simd!(simd => {
            let activations = self.network.activations(simd, &node.accumulator, &node.position);
            self.network.evaluate(&activations, &node.position)
        });
        score.clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL)
    }

    /// The table's best move, or else one that wins at once.
    pub fn expected_move(&self, node: &UltimateNode) -> Option<UltimateSquare> {
        let mut squares = node.position.legal_squares();
        match self.probe(node) {
            Some(entry) => squares.find(|square| square.index() == entry.best_move),
            None => squares.find(|&square| node.position.wins_game(square)),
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
