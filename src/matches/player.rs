//! Who sits in a seat: a name, and who moves for it.

use std::{fmt, ops::Index};

use tictactoe::Level;

use super::{BySeat, Name, Seat};

/// Where a seat's moves come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlayerKind {
    /// A person at this keyboard.
    #[default]
    Human,
    Computer(Level),
    /// A person at another machine.
    Remote,
}

impl PlayerKind {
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
            Self::Human | Self::Remote => None,
            Self::Computer(level) => Some(level),
        }
    }
}

/// The word that flags take.
impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Remote => f.write_str("friend"),
            Self::Computer(level) => level.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: Name,
    pub kind: PlayerKind,
}

impl Player {
    /// Whether it is a person at this keyboard.
    pub fn is_human(&self) -> bool {
        self.kind == PlayerKind::Human
    }

    pub fn is_computer(&self) -> bool {
        self.kind.level().is_some()
    }

    /// As in "Ann", "Ben (remote)" or "Computer (hard)".
    pub fn title(&self) -> String {
        match self.kind {
            PlayerKind::Human => self.name.to_string(),
            PlayerKind::Remote => format!("{} (remote)", self.name),
            PlayerKind::Computer(level) => format!("{} ({level})", self.name),
        }
    }

    /// The title for a narrow column. The level says more than the word "Computer", so that goes.
    pub fn short_title(&self) -> String {
        match self.kind.level() {
            Some(level) if self.name == Name::of_computer(Seat::First, false) => {
                format!("({level})")
            }
            _ => self.title(),
        }
    }
}

/// Two players whose names differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players(BySeat<Player>);

impl Players {
    /// The computer brings its own name, so the one given for its seat is not used.
    pub fn new(names: BySeat<&str>, kinds: BySeat<PlayerKind>) -> Result<Self, String> {
        let players = Self::as_saved(names, kinds)?;
        let [first, second] = Seat::BOTH.map(|seat| &players[seat].name);
        if first.normalized() == second.normalized() {
            return Err(format!("the names must differ, but both are {first}"));
        }
        Ok(players)
    }

    /// Without comparing the names: format 1 allowed two that look the same, and they must open.
    pub fn as_saved(names: BySeat<&str>, kinds: BySeat<PlayerKind>) -> Result<Self, String> {
        let player = |seat| {
            let name = Self::name_at(seat, names[seat], kinds)?;
            Ok::<_, String>(Player {
                name,
                kind: kinds[seat],
            })
        };
        Ok(Self(BySeat([player(Seat::First)?, player(Seat::Second)?])))
    }

    /// What the player in `seat` will be called, if `typed` is given for it.
    pub fn name_at(seat: Seat, typed: &str, kinds: BySeat<PlayerKind>) -> Result<Name, String> {
        match kinds[seat] {
            PlayerKind::Human | PlayerKind::Remote => Name::new(typed, seat),
            PlayerKind::Computer(_) => Ok(Name::of_computer(
                seat,
                kinds[seat.other()].level().is_some(),
            )),
        }
    }

    pub fn player_kinds(&self) -> BySeat<PlayerKind> {
        BySeat::from_fn(|seat| self[seat].kind)
    }

    pub fn has_human(&self) -> bool {
        self.0.0.iter().any(Player::is_human)
    }

    /// The same players, with a remote player's seat played from here.
    pub fn at_this_keyboard(mut self) -> Self {
        if let Some(remote) = self.remote_seat() {
            self.0[remote].kind = PlayerKind::Human;
        }
        self
    }

    pub fn remote_seat(&self) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self[seat].kind == PlayerKind::Remote)
    }

    /// The players to offer for the next match here. A remote player is left out, and the local one
    /// takes the first seat.
    pub fn without_remote(&self) -> Self {
        let Some(remote) = self.remote_seat() else {
            return self.clone();
        };
        let (mut players, own) = (Self::default(), &self[remote.other()].name);
        let is_default = |seat| own.normalized() == Name::of_seat(seat).normalized();
        if !Seat::BOTH.into_iter().any(is_default) {
            players.0[Seat::First].name = own.clone();
        }
        players
    }

    /// The name of the person in `seat`, unless it is the default or the seat is not a person's here.
    pub fn chosen_name(&self, seat: Seat) -> Option<&Name> {
        let Player { name, kind } = &self[seat];
        (*kind == PlayerKind::Human && *name != Name::of_seat(seat)).then_some(name)
    }

    /// The same players, with another name in `seat`. Fails if the other player has that name.
    pub fn with_name(&self, seat: Seat, name: &Name) -> Result<Self, String> {
        let mut names = BySeat::from_fn(|seat| self[seat].name.to_string());
        names[seat] = name.to_string();
        Self::new(
            BySeat(names.0.each_ref().map(String::as_str)),
            self.player_kinds(),
        )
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
            kind: PlayerKind::Human,
        }))
    }
}
