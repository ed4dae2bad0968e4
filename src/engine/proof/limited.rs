//! Exact answers about wins within a few moves, which is what a puzzle asks for.

use super::{Prover, claim::Claim};
use crate::{
    Cell,
    engine::{
        budget::{Meter, Spent},
        side::Side,
    },
};

impl Prover {
    /// The fewest moves in which `attacker` wins, if that is at most `most`, and our best move: the one
    /// that wins so, or the one that holds out longest.
    pub fn quickest_win(
        &mut self,
        attacker: Side,
        most: u32,
        meter: &mut Meter,
    ) -> Result<(Option<u32>, Cell), Spent> {
        let mut holding = None;
        for moves in 1..=most {
            let answer = self
                .solver
                .ask(self.root.clone(), Claim { attacker, moves }, meter)?;
            match (answer.wins_in, attacker) {
                (None, _) => holding = answer.cell.or(holding),
                (Some(_), Side::Us) => return Ok((Some(moves), self.cell(answer.cell))),
                (Some(_), Side::Them) => {
                    return Ok((Some(moves), self.cell(holding.or(answer.cell))));
                }
            }
        }
        Ok((None, self.cell(holding)))
    }

    /// Whether `attacker` wins within `moves` more, once we have played `cell`. That must not end the game.
    pub fn wins_after(
        &mut self,
        cell: Cell,
        attacker: Side,
        moves: u32,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        self.holds_after(cell, Claim { attacker, moves }, meter)
    }
}
