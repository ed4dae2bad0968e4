//! What is chosen before a match: who plays, with which symbol, on which board.

use tictactoe::{Level, Mark, Rules};

use super::{BySeat, Name, Seat, Step, list::cycle};

/// Two players whose names differ. The second may be the computer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players {
    names: BySeat<Name>,
    computer: Option<Level>,
}

impl Players {
    pub const COMPUTER: &str = "Computer";

    /// With a `computer`, the second name is not used.
    pub fn new(first: &str, second: &str, computer: Option<Level>) -> Result<Self, String> {
        let second = if computer.is_some() {
            Self::COMPUTER
        } else {
            second
        };
        let (first, second) = (
            Name::new(first, Seat::First)?,
            Name::new(second, Seat::Second)?,
        );
        if first == second {
            return Err(format!("the names must differ, but both are {first}"));
        }
        Ok(Self {
            names: BySeat([first, second]),
            computer,
        })
    }

    pub fn computer(&self) -> Option<Level> {
        self.computer
    }

    /// The computer's level, if it has `seat`.
    pub fn computer_at(&self, seat: Seat) -> Option<Level> {
        self.computer.filter(|_| seat == Seat::Second)
    }

    pub fn change_level(&mut self, step: Step) {
        self.computer = self.computer.map(|level| cycle(&Level::ALL, level, step));
    }

    /// The name, with the level if it is the computer's.
    pub fn title(&self, seat: Seat) -> String {
        let name = self.name(seat);
        self.computer_at(seat)
            .map_or_else(|| name.to_string(), |level| format!("{name} ({level})"))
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
        if seat == Seat::First {
            self.symbol
        } else {
            self.symbol.other()
        }
    }

    pub fn seat_of(&self, mark: Mark) -> Seat {
        if mark == self.symbol {
            Seat::First
        } else {
            Seat::Second
        }
    }

    pub fn name_of(&self, mark: Mark) -> &Name {
        self.players.name(self.seat_of(mark))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            players: Players {
                names: BySeat::from_fn(Name::of_seat),
                computer: None,
            },
            symbol: Mark::X,
            opener: Seat::First,
            rules: Rules::CLASSIC,
        }
    }
}
