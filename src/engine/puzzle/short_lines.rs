//! k in a row for the AND/OR search, on a board that is too large for the prover. In a search of three
//! moves, a line with four free cells cannot be completed. So only the few short lines are kept.

use std::rc::Rc;

use super::and_or::{AndOrNode, Turn};
use crate::{Cell, Game, Mark};

/// One step of the budget pays for copying this many lines.
const LINES_PER_STEP: usize = 32;

/// The free cells of a line that one side can still complete. Most lines outlast a move unchanged.
type FreeCells = Rc<[Cell]>;

pub struct ShortLines {
    attacker: Vec<FreeCells>,
    defender: Vec<FreeCells>,
}

impl ShortLines {
    /// `game` must be open.
    pub fn new(game: &Game, attacker: Mark, moves: u32) -> Self {
        let lines_of = |mark| {
            let is_short = |free: &Vec<Cell>| free.len() <= moves as usize;
            let short = game.live_lines(mark).filter(is_short);
            short.map(FreeCells::from).collect()
        };
        Self {
            attacker: lines_of(attacker),
            defender: lines_of(attacker.other()),
        }
    }

    /// The lines of the side to move, and then the other's.
    fn seen_by(&self, turn: Turn) -> [&[FreeCells]; 2] {
        match turn {
            Turn::Attacker => [&self.attacker, &self.defender],
            Turn::Defender => [&self.defender, &self.attacker],
        }
    }

    /// Once `turn` has played `cell`, and the attacker has `moves` left. The defender has no more than that.
    fn after(&self, turn: Turn, cell: Cell, moves: u32) -> Self {
        let lines_after = |lines: &[FreeCells], owner: Turn| {
            let kept = lines.iter().filter_map(|free| match free.contains(&cell) {
                false => Some(Rc::clone(free)),
                true if owner == turn => {
                    Some(free.iter().copied().filter(|&c| c != cell).collect())
                }
                true => None,
            });
            kept.filter(|free| free.len() <= moves as usize).collect()
        };
        Self {
            attacker: lines_after(&self.attacker, Turn::Attacker),
            defender: lines_after(&self.defender, Turn::Defender),
        }
    }
}

fn winning_cell(lines: &[FreeCells]) -> Option<Cell> {
    let nearly_complete = lines.iter().find(|free| free.len() == 1)?;
    Some(nearly_complete[0])
}

impl AndOrNode for ShortLines {
    const EXTRA_MARK_NEVER_HURTS: bool = true;

    /// A line is never completed, since the search ends one move before that.
    fn verdict(&self, turn: Turn, _moves: u32) -> Option<bool> {
        if self.attacker.is_empty() {
            return Some(false);
        }
        let [own, _] = self.seen_by(turn);
        winning_cell(own).map(|_| turn == Turn::Attacker)
    }

    /// A cell on no short line is as good as a pass, and so no better than any of these.
    fn children(&self, turn: Turn, moves: u32) -> impl Iterator<Item = Self> {
        let [own, other] = self.seen_by(turn);
        let mut cells = match winning_cell(other) {
            Some(block) => vec![block],
            None => [own, other].concat().concat(),
        };
        cells.sort_unstable();
        cells.dedup();
        let moves_left = moves - u32::from(turn == Turn::Attacker);
        let after = move |cell| self.after(turn, cell, moves_left);
        cells.into_iter().map(after)
    }

    fn steps(&self) -> u64 {
        1 + ((self.attacker.len() + self.defender.len()) / LINES_PER_STEP) as u64
    }
}
