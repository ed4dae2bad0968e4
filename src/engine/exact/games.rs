//! Vanishing and Misère, as the solver sees them.

use super::solver::{Fate, Small};
use crate::{
    Mark, Playable,
    rules::variants::{
        bitboard::{Bitboard, Place},
        misere::Misere,
        vanishing::VanishingPosition,
    },
};

#[derive(Clone, Copy)]
pub struct MisereMarks {
    mover: Bitboard,
    opponent: Bitboard,
}

impl MisereMarks {
    pub fn of(game: &Misere) -> Self {
        let held_by = |mark| {
            Bitboard::ALL
                .places()
                .filter(|place| game.mark_at(place.cell()) == Some(mark))
                .collect()
        };
        Self {
            mover: held_by(game.turn()),
            opponent: held_by(game.turn().other()),
        }
    }
}

impl Small for MisereMarks {
    const KEYS: usize = 1 << 18;

    fn key(self) -> usize {
        self.mover.index() << 9 | self.opponent.index()
    }

    fn end(self) -> Option<Fate> {
        if self.opponent.has_line() {
            Some(Fate::Wins(0))
        } else {
            self.free().is_empty().then_some(Fate::Draws)
        }
    }

    fn free(self) -> Bitboard {
        !(self.mover | self.opponent)
    }

    fn after(self, place: Place) -> Self {
        Self {
            mover: self.opponent,
            opponent: self.mover | Bitboard::only(place),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VanishingMarks {
    pub recent: VanishingPosition,
    /// Who is to move. That matters only for what counts as a repetition, so where none is near it
    /// is left out, which halves the positions.
    pub turn: Option<Mark>,
}

impl Small for VanishingMarks {
    const KEYS: usize = 2_000_000;

    /// A digit for each mark, and one for the turn.
    fn key(self) -> usize {
        let marks = self
            .recent
            .places()
            .fold(0, |key, place| 10 * key + place.index() + 1);
        marks + Self::KEYS / 2 * usize::from(self.turn == Some(Mark::O))
    }

    fn end(self) -> Option<Fate> {
        self.recent
            .last_movers_marks()
            .has_line()
            .then_some(Fate::Loses(0))
    }

    fn free(self) -> Bitboard {
        self.recent.free()
    }

    fn after(self, place: Place) -> Self {
        Self {
            recent: self.recent.after(place),
            turn: self.turn.map(Mark::other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::solver::Solution, *};

    #[test]
    fn vanishing_has_the_known_numbers_of_positions() {
        let start = VanishingMarks {
            recent: VanishingPosition::default(),
            turn: None,
        };
        let solution = Solution::after_each_move(start, |_| false);
        let count = |test: fn(Fate) -> bool| {
            solution
                .positions
                .iter()
                .filter(|&&position| test(solution.fate(position)))
                .count()
        };
        // The empty board, which is won, is not among them.
        assert_eq!(solution.positions.len() + 1, 73_450);
        assert_eq!(count(|fate| fate == Fate::Loses(0)), 6_768);
        assert_eq!(count(|fate| matches!(fate, Fate::Wins(_))) + 1, 45_709);
        assert_eq!(count(|fate| matches!(fate, Fate::Loses(1..))), 13_388);
        assert_eq!(count(|fate| fate == Fate::Draws), 7_585);
    }
}
