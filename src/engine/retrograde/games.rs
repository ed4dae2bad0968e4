//! Vanishing and Misère, as retrograde analysis sees them.

use super::tablebase::{SmallGame, TablebaseEntry};
use crate::{
    Game, Mark,
    rules::{
        bitboard::{Bitboard, Square},
        vanishing::VanishingPosition,
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MisereState {
    mover: Bitboard,
    opponent: Bitboard,
}

impl MisereState {
    pub fn of(game: &Game) -> Self {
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

impl SmallGame for MisereState {
    const KEY_COUNT: usize = 1 << 18;

    fn key(self) -> usize {
        self.mover.index() << 9 | self.opponent.index()
    }

    fn final_value(self) -> Option<TablebaseEntry> {
        if self.opponent.has_line() {
            Some(TablebaseEntry::Wins(0))
        } else {
            self.free().is_empty().then_some(TablebaseEntry::Draws)
        }
    }

    fn free(self) -> Bitboard {
        !(self.mover | self.opponent)
    }

    fn after(self, place: Square) -> Self {
        Self {
            mover: self.opponent,
            opponent: self.mover | Bitboard::only(place),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VanishingState {
    pub marks: VanishingPosition,
    /// Who is to move. That matters only for repetitions, so it is left out unless some position has
    /// already occurred twice. That halves the number of positions.
    pub turn: Option<Mark>,
}

impl SmallGame for VanishingState {
    const KEY_COUNT: usize = 2_000_000;

    /// A digit for each mark, and one for the turn.
    fn key(self) -> usize {
        let marks = self
            .marks
            .places()
            .fold(0, |key, place| 10 * key + place.index() + 1);
        marks + Self::KEY_COUNT / 2 * usize::from(self.turn == Some(Mark::O))
    }

    fn final_value(self) -> Option<TablebaseEntry> {
        self.marks
            .last_movers_marks()
            .has_line()
            .then_some(TablebaseEntry::Loses(0))
    }

    fn free(self) -> Bitboard {
        self.marks.free()
    }

    fn after(self, place: Square) -> Self {
        Self {
            marks: self.marks.after(place),
            turn: self.turn.map(Mark::other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::tablebase::Tablebase, *};

    #[test]
    fn vanishing_has_the_known_numbers_of_positions() {
        let start = VanishingState {
            marks: VanishingPosition::default(),
            turn: None,
        };
        let tablebase = Tablebase::build(start, Vec::new());
        let count = |test: fn(TablebaseEntry) -> bool| {
            tablebase
                .positions
                .iter()
                .filter(|&&position| test(tablebase.value(position)))
                .count()
        };
        // The empty board, which is won, is not among them.
        assert_eq!(tablebase.positions.len() + 1, 73_450);
        assert_eq!(count(|value| value == TablebaseEntry::Loses(0)), 6_768);
        assert_eq!(
            count(|value| matches!(value, TablebaseEntry::Wins(_))) + 1,
            45_709
        );
        assert_eq!(
            count(|value| matches!(value, TablebaseEntry::Loses(1..))),
            13_388
        );
        assert_eq!(count(|value| value == TablebaseEntry::Draws), 7_585);
    }
}
