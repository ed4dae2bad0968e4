//! A depth-limited AND/OR search: the attacker needs one move that wins, and the defender must lose after
//! every move. It has no evaluation and no reductions, so both of its answers are proofs.

use crate::{
    Game, Mark, Outcome,
    engine::budget::{OutOfBudget, TimeManager},
};

/// Whose move it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Attacker,
    Defender,
}

impl Turn {
    pub fn in_game(game: &Game, attacker: Mark) -> Self {
        if game.turn() == attacker {
            Self::Attacker
        } else {
            Self::Defender
        }
    }
}

/// A position that the search can play on.
pub trait AndOrNode: Sized {
    /// Whether the attacker wins within `moves`, if that is clear without a search. It must be once the game is over.
    fn verdict(&self, turn: Turn, moves: u32) -> Option<bool>;

    /// The positions after each move.
    fn children(&self) -> impl Iterator<Item = Self>;
}

/// Whether the attacker can force a win within `moves` of its own.
pub fn attacker_wins<N: AndOrNode>(
    node: &N,
    turn: Turn,
    moves: u32,
    manager: &mut TimeManager,
) -> Result<bool, OutOfBudget> {
    manager.spend(1)?;
    if let Some(verdict) = node.verdict(turn, moves) {
        return Ok(verdict);
    }
    match turn {
        Turn::Attacker if moves == 0 => Ok(false),
        Turn::Attacker => {
            for child in node.children() {
                if attacker_wins(&child, Turn::Defender, moves - 1, manager)? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        Turn::Defender => {
            for child in node.children() {
                if !attacker_wins(&child, Turn::Attacker, moves, manager)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    }
}

/// By the rules alone, which is fast enough on nine cells.
impl AndOrNode for Game {
    fn verdict(&self, turn: Turn, _moves: u32) -> Option<bool> {
        match self.outcome() {
            Outcome::Open => None,
            Outcome::Draw => Some(false),
            Outcome::Win(win) => Some(Turn::in_game(self, *win.symbol()) == turn),
        }
    }

    fn children(&self) -> impl Iterator<Item = Self> {
        self.legal_moves().into_iter().filter_map(|cell| {
            let mut child = self.clone();
            child.play(cell).ok().map(|()| child)
        })
    }
}
