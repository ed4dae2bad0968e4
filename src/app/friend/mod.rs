//! Playing a friend at another machine: what the app asks of the network, and what it hears back.
//!
//! The guest asks, the host decides and tells, and the guest checks what it is told by doing it too.

mod session;
mod trouble;

pub use session::{Contact, Session};
pub use trouble::Trouble;

use crate::matches::{
    Act, Address, BySeat, Code, Link, Match, Name, Players,
    Role::{Guest, Host},
    Round, Score, Seat, Settings,
};

/// Tells one call from another, even to the same place: a match that is opened again needs a new welcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallId(u64);

/// Each is a new one.
impl Default for CallId {
    fn default() -> Self {
        Self(fastrand::u64(..))
    }
}

/// What the network is to do, for as long as some screen wants it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub id: CallId,
    pub link: Link,
    /// What a guest calls itself.
    pub name: Name,
}

/// What one machine says to the other, once the guest is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Letter {
    /// The whole match. It begins every connection.
    Welcome(Box<Round>, Score),
    TurnedAway(Trouble),
    /// From the guest, who had seen so many changes of the match since the welcome.
    Ask(u64, Act),
    Did(Seat, Act),
    /// What the guest asked for was overtaken, or against the rules.
    Dropped,
    /// From the guest, which has the round that won the match.
    Noted,
    /// The player has closed the match, so what follows is no fault of the network.
    Bye,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// The host listens. This is the address to give a friend.
    Listening(Address),
    /// A guest with the code has come.
    Knock(Name),
    Letter(Letter),
    Lost,
    Failed(Trouble),
}

/// What the app wants done on the present connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    Send(Letter),
    HangUp,
    Ring,
}

/// What a player sets out to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    Host(Settings, Address),
    Join(Address, Code, Name),
}

impl Plan {
    /// The game of `settings`, with the person who plays here in the host's seat.
    pub fn host(settings: &Settings, address: Address) -> Self {
        let name = own_name(settings, Host.seat()).to_string();
        let players = Players::as_saved(BySeat([&name, ""]), Host.movers()).unwrap_or_default();
        Self::Host(
            Settings {
                players,
                ..settings.clone()
            },
            address,
        )
    }

    /// Under the name of the person who plays here in `settings`.
    pub fn join(address: Address, code: Code, settings: &Settings) -> Self {
        Self::Join(address, code, own_name(settings, Guest.seat()))
    }

    /// Whether the plan means to go on with the `kept` match. Symbols and openers change in play, so they
    /// do not count.
    pub fn goes_on_with(&self, kept: &Match) -> bool {
        let essentials = |settings: &Settings| {
            let name = settings.players[Host.seat()].name.clone();
            (name, settings.variant, settings.first_to)
        };
        match self {
            Self::Join(_, code, _) => kept
                .link()
                .is_some_and(|link| link.role == Guest && link.code == *code),
            Self::Host(wanted, _) => {
                self.hosts_where(kept) && essentials(wanted) == essentials(kept.round().settings())
            }
        }
    }

    /// Whether the plan is to host at the address at which `kept` was hosted. Port 0 stands for any.
    pub fn hosts_where(&self, kept: &Match) -> bool {
        let (Self::Host(_, address), Some(link)) = (self, kept.link()) else {
            return false;
        };
        link.role == Host
            && address.host == link.address.host
            && [0, link.address.port].contains(&address.port)
    }
}

/// A name that nobody chose goes with the `new_seat`.
fn own_name(settings: &Settings, new_seat: Seat) -> Name {
    let seat = Seat::BOTH
        .into_iter()
        .find(|&seat| settings.players[seat].is_human());
    let chosen = seat.filter(|&seat| settings.players[seat].name != Name::of_seat(seat));
    chosen.map_or_else(
        || Name::of_seat(new_seat),
        |seat| settings.players[seat].name.clone(),
    )
}

/// What the friend types. A shell would take an IPv6 address for a pattern.
pub fn join_command(address: &Address, code: Code) -> String {
    let quote = if address.host.contains(':') { "\"" } else { "" };
    format!(
        "{} join {quote}{address}{quote} {code}",
        env!("CARGO_BIN_NAME")
    )
}

/// The address and the code in `text`, which may be that whole command.
pub fn read_invitation(text: &str) -> Result<(Address, Code), &'static str> {
    let mut words = text
        .split_whitespace()
        .skip_while(|word| [env!("CARGO_BIN_NAME"), "join"].contains(word));
    let address = words.next().unwrap_or_default().trim_matches('"').parse()?;
    Ok((address, words.collect::<String>().parse()?))
}
