//! What is chosen before a match: who plays, with which symbol, on which board.

use tictactoe::{Mark, Rules};

use super::{BySeat, Name, Seat};

/// Two players whose names differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Players {
    names: BySeat<Name>,
}

impl Players {
    pub fn new(first: &str, second: &str) -> Result<Self, String> {
        let (first, second) = (Name::new(first, Seat::First)?, Name::new(second, Seat::Second)?);
        if first == second {
            return Err(format!("the names must differ, but both are {first}"));
        }
        Ok(Self { names: BySeat([first, second]) })
    }

    pub fn name(&self, seat: Seat) -> &Name {
        &self.names[seat]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub players: Players,
    /// The first player's symbol.
    pub symbol: Mark,
    /// Who opens round 1.
    pub opener: Seat,
    pub rules: Rules,
}

impl Settings {
    pub fn mark_of(&self, seat: Seat) -> Mark {
        if seat == Seat::First { self.symbol } else { self.symbol.other() }
    }

    pub fn seat_of(&self, mark: Mark) -> Seat {
        if mark == self.symbol { Seat::First } else { Seat::Second }
    }

    pub fn name_of(&self, mark: Mark) -> &Name {
        self.players.name(self.seat_of(mark))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            players: Players { names: BySeat::from_fn(Name::of_seat) },
            symbol: Mark::X,
            opener: Seat::First,
            rules: Rules::CLASSIC,
        }
    }
}
