//! Vanishing: 3x3, and each side keeps only its last three marks.

use super::{
    Foul, Playable, Variant,
    bitboard::{Bitboard, Square},
    playable::{Sealed, check_cell},
};
use crate::{Cell, Mark, Outcome, Win};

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
    fn after_moves(moves: &[Cell]) -> Self {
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vanishing {
    opener: Mark,
    moves: Vec<Cell>,
}

impl Vanishing {
    pub fn new(opener: Mark) -> Self {
        Self {
            opener,
            moves: Vec::new(),
        }
    }

    pub fn position(&self) -> VanishingPosition {
        VanishingPosition::after_moves(&self.moves)
    }

    /// The positions that would be a draw if they occurred once more, each with the side then to move.
    pub fn positions_seen_twice(&self) -> Vec<(VanishingPosition, Mark)> {
        let lengths =
            (0..=self.moves.len()).filter(|&length| self.occurrences(length) == REPETITIONS - 1);
        lengths
            .map(|length| {
                (
                    VanishingPosition::after_moves(&self.moves[..length]),
                    self.mover_of(length),
                )
            })
            .collect()
    }

    /// How often the position after `length` moves had occurred by then, with the same side to move.
    fn occurrences(&self, length: usize) -> usize {
        let kept = |length: usize| &self.moves[length.saturating_sub(2 * KEPT)..length];
        (0..=length)
            .rev()
            .step_by(2)
            .filter(|&earlier| kept(earlier) == kept(length))
            .count()
    }
}

impl Sealed for Vanishing {}

impl Playable for Vanishing {
    fn variant(&self) -> Variant {
        Variant::Vanishing
    }

    fn opener(&self) -> Mark {
        self.opener
    }

    fn moves(&self) -> &[Cell] {
        &self.moves
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        let mut kept = (0..self.moves.len()).rev().take(2 * KEPT);
        kept.find(|&place| self.moves[place] == cell)
            .map(|place| self.mover_of(place))
    }

    fn outcome(&self) -> Outcome<Mark> {
        let marks = self.position().last_movers_marks();
        match marks
            .has_line()
            .then(|| Win::new(self.turn().other(), marks.lines()))
            .flatten()
        {
            Some(win) => Outcome::Win(win),
            None if self.occurrences(self.moves.len()) >= REPETITIONS => Outcome::Draw,
            None => Outcome::Open,
        }
    }

    fn play(&mut self, cell: Cell) -> Result<(), Foul> {
        check_cell(self, cell)?;
        self.moves.push(cell);
        Ok(())
    }

    fn undo(&mut self) -> Option<Cell> {
        self.moves.pop()
    }

    fn swap_marks(&mut self) {
        self.opener = self.opener.other();
    }

    fn can_be_won(&self) -> bool {
        true
    }

    fn vanishing(&self) -> Option<Cell> {
        let oldest = self.moves.len().checked_sub(2 * KEPT)?;
        (self.outcome() == Outcome::Open).then(|| self.moves[oldest])
    }
}
