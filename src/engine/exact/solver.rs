//! Solves a small game whole, backwards from its ends. Unlike a search, that copes with circles.

use std::collections::VecDeque;

use crate::{
    Cell,
    rules::variants::bitboard::{Bitboard, Place},
};

/// A position of a game on nine places, seen from the side to move.
pub trait Small: Copy {
    /// More than any [`Self::key`].
    const KEYS: usize;

    /// A number that no other position has.
    fn key(self) -> usize;

    /// How it stands, if the game is over.
    fn end(self) -> Option<Fate>;

    fn free(self) -> Bitboard;

    fn after(self, place: Place) -> Self;
}

/// What best play leads to for the side to move, and in how many moves of both sides. The winner
/// hurries, and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Wins(u16),
    Draws,
    Loses(u16),
}

impl Fate {
    /// The fate of the move that leads to a position with this one.
    pub fn before(self) -> Self {
        match self {
            Self::Wins(moves) => Self::Loses(moves + 1),
            Self::Draws => Self::Draws,
            Self::Loses(moves) => Self::Wins(moves + 1),
        }
    }

    /// Greater is better.
    pub fn rank(self) -> i32 {
        match self {
            Self::Wins(moves) => i32::from(u16::MAX - moves),
            Self::Draws => 0,
            Self::Loses(moves) => -i32::from(u16::MAX - moves),
        }
    }
}

/// Every position that can be reached from one, with its fate.
pub struct Solution<P> {
    /// For each key, the number of its position in the lists below, counted from 1.
    numbers: Vec<u32>,
    pub positions: Vec<P>,
    fates: Vec<Option<Fate>>,
}

impl<P: Small> Solution<P> {
    /// Solves the positions after each move from `start`. Those that pass `is_drawn` end the game too.
    pub fn after_each_move(start: P, is_drawn: impl Fn(P) -> bool) -> Self {
        let mut solution = Self {
            numbers: vec![0; P::KEYS],
            positions: Vec::new(),
            fates: Vec::new(),
        };
        for place in start.free().places() {
            solution.number(start.after(place));
        }
        let moves = solution.explore(is_drawn);
        solution.work_backwards(moves);
        solution
    }

    /// A position that neither side can force to an end goes round in circles, which is a draw.
    pub fn fate(&self, position: P) -> Fate {
        let index = (self.numbers[position.key()] as usize).checked_sub(1);
        index
            .and_then(|index| self.fates[index])
            .unwrap_or(Fate::Draws)
    }

    /// Best play by both sides from `first` on, to the end or until a position comes round again.
    pub fn line(&self, start: P, first: Place) -> Vec<Cell> {
        let (mut position, mut line) = (start.after(first), vec![first.cell()]);
        let mut seen = vec![start.key()];
        while !seen.contains(&position.key()) && !self.is_final(position) {
            seen.push(position.key());
            let rank = |&place: &Place| self.fate(position.after(place)).before().rank();
            let Some(place) = position.free().places().max_by_key(rank) else {
                break;
            };
            line.push(place.cell());
            position = position.after(place);
        }
        line
    }

    /// Only a draw that ends the game is in the list of fates. The others are those left without one.
    fn is_final(&self, position: P) -> bool {
        let index = self.numbers[position.key()] as usize - 1;
        position.end().is_some() || self.fates[index] == Some(Fate::Draws)
    }

    fn number(&mut self, position: P) -> u32 {
        let number = &mut self.numbers[position.key()];
        if *number == 0 {
            self.positions.push(position);
            *number = self.positions.len() as u32;
        }
        *number - 1
    }

    /// Finds all the positions, notes the fates of the final ones, and returns each move as its
    /// position after and its position before.
    fn explore(&mut self, is_drawn: impl Fn(P) -> bool) -> Vec<(u32, u32)> {
        let mut moves = Vec::new();
        while let Some(&position) = self.positions.get(self.fates.len()) {
            let end = position.end().or(is_drawn(position).then_some(Fate::Draws));
            let before = self.fates.len() as u32;
            self.fates.push(end);
            for place in position.free().places().filter(|_| end.is_none()) {
                moves.push((self.number(position.after(place)), before));
            }
        }
        moves
    }

    /// A position is won as soon as one move leads to a lost one, and lost once all lead to won ones.
    /// Taking them nearest the end first makes wins the quickest and losses the slowest.
    fn work_backwards(&mut self, mut moves: Vec<(u32, u32)>) {
        moves.sort_unstable();
        let mut untried: Vec<u32> = self
            .positions
            .iter()
            .map(|position| position.free().len())
            .collect();
        let mut settled: VecDeque<(u32, Fate)> = (0..)
            .zip(&self.fates)
            .filter_map(|(number, &fate)| Some((number, fate?)))
            .collect();
        while let Some((after, fate)) = settled.pop_front() {
            let first = moves.partition_point(|&(to, _)| to < after);
            for &(_, before) in moves[first..].iter().take_while(|&&(to, _)| to == after) {
                let index = before as usize;
                untried[index] -= u32::from(matches!(fate, Fate::Wins(_)));
                let is_settled = matches!(fate, Fate::Loses(_)) || untried[index] == 0;
                if is_settled && self.fates[index].is_none() {
                    self.fates[index] = Some(fate.before());
                    settled.push_back((before, fate.before()));
                }
            }
        }
    }
}
