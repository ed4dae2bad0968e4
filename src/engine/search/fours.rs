//! Wins by forcing moves alone, which are looked for where the full search ends.

use super::{
    Search,
    choice::Choice,
    pattern::Pattern,
    promise::Threat,
    score::{Bounds, ending},
};
use crate::engine::budget::Spent;

impl Search<'_, '_> {
    /// The score of a win by at most `fours` forcing moves in a row, each in line with the `previous`.
    /// Neither side has a win on the board, and the mover has no fork.
    pub(super) fn win_by_fours(
        &mut self,
        ply: i32,
        fours: i32,
        previous: Option<usize>,
    ) -> Result<Option<i32>, Spent> {
        if fours == 0 {
            return Ok(None);
        }
        for cell in self
            .board
            .cells_from(self.board.mover(), Threat::Four)
            .iter()
        {
            if self.builds_on(cell, previous) {
                self.meter.nodes += 2;
                self.meter.spend(self.board.move_cost())?;
                self.board.play(cell);
                let win = self.win_after_the_block(ply, fours, cell);
                self.board.undo();
                let win = win?;
                if let Some(score) = win {
                    self.remember(Bounds::proof(score, cell), ply);
                    return Ok(win);
                }
            }
        }
        Ok(None)
    }

    /// A four that makes nothing in any other direction leads nowhere.
    fn builds_on(&self, cell: usize, previous: Option<usize>) -> bool {
        let patterns = self.board.patterns(cell, self.board.mover());
        patterns
            .into_iter()
            .filter(|&pattern| pattern >= Pattern::Three)
            .count()
            > 1
            && previous.is_none_or(|previous| self.board.are_in_line(previous, cell))
    }

    /// `four` has just been played at `ply`.
    fn win_after_the_block(
        &mut self,
        ply: i32,
        fours: i32,
        four: usize,
    ) -> Result<Option<i32>, Spent> {
        let Choice::Block(block) = Choice::on(&self.board) else {
            return Ok(None);
        };
        self.board.play(block);
        let win = match Choice::on(&self.board) {
            Choice::Decided { plies, .. } if plies % 2 == 1 => Ok(Some(ending(plies, ply + 2))),
            choice if choice.must_block() => Ok(None),
            _ => self.win_by_fours(ply + 2, fours - 1, Some(four)),
        };
        self.board.undo();
        win
    }
}
