//! The messages between two machines. Each is one JSON object on one line.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tictactoe::{Mark, Rules};

use super::RefusalReason;
use crate::{
    matches::{
        BySeat, EarlyEnding, JoinCode, MatchSettings, Name, Offer, PeerAction, Players, Role,
        Round, Score, Seat,
    },
    notation::{move_list, variant_on},
};

const GAME: &str = "tictactoe";
/// Raise it with any change that an older game would misread.
const VERSION: u64 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum PeerMessage {
    /// The guest opens the handshake with this.
    Hello {
        #[serde(with = "wire")]
        code: JoinCode,
        #[serde(with = "wire")]
        name: Name,
    },
    /// The host completes the handshake with this, or with `Refused`.
    Welcome {
        #[serde(rename = "match", with = "wire")]
        snapshot: Box<MatchSnapshot>,
    },
    Refused {
        why: RefusalReason,
    },
    /// The guest asks for an action. It has `seen` this many changes of the match since the welcome.
    Ask {
        seen: u64,
        #[serde(rename = "act", with = "wire")]
        action: PeerAction,
    },
    /// The host has carried out an action, its own or the guest's.
    Did {
        #[serde(with = "wire")]
        seat: Seat,
        #[serde(rename = "act", with = "wire")]
        action: PeerAction,
    },
    /// The host rejects an `Ask` that came too late or broke the rules.
    Dropped,
    /// The guest acknowledges the round that won the match.
    Noted,
    /// The player has closed the match, so the disconnection that follows is no network fault.
    Bye,
    /// The heartbeat.
    Ping,
}

/// All of a match that a guest needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSnapshot {
    pub round: Round,
    /// The score before that round.
    pub earlier: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// A handshake of another protocol version, whose other fields may mean anything.
    OtherVersion,
    Malformed,
}

impl PeerMessage {
    pub fn encode(&self) -> String {
        let mut object = serde_json::to_value(self).unwrap_or_default();
        if let Self::Hello { .. } | Self::Welcome { .. } = self {
            object["game"] = GAME.into();
            object["version"] = VERSION.into();
        }
        format!("{object}\n")
    }

    pub fn decode(line: &[u8]) -> Result<Self, DecodeError> {
        let fields: Map<String, Value> =
            serde_json::from_slice(line).map_err(|_| DecodeError::Malformed)?;
        let object = Value::Object(fields);
        let is_handshake = object["type"] == "hello" || object["type"] == "welcome";
        if is_handshake && object["game"] != GAME {
            return Err(DecodeError::Malformed);
        }
        if is_handshake && object["version"] != VERSION {
            return Err(DecodeError::OtherVersion);
        }
        serde_json::from_value(object).map_err(|_| DecodeError::Malformed)
    }
}

/// A type that travels in a simpler form, and is checked when it is read back.
trait WireFormat: Sized {
    type Form: Serialize + for<'de> Deserialize<'de>;

    fn to_wire(&self) -> Self::Form;

    fn from_wire(form: Self::Form) -> Option<Self>;
}

/// Lets `#[serde(with = "wire")]` use a field's [`WireFormat`].
mod wire {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::WireFormat;

    pub fn serialize<S: Serializer>(value: &impl WireFormat, to: S) -> Result<S::Ok, S::Error> {
        value.to_wire().serialize(to)
    }

    pub fn deserialize<'de, T: WireFormat, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        T::from_wire(T::Form::deserialize(from)?).ok_or_else(|| D::Error::custom("invalid value"))
    }
}

impl WireFormat for JoinCode {
    type Form = String;

    fn to_wire(&self) -> String {
        self.to_string()
    }

    fn from_wire(text: String) -> Option<Self> {
        text.parse().ok()
    }
}

impl WireFormat for Name {
    type Form = String;

    fn to_wire(&self) -> String {
        self.to_string()
    }

    fn from_wire(text: String) -> Option<Self> {
        Self::new(&text, Role::Guest.seat()).ok()
    }
}

impl WireFormat for Seat {
    type Form = u8;

    fn to_wire(&self) -> u8 {
        self.number()
    }

    fn from_wire(number: u8) -> Option<Self> {
        Self::BOTH.into_iter().find(|seat| seat.number() == number)
    }
}

/// As in `move b2`, `resign` or `offer undo`.
impl WireFormat for PeerAction {
    type Form = String;

    fn to_wire(&self) -> String {
        match *self {
            Self::Place(cell) => format!("move {cell}"),
            Self::Resign => "resign".to_owned(),
            Self::CallDraw => "draw".to_owned(),
            Self::Offer(offer) => format!("offer {}", offer_word(offer)),
            Self::Accept(offer) => format!("accept {}", offer_word(offer)),
            Self::Decline(offer) => format!("decline {}", offer_word(offer)),
        }
    }

    fn from_wire(text: String) -> Option<Self> {
        let (verb, object) = text.split_once(' ').unwrap_or((&text, ""));
        let offer = Offer::ALL
            .into_iter()
            .find(|&offer| offer_word(offer) == object);
        match (verb, object) {
            ("move", cell) => cell.parse().ok().map(Self::Place),
            ("resign", "") => Some(Self::Resign),
            ("draw", "") => Some(Self::CallDraw),
            ("offer", _) => offer.map(Self::Offer),
            ("accept", _) => offer.map(Self::Accept),
            ("decline", _) => offer.map(Self::Decline),
            _ => None,
        }
    }
}

fn offer_word(offer: Offer) -> &'static str {
    match offer {
        Offer::Undo => "undo",
        Offer::Restart => "restart",
        Offer::Swap => "swap",
        Offer::NextRound => "next-round",
        Offer::Rematch => "rematch",
    }
}

#[derive(Serialize, Deserialize)]
struct WireMatch {
    variant: String,
    /// Rows, columns, and how many in a row win.
    board: [usize; 3],
    names: [String; 2],
    /// The host's.
    symbol: String,
    #[serde(with = "wire")]
    first: Seat,
    /// 0 for an endless match.
    first_to: u32,
    round: u32,
    moves: String,
    ending: WireEnding,
    /// The host's wins, the guest's wins and the draws.
    earlier: [u32; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum WireEnding {
    None,
    CalledDraw,
    FirstResigned,
    SecondResigned,
}

impl WireFormat for Box<MatchSnapshot> {
    type Form = WireMatch;

    fn to_wire(&self) -> WireMatch {
        let MatchSnapshot { round, earlier } = &**self;
        let (settings, grid) = (round.settings(), round.game().grid());
        let BySeat([host_wins, guest_wins]) = earlier.wins;
        WireMatch {
            variant: settings.variant.to_string(),
            board: [grid.rows(), grid.cols(), grid.k()],
            names: Seat::BOTH.map(|seat| settings.players[seat].name.to_string()),
            symbol: settings.symbol.to_string(),
            first: settings.opener,
            first_to: settings.first_to.map_or(0, NonZeroU32::get),
            round: round.number(),
            moves: move_list(round.moves()),
            ending: match round.ending() {
                None => WireEnding::None,
                Some(EarlyEnding::CalledDraw) => WireEnding::CalledDraw,
                Some(EarlyEnding::Resigned(Seat::First)) => WireEnding::FirstResigned,
                Some(EarlyEnding::Resigned(Seat::Second)) => WireEnding::SecondResigned,
            },
            earlier: [host_wins, guest_wins, earlier.draws],
        }
    }

    /// The moves are replayed through the rules, so a host cannot send an illegal position.
    fn from_wire(wire: WireMatch) -> Option<Self> {
        let [host_wins, guest_wins, draws] = wire.earlier;
        let earlier_rounds = host_wins.checked_add(guest_wins)?.checked_add(draws)?;
        if wire.round.checked_sub(1)? != earlier_rounds {
            return None;
        }
        let mut round = Round::new(wire.settings()?, wire.round);
        for cell in wire.moves.split_whitespace() {
            round.place(cell.parse().ok()?).ok()?;
        }
        let ended = match wire.ending {
            WireEnding::None => Ok(()),
            WireEnding::CalledDraw => round.end(EarlyEnding::CalledDraw),
            WireEnding::FirstResigned => round.end(EarlyEnding::Resigned(Seat::First)),
            WireEnding::SecondResigned => round.end(EarlyEnding::Resigned(Seat::Second)),
        };
        ended.ok()?;
        let earlier = Score {
            wins: BySeat([host_wins, guest_wins]),
            draws,
        };
        Some(Box::new(MatchSnapshot { round, earlier }))
    }
}

impl WireMatch {
    /// As the guest sees them, with the host as the remote player.
    fn settings(&self) -> Option<MatchSettings> {
        let [rows, cols, k] = self.board;
        let grid = Rules::new(rows, cols, k).ok()?;
        let names = BySeat(self.names.each_ref().map(String::as_str));
        let is_the_symbol = |mark: &Mark| mark.to_string() == self.symbol;
        Some(MatchSettings {
            players: Players::new(names, Role::Guest.player_kinds()).ok()?,
            symbol: [Mark::X, Mark::O].into_iter().find(is_the_symbol)?,
            opener: self.first,
            variant: variant_on(self.variant.parse().ok()?, grid)?,
            first_to: NonZeroU32::new(self.first_to),
        })
    }
}
