//! The top of Ultimate's search, deepened a move at a time until the budget is spent.

use fastrand::Rng;

use super::search::{PROVED, Search, Visit, WIN, cells_left};
use crate::{
    Cell,
    engine::{Chance, Worth, budget::Spent, sorting::best_first},
    rules::variants::{small_board::UltimateSquare, ultimate::UltimatePosition},
};

/// A lead of this many points is won e times as often as it is lost. `benches/chances.rs` fits it.
const POINTS_FOR_ODDS: f64 = 10_000.0;

impl Search<'_, '_> {
    /// The best move of an open game. Each move's score is blurred, which varies the play.
    pub fn best_move(
        &mut self,
        boards: UltimatePosition,
        rng: &mut Rng,
    ) -> Option<(UltimateSquare, Worth)> {
        if !boards.can_be_won() {
            return Some((boards.legal_squares().next()?, Worth::Draws));
        }
        let root = Visit::root(boards);
        let mut moves: Vec<(UltimateSquare, i32)> = boards
            .legal_squares()
            .map(|square| (square, rng.i32(0..=self.sight.blur)))
            .collect();
        best_first(&mut moves, |&(square, _)| {
            self.without_search(&root, square).into()
        });
        let mut best = worth(
            self.without_search(&root, moves.first()?.0)
                .clamp(1 - PROVED, WIN),
            false,
        );
        let to_the_end = cells_left(&boards);
        for depth in 1..=self.sight.depth.min(to_the_end) {
            // A search to the end of the game has no use for likes and dislikes.
            if depth == to_the_end {
                moves.iter_mut().for_each(|(_, bonus)| *bonus = 0);
            }
            let Ok(score) = self.deepen(&root, &mut moves, depth) else {
                break;
            };
            best = worth(score, depth == to_the_end);
            if best.is_proved() {
                break;
            }
        }
        Some((moves.first()?.0, best))
    }

    /// Rates each move but `best` on its own.
    pub fn rate_all_but(
        &mut self,
        best: UltimateSquare,
        boards: UltimatePosition,
    ) -> Vec<(UltimateSquare, Worth)> {
        let root = Visit::root(boards);
        let at_first = |square| match boards.can_be_won() {
            true => (square, worth(self.without_search(&root, square), false)),
            false => (square, Worth::Draws),
        };
        let mut moves: Vec<(UltimateSquare, Worth)> = boards
            .legal_squares()
            .filter(|&square| square != best)
            .map(at_first)
            .collect();
        let to_the_end = cells_left(&boards);
        'deepening: for depth in 1..=to_the_end {
            for (square, known) in moves.iter_mut().filter(|(_, known)| !known.is_proved()) {
                match self.try_move(&self.after(&root, *square), depth, 0, (-WIN, WIN), true) {
                    Ok(score) => *known = worth(score, depth == to_the_end),
                    Err(Spent) => break 'deepening,
                }
            }
        }
        moves
    }

    /// The moves that the table expects, from `first` on.
    pub fn line(&self, boards: UltimatePosition, first: UltimateSquare) -> Vec<Cell> {
        let (mut visit, mut line, mut next) = (Visit::root(boards), Vec::new(), Some(first));
        while let Some(square) = next {
            line.push(square.cell());
            visit = self.after(&visit, square);
            next = self
                .expected_move(&visit)
                .filter(|_| !visit.boards.is_over());
        }
        line
    }

    fn without_search(&self, root: &Visit, square: UltimateSquare) -> i32 {
        -self.at_a_glance(&self.after(root, square), 0).unwrap_or(0)
    }

    /// Brings the best of `moves` to their front as soon as it is found, so that a depth which is cut
    /// short still counts.
    fn deepen(
        &mut self,
        root: &Visit,
        moves: &mut [(UltimateSquare, i32)],
        depth: i32,
    ) -> Result<i32, Spent> {
        let mut best = -WIN;
        for rank in 0..moves.len() {
            let (square, bonus) = moves[rank];
            let bonus_at = |score: i32| if score.abs() < PROVED { bonus } else { 0 };
            let score = self.try_move(
                &self.after(root, square),
                depth,
                0,
                (best - bonus_at(best), WIN),
                rank == 0,
            )?;
            if score + bonus_at(score) > best {
                best = score + bonus_at(score);
                moves[..=rank].rotate_right(1);
            }
        }
        Ok(best)
    }
}

/// A search that `saw_the_end` of every line proves a draw too.
fn worth(score: i32, saw_the_end: bool) -> Worth {
    let plies = (WIN - score.abs()).unsigned_abs();
    match score {
        PROVED.. => Worth::win_after(plies),
        _ if score <= -PROVED => Worth::loss_after(plies),
        _ if saw_the_end => Worth::Draws,
        _ => Worth::Estimate(Chance::from_log_odds(f64::from(score) / POINTS_FOR_ODDS)),
    }
}
