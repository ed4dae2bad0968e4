//! Ultimate for the AND/OR search. The engine that plays Ultimate searches some moves less deeply than
//! others, so it cannot show that a win does not exist.

use super::and_or::{AndOrNode, Turn};
use crate::rules::{
    bitboard::{Bitboard, LINES, Square},
    ultimate::{SideBitboards, Tiebreak, UltimatePosition},
};

/// More moves than a game has.
const NEVER: u32 = 100;

impl AndOrNode for UltimatePosition {
    fn verdict(&self, turn: Turn, moves: u32) -> Option<bool> {
        let (attacker, has_won, max_plies) = match turn {
            Turn::Attacker => (&self.mover, self.is_won(), moves.saturating_mul(2)),
            Turn::Defender => (
                &self.opponent,
                self.is_lost(),
                moves.saturating_mul(2).saturating_add(1),
            ),
        };
        let may_come_to_count =
            || self.tiebreak == Tiebreak::MostBoards && min_plies_to_close(self) <= max_plies;
        if self.is_over() {
            Some(has_won)
        } else if min_moves_to_line(self, attacker) > moves && !may_come_to_count() {
            Some(false)
        } else {
            self.has_winning_move().then_some(turn == Turn::Attacker)
        }
    }

    fn children(&self) -> impl Iterator<Item = Self> {
        self.legal_squares().map(|square| self.after(square))
    }
}

/// A lower bound on the moves of both sides together that close every small board.
fn min_plies_to_close(position: &UltimatePosition) -> u32 {
    let needs = |board: Square| {
        let can_close = position.free(board).len() == 1
            || position.can_win_small_board(&position.mover, board)
            || position.can_win_small_board(&position.opponent, board);
        if can_close { 1 } else { 2 }
    };
    (!position.closed).places().map(needs).sum()
}

/// A lower bound on the moves that `side` needs for a line of boards, even with the other's help.
fn min_moves_to_line(position: &UltimatePosition, side: &SideBitboards) -> u32 {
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
