//! Gomoku's part of the search at the [root](crate::engine::root).

use super::{
    GomokuSearch,
    cell_threat::Threat,
    decided_score,
    negamax::Node,
    parameters::{self, MAX_PLIES},
    proof::{Attack, Defence, Proof},
    threats::ThreatStatus,
};
use crate::{
    Cell, RatedMove,
    engine::{
        alpha_beta::{LIKELY, ONE_PLY, PROVED, SearchWindow, demote_loss, is_heuristic},
        budget::OutOfBudget,
        root::{RootMove, RootMoves, RootSearch},
    },
};

impl GomokuSearch<'_, '_> {
    /// The best of `candidates`, which are free cells with the most promising first. If the opponent has
    /// a threat, the defences are searched instead.
    pub fn best_move(&mut self, candidates: &[Cell]) -> Option<RatedMove> {
        let status = ThreatStatus::of(&self.board);
        if let ThreatStatus::Decided { cell, plies } = status {
            return Some(self.rated(Proof { cell, plies }));
        }
        let cells = match status.forced_moves() {
            Some(cells) => self.sorted_moves(cells),
            None => self.most_promising(candidates),
        };
        if let Ok(Some(kept)) = self.prove_win(Attack::Kept) {
            return Some(self.shortened(kept));
        }
        // The evaluation has noise of its own.
        let root_move = |cell| RootMove {
            cell: self.rules.cell(cell),
            noise: 0,
        };
        let moves = cells.into_iter().map(root_move).collect();
        let mut root = RootMoves::new(moves, self.evaluate())?;
        self.record_static_eval(root.score, 0);
        // When the budget runs out, `root` has the best move so far.
        let is_unfinished = root.deepen(self, self.config.thread).is_err();
        // A loss is a proof only once `is_settled` has seen it. That matters where the value is reported.
        if is_unfinished && self.config.refines_wins {
            root.score = demote_loss(root.score);
        }

        let cell = root.best();
        if root.score.abs() >= PROVED {
            return Some(self.shortened(self.proof_of(self.rules.index(cell), root.score)));
        }
        Some(RatedMove {
            cell,
            value: self.value(root.score, root.depth),
        })
    }

    /// The network orders those of `candidates` that make a pattern. It knows nothing of the others, which
    /// follow in their own order.
    fn most_promising(&mut self, candidates: &[Cell]) -> Vec<usize> {
        let (active, rules) = (self.board.active_cells(), self.rules);
        let cells = candidates.iter().map(|&cell| rules.index(cell));
        let mut sorted = self.sorted_moves(active & cells.clone().collect());
        sorted.extend(cells.filter(|&cell| !active.contains(cell)));
        sorted.truncate(parameters::MAX_ROOT_MOVES);
        sorted
    }

    /// The win that an earlier search has proved here, if its proof was kept or the threats decide it.
    pub fn kept_win(&mut self) -> Option<RatedMove> {
        let kept = self.prove_win(Attack::Kept).ok()??;
        Some(self.rated(kept))
    }

    /// Stores that `cell` wins in so many `moves`, which was proved outside this search.
    pub fn store_known_win(&mut self, cell: Cell, moves: u32) {
        let (cell, plies) = (self.rules.index(cell), 2 * moves.cast_signed() - 1);
        self.store_proof(Proof { cell, plies });
    }

    /// `proof`, unless a quicker end is found.
    fn shortened(&mut self, proof: Proof) -> RatedMove {
        if proof.is_win() {
            self.store_proof(proof);
        }
        let shorter = self.config.refines_wins.then(|| self.shorten(proof.plies));
        self.rated(shorter.flatten().unwrap_or(proof))
    }

    fn rated(&self, Proof { cell, plies }: Proof) -> RatedMove {
        RatedMove {
            cell: self.rules.cell(cell),
            value: self.value(decided_score(plies, 0), 0),
        }
    }

    /// The `count` moves that look best before any search, of those that do not lose to a threat.
    pub fn plausible_moves(&mut self, count: usize) -> Vec<Cell> {
        let forced = ThreatStatus::of(&self.board).forced_moves();
        let cells = forced.unwrap_or_else(|| self.board.active_cells());
        let sorted = self.sorted_moves(cells).into_iter();
        sorted
            .take(count)
            .map(|cell| self.rules.cell(cell))
            .collect()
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
}

impl RootSearch for GomokuSearch<'_, '_> {
    fn max_plies(&self) -> i32 {
        self.config.max_plies.min(MAX_PLIES)
    }

    fn search_move(
        &mut self,
        cell: Cell,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        self.search_in_full(self.rules.index(cell), Node::root(depth, window))
    }

    fn search_later_move(
        &mut self,
        cell: Cell,
        rank: usize,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        let reduction = self.parameters.root_reduction(rank, depth);
        self.search_reduced(self.rules.index(cell), reduction, Node::root(depth, window))
    }

    fn score_without_search(&mut self, cell: Cell) -> i32 {
        let cell = self.rules.index(cell);
        if self.board.threat_on(cell, self.board.mover()) == Threat::Win {
            return decided_score(1, 0);
        }
        -self.with_move(cell, |search| match ThreatStatus::of(&search.board) {
            ThreatStatus::Decided { plies, .. } => decided_score(plies, 1),
            _ => search.evaluate(),
        })
    }

    fn store_win(&mut self, cell: Cell, score: i32) {
        self.store_proof(self.proof_of(self.rules.index(cell), score));
    }

    fn points_per_log_odds(&self) -> i32 {
        self.parameters.points_per_log_odds[usize::from(parameters::is_small_board(self.rules))]
    }

    fn aspiration_delta(&self, depth: i32) -> Option<i32> {
        (depth >= parameters::ASPIRATION_MIN_DEPTH).then_some(self.parameters.aspiration_delta)
    }

    /// A likely win or loss goes to the proof search.
    fn is_settled(&mut self, root: &mut RootMoves) -> Result<bool, OutOfBudget> {
        // Unless its moves are forced, the root has searched only the most promising.
        if ThreatStatus::of(&self.board).forced_moves().is_none() {
            root.score = demote_loss(root.score);
        }
        if root.score.abs() >= PROVED || !self.config.refines_wins {
            return Ok(root.score >= LIKELY || root.score <= -PROVED);
        }
        let attack = Attack::Searched {
            max_depth: root.depth,
        };
        let proof = if root.score >= LIKELY {
            self.prove_move(self.rules.index(root.best()), attack)?
        } else if root.score <= -LIKELY {
            // This tries every free cell, so its best defence may be none of the root's moves.
            match self.prove_loss(attack)? {
                Defence::Fails(proof) => Some(proof),
                Defence::Holds(cell) => {
                    if let Some(cell) = cell {
                        root.promote(self.rules.cell(cell));
                    }
                    None
                }
            }
        } else {
            None
        };
        if let Some(Proof { cell, plies }) = proof {
            root.promote(self.rules.cell(cell));
            root.score = decided_score(plies, 0);
        }
        Ok(proof.is_some())
    }

    /// Moves that look poor are searched less deeply.
    ///
    /// The search tries only cells that make a pattern. While the marks lie at the edges that leaves out the
    /// centre, so it is tried here, or a move in a corner would seem even.
    fn rate_move(
        &mut self,
        cell: Cell,
        rank: usize,
        depth: i32,
    ) -> Result<Option<i32>, OutOfBudget> {
        let mut depth = depth - parameters::rating_reduction(rank);
        if depth <= 0 {
            return Ok(None);
        }
        if self.board.strong_cells().is_empty() {
            depth = depth.max(parameters::MIN_OPENING_DEPTH);
        }
        let score = self.search_move(cell, depth, SearchWindow::FULL)?;
        let centre = self.rules.index(self.rules.centre());
        self.with_move(self.rules.index(cell), |search| {
            let board = &search.board;
            let is_left_out =
                board.free_cells().contains(centre) && !board.active_cells().contains(centre);
            let is_quiet = ThreatStatus::of(board).forced_moves().is_none();
            if !(is_left_out && is_quiet && is_heuristic(score)) {
                return Ok(Some(score));
            }
            let reply = Node {
                ply: 1,
                ..Node::root(depth - ONE_PLY, SearchWindow::FULL)
            };
            Ok(Some(score.min(-search.search_in_full(centre, reply)?)))
        })
    }
}
