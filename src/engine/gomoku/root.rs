//! The search at the root: iterative deepening for the best move, or for the worth of every move.

use std::cmp::Reverse;

use super::{
    GomokuSearch, LIKELY,
    cell_threat::Threat,
    decided_score, demote_loss, is_heuristic, mover_wins,
    negamax::Node,
    parameters::{self, MAX_PLIES},
    shortest_win::Proof,
    threats::ThreatStatus,
};
use crate::{
    Cell, RatedMove,
    engine::{
        alpha_beta::{Bound, ONE_PLY, PROVED, SearchWindow, WIN, value_of},
        budget::OutOfBudget,
    },
};

struct RootMoves {
    /// The best so far is first.
    cells: Vec<usize>,
    /// The score of the first.
    score: i32,
}

impl RootMoves {
    /// Puts `cell` first, even if it was not among them.
    fn promote(&mut self, cell: usize) {
        self.cells.retain(|&other| other != cell);
        self.cells.insert(0, cell);
    }
}

struct ScoredMove {
    cell: usize,
    score: i32,
    /// Until it is, the score only orders the moves.
    is_searched: bool,
}

impl GomokuSearch<'_, '_> {
    /// The best of `candidates`, which are free cells with the most promising first. If the opponent has
    /// a threat, the defences are searched instead.
    pub fn best_move(&mut self, candidates: &[Cell]) -> Option<RatedMove> {
        let status = ThreatStatus::of(&self.board);
        if let ThreatStatus::Decided { cell, plies } = status {
            return Some(self.rated(cell, decided_score(plies, 0)));
        }
        let (cells, is_forced) = match status.forced_moves() {
            Some(cells) => (self.move_order.sorted(&self.board, cells, 0), true),
            None => (self.most_promising(candidates), false),
        };
        if let Some(kept) = self.table.kept_win(self.board.hash()) {
            return Some(self.shortened(kept.best_move, kept.score));
        }
        let mut root = RootMoves {
            cells,
            score: self.evaluate(),
        };
        for depth in self.depths() {
            let searched = self.aspiration_search(&mut root, depth);
            if !is_forced {
                root.score = demote_loss(root.score);
            }
            match searched.and_then(|()| self.try_to_prove(&mut root, depth)) {
                Ok(None) => {}
                Ok(Some(score)) => return Some(self.shortened(*root.cells.first()?, score)),
                Err(OutOfBudget) => break,
            }
        }
        Some(self.rated(*root.cells.first()?, root.score))
    }

    /// The network orders those of `candidates` that make a pattern. It knows nothing of the others, which
    /// follow in their own order.
    fn most_promising(&mut self, candidates: &[Cell]) -> Vec<usize> {
        let (active, rules) = (self.board.active_cells(), self.rules);
        let cells = candidates.iter().map(|&cell| rules.index(cell));
        let mut sorted = self
            .move_order
            .sorted(&self.board, active & cells.clone().collect(), 0);
        sorted.extend(cells.filter(|&cell| !active.contains(cell)));
        sorted.truncate(parameters::MAX_ROOT_MOVES);
        sorted
    }

    /// The win that an earlier search has proved here, if its proof was kept or the threats decide it.
    pub fn kept_win(&self) -> Option<RatedMove> {
        match (
            ThreatStatus::of(&self.board),
            self.table.kept_win(self.board.hash()),
        ) {
            (ThreatStatus::Decided { cell, plies }, _) if mover_wins(plies) => {
                Some(self.rated(cell, decided_score(plies, 0)))
            }
            (_, kept) => kept.map(|kept| self.rated(kept.best_move, kept.score)),
        }
    }

    /// `cell` with its proved `score`, unless a quicker end is found.
    fn shortened(&mut self, cell: usize, score: i32) -> RatedMove {
        self.store_root_win(score, cell);
        let shorter = self.config.refines_wins.then(|| self.shorten(score));
        match shorter.flatten() {
            Some(Proof { cell, plies }) => self.rated(cell, decided_score(plies, 0)),
            None => self.rated(cell, score),
        }
    }

    /// So that the win is not lost if the same position is asked about again.
    fn store_root_win(&mut self, score: i32, cell: usize) {
        if score >= PROVED {
            self.store_proof(score, cell);
        }
    }

    /// Rates each of `cells` with a full window, and returns the best first. Those that look poor are
    /// searched less deeply, and those that the budget does not reach get no estimate.
    pub fn rate_moves(&mut self, cells: &[Cell]) -> Vec<RatedMove> {
        let mut moves = Vec::new();
        for &cell in cells {
            let cell = self.rules.index(cell);
            moves.push(ScoredMove {
                cell,
                score: self.score_without_search(cell),
                is_searched: false,
            });
        }
        'deepening: for depth in self.depths() {
            moves.sort_by_key(|it| Reverse(it.score));
            let unproved = moves.iter_mut().filter(|it| it.score.abs() < PROVED);
            for (rank, scored) in unproved.enumerate() {
                let depth = depth - parameters::rating_reduction(rank);
                if depth > 0 {
                    match self.score_of(scored.cell, depth) {
                        Ok(deeper) => (scored.score, scored.is_searched) = (deeper, true),
                        Err(OutOfBudget) => break 'deepening,
                    }
                }
            }
        }
        moves.sort_by_key(|it| Reverse(it.score));
        if let Some(best) = moves.first() {
            self.store_root_win(best.score, best.cell);
        }
        moves.into_iter().map(|it| self.rating(it)).collect()
    }

    /// The score of `cell` with a full window. The search tries only cells that make a pattern. While the marks
    /// lie at the edges that leaves out the centre, so it is tried here, or a move in a corner would seem even.
    fn score_of(&mut self, cell: usize, depth: i32) -> Result<i32, OutOfBudget> {
        let score = self.search_move(cell, Node::root(depth, SearchWindow::FULL))?;
        let centre = self
            .rules
            .index(Cell::new(self.rules.rows() / 2, self.rules.cols() / 2));
        self.with_move(cell, |search| {
            let board = &search.board;
            let is_left_out =
                board.free_cells().contains(centre) && !board.active_cells().contains(centre);
            if !(is_left_out
                && is_heuristic(score)
                && ThreatStatus::of(board).forced_moves().is_none())
            {
                return Ok(score);
            }
            let reply = Node {
                ply: 1,
                ..Node::root(depth - ONE_PLY, SearchWindow::FULL)
            };
            Ok(score.min(-search.search_move(centre, reply)?))
        })
    }

    fn rating(&self, scored: ScoredMove) -> RatedMove {
        let mut rated = self.rated(scored.cell, scored.score);
        if !scored.is_searched {
            rated.value = rated.value.without_estimate();
        }
        rated
    }

    /// The principal variation: the moves that both sides are expected to play, from `first` on, for as
    /// long as the table or the threats give one.
    pub fn principal_variation(mut self, first: Cell) -> Vec<Cell> {
        let mut line = Vec::new();
        let mut next = Some(self.rules.index(first));
        while let Some(cell) = next {
            line.push(self.rules.cell(cell));
            if self.board.threat_on(cell, self.board.mover()) == Threat::Win {
                break;
            }
            self.board.play(cell);
            next = self.expected_move();
        }
        line
    }

    /// Iterative deepening: each pass searches one ply deeper, and uses the table and the move order that
    /// the last pass left. So there is an answer whenever the budget runs out.
    fn depths(&self) -> impl Iterator<Item = i32> + use<> {
        (1..=self.config.max_plies.min(MAX_PLIES)).map(|plies| plies * ONE_PLY)
    }

    /// Aspiration windows: the score seldom moves far from one pass to the next, so a pass starts with a
    /// narrow window around the last score. If the score falls outside, it is repeated with a wider one.
    fn aspiration_search(&mut self, root: &mut RootMoves, depth: i32) -> Result<(), OutOfBudget> {
        let mut delta = self.parameters.aspiration_delta;
        loop {
            let is_narrowed = depth >= parameters::ASPIRATION_MIN_DEPTH
                && delta <= parameters::ASPIRATION_MAX_DELTA
                && is_heuristic(root.score);
            let window = if is_narrowed {
                SearchWindow::new(root.score - delta, root.score + delta)
            } else {
                SearchWindow::FULL
            };
            root.score = self.search_root(root, Node::root(depth, window))?;
            if window.bound(root.score) == Bound::Exact || root.score.abs() >= PROVED {
                return Ok(());
            }
            delta *= 2;
        }
    }

    /// Moves a better move to the front as soon as it is found, so that an unfinished pass counts too.
    fn search_root(&mut self, root: &mut RootMoves, mut node: Node) -> Result<i32, OutOfBudget> {
        let static_eval = self.evaluate();
        self.record_static_eval(static_eval, 0);
        let mut best_score = -WIN;
        for rank in 0..root.cells.len() {
            let cell = root.cells[rank];
            let score = if rank == 0 {
                self.search_move(cell, node)?
            } else {
                let reduction = self.parameters.root_reduction(rank, node.depth);
                self.search_later_move(cell, reduction, node)?
            };
            best_score = best_score.max(score);
            if score > node.window.alpha {
                root.cells[..=rank].rotate_right(1);
                // A loss is not the position's score until every move has been searched.
                root.score = demote_loss(score);
                node.window.alpha = score;
            }
            if score >= node.window.beta || score >= PROVED {
                break;
            }
        }
        Ok(best_score)
    }

    /// The root's score if no deeper pass is needed: if it is proved, or likely and then verified.
    fn try_to_prove(
        &mut self,
        root: &mut RootMoves,
        depth: i32,
    ) -> Result<Option<i32>, OutOfBudget> {
        match root.score {
            score if score.abs() >= PROVED => Ok(Some(score)),
            score if !self.config.refines_wins => Ok((score >= LIKELY).then_some(score)),
            score if score >= LIKELY => self.verify_winning_move(root.cells[0], depth, 0),
            score if score <= -LIKELY => {
                // This tries every free cell, so its best defence may be none of the root's moves.
                let Some(defence) = self.verify_loss(depth, 0)? else {
                    return Ok(None);
                };
                root.promote(defence.cell);
                Ok(defence.proved_loss)
            }
            _ => Ok(None),
        }
    }

    /// The score of `cell` at depth 0, in case the budget allows no search.
    fn score_without_search(&mut self, cell: usize) -> i32 {
        if self.board.threat_on(cell, self.board.mover()) == Threat::Win {
            return decided_score(1, 0);
        }
        -self.with_move(cell, |search| match ThreatStatus::of(&search.board) {
            ThreatStatus::Decided { plies, .. } => decided_score(plies, 1),
            _ => search.evaluate(),
        })
    }

    fn rated(&self, cell: usize, score: i32) -> RatedMove {
        let curve = usize::from(parameters::is_small_board(self.rules));
        RatedMove {
            cell: self.rules.cell(cell),
            value: value_of(score, self.parameters.points_per_log_odds[curve]),
        }
    }
}
