//! Ultimate: nine small boards in a large one.
//!
//! A position knows only the side to move and its opponent. These methods put it in terms of X and O, given
//! whose `turn` it is.

mod position;
mod small_board;

use std::cmp::Ordering;

pub use position::{SideBitboards, Tiebreak, UltimatePosition};
pub use small_board::{SmallBoard, UltimateSquare};

use super::{
    Cell, Line, Mark, Outcome, Rules, Win,
    bitboard::{Bitboard, Square},
};

impl UltimatePosition {
    /// `moves` must be legal.
    pub(super) fn from_moves(moves: &[Cell], tiebreak: Tiebreak) -> Self {
        let mut position = Self::new(tiebreak);
        moves
            .iter()
            .for_each(|&cell| position.play(UltimateSquare::of(cell)));
        position
    }

    pub(super) fn outcome(&self, turn: Mark) -> Outcome<Mark> {
        if !self.is_over() {
            return Outcome::Open;
        }
        let by_count = || {
            let (winner, boards, _) = self.winner_by_count(turn)?;
            Win::by_count(winner, boards.places().map(Square::cell))
        };
        let win = Win::new(turn.other(), self.opponent.won.lines()).or_else(by_count);
        win.map_or(Outcome::Draw, Outcome::Win)
    }

    pub(super) fn describe_win(&self, turn: Mark, line: Line) -> String {
        if let Some((winner, more, fewer)) = self.winner_by_count(turn) {
            let boards = if more.len() == 1 { "board" } else { "boards" };
            return format!("{winner} wins {} {boards} to {}", more.len(), fewer.len());
        }
        format!(
            "{} wins on {} of boards",
            turn.other(),
            Rules::CLASSIC.line_name(line)
        )
    }

    pub(super) fn small_boards(&self, turn: Mark) -> Vec<SmallBoard> {
        let boards = Bitboard::ALL.places();
        boards.map(|board| self.small_board(board, turn)).collect()
    }

    pub(super) fn small_board(&self, board: Square, turn: Mark) -> SmallBoard {
        let sides = [(self.mover, turn), (self.opponent, turn.other())];
        let winner = sides.into_iter().find(|(side, _)| side.won.contains(board));
        SmallBoard {
            place: board.cell(),
            winner: winner.map(|(_, mark)| mark),
            is_closed: self.closed.contains(board),
            is_playable: self.allowed.contains(board) && !self.is_over(),
        }
    }

    /// The side that wins by count, with its small boards and then the loser's.
    fn winner_by_count(&self, turn: Mark) -> Option<(Mark, Bitboard, Bitboard)> {
        let (mover, opponent) = (self.mover.won, self.opponent.won);
        match self.final_count()? {
            Ordering::Greater => Some((turn, mover, opponent)),
            Ordering::Less => Some((turn.other(), opponent, mover)),
            Ordering::Equal => None,
        }
    }
}
