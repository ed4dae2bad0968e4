//! Vanishing: 3x3, and each side keeps only its last three marks.

use super::{
    Cell,
    bitboard::{Bitboard, Square},
};

/// The marks that each side keeps.
const KEPT: usize = 3;
/// The game is drawn when a position occurs this many times.
const REPETITIONS: usize = 3;

/// The marks on the board, which are the last six moves. Their order gives each mark's owner and age.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VanishingPosition {
    /// The latest first, so the even indices are the last mover's.
    places: [Option<Square>; 2 * KEPT],
}

impl VanishingPosition {
    pub fn after_moves(moves: &[Cell]) -> Self {
        let kept = &moves[moves.len().saturating_sub(2 * KEPT)..];
        kept.iter().fold(Self::default(), |position, &cell| {
            position.after(Square::of(cell))
        })
    }

    pub fn after(mut self, place: Square) -> Self {
        self.places.rotate_right(1);
        self.places[0] = Some(place);
        self
    }

    pub fn places(self) -> impl Iterator<Item = Square> {
        self.places.into_iter().flatten()
    }

    pub fn free(self) -> Bitboard {
        !self.places().collect::<Bitboard>()
    }

    pub fn last_movers_marks(self) -> Bitboard {
        self.places().step_by(2).collect()
    }
}

/// The oldest mark of the side that moves after `moves`, once it has all that it may keep.
pub fn oldest_mark(moves: &[Cell]) -> Option<Cell> {
    Some(moves[moves.len().checked_sub(2 * KEPT)?])
}

pub fn is_drawn_by_repetition(moves: &[Cell]) -> bool {
    occurrences(moves) >= REPETITIONS
}

/// Whether the position after `moves` would be a draw if it occurred once more.
pub fn is_one_repetition_from_a_draw(moves: &[Cell]) -> bool {
    occurrences(moves) == REPETITIONS - 1
}

/// How often the position after `moves` has occurred, with the same side to move.
fn occurrences(moves: &[Cell]) -> usize {
    let kept = |length: usize| &moves[length.saturating_sub(2 * KEPT)..length];
    let same_turns = (0..=moves.len()).rev().step_by(2);
    same_turns
        .filter(|&length| kept(length) == kept(moves.len()))
        .count()
}
