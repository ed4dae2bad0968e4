//! Who sits in a seat: a name, and who moves for it.

use std::{fmt, ops::Index};

use tictactoe::Level;

use super::{BySeat, Name, Seat};

/// Where a seat's moves come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mover {
    /// A person at this keyboard.
    #[default]
    Human,
    Computer(Level),
    /// A person at another machine.
    Friend,
}

impl Mover {
    /// Those that need no other machine.
    pub const ALL: [Self; 5] = [
        Self::Human,
        Self::Computer(Level::Easy),
        Self::Computer(Level::Medium),
        Self::Computer(Level::Hard),
        Self::Computer(Level::Expert),
    ];

    pub fn level(self) -> Option<Level> {
        match self {
            Self::Human | Self::Friend => None,
            Self::Computer(level) => Some(level),
        }
    }
}

/// The word that flags take.
impl fmt::Display for Mover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Friend => f.write_str("friend"),
            Self::Computer(level) => level.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: Name,
    pub mover: Mover,
}

impl Player {
    /// Whether it is a person at this keyboard.
    pub fn is_human(&self) -> bool {
        self.mover == Mover::Human
    }

    pub fn is_computer(&self) -> bool {
        self.mover.level().is_some()
    }

    /// The name, with what else tells one who is not at this keyboard from one who is.
    pub fn title(&self) -> String {
        match self.mover {
            Mover::Human => self.name.to_string(),
            Mover::Friend => format!("{} (remote)", self.name),
            Mover::Computer(level) => format!("{} ({level})", self.name),
        }
    }
}

/// Two players whose names differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players(BySeat<Player>);

impl Players {
    /// The computer brings its own name, so the one given for its seat is not used.
    pub fn new(names: BySeat<&str>, movers: BySeat<Mover>) -> Result<Self, String> {
        let players = Self::as_saved(names, movers)?;
        let [first, second] = Seat::BOTH.map(|seat| &players[seat].name);
        if first.look() == second.look() {
            return Err(format!("the names must differ, but both are {first}"));
        }
        Ok(players)
    }

    /// Without comparing the names: format 1 allowed two that look the same, and they must open.
    pub fn as_saved(names: BySeat<&str>, movers: BySeat<Mover>) -> Result<Self, String> {
        let player = |seat| {
            let name = Self::name_at(seat, names[seat], movers)?;
            Ok::<_, String>(Player {
                name,
                mover: movers[seat],
            })
        };
        Ok(Self(BySeat([player(Seat::First)?, player(Seat::Second)?])))
    }

    /// What the player in `seat` will be called, if `typed` is given for it.
    pub fn name_at(seat: Seat, typed: &str, movers: BySeat<Mover>) -> Result<Name, String> {
        match movers[seat] {
            Mover::Human | Mover::Friend => Name::new(typed, seat),
            Mover::Computer(_) => Ok(Name::of_computer(
                seat,
                movers[seat.other()].level().is_some(),
            )),
        }
    }

    pub fn movers(&self) -> BySeat<Mover> {
        BySeat::from_fn(|seat| self[seat].mover)
    }

    pub fn has_human(&self) -> bool {
        self.0.0.iter().any(Player::is_human)
    }

    /// The same players, with any friend's seat played from here.
    pub fn at_this_keyboard(mut self) -> Self {
        let friends = self
            .0
            .0
            .iter_mut()
            .filter(|player| player.mover == Mover::Friend);
        friends.for_each(|player| player.mover = Mover::Human);
        self
    }

    /// Who would sit down to another match here. A friend stays behind, and whoever is left comes first.
    pub fn without_a_friend(&self) -> Self {
        let Some(friend) = Seat::BOTH
            .into_iter()
            .find(|&seat| self[seat].mover == Mover::Friend)
        else {
            return self.clone();
        };
        let (mut players, own) = (Self::default(), &self[friend.other()].name);
        if Seat::BOTH
            .iter()
            .all(|&seat| own.look() != Name::of_seat(seat).look())
        {
            players.0[Seat::First].name = own.clone();
        }
        players
    }

    /// The same players, with the computer in `seat` at another level.
    pub fn with_level(mut self, seat: Seat, level: Level) -> Self {
        if let Mover::Computer(old) = &mut self.0[seat].mover {
            *old = level;
        }
        self
    }
}

impl Index<Seat> for Players {
    type Output = Player;

    fn index(&self, seat: Seat) -> &Player {
        &self.0[seat]
    }
}

impl Default for Players {
    fn default() -> Self {
        Self(BySeat::from_fn(|seat| Player {
            name: Name::of_seat(seat),
            mover: Mover::Human,
        }))
    }
}
