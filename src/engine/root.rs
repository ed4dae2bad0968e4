//! The search at the root, which is the same for gomoku and Ultimate: iterative deepening for the best move,
//! or for the value of every move. Each game supplies the search below the root, as a [`RootSearch`].

use std::cmp::Reverse;

use super::{
    alpha_beta::{Bound, ONE_PLY, PROVED, SearchWindow, WIN, demote_loss, is_heuristic, value_of},
    budget::OutOfBudget,
    lazy_smp::SearchThread,
};
use crate::{Cell, RatedMove, Value};

/// Beyond this distance from the last score, an aspiration window gives way to the full one.
const MAX_ASPIRATION_DELTA: i32 = 1000;

/// One game's search of the moves of one position.
pub trait RootSearch {
    /// The depth of the last pass, in plies.
    fn max_plies(&self) -> i32;

    /// The score of `cell`, searched to the full depth and with the whole window.
    fn search_move(
        &mut self,
        cell: Cell,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget>;

    /// The score of a move that `rank` others come before, and that is expected to be worse.
    fn search_later_move(
        &mut self,
        cell: Cell,
        rank: usize,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget>;

    /// The score of `cell` in case the budget allows no search.
    fn score_without_search(&mut self, cell: Cell) -> i32;

    /// Stores a proved win, so that it is not lost if the same position is asked about again.
    fn store_win(&mut self, cell: Cell, score: i32);

    /// The unproved score that gives odds of e to 1.
    fn points_per_log_odds(&self) -> i32;

    /// Whether a search of this depth skips nothing and reaches the end of every line.
    fn is_exhaustive(&self, _depth: i32) -> bool {
        false
    }

    /// Half the width of the first aspiration window, or `None` to search with the full window.
    fn aspiration_delta(&self, _depth: i32) -> Option<i32> {
        None
    }

    /// Whether the pass that has just finished leaves no need for a deeper one.
    fn is_settled(&mut self, root: &mut RootMoves) -> Result<bool, OutOfBudget> {
        Ok(root.score.abs() >= PROVED)
    }

    /// The score of `cell` with the full window, or `None` to leave it to a deeper pass. `rank` moves look better.
    fn rate_move(
        &mut self,
        cell: Cell,
        _rank: usize,
        depth: i32,
    ) -> Result<Option<i32>, OutOfBudget> {
        self.search_move(cell, depth, SearchWindow::FULL).map(Some)
    }

    /// What `score` means, if a search of `depth` gave it. An exhaustive one that found no win has proved a draw.
    fn value(&self, score: i32, depth: i32) -> Value {
        match value_of(score, self.points_per_log_odds()) {
            Value::Estimate(_) if self.is_exhaustive(depth) => Value::Draws,
            value => value,
        }
    }
}

#[derive(Clone, Copy)]
pub struct RootMove {
    pub cell: Cell,
    /// A random bonus. It only decides between moves, and is no part of the score that is reported.
    pub noise: i32,
}

/// The moves of the root, and what the passes so far have found.
pub struct RootMoves {
    /// Never empty. The best so far is first.
    moves: Vec<RootMove>,
    /// The score of the first move.
    pub score: i32,
    /// The depth of the last finished pass.
    pub depth: i32,
}

impl RootMoves {
    /// The most promising of `moves` comes first. `None` if there are none.
    pub fn new(moves: Vec<RootMove>, score: i32) -> Option<Self> {
        (!moves.is_empty()).then_some(Self {
            moves,
            score,
            depth: 0,
        })
    }

    pub fn best(&self) -> Cell {
        self.moves[0].cell
    }

    /// Puts `cell` first, even if it was not among the moves.
    pub fn promote(&mut self, cell: Cell) {
        self.moves.retain(|other| other.cell != cell);
        self.moves.insert(0, RootMove { cell, noise: 0 });
    }

    /// Iterative deepening: each pass searches one ply deeper, and uses the table and the move order that
    /// the last pass left. So there is an answer whenever the budget runs out.
    pub fn deepen(
        &mut self,
        search: &mut impl RootSearch,
        thread: SearchThread,
    ) -> Result<(), OutOfBudget> {
        for depth in depths(search.max_plies()).filter(|&depth| !thread.skips_depth(depth)) {
            self.aspiration_search(search, depth)?;
            self.depth = depth;
            if search.is_settled(self)? {
                break;
            }
        }
        Ok(())
    }

    /// Aspiration windows: the score seldom moves far from one pass to the next, so a pass starts with a
    /// narrow window around the last score. If the score falls outside, it is repeated with a wider one.
    fn aspiration_search(
        &mut self,
        search: &mut impl RootSearch,
        depth: i32,
    ) -> Result<(), OutOfBudget> {
        let mut delta = search.aspiration_delta(depth);
        loop {
            let window = match delta {
                Some(delta) if delta <= MAX_ASPIRATION_DELTA && is_heuristic(self.score) => {
                    SearchWindow::new(self.score - delta, self.score + delta)
                }
                _ => SearchWindow::FULL,
            };
            self.score = self.search_pass(search, depth, window)?;
            // A loss that failed low is searched again, or the longest resistance might not come first.
            if window.bound(self.score) == Bound::Exact || self.score >= PROVED {
                return Ok(());
            }
            delta = delta.map(|delta| 2 * delta);
        }
    }

    /// Searches each move once, and returns the best score. A better move goes to the front as soon as it is
    /// found, so that an unfinished pass counts too.
    pub fn search_pass(
        &mut self,
        search: &mut impl RootSearch,
        depth: i32,
        window: SearchWindow,
    ) -> Result<i32, OutOfBudget> {
        let (mut best_score, mut best_noise) = (-WIN, 0);
        for rank in 0..self.moves.len() {
            let RootMove { cell, noise } = self.moves[rank];
            // Noise must not outweigh a proof.
            let is_proof = best_score.abs() >= PROVED || search.is_exhaustive(depth);
            let handicap = if is_proof { 0 } else { best_noise - noise };
            let score_to_beat = best_score + handicap;
            let score = if rank == 0 {
                search.search_move(cell, depth, window)?
            } else {
                search.search_later_move(cell, rank, depth, window.raised_to(score_to_beat))?
            };
            if score > score_to_beat {
                (best_score, best_noise) = (score, noise);
            }
            if score > score_to_beat.max(window.alpha) {
                self.moves[..=rank].rotate_right(1);
                // A loss is not the position's score until every move has been searched.
                self.score = demote_loss(score);
                if score >= window.beta.min(PROVED) {
                    break;
                }
            }
        }
        Ok(best_score)
    }
}

/// The depths of iterative deepening, a ply apart.
pub fn depths(max_plies: i32) -> impl Iterator<Item = i32> {
    (1..=max_plies).map(|plies| plies * ONE_PLY)
}

struct ScoredMove {
    cell: Cell,
    score: i32,
    /// Until it has been searched, the score only orders the moves.
    depth: Option<i32>,
}

/// Rates each of `cells`, and returns the best first. Those that the budget does not reach get no estimate.
pub fn rate_moves(search: &mut impl RootSearch, cells: &[Cell]) -> Vec<RatedMove> {
    let unsearched = |&cell| ScoredMove {
        cell,
        score: search.score_without_search(cell),
        depth: None,
    };
    let mut moves: Vec<ScoredMove> = cells.iter().map(unsearched).collect();
    'deepening: for depth in depths(search.max_plies()) {
        moves.sort_by_key(|it| Reverse(it.score));
        let unproved = moves.iter_mut().filter(|it| it.score.abs() < PROVED);
        for (rank, scored) in unproved.enumerate() {
            match search.rate_move(scored.cell, rank, depth) {
                Ok(Some(score)) => (scored.score, scored.depth) = (score, Some(depth)),
                Ok(None) => {}
                Err(OutOfBudget) => break 'deepening,
            }
        }
    }
    moves.sort_by_key(|it| Reverse(it.score));
    if let Some(best) = moves.first().filter(|best| best.score >= PROVED) {
        search.store_win(best.cell, best.score);
    }
    let rated = |ScoredMove { cell, score, depth }| {
        let value = match depth {
            Some(depth) => search.value(score, depth),
            None => search.value(score, 0).without_estimate(),
        };
        RatedMove { cell, value }
    };
    moves.into_iter().map(rated).collect()
}
