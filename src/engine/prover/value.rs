//! From claims to the value of a position: who wins, and how soon.

use super::{
    cells::LiveCell,
    claim::{Claim, ClaimResult},
    live_lines::LiveLines,
    solver::ClaimSolver,
};
use crate::engine::budget::{OutOfBudget, TimeManager};

#[derive(Clone, Copy, Default)]
pub struct ProvedValue {
    /// Who wins, and within how many moves of its own. `None` is a draw.
    pub win: Option<Claim>,
    /// The best move of the side to move, unless any live cell will do.
    pub cell: Option<LiveCell>,
}

/// A proof of one position's value, in progress. It takes two claims: that the side to move wins, and that
/// its opponent does. Either may be far harder to solve than the other, so they are worked on in turn.
pub struct ValueProof {
    position: LiveLines,
    /// For each side that is known not to win, the result that showed it.
    refuted: [Option<ClaimResult>; 2],
}

impl ValueProof {
    pub fn new(position: LiveLines) -> Self {
        Self {
            position,
            refuted: [None; 2],
        }
    }

    /// The result that shows how the side to move avoids a loss, once that is known.
    pub fn safe_move(&self) -> Option<ClaimResult> {
        self.refuted[self.position.mover.other()]
    }

    /// Works on each open claim for `steps`, within `share` of the budget. The next call starts the claim
    /// again, but the solver's table keeps the parts that were finished.
    pub fn advance(
        &mut self,
        solver: &mut ClaimSolver,
        share: f64,
        steps: u64,
        manager: &mut TimeManager,
    ) -> Option<ProvedValue> {
        let mover = self.position.mover;
        for attacker in [mover, mover.other()] {
            if self.refuted[attacker].is_some() {
                continue;
            }
            manager.start_task(share, steps);
            let Ok(result) =
                solver.solve(self.position.clone(), Claim::unlimited(attacker), manager)
            else {
                continue;
            };
            if let Some(moves) = result.wins_in {
                let win = Some(Claim::new(attacker, moves));
                return Some(ProvedValue {
                    win,
                    cell: result.cell,
                });
            }
            self.refuted[attacker] = Some(result);
        }
        // It is a draw once both claims are refuted.
        let cell = self.refuted[mover].and(self.safe_move())?.cell;
        Some(ProvedValue { win: None, cell })
    }

    /// Replaces the win in `value` with the shortest one, if the budget allows.
    pub fn shorten(
        &self,
        mut value: ProvedValue,
        solver: &mut ClaimSolver,
        manager: &mut TimeManager,
    ) -> ProvedValue {
        if let Some(Claim { attacker, moves }) = value.win {
            let shorter = Claim::new(attacker, moves - 1);
            // If the budget runs out, `value` is still true.
            let _ = find_shortest_win(&self.position, shorter, &mut value, solver, manager);
        }
        value
    }
}

/// Iterative deepening on a claim: tries a win in 1, in 2 and so on up to `limit`. It updates `value` with
/// the first win found, and with the attacker's quickest move or the defender's longest resistance.
pub fn find_shortest_win(
    position: &LiveLines,
    limit: Claim,
    value: &mut ProvedValue,
    solver: &mut ClaimSolver,
    manager: &mut TimeManager,
) -> Result<(), OutOfBudget> {
    let is_attacking = position.mover == limit.attacker;
    for moves in 1..=limit.moves {
        let claim = Claim::new(limit.attacker, moves);
        let result = solver.solve(position.clone(), claim, manager)?;
        let mover_succeeds = result.wins_in.is_some() == is_attacking;
        if mover_succeeds || value.cell.is_none() {
            value.cell = result.cell.or(value.cell);
        }
        if result.wins_in.is_some() {
            value.win = Some(claim);
            break;
        }
    }
    Ok(())
}
