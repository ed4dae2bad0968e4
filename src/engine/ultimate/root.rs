//! Ultimate's part of the search at the [root](crate::engine::root).

use std::cmp::Reverse;

use fastrand::Rng;

use super::{negamax::UltimateSearch, node::UltimateNode};
use crate::{
    Cell, RatedMove, Value,
    engine::{
        alpha_beta::{
            Bound, MAX_SHORTENING_STEPS, ONE_PLY, PROVED, SearchWindow, TableEntry, demote_loss,
        },
        budget::OutOfBudget,
        lazy_smp::SearchThread,
        root::{self, RootMove, RootMoves, RootSearch},
    },
    rules::ultimate::{UltimatePosition, UltimateSquare},
};

/// How far a search looks, and how much it varies its play.
#[derive(Clone, Copy)]
pub struct UltimateConfig {
    pub max_plies: i32,
    /// Each move at the root gets a random bonus of up to this.
    pub noise: i32,
    /// Whether to look for a quicker end, once a win or a loss is proved.
    pub shortens_wins: bool,
    pub thread: SearchThread,
}

impl UltimateConfig {
    pub const FULL_STRENGTH: Self = Self {
        max_plies: i32::MAX,
        noise: 0,
        shortens_wins: true,
        thread: SearchThread::ALONE,
    };
}

impl<'c, 'b> UltimateSearch<'c, 'b> {
    /// The best move of an open game.
    pub fn best_move(
        &mut self,
        position: UltimatePosition,
        config: UltimateConfig,
        rng: &mut Rng,
    ) -> Option<RatedMove> {
        if !position.can_be_won() {
            return Some(draw(position.legal_squares().next()?.cell()));
        }
        let mut search = self.at_root(position, config.max_plies);
        let with_noise = |square: UltimateSquare| RootMove {
            cell: square.cell(),
            noise: rng.i32(0..=config.noise),
        };
        let mut moves: Vec<RootMove> = position.legal_squares().map(with_noise).collect();
        moves.sort_by_cached_key(|it| Reverse(search.score_without_search(it.cell)));
        let first_score = demote_loss(search.score_without_search(moves.first()?.cell));
        let mut root = RootMoves::new(moves, first_score)?;

        if let Some((cell, score)) = search.kept_win() {
            root.promote(cell);
            root.score = score;
        } else {
            // When the budget runs out, `root` has the best move so far.
            let _ = root.deepen(&mut search, config.thread);
        }
        if root.score.abs() >= PROVED && config.shortens_wins {
            root.score = search.shorten(&mut root);
        }
        let cell = root.best();
        if root.score >= PROVED {
            search.store_win(cell, root.score);
        }
        Some(RatedMove {
            cell,
            value: search.value(root.score, root.depth),
        })
    }

    pub fn rate_moves(&mut self, position: UltimatePosition, cells: &[Cell]) -> Vec<RatedMove> {
        if !position.can_be_won() {
            return cells.iter().copied().map(draw).collect();
        }
        root::rate_moves(&mut self.at_root(position, i32::MAX), cells)
    }

    /// The moves that both sides are expected to play, from `first` on, for as long as the table has one.
    pub fn principal_variation(&self, position: UltimatePosition, first: Cell) -> Vec<Cell> {
        let mut node = UltimateNode::root(position);
        let mut line = Vec::new();
        let mut next = Some(UltimateSquare::of(first));
        while let Some(square) = next {
            line.push(square.cell());
            node = node.child(square);
            next = self
                .expected_move(&node)
                .filter(|_| !node.position.is_over());
        }
        line
    }

    fn at_root(&mut self, position: UltimatePosition, max_plies: i32) -> UltimateRoot<'_, 'c, 'b> {
        let node = UltimateNode::root(position);
        self.set_root(&node);
        UltimateRoot {
            max_plies: max_plies.min(node.depth_to_end() / ONE_PLY),
            node,
            search: self,
        }
    }
}

fn draw(cell: Cell) -> RatedMove {
    RatedMove {
        cell,
        value: Value::Draws,
    }
}

/// A search, and the position that it starts from.
struct UltimateRoot<'s, 'c, 'b> {
    search: &'s mut UltimateSearch<'c, 'b>,
    node: UltimateNode,
    max_plies: i32,
}

impl UltimateRoot<'_, '_, '_> {
    fn child(&self, cell: Cell) -> UltimateNode {
        self.node.child(UltimateSquare::of(cell))
    }

    /// The move and the score of the win that an earlier search has proved here, if its proof was kept.
    fn kept_win(&self) -> Option<(Cell, i32)> {
        let kept = self.search.kept_win(&self.node)?;
        let square = self.node.position.legal_square(kept.best_move)?;
        Some((square.cell(), kept.score))
    }

    /// The score of the quickest end that the budget finds, given that the score of `root` is proved.
    /// Each pass asks whether the game ends sooner still, and mate distance pruning keeps it that shallow.
    fn shorten(&mut self, root: &mut RootMoves) -> i32 {
        self.search.manager.start_task(1.0, MAX_SHORTENING_STEPS);
        let mut score = root.score;
        let is_win = score > 0;
        // Passes that may skip moves come first, because they are far cheaper.
        for depth in root::depths(self.node.depth_to_end() / ONE_PLY) {
            loop {
                let window = SearchWindow::null(if is_win { score } else { score - 1 });
                match root.search_pass(self, depth, window) {
                    Ok(sooner) if is_win && sooner > score || !is_win && sooner < score => {
                        score = sooner
                    }
                    Ok(_) => break,
                    Err(OutOfBudget) => return score,
                }
            }
        }
        score
    }
}

impl RootSearch for UltimateRoot<'_, '_, '_> {
    fn max_plies(&self) -> i32 {
        self.max_plies
    }

    fn search_move(
        &mut self,
        cell: Cell,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        self.search.search_move(&self.child(cell), depth, window)
    }

    fn search_later_move(
        &mut self,
        cell: Cell,
        rank: usize,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        let reduction = if self.is_exhaustive(depth) {
            0
        } else {
            self.search.parameters.root_reduction(rank, depth)
        };
        self.search
            .search_later_move(&self.child(cell), depth, reduction, window)
    }

    fn score_without_search(&mut self, cell: Cell) -> i32 {
        -self.search.leaf_score(&self.child(cell))
    }

    fn store_win(&mut self, cell: Cell, score: i32) {
        let entry =
            TableEntry::without_depth(score, Bound::Lower, UltimateSquare::of(cell).index());
        self.search.store(&self.node, entry);
    }

    fn points_per_log_odds(&self) -> i32 {
        self.search.parameters.points_per_log_odds[self.node.position.tiebreak as usize]
    }

    fn is_exhaustive(&self, depth: i32) -> bool {
        depth == self.node.depth_to_end()
    }
}
