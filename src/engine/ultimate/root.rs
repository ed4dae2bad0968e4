//! Ultimate's search at the root: iterative deepening until the budget is spent.

use std::cmp::Reverse;

use fastrand::Rng;

use super::search::{UltimateNode, UltimateSearch};
use crate::{
    Cell, RatedMove, Worth,
    engine::{
        alpha_beta::{PROVED, SearchWindow, WIN, worth_of},
        budget::OutOfBudget,
    },
    rules::variants::{small_board::UltimateSquare, ultimate::UltimatePosition},
};

/// The score at which the odds are e to 1. `benches/chances.rs` fits it.
const POINTS_PER_LOG_ODDS: f64 = 10_000.0;

impl UltimateSearch<'_, '_> {
    /// The best move of an open game. Each move gets a random bonus of up to `noise`, which varies the play.
    pub fn best_move(
        &mut self,
        position: UltimatePosition,
        noise: i32,
        rng: &mut Rng,
    ) -> Option<RatedMove> {
        if !position.can_be_won() {
            let cell = position.legal_squares().next()?.cell();
            return Some(RatedMove {
                cell,
                worth: Worth::Draws,
            });
        }
        let root = self.root(position);
        let mut moves: Vec<(UltimateSquare, i32)> = position
            .legal_squares()
            .map(|square| (square, rng.i32(0..=noise)))
            .collect();
        moves.sort_by_cached_key(|&(square, _)| Reverse(self.score_without_search(&root, square)));
        // Until a pass has finished, a loss is reported only as an estimate.
        let first_guess = self.score_without_search(&root, moves.first()?.0);
        let mut worth = to_worth(first_guess.max(1 - PROVED), false);
        let depth_to_end = position.max_moves_left();
        for depth in 1..=self.max_depth.min(depth_to_end) {
            // A search to the end of the game gives exact scores, which noise must not change.
            if depth == depth_to_end {
                moves.iter_mut().for_each(|(_, bonus)| *bonus = 0);
            }
            let Ok(score) = self.search_root(&root, &mut moves, depth) else {
                break;
            };
            worth = to_worth(score, depth == depth_to_end);
            if worth.is_proved() {
                break;
            }
        }
        let cell = moves.first()?.0.cell();
        let kept = self.kept_win(&root).and_then(|kept| {
            let square = position
                .legal_squares()
                .find(|square| square.index() == kept.best_move)?;
            let (cell, worth) = (square.cell(), to_worth(kept.score, false));
            Some(RatedMove { cell, worth })
        });
        Some(
            kept.filter(|kept| kept.worth > worth)
                .unwrap_or(RatedMove { cell, worth }),
        )
    }

    /// Rates each move but `best` with a full window.
    pub fn rate_all_but(&mut self, best: Cell, position: UltimatePosition) -> Vec<RatedMove> {
        let root = self.root(position);
        let mut moves = Vec::new();
        for square in position
            .legal_squares()
            .filter(|square| square.cell() != best)
        {
            let worth = if position.can_be_won() {
                to_worth(self.score_without_search(&root, square), false)
            } else {
                Worth::Draws
            };
            moves.push(RatedMove {
                cell: square.cell(),
                worth,
            });
        }
        let depth_to_end = position.max_moves_left();
        'deepening: for depth in 1..=depth_to_end {
            for rated in moves.iter_mut().filter(|rated| !rated.worth.is_proved()) {
                let child = self.child(&root, UltimateSquare::of(rated.cell));
                match self.search_move(&child, depth, SearchWindow::FULL) {
                    Ok(score) => rated.worth = to_worth(score, depth == depth_to_end),
                    Err(OutOfBudget) => break 'deepening,
                }
            }
        }
        moves
    }

    /// The moves that both sides are expected to play, from `first` on, for as long as the table has one.
    pub fn principal_variation(&self, position: UltimatePosition, first: Cell) -> Vec<Cell> {
        let mut node = self.root(position);
        let mut line = Vec::new();
        let mut next = Some(UltimateSquare::of(first));
        while let Some(square) = next {
            line.push(square.cell());
            node = self.child(&node, square);
            next = self
                .expected_move(&node)
                .filter(|_| !node.position.is_over());
        }
        line
    }

    fn score_without_search(&self, root: &UltimateNode, square: UltimateSquare) -> i32 {
        -self.leaf_score(&self.child(root, square), 0).unwrap_or(0)
    }

    /// Each of `moves` is a square and its bonus. A better move goes to the front as soon as it is found,
    /// so that an unfinished pass counts too.
    fn search_root(
        &mut self,
        root: &UltimateNode,
        moves: &mut [(UltimateSquare, i32)],
        depth: i32,
    ) -> Result<i32, OutOfBudget> {
        let mut best_score = -WIN;
        for rank in 0..moves.len() {
            let (square, bonus) = moves[rank];
            let bonus_for = |score: i32| if score.abs() < PROVED { bonus } else { 0 };
            let child = self.child(root, square);
            let window = SearchWindow::new(best_score - bonus_for(best_score), WIN);
            let score = if rank == 0 {
                self.search_move(&child, depth, window)?
            } else {
                self.search_later_move(&child, depth, 0, window)?
            };
            if score + bonus_for(score) > best_score {
                best_score = score + bonus_for(score);
                moves[..=rank].rotate_right(1);
            }
        }
        Ok(best_score)
    }
}

/// A search that reached the end of every line and found no win has proved a draw.
fn to_worth(score: i32, reached_the_end: bool) -> Worth {
    match worth_of(score, POINTS_PER_LOG_ODDS) {
        Worth::Estimate(_) if reached_the_end => Worth::Draws,
        worth => worth,
    }
}
