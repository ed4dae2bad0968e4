//! Ultimate's search at the root: iterative deepening until the budget is spent.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{negamax::UltimateSearch, node::UltimateNode};
use crate::{
    Cell, RatedMove, Value,
    engine::{
        alpha_beta::{
            Bound, MAX_SHORTENING_STEPS, PROVED, SearchWindow, TableEntry, WIN, value_of,
        },
        budget::OutOfBudget,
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
}

impl UltimateConfig {
    pub const FULL_STRENGTH: Self = Self {
        max_plies: i32::MAX,
        noise: 0,
        shortens_wins: true,
    };
}

/// In a list of these, the best so far is first.
#[derive(Clone, Copy)]
struct RootMove {
    square: UltimateSquare,
    /// Its random bonus. It only decides between moves, and is no part of the score that is reported.
    noise: i32,
}

impl UltimateSearch<'_, '_> {
    /// The best move of an open game.
    pub fn best_move(
        &mut self,
        position: UltimatePosition,
        config: UltimateConfig,
        rng: &mut Rng,
    ) -> Option<RatedMove> {
        if !position.can_be_won() {
            let cell = position.legal_squares().next()?.cell();
            return Some(RatedMove {
                cell,
                value: Value::Draws,
            });
        }
        let root = UltimateNode::root(position, self.network);
        let with_noise = |square| RootMove {
            square,
            noise: rng.i32(0..=config.noise),
        };
        let mut moves: Vec<RootMove> = position.legal_squares().map(with_noise).collect();
        moves.sort_by_cached_key(|it| Reverse(self.score_without_search(&root, it.square)));
        let (mut score, reached_the_end) = match self.kept_win(&root) {
            Some(kept) => {
                moves.sort_by_key(|it| it.square.index() != kept.best_move);
                (kept.score, false)
            }
            None => self.deepen(&root, &mut moves, config.max_plies),
        };
        if score.abs() >= PROVED && config.shortens_wins {
            score = self.shorten(&root, &mut moves, score);
        }
        let square = moves.first()?.square;
        self.store_root_win(&root, square, score);
        Some(RatedMove {
            cell: square.cell(),
            value: self.value(&root, score, reached_the_end),
        })
    }

    /// So that the win is not lost if the same position is asked about again.
    fn store_root_win(&mut self, root: &UltimateNode, square: UltimateSquare, score: i32) {
        if score >= PROVED {
            self.store(
                root,
                TableEntry::without_depth(score, Bound::Lower, square.index()),
            );
        }
    }

    /// Iterative deepening. Returns the score, and whether the last pass reached the end of every line.
    fn deepen(
        &mut self,
        root: &UltimateNode,
        moves: &mut [RootMove],
        max_plies: i32,
    ) -> (i32, bool) {
        // Until a pass has finished, a loss is reported only as an estimate.
        let mut score = self
            .score_without_search(root, moves[0].square)
            .max(1 - PROVED);
        for depth in root.depths().take(max_plies as usize) {
            // A search to the end of the game gives exact scores, which noise must not change.
            let reaches_the_end = depth == root.depth_to_end();
            if reaches_the_end {
                moves.iter_mut().for_each(|it| it.noise = 0);
            }
            match self.search_root(root, moves, depth, SearchWindow::FULL) {
                Ok(deeper) if reaches_the_end || deeper.abs() >= PROVED => {
                    return (deeper, reaches_the_end);
                }
                Ok(deeper) => score = deeper,
                Err(OutOfBudget) => break,
            }
        }
        (score, false)
    }

    /// The score of the quickest end that the budget finds, given the proved `score` of the first move.
    /// Each pass asks whether the game ends sooner still, and mate distance pruning keeps it that shallow.
    fn shorten(&mut self, root: &UltimateNode, moves: &mut [RootMove], mut score: i32) -> i32 {
        self.manager.start_task(1.0, MAX_SHORTENING_STEPS);
        let is_win = score > 0;
        // Passes that may skip moves come first, because they are far cheaper.
        for depth in root.depths() {
            loop {
                let window = SearchWindow::null(if is_win { score } else { score - 1 });
                match self.search_root(root, moves, depth, window) {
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

    /// Rates each of `cells` with a full window. Those that the budget does not reach get no estimate.
    pub fn rate_moves(&mut self, position: UltimatePosition, cells: &[Cell]) -> Vec<RatedMove> {
        let root = UltimateNode::root(position, self.network);
        let mut moves = Vec::new();
        for &cell in cells {
            let value = if position.can_be_won() {
                let score = self.score_without_search(&root, UltimateSquare::of(cell));
                self.value(&root, score, false).without_estimate()
            } else {
                Value::Draws
            };
            moves.push(RatedMove { cell, value });
        }
        'deepening: for depth in root.depths() {
            for rated in moves.iter_mut().filter(|rated| !rated.value.is_proved()) {
                let square = UltimateSquare::of(rated.cell);
                let child = root.child(square, self.network);
                let Ok(score) = self.search_move(&child, depth, SearchWindow::FULL) else {
                    break 'deepening;
                };
                self.store_root_win(&root, square, score);
                rated.value = self.value(&root, score, depth == root.depth_to_end());
            }
        }
        moves
    }

    /// The moves that both sides are expected to play, from `first` on, for as long as the table has one.
    pub fn principal_variation(&self, position: UltimatePosition, first: Cell) -> Vec<Cell> {
        let mut node = UltimateNode::root(position, self.network);
        let mut line = Vec::new();
        let mut next = Some(UltimateSquare::of(first));
        while let Some(square) = next {
            line.push(square.cell());
            node = node.child(square, self.network);
            next = self
                .expected_move(&node)
                .filter(|_| !node.position.is_over());
        }
        line
    }

    fn score_without_search(&self, root: &UltimateNode, square: UltimateSquare) -> i32 {
        -self.leaf_score(&root.child(square, self.network))
    }

    /// A better move goes to the front as soon as it is found, so that an unfinished pass counts too.
    fn search_root(
        &mut self,
        root: &UltimateNode,
        moves: &mut [RootMove],
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        let (mut best_score, mut best_noise) = (-WIN, 0);
        for rank in 0..moves.len() {
            let RootMove { square, noise } = moves[rank];
            // Noise must not outweigh the length of a win or a loss.
            let handicap = if best_score.abs() < PROVED {
                best_noise - noise
            } else {
                0
            };
            let score_to_beat = best_score + handicap;
            let child = root.child(square, self.network);
            let score = if rank == 0 {
                self.search_move(&child, depth, window)?
            } else {
                let is_selective = depth < root.depth_to_end();
                let reduction = if is_selective {
                    self.parameters.root_reduction(rank, depth)
                } else {
                    0
                };
                self.search_later_move(&child, depth, reduction, window.raised_to(score_to_beat))?
            };
            if score > score_to_beat {
                (best_score, best_noise) = (score, noise);
            }
            if score > score_to_beat.max(window.alpha) {
                moves[..=rank].rotate_right(1);
                if score >= window.beta.min(PROVED) {
                    break;
                }
            }
        }
        Ok(best_score)
    }

    /// A search that reached the end of every line and found no win has proved a draw.
    fn value(&self, root: &UltimateNode, score: i32, reached_the_end: bool) -> Value {
        let curve = root.position.tiebreak as usize;
        match value_of(score, self.parameters.points_per_log_odds[curve]) {
            Value::Estimate(_) if reached_the_end => Value::Draws,
            value => value,
        }
    }
}
