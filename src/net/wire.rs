//! The forms in which the fields of a message travel. Each is checked when it is read back.

use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tictactoe::{Mark, Rules};

use crate::{
    matches::{
        BySeat, EarlyEnding, MatchSettings, Name, Offer, PeerAction, Players, Role, Round, RoundId,
        RoundRecord, Score, Seat,
    },
    notation::{move_list, variant_on},
};

pub(super) trait WireFormat: Sized {
    type Form: Serialize + for<'de> Deserialize<'de>;

    fn to_wire(&self) -> Self::Form;

    fn from_wire(form: Self::Form) -> Option<Self>;
}

// These two let `#[serde(with = "wire")]` use a field's `WireFormat`.

pub(super) fn serialize<S: Serializer>(value: &impl WireFormat, to: S) -> Result<S::Ok, S::Error> {
    value.to_wire().serialize(to)
}

pub(super) fn deserialize<'de, T: WireFormat, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    T::from_wire(T::Form::deserialize(from)?).ok_or_else(|| D::Error::custom("invalid value"))
}

impl<T: WireFormat> WireFormat for Option<T> {
    type Form = Option<T::Form>;

    fn to_wire(&self) -> Self::Form {
        self.as_ref().map(T::to_wire)
    }

    fn from_wire(form: Self::Form) -> Option<Self> {
        form.map_or(Some(None), |form| T::from_wire(form).map(Some))
    }
}

impl WireFormat for RoundId {
    type Form = String;

    fn to_wire(&self) -> String {
        format!("{:016x}", self.0)
    }

    fn from_wire(text: String) -> Option<Self> {
        u64::from_str_radix(&text, 16).ok().map(Self)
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
        Offer::Draw => "draw",
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct WireRound {
    variant: String,
    /// Rows, columns, and how many in a row win.
    board: [usize; 3],
    names: [String; 2],
    /// The host's.
    symbol: String,
    first: u8,
    /// 0 for an endless match.
    first_to: u32,
    round: u32,
    moves: String,
    ending: WireEnding,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum WireEnding {
    None,
    CalledDraw,
    AgreedDraw,
    FirstResigned,
    SecondResigned,
}

impl WireFormat for Round {
    type Form = WireRound;

    fn to_wire(&self) -> WireRound {
        let (settings, grid) = (self.settings(), self.game().rules());
        WireRound {
            variant: settings.variant.to_string(),
            board: [grid.rows(), grid.cols(), grid.k()],
            names: Seat::BOTH.map(|seat| settings.players[seat].name.to_string()),
            symbol: settings.symbol.to_string(),
            first: settings.opener.to_wire(),
            first_to: settings.first_to.map_or(0, NonZeroU32::get),
            round: self.number(),
            moves: move_list(self.moves()),
            ending: match self.ending() {
                None => WireEnding::None,
                Some(EarlyEnding::AgreedDraw) => WireEnding::AgreedDraw,
                Some(EarlyEnding::CalledDraw) => WireEnding::CalledDraw,
                Some(EarlyEnding::Resigned(Seat::First)) => WireEnding::FirstResigned,
                Some(EarlyEnding::Resigned(Seat::Second)) => WireEnding::SecondResigned,
            },
        }
    }

    /// As the guest sees it, with the host as the remote player. The moves are replayed through the rules, so
    /// a host cannot send an illegal position.
    fn from_wire(wire: WireRound) -> Option<Self> {
        let [rows, cols, k] = wire.board;
        let names = BySeat(wire.names.each_ref().map(String::as_str));
        let is_the_symbol = |mark: &Mark| mark.to_string() == wire.symbol;
        let settings = MatchSettings {
            players: Players::new(names, Role::Guest.player_kinds()).ok()?,
            symbol: [Mark::X, Mark::O].into_iter().find(is_the_symbol)?,
            opener: Seat::from_wire(wire.first)?,
            variant: variant_on(wire.variant.parse().ok()?, Rules::new(rows, cols, k).ok()?)?,
            first_to: NonZeroU32::new(wire.first_to),
        };
        let mut round = Self::new(settings, (wire.round > 0).then_some(wire.round)?);
        for cell in wire.moves.split_whitespace() {
            round.place(cell.parse().ok()?).ok()?;
        }
        let ended = match wire.ending {
            WireEnding::None => Ok(()),
            WireEnding::AgreedDraw => round.end(EarlyEnding::AgreedDraw),
            WireEnding::CalledDraw => round.end(EarlyEnding::CalledDraw),
            WireEnding::FirstResigned => round.end(EarlyEnding::Resigned(Seat::First)),
            WireEnding::SecondResigned => round.end(EarlyEnding::Resigned(Seat::Second)),
        };
        ended.is_ok().then_some(round)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct WireRecord {
    id: String,
    replaces: Option<String>,
    #[serde(flatten)]
    round: WireRound,
}

impl WireFormat for Box<RoundRecord> {
    type Form = WireRecord;

    fn to_wire(&self) -> WireRecord {
        WireRecord {
            id: self.id.to_wire(),
            replaces: self.replaces.to_wire(),
            round: self.round.to_wire(),
        }
    }

    fn from_wire(wire: WireRecord) -> Option<Self> {
        Some(Box::new(RoundRecord {
            id: RoundId::from_wire(wire.id)?,
            replaces: Option::from_wire(wire.replaces)?,
            round: Round::from_wire(wire.round).filter(Round::is_over)?,
            is_helped: false,
        }))
    }
}

/// All of a match that a guest needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSnapshot {
    pub round: Round,
    /// The score before that round.
    pub earlier: Score,
    /// The host's record of the round's latest finish, even if that has been undone.
    pub record: Option<Box<RoundRecord>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WireMatch {
    #[serde(flatten)]
    round: WireRound,
    /// The host's wins, the guest's wins and the draws.
    earlier: [u32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<WireRecord>,
}

impl WireFormat for Box<MatchSnapshot> {
    type Form = WireMatch;

    fn to_wire(&self) -> WireMatch {
        let BySeat([host_wins, guest_wins]) = self.earlier.wins;
        WireMatch {
            round: self.round.to_wire(),
            earlier: [host_wins, guest_wins, self.earlier.draws],
            record: self.record.to_wire(),
        }
    }

    fn from_wire(wire: WireMatch) -> Option<Self> {
        let [host_wins, guest_wins, draws] = wire.earlier;
        let earlier_rounds = host_wins.checked_add(guest_wins)?.checked_add(draws)?;
        Some(Box::new(MatchSnapshot {
            round: Round::from_wire(wire.round)
                .filter(|round| round.number() - 1 == earlier_rounds)?,
            earlier: Score {
                wins: BySeat([host_wins, guest_wins]),
                draws,
            },
            record: Option::from_wire(wire.record)?,
        }))
    }
}
