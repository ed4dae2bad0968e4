//! Ultimate for the AND/OR search. The engine that plays Ultimate searches some moves less deeply than
//! others, so it cannot show that a win does not exist.

use super::and_or::{AndOrNode, Turn};
use crate::rules::variants::{
    bitboard::{Bitboard, LINES},
    ultimate::{SideBitboards, UltimatePosition},
};

/// More moves than a game has.
const NEVER: u32 = 100;

impl AndOrNode for UltimatePosition {
    fn verdict(&self, turn: Turn, moves: u32) -> Option<bool> {
        let attacker = match turn {
            Turn::Attacker => &self.mover,
            Turn::Defender => &self.opponent,
        };
        if self.is_over() {
            Some(attacker.won.has_line())
        } else if min_moves_to_win(self, attacker) > moves {
            Some(false)
        } else {
            self.has_winning_move().then_some(turn == Turn::Attacker)
        }
    }

    fn children(&self, _turn: Turn, _moves: u32) -> impl Iterator<Item = Self> {
        self.legal_squares().map(|square| {
            let mut child = *self;
            child.play(square);
            child
        })
    }
}

/// A lower bound on the moves that `side` needs, even with the other's help.
fn min_moves_to_win(position: &UltimatePosition, side: &SideBitboards) -> u32 {
    let mut needs = [0; 9];
    for board in (Bitboard::ALL & !side.won).places() {
        needs[board.index()] = if position.closed.contains(board) {
            NEVER
        } else if position.can_win_small_board(side, board) {
            1
        } else if side.marks(board).is_empty() {
            3
        } else {
            2
        };
    }
    let for_line = |line: &[usize; 3]| line.iter().map(|&board| needs[board]).sum();
    LINES.iter().map(for_line).min().unwrap_or(NEVER)
}
