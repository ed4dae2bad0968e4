//! Who sits in a seat: a name, and who moves for it.

use std::{env, fmt, ops::Index, str::FromStr};

use tictactoe::Level;

use super::{BotCommand, BySeat, Name, Seat};

/// Where a seat's moves come from.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlayerKind {
    /// A person at this keyboard.
    #[default]
    Human,
    Computer(Level),
    /// The computer, at a level that follows the results of the person in the other seat.
    Adaptive,
    Random,
    Bot(Box<BotCommand>),
    /// A person at another machine.
    Remote,
}

impl PlayerKind {
    /// Those that the screens offer. The flags also take `Random` and a bot.
    pub const ALL: [Self; 6] = [
        Self::Human,
        Self::Computer(Level::Easy),
        Self::Computer(Level::Medium),
        Self::Computer(Level::Hard),
        Self::Computer(Level::Expert),
        Self::Adaptive,
    ];

    /// Whether a program moves for it: this one, or a bot.
    pub fn is_computer(&self) -> bool {
        match self {
            Self::Human | Self::Remote => false,
            Self::Computer(_) | Self::Adaptive | Self::Random | Self::Bot(_) => true,
        }
    }

    pub fn bot(&self) -> Option<&BotCommand> {
        match self {
            Self::Bot(command) => Some(command),
            _ => None,
        }
    }

    /// One word for it, which for a bot is its protocol.
    pub fn word(&self) -> String {
        self.bot()
            .map_or_else(|| self.to_string(), |bot| bot.protocol.to_string())
    }

    /// The words for the computer, as in "easy, medium or hard".
    pub fn computer_words() -> String {
        let [others @ .., last] = Self::ALL;
        let others = others.iter().filter(|kind| kind.is_computer());
        let words: Vec<String> = others.map(Self::to_string).collect();
        format!("{} or {last}", words.join(", "))
    }

    /// One that a player asks for here and now. That cannot be a friend, and a bot runs in the current folder.
    pub fn typed(text: &str) -> Result<Self, String> {
        let mut kind = text.parse()?;
        match &mut kind {
            Self::Remote => return Err(Self::usage()),
            Self::Bot(bot) => bot.folder = env::current_dir().ok(),
            _ => {}
        }
        Ok(kind)
    }

    fn usage() -> String {
        let levels = Self::computer_words();
        format!("use human, {levels}, or else random, 'codingame:COMMAND' or 'gomocup:COMMAND'")
    }

    /// Fails if the two cannot play each other.
    pub fn check_pair(BySeat(kinds): &BySeat<Self>) -> Result<(), &'static str> {
        if kinds.contains(&Self::Adaptive) && !kinds.contains(&Self::Human) {
            return Err(
                "adaptive follows a person's results, so the other player must be a person",
            );
        }
        Ok(())
    }
}

impl From<BotCommand> for PlayerKind {
    fn from(command: BotCommand) -> Self {
        Self::Bot(Box::new(command))
    }
}

serde_plain::derive_serialize_from_display!(PlayerKind);
serde_plain::derive_deserialize_from_fromstr!(PlayerKind, "a kind of player");

impl FromStr for PlayerKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if BotCommand::is_meant(text) {
            return Ok(text.parse::<BotCommand>()?.into());
        }
        let is_named = |kind: &Self| kind.to_string().eq_ignore_ascii_case(text);
        let mut kinds = Self::ALL.into_iter().chain([Self::Random, Self::Remote]);
        kinds.find(is_named).ok_or_else(Self::usage)
    }
}

/// As the flags take it, and as it is saved.
impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Remote => f.write_str("friend"),
            Self::Computer(level) => level.fmt(f),
            Self::Adaptive => f.write_str("adaptive"),
            Self::Random => f.write_str("random"),
            Self::Bot(command) => command.fmt(f),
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
        self.kind.is_computer()
    }

    /// As in "Ann", "Ben (remote)" or "Computer (hard)".
    pub fn title(&self) -> String {
        match &self.kind {
            PlayerKind::Human => self.name.to_string(),
            PlayerKind::Remote => format!("{} (remote)", self.name),
            kind => format!("{} ({})", self.name, kind.word()),
        }
    }

    /// The title for a narrow column. The level says more than the word "Computer", so that goes.
    pub fn short_title(&self) -> String {
        match &self.kind {
            PlayerKind::Bot(_) => self.name.to_string(),
            // In brackets it would not fit the smallest window.
            PlayerKind::Adaptive => self.kind.to_string(),
            kind if kind.is_computer() && self.name == Name::of_computer(Seat::First, false) => {
                format!("({kind})")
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
        PlayerKind::check_pair(&kinds)?;
        let player = |seat| {
            let name = Self::name_at(seat, names[seat], &kinds)?;
            Ok::<_, String>(Player {
                name,
                kind: kinds[seat].clone(),
            })
        };
        Ok(Self(BySeat([player(Seat::First)?, player(Seat::Second)?])))
    }

    /// What the player in `seat` will be called, if `typed` is given for it.
    pub fn name_at(seat: Seat, typed: &str, kinds: &BySeat<PlayerKind>) -> Result<Name, String> {
        let other = &kinds[seat.other()];
        if let Some(bot) = kinds[seat].bot() {
            Ok(Name::shortened(
                bot.file_name(),
                seat,
                other.bot().is_some(),
            ))
        } else if kinds[seat].is_computer() {
            Ok(Name::of_computer(
                seat,
                other.is_computer() && other.bot().is_none(),
            ))
        } else {
            Name::new(typed, seat)
        }
    }

    pub fn player_kinds(&self) -> BySeat<PlayerKind> {
        BySeat::from_fn(|seat| self[seat].kind.clone())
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

    pub fn adaptive_seat(&self) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self[seat].kind == PlayerKind::Adaptive)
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
