//! VCF, "victory by continuous fours": a win in which every move makes a four, so every reply is forced.
//! With one reply to each move, such a win is cheap to find far beyond the depth of the full search.

use super::{
    GomokuSearch, cell_threat::Threat, decided_score, mover_wins, pattern::Pattern,
    threats::ThreatStatus,
};
use crate::engine::budget::OutOfBudget;

impl GomokuSearch<'_, '_> {
    /// The score of a win by at most `fours_left` fours, each in line with the `previous` one.
    /// The caller has checked that neither side has a winning cell, and that the mover has no fork.
    pub(super) fn vcf(
        &mut self,
        ply: i32,
        fours_left: i32,
        previous: Option<usize>,
    ) -> Result<Option<i32>, OutOfBudget> {
        if fours_left == 0 {
            return Ok(None);
        }
        let fours = self
            .board
            .cells_with_at_least(self.board.mover(), Threat::Four);
        for four in fours.iter() {
            if !self.continues_attack(four, previous) {
                continue;
            }
            // The four and its block.
            self.manager.nodes += 2;
            self.manager.spend(self.board.move_cost())?;
            let win =
                self.with_move(four, |search| search.vcf_after_four(ply, fours_left, four))?;
            if let Some(score) = win {
                self.store_proof(self.proof_of(four, score));
                return Ok(win);
            }
        }
        Ok(None)
    }

    /// A four leads somewhere only if it also makes a three or better in another direction.
    fn continues_attack(&self, four: usize, previous: Option<usize>) -> bool {
        let patterns = self.board.patterns(four, self.board.mover()).into_iter();
        let strong_directions = patterns
            .filter(|&pattern| pattern >= Pattern::Three)
            .count();
        strong_directions > 1
            && previous.is_none_or(|previous| self.board.in_line_with(previous).contains(four))
    }

    /// Plays the forced block of `four`, which has just been played at `ply`, and goes on.
    fn vcf_after_four(
        &mut self,
        ply: i32,
        fours_left: i32,
        four: usize,
    ) -> Result<Option<i32>, OutOfBudget> {
        let ThreatStatus::MustBlock(block) = ThreatStatus::of(&self.board) else {
            return Ok(None);
        };
        self.with_move(block, |search| match ThreatStatus::of(&search.board) {
            ThreatStatus::Decided { plies, .. } if mover_wins(plies) => {
                Ok(Some(decided_score(plies, ply + 2)))
            }
            status if status.faces_a_four() => Ok(None),
            _ => search.vcf(ply + 2, fours_left - 1, Some(four)),
        })
    }
}
