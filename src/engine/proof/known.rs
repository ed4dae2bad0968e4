//! What the prover's table keeps about a position.

use super::{cells::LiveCell, claim::Answer};

/// The attacker's quickest win that has been found, and the most moves that it is known to need.
#[derive(Clone, Copy, Default)]
pub struct Known {
    won: Option<Fact>,
    held: Option<Fact>,
}

/// A number of the attacker's moves, and the mover's best cell if that is the limit.
#[derive(Clone, Copy)]
struct Fact {
    moves: u32,
    cell: Option<LiveCell>,
}

impl Known {
    /// Whether the attacker wins within `moves`, if that is known.
    pub fn answer(self, moves: u32) -> Option<Answer> {
        let won = self.won.filter(|won| won.moves <= moves);
        let held = self.held.filter(|held| held.moves >= moves);
        let cell = won.or(held)?.cell;
        Some(Answer {
            wins_in: won.map(|won| won.moves),
            cell,
            needs: None,
        })
    }

    /// Adds the `answer` to whether the attacker wins within `moves`.
    pub fn with(mut self, moves: u32, Answer { wins_in, cell, .. }: Answer) -> Self {
        match wins_in {
            Some(moves) => self.won = Some(Fact { moves, cell }),
            None => self.held = Some(Fact { moves, cell }),
        }
        self
    }

    pub fn pack(self) -> u64 {
        let bytes = |fact: Option<Fact>| match fact {
            Some(Fact { moves, cell }) => [
                1,
                moves as u8,
                cell.map_or(u8::MAX, |cell| cell.index() as u8),
            ],
            None => [0; 3],
        };
        let ([a, b, c], [d, e, f]) = (bytes(self.won), bytes(self.held));
        u64::from_le_bytes([a, b, c, d, e, f, 0, 0])
    }

    pub fn unpack(word: u64) -> Self {
        let fact = |is_known: u8, moves: u8, cell: u8| {
            (is_known == 1).then(|| Fact {
                moves: moves.into(),
                cell: (cell != u8::MAX).then(|| LiveCell::new(cell.into())),
            })
        };
        let [a, b, c, d, e, f, ..] = word.to_le_bytes();
        Self {
            won: fact(a, b, c),
            held: fact(d, e, f),
        }
    }
}
