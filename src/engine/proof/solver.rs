//! One exact question: can the attacker force a win within so many moves of its own?

use super::{
    live_lines::{Cells, LiveLines, Side, Threats, each, index},
    pairing,
};
use crate::engine::{
    budget::{Meter, Spent},
    table::Transpositions,
};

/// How many of the defender's best replies get the cheap pairing test before any is searched.
const PAIRED_REPLIES: usize = 4;
const PAIRING_TRIES: u32 = 60;

#[derive(Clone, Copy)]
pub struct Claim {
    pub attacker: Side,
    pub moves: u32,
}

pub struct Solver {
    /// For each cell and side, its hash key under each symmetry.
    pub keys: Vec<[[u64; 8]; 2]>,
    /// The fewest moves known to win in the high half, and the fewest not known to fail in the low.
    pub table: Transpositions,
}

impl Solver {
    pub fn after(&self, position: &LiveLines, side: Side, cell: Cells) -> LiveLines {
        position.after(side, cell, &self.keys[index(cell)][side])
    }

    /// Whether the attacker wins with `mover` to move. Nobody has a line yet.
    pub fn wins(
        &mut self,
        position: LiveLines,
        mover: Side,
        question: Claim,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        let Claim { attacker, moves } = question;
        let least = position.hashes.into_iter().min().unwrap_or(0);
        let hash = if attacker == 0 { least } else { !least };
        let known = self.table.get(hash).unwrap_or(u64::MAX << 32);
        let (mut enough, mut needed) = ((known >> 32) as u32, known as u32);
        if moves >= enough || moves < needed {
            return Ok(moves >= enough);
        }
        let wins = self
            .achieving_move(position, mover, question, meter)?
            .is_some()
            == (mover == attacker);
        if wins {
            enough = moves
        } else {
            needed = moves + 1
        }
        self.table
            .put(hash, u64::from(enough) << 32 | u64::from(needed));
        Ok(wins)
    }

    /// A move that wins if `mover` is the attacker, or that stops the win if it is the defender.
    /// An empty mask means that any move will do.
    pub fn achieving_move(
        &mut self,
        position: LiveLines,
        mover: Side,
        question: Claim,
        meter: &mut Meter,
    ) -> Result<Option<Cells>, Spent> {
        let Claim { attacker, moves } = question;
        let position = position.limited(attacker, moves);
        meter.nodes += 1;
        meter.spend(1 + (position.lines[0].len() + position.lines[1].len()) as u64 / 32)?;

        let (own, other) = (
            Threats::of(&position.lines[mover]),
            Threats::of(&position.lines[1 - mover]),
        );
        let allowed = match () {
            () if position.lines[attacker].is_empty() && mover == attacker => return Ok(None),
            () if own.wins != 0 => return Ok(each(own.wins).next()),
            () if position.lines[attacker].is_empty() => return Ok(Some(0)),
            () if other.wins.count_ones() > 1 => return Ok(None),
            () if other.wins != 0 => other.wins,
            () if own.forks != 0 => return Ok(each(own.forks).next()),
            () if other.forks != 0 => other.stops | own.forcing,
            () => !0,
        };
        // An extra mark never hurts, so a cell on no live line is never better than one that is.
        let cells = position.ordered(allowed, attacker);

        if mover != attacker {
            for &cell in cells.iter().take(PAIRED_REPLIES) {
                let mut lines: Vec<Cells> = position.lines[attacker]
                    .iter()
                    .copied()
                    .filter(|line| line & cell == 0)
                    .collect();
                let (size, mut tries) = (lines.len() as u64, PAIRING_TRIES);
                let is_paired = pairing::exists(&mut lines, &mut tries);
                meter.spend(1 + u64::from(PAIRING_TRIES - tries) * (size + 16) / 256)?;
                if is_paired {
                    return Ok(Some(cell));
                }
            }
        }
        let question = Claim {
            attacker,
            moves: moves - u32::from(mover == attacker),
        };
        for cell in cells {
            if self.wins(
                self.after(&position, mover, cell),
                1 - mover,
                question,
                meter,
            )? == (mover == attacker)
            {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}
