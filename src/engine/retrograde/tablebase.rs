//! Retrograde analysis: lists every position that can be reached, and works out their values backwards from
//! the final ones. Unlike a forward search, it copes with positions that repeat.

use std::collections::VecDeque;

use crate::{
    Cell,
    rules::bitboard::{Bitboard, Square},
};

/// A position of a game on nine places, seen from the side to move.
pub trait SmallGame: Copy + Eq {
    /// Every [`Self::key`] is below this.
    const KEY_COUNT: usize;

    /// A number that no other position has.
    fn key(self) -> usize;

    /// Its value, if the game is over.
    fn final_value(self) -> Option<TablebaseEntry>;

    fn free(self) -> Bitboard;

    fn after(self, place: Square) -> Self;
}

/// What best play leads to for the side to move, and in how many plies. The winner takes the quickest
/// way, and the loser the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TablebaseEntry {
    Wins(u16),
    Draws,
    Loses(u16),
}

impl TablebaseEntry {
    /// The value of the move that leads to a position with this one.
    pub fn for_previous_mover(self) -> Self {
        match self {
            Self::Wins(plies) => Self::Loses(plies + 1),
            Self::Draws => Self::Draws,
            Self::Loses(plies) => Self::Wins(plies + 1),
        }
    }

    /// Greater is better.
    pub fn sort_key(self) -> i32 {
        match self {
            Self::Wins(plies) => i32::from(u16::MAX - plies),
            Self::Draws => 0,
            Self::Loses(plies) => -i32::from(u16::MAX - plies),
        }
    }
}

/// Every position that can be reached from a start, with its value.
pub struct Tablebase<P> {
    /// For each key, the number of its position in the lists below, counted from 1. 0 means unreached.
    numbers: Vec<u32>,
    pub positions: Vec<P>,
    /// `None` until the position is solved. It stays so if best play repeats for ever.
    values: Vec<Option<TablebaseEntry>>,
    /// The positions that count as final draws. Every value may depend on them.
    drawn: Vec<P>,
}

impl<P: SmallGame> Tablebase<P> {
    /// The `kept` tablebase, which is built anew unless it has all that [`Self::build`] would find.
    pub fn reuse_or_build(kept: &mut Option<Self>, start: P, drawn: Vec<P>) -> &Self {
        let reusable = kept
            .take()
            .filter(|kept| kept.drawn == drawn && kept.has_moves_of(start));
        kept.insert(reusable.unwrap_or_else(|| Self::build(start, drawn)))
    }

    fn has_moves_of(&self, start: P) -> bool {
        let mut places = start.free().places();
        places.all(|place| self.numbers[start.after(place).key()] != 0)
    }

    /// Solves the positions after each move from `start`. Those in `drawn` are final draws.
    pub fn build(start: P, drawn: Vec<P>) -> Self {
        let mut tablebase = Self {
            numbers: vec![0; P::KEY_COUNT],
            positions: Vec::new(),
            values: Vec::new(),
            drawn,
        };
        for place in start.free().places() {
            tablebase.number(start.after(place));
        }
        let moves = tablebase.explore();
        tablebase.propagate_values(moves);
        tablebase
    }

    /// A position that neither side can force to an end repeats for ever, which is a draw.
    pub fn value(&self, position: P) -> TablebaseEntry {
        let index = (self.numbers[position.key()] as usize).checked_sub(1);
        index
            .and_then(|index| self.values[index])
            .unwrap_or(TablebaseEntry::Draws)
    }

    /// Best play by both sides from `first` on, to the end or until a position repeats.
    pub fn principal_variation(&self, start: P, first: Square) -> Vec<Cell> {
        let (mut position, mut line) = (start.after(first), vec![first.cell()]);
        let mut seen = vec![start.key()];
        while !seen.contains(&position.key()) && !self.is_final(position) {
            seen.push(position.key());
            let rank = |&place: &Square| {
                self.value(position.after(place))
                    .for_previous_mover()
                    .sort_key()
            };
            let Some(place) = position.free().places().max_by_key(rank) else {
                break;
            };
            line.push(place.cell());
            position = position.after(place);
        }
        line
    }

    /// Whether the game ends here. Only a draw that ends it is stored as one; the others stay `None`.
    fn is_final(&self, position: P) -> bool {
        let index = self.numbers[position.key()] as usize - 1;
        position.final_value().is_some() || self.values[index] == Some(TablebaseEntry::Draws)
    }

    /// The index of `position` in the lists, to which it is added if it is new.
    fn number(&mut self, position: P) -> u32 {
        let number = &mut self.numbers[position.key()];
        if *number == 0 {
            self.positions.push(position);
            *number = self.positions.len() as u32;
        }
        *number - 1
    }

    /// Finds all the positions, and stores the values of the final ones. Returns every move, as the
    /// indices of the positions after it and before it.
    fn explore(&mut self) -> Vec<(u32, u32)> {
        let mut moves = Vec::new();
        while let Some(&position) = self.positions.get(self.values.len()) {
            let end = position.final_value().or(self
                .drawn
                .contains(&position)
                .then_some(TablebaseEntry::Draws));
            let before = self.values.len() as u32;
            self.values.push(end);
            for place in position.free().places().filter(|_| end.is_none()) {
                moves.push((self.number(position.after(place)), before));
            }
        }
        moves
    }

    /// A position is won as soon as one move leads to a lost one, and lost once all lead to won ones.
    /// Going breadth first from the final positions makes wins the quickest and losses the slowest.
    fn propagate_values(&mut self, mut moves: Vec<(u32, u32)>) {
        moves.sort_unstable();
        let mut moves_not_lost: Vec<u32> = self
            .positions
            .iter()
            .map(|position| position.free().len())
            .collect();
        let mut queue: VecDeque<(u32, TablebaseEntry)> = (0..)
            .zip(&self.values)
            .filter_map(|(number, &value)| Some((number, value?)))
            .collect();
        while let Some((after, value)) = queue.pop_front() {
            let first = moves.partition_point(|&(to, _)| to < after);
            for &(_, before) in moves[first..].iter().take_while(|&&(to, _)| to == after) {
                let index = before as usize;
                moves_not_lost[index] -= u32::from(matches!(value, TablebaseEntry::Wins(_)));
                let is_solved =
                    matches!(value, TablebaseEntry::Loses(_)) || moves_not_lost[index] == 0;
                if is_solved && self.values[index].is_none() {
                    self.values[index] = Some(value.for_previous_mover());
                    queue.push_back((before, value.for_previous_mover()));
                }
            }
        }
    }
}
