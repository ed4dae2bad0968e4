//! Turning a likely win into a proof, by trying the defences that the search skipped.
//!
//! This is how a quiet move, which threatens nothing yet, can be proved to win.

use super::{
    Search,
    choice::Choice,
    promise::Threat,
    score::{Bounds, LIKELY, PROVED, WIN, ending},
    stakes::{Node, Stakes},
    tuning::{MOST_PLIES, PLY},
};
use crate::engine::budget::Spent;

impl Search<'_, '_> {
    /// The score of `cell`, if every reply to it is proved to lose by searches of at most `depth`.
    pub(super) fn prove_move(
        &mut self,
        cell: usize,
        depth: i32,
        ply: i32,
    ) -> Result<Option<i32>, Spent> {
        self.board.play(cell);
        let loss = self.prove_loss(depth, ply + 1);
        self.board.undo();
        let win = loss?.map(|score| -score);
        if let Some(score) = win {
            self.remember(Bounds::proof(score, cell), ply);
        }
        Ok(win)
    }

    /// The score of the position, if every move is proved to lose.
    pub(super) fn prove_loss(&mut self, depth: i32, ply: i32) -> Result<Option<i32>, Spent> {
        let replies = match Choice::on(&self.board) {
            Choice::Decided { plies, .. } => {
                return Ok(Some(ending(plies, ply)).filter(|&score| score < 0));
            }
            Choice::Block(cell) => vec![cell],
            Choice::Defend(cells) => self.in_order(cells, ply),
            Choice::Free => {
                self.in_order(self.board.cells_from(self.board.mover(), Threat::None), ply)
            }
        };
        let mut longest = None;
        for reply in replies {
            self.board.play(reply);
            let win = self.prove_win(depth, ply + 1);
            self.board.undo();
            let Some(score) = win? else {
                // The search must not go on believing in this loss, and should try the way out first.
                self.remember(
                    Bounds {
                        low: -WIN,
                        high: WIN,
                        depth: 0,
                        best: Some(reply),
                    },
                    ply,
                );
                return Ok(None);
            };
            if longest.is_none_or(|(longest, _)| -score > longest) {
                longest = Some((-score, reply));
            }
        }
        if let Some((score, reply)) = longest {
            self.remember(Bounds::proof(score, reply), ply);
        }
        Ok(longest.map(|(score, _)| score))
    }

    /// The score of the position, if it is proved to be won. Most of the skipped defences are poor, so
    /// the search starts shallow.
    fn prove_win(&mut self, most_depth: i32, ply: i32) -> Result<Option<i32>, Spent> {
        if ply >= MOST_PLIES {
            return Ok(None);
        }
        for depth in (0..=most_depth).step_by(PLY.unsigned_abs() as usize) {
            let score = self.score(Node {
                depth,
                ply,
                stakes: Stakes::ALL,
            })?;
            if score >= PROVED {
                return Ok(Some(score));
            }
            if score <= -LIKELY {
                break;
            }
            if score >= LIKELY
                && let Some(cell) = self.expected_move()
                && let Some(score) = self.prove_move(cell, most_depth, ply)?
            {
                return Ok(Some(score));
            }
        }
        Ok(None)
    }
}
