//! A position of Ultimate as bitboards. The rules and the search both play on these.

use std::{array, cmp::Ordering};

use crate::rules::{
    bitboard::{Bitboard, Square},
    ultimate::UltimateSquare,
};

/// What decides a game in which every small board is closed and nobody has a line of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiebreak {
    /// It is a draw.
    None,
    /// The side that has won more small boards wins.
    MostBoards,
}

/// One side's marks and small boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideBitboards {
    /// Its marks in each small board.
    pub marks: [Bitboard; 9],
    /// The small boards that it has won.
    pub won: Bitboard,
}

impl SideBitboards {
    pub fn marks(&self, board: Square) -> Bitboard {
        self.marks[board.index()]
    }
}

/// Seen from the side to move, so each move swaps `mover` and `opponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UltimatePosition {
    pub mover: SideBitboards,
    pub opponent: SideBitboards,
    /// The small boards that are won or full.
    pub closed: Bitboard,
    /// The small boards in which the next move may be made.
    pub allowed: Bitboard,
    pub tiebreak: Tiebreak,
}

impl UltimatePosition {
    pub fn new(tiebreak: Tiebreak) -> Self {
        Self {
            mover: SideBitboards::default(),
            opponent: SideBitboards::default(),
            closed: Bitboard::NONE,
            allowed: Bitboard::ALL,
            tiebreak,
        }
    }

    pub fn free(&self, board: Square) -> Bitboard {
        !(self.mover.marks(board) | self.opponent.marks(board))
    }

    /// Whether the last move won the game.
    pub fn is_lost(&self) -> bool {
        self.opponent.won.has_line() || self.final_count() == Some(Ordering::Less)
    }

    /// Whether the last move lost the game, by closing the last small board while behind.
    pub fn is_won(&self) -> bool {
        self.final_count() == Some(Ordering::Greater)
    }

    /// How the mover's number of small boards compares with the opponent's, if that has decided the game.
    pub fn final_count(&self) -> Option<Ordering> {
        let decides = self.closed == Bitboard::ALL
            && self.tiebreak == Tiebreak::MostBoards
            && !self.opponent.won.has_line();
        decides.then(|| self.mover.won.len().cmp(&self.opponent.won.len()))
    }

    pub fn is_over(&self) -> bool {
        self.opponent.won.has_line() || self.closed == Bitboard::ALL
    }

    /// The moves of a game that is not over.
    pub fn legal_squares(&self) -> impl Iterator<Item = UltimateSquare> {
        self.allowed.places().flat_map(|board| {
            self.free(board)
                .places()
                .map(move |place| UltimateSquare { board, place })
        })
    }

    /// The square with this [index](UltimateSquare::index), if it is one of [`Self::legal_squares`].
    pub fn legal_square(&self, index: usize) -> Option<UltimateSquare> {
        let square @ UltimateSquare { board, place } = UltimateSquare::from_index(index);
        (self.allowed.contains(board) && self.free(board).contains(place)).then_some(square)
    }

    pub fn wins_small_board(&self, UltimateSquare { board, place }: UltimateSquare) -> bool {
        self.mover.marks(board).completing().contains(place)
    }

    /// Whether `side` could win `board` with one move.
    pub fn can_win_small_board(&self, side: &SideBitboards, board: Square) -> bool {
        !(side.marks(board).completing() & self.free(board)).is_empty()
    }

    /// Whether the side to move can win the game at once.
    #[inline(always)]
    pub fn has_winning_move(&self) -> bool {
        let deciding_boards = self.mover.won.completing() & self.allowed;
        let completes_a_line = deciding_boards
            .places()
            .any(|board| self.can_win_small_board(&self.mover, board));
        completes_a_line
            || self.is_one_board_from_count()
                && self.legal_squares().any(|square| self.wins_game(square))
    }

    /// Whether the game is decided by count as soon as one more small board closes without making a line.
    fn is_one_board_from_count(&self) -> bool {
        self.tiebreak == Tiebreak::MostBoards && (!self.closed).len() == 1
    }

    pub fn wins_game(self, square: UltimateSquare) -> bool {
        self.after(square).is_lost()
    }

    /// The position after a move on one of [`Self::legal_squares`].
    #[inline(always)]
    pub fn after(&self, UltimateSquare { board, place }: UltimateSquare) -> Self {
        let marks = self.mover.marks(board) | Bitboard::only(place);
        let board_if = |is_so: bool| {
            if is_so {
                Bitboard::only(board)
            } else {
                Bitboard::NONE
            }
        };
        let is_full = marks | self.opponent.marks(board) == Bitboard::ALL;
        let won = self.mover.won | board_if(marks.has_line());
        let closed = self.closed | won | board_if(is_full);
        // Measured: writing one element of the array, and then copying it whole, stalls the processor.
        let marks = array::from_fn(|n| {
            if n == board.index() {
                marks
            } else {
                self.mover.marks[n]
            }
        });
        Self {
            mover: self.opponent,
            opponent: SideBitboards { marks, won },
            closed,
            allowed: if closed.contains(place) {
                !closed
            } else {
                Bitboard::only(place)
            },
            tiebreak: self.tiebreak,
        }
    }

    pub fn play(&mut self, square: UltimateSquare) {
        *self = self.after(square);
    }

    /// As if it were the other side's move, to see what that side threatens.
    pub fn passed(mut self) -> Self {
        std::mem::swap(&mut self.mover, &mut self.opponent);
        self
    }

    /// The most moves that the game can still last.
    pub fn max_moves_left(&self) -> i32 {
        let open_boards = (!self.closed).places();
        open_boards
            .map(|board| self.free(board).len().cast_signed())
            .sum()
    }

    /// False only if neither side can get three small boards in a line any more, nor win by count.
    pub fn can_be_won(&self) -> bool {
        let has_a_chance = |side: &SideBitboards, other: &SideBitboards| {
            let winnable = (!self.closed)
                .places()
                .filter(|&board| (!other.marks(board)).has_line());
            let at_best = side.won | winnable.collect();
            at_best.has_line()
                || self.tiebreak == Tiebreak::MostBoards && at_best.len() > other.won.len()
        };
        has_a_chance(&self.mover, &self.opponent) || has_a_chance(&self.opponent, &self.mover)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Perft: counts the move sequences of `length`. No game ends within eight moves.
    fn sequences(position: &UltimatePosition, length: usize) -> u64 {
        if length == 1 {
            return position
                .allowed
                .places()
                .map(|board| u64::from(position.free(board).len()))
                .sum();
        }
        let after = |square| {
            let mut next = *position;
            next.play(square);
            sequences(&next, length - 1)
        };
        position.legal_squares().map(after).sum()
    }

    #[test]
    fn the_numbers_of_long_move_sequences_are_the_known_ones() {
        assert_eq!(
            [7, 8].map(|length| sequences(&UltimatePosition::new(Tiebreak::None), length)),
            [33_782_544, 281_067_408]
        );
    }
}
