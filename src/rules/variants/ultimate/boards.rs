//! A position of Ultimate as bit boards. The rules and the search both play on these.

use crate::rules::variants::{
    nine::{Nine, Place},
    spot::Spot,
};

/// What one side holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holdings {
    /// For each small board.
    pub marks: [Nine; 9],
    /// The small boards that it has won.
    pub won: Nine,
}

impl Holdings {
    pub fn marks(&self, board: Place) -> Nine {
        self.marks[board.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boards {
    /// The side to move.
    pub mover: Holdings,
    pub waiter: Holdings,
    /// The small boards that are won or full.
    pub closed: Nine,
    /// Those in which the move may be made.
    pub allowed: Nine,
}

impl Default for Boards {
    fn default() -> Self {
        Self {
            mover: Holdings::default(),
            waiter: Holdings::default(),
            closed: Nine::NONE,
            allowed: Nine::ALL,
        }
    }
}

impl Boards {
    pub fn free(&self, board: Place) -> Nine {
        !(self.mover.marks(board) | self.waiter.marks(board))
    }

    /// Whether the last move won the game.
    pub fn is_lost(&self) -> bool {
        self.waiter.won.has_line()
    }

    pub fn is_over(&self) -> bool {
        self.is_lost() || self.closed == Nine::ALL
    }

    /// The moves of a game that is not over.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.allowed.places().flat_map(|board| {
            self.free(board)
                .places()
                .map(move |place| Spot { board, place })
        })
    }

    #[inline]
    pub fn would_win_a_board(&self, Spot { board, place }: Spot) -> bool {
        self.mover.marks(board).completing().contains(place)
    }

    /// `spot` must be one of [`Self::spots`].
    #[inline]
    pub fn play(&mut self, Spot { board, place }: Spot) {
        let marks = self.mover.marks(board) | Nine::only(place);
        self.mover.marks[board.index()] = marks;
        if marks.has_line() {
            self.mover.won = self.mover.won | Nine::only(board);
            self.closed = self.closed | Nine::only(board);
        } else if self.free(board).is_empty() {
            self.closed = self.closed | Nine::only(board);
        }
        self.allowed = if self.closed.contains(place) {
            !self.closed
        } else {
            Nine::only(place)
        };
        std::mem::swap(&mut self.mover, &mut self.waiter);
    }

    /// False only if neither side can get three small boards in a line any more.
    pub fn can_be_won(&self) -> bool {
        let has_a_chance = |side: &Holdings, other: &Holdings| {
            let winnable = (!self.closed)
                .places()
                .filter(|&board| (!other.marks(board)).has_line());
            (side.won | winnable.collect()).has_line()
        };
        has_a_chance(&self.mover, &self.waiter) || has_a_chance(&self.waiter, &self.mover)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No game ends within eight moves, so that need not be asked.
    fn sequences(boards: &Boards, length: usize) -> u64 {
        if length == 1 {
            return boards
                .allowed
                .places()
                .map(|board| u64::from(boards.free(board).len()))
                .sum();
        }
        let after = |spot| {
            let mut next = *boards;
            next.play(spot);
            sequences(&next, length - 1)
        };
        boards.spots().map(after).sum()
    }

    #[test]
    fn the_numbers_of_long_move_sequences_are_the_known_ones() {
        assert_eq!(
            [7, 8].map(|length| sequences(&Boards::default(), length)),
            [33_782_544, 281_067_408]
        );
    }
}
