//! The value of one position. It takes two questions: can the side to move force a win, and can its
//! opponent? Either may be far harder than the other, so they take turns.

use super::{
    cells::LiveCell,
    claim::{Answer, Claim},
    live_lines::LiveLines,
    solver::Solver,
};
use crate::engine::budget::{Meter, Spent};

/// A proved value.
#[derive(Clone, Copy)]
pub struct Finding {
    /// Who wins, and within how many moves of its own. `None` is a draw.
    pub win: Option<Claim>,
    /// The mover's best cell, unless any on a live line will do.
    pub cell: Option<LiveCell>,
}

pub struct Inquiry {
    position: LiveLines,
    /// For each side that is known not to win, the answer that showed it.
    held: [Option<Answer>; 2],
}

impl Inquiry {
    pub fn new(position: LiveLines) -> Self {
        Self {
            position,
            held: [None; 2],
        }
    }

    /// The answer that shows how the mover avoids a loss, once that is known.
    pub fn safe_move(&self) -> Option<Answer> {
        self.held[self.position.mover.other()]
    }

    /// Gives each open question `steps` more, within `share` of the budget. The table keeps what a turn
    /// has finished.
    pub fn take_a_turn(
        &mut self,
        solver: &mut Solver,
        share: f64,
        steps: u64,
        meter: &mut Meter,
    ) -> Option<Finding> {
        let mover = self.position.mover;
        for attacker in [mover, mover.other()] {
            if self.held[attacker].is_some() {
                continue;
            }
            meter.allow(share, steps);
            match self.ask(solver, Claim::outright(attacker), meter) {
                Ok(Answer {
                    wins_in: Some(moves),
                    cell,
                    ..
                }) => {
                    return Some(Finding {
                        win: Some(Claim { attacker, moves }),
                        cell,
                    });
                }
                answer => self.held[attacker] = answer.ok(),
            }
        }
        let cell = self.held[mover].and(self.safe_move())?.cell;
        Some(Finding { win: None, cell })
    }

    /// Looks for a quicker win than the one that was found, for as long as the meter allows. That gives
    /// the winner its quickest move, and the loser its stubbornest.
    pub fn shorten(&self, mut finding: Finding, solver: &mut Solver, meter: &mut Meter) -> Finding {
        let Some(Claim {
            attacker,
            moves: found,
        }) = finding.win
        else {
            return finding;
        };
        let is_losing = self.position.mover != attacker;
        for moves in 1..found {
            let claim = Claim { attacker, moves };
            let Ok(Answer { wins_in, cell, .. }) = self.ask(solver, claim, meter) else {
                break;
            };
            if wins_in.is_some() != is_losing {
                finding.cell = cell.or(finding.cell);
            }
            if wins_in.is_some() {
                finding.win = Some(claim);
                break;
            }
        }
        finding
    }

    fn ask(&self, solver: &mut Solver, claim: Claim, meter: &mut Meter) -> Result<Answer, Spent> {
        solver.ask(self.position.clone(), claim, meter)
    }
}
