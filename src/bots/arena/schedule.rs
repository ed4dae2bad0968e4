//! Who plays whom in which game. Every two players meet in each round, once from each side.

use tictactoe::Game;

use crate::matches::{BySeat, Seat};

#[derive(Clone, Debug)]
pub struct Schedule {
    /// Each holds the indices of two players.
    pairings: Vec<BySeat<usize>>,
    games_per_pairing: usize,
}

/// One game's place in a [`Schedule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Counted from 0.
    pub number: usize,
    /// The games of one round have the same opening.
    pub round: usize,
    pub pairing: usize,
    pub players: BySeat<usize>,
    pub opener: Seat,
}

impl Fixture {
    /// The rounds take the openings of a `book` in turn. `None` if it is empty.
    pub fn opening_in(self, book: &[Game]) -> Option<&Game> {
        book.get(self.round.checked_rem(book.len())?)
    }
}

impl Schedule {
    pub fn round_robin(players: usize, games_per_pairing: usize) -> Self {
        let opponents = |first| (first + 1..players).map(move |second| BySeat([first, second]));
        Self {
            pairings: (0..players).flat_map(opponents).collect(),
            games_per_pairing,
        }
    }

    pub fn pairings(&self) -> &[BySeat<usize>] {
        &self.pairings
    }

    pub fn games(&self) -> usize {
        self.pairings.len().saturating_mul(self.games_per_pairing)
    }

    /// `None` past the last game.
    pub fn fixture(&self, number: usize) -> Option<Fixture> {
        let round_length = 2 * self.pairings.len();
        let (round, place) = (number / round_length, number % round_length);
        // With an odd number of games, the last round has only one for each pairing.
        let games_each = self.games_per_pairing.checked_sub(2 * round)?.min(2);
        let pairing = place.checked_div(games_each)?;
        Some(Fixture {
            number,
            round,
            pairing,
            players: *self.pairings.get(pairing)?,
            opener: Seat::BOTH[place % games_each],
        })
    }
}
