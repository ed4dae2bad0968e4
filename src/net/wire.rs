//! The messages, as one JSON object to a line.

use serde_json::{Value, json};

use super::{
    snapshot,
    words::{meaning_of, read_seat, word_for},
};
use crate::{
    app::friend::{Letter, Trouble},
    matches::{Act, Code, Name, Offer, Role},
};

const GAME: &str = "tictactoe";
/// Raise it with any change that an older game would misread.
const VERSION: u64 = 2;

const OFFERS: [(Offer, &str); 5] = [
    (Offer::Undo, "undo"),
    (Offer::Restart, "restart"),
    (Offer::Swap, "swap"),
    (Offer::NextRound, "next-round"),
    (Offer::Rematch, "rematch"),
];
const REFUSALS: [(Trouble, &str); 5] = [
    (Trouble::WrongCode, "code"),
    (Trouble::OtherVersion, "version"),
    (Trouble::Full, "full"),
    (Trouble::SameName, "same-name"),
    (Trouble::OtherFriend, "other-friend"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wire {
    Hello {
        code: Code,
        name: Name,
    },
    /// A hello or a welcome of which nothing else can be trusted to mean the same.
    OtherVersion,
    Letter(Letter),
    Ping,
}

impl Wire {
    pub fn to_line(&self) -> String {
        let message = match self {
            Self::Hello { code, name } => {
                json!({ "type": "hello", "game": GAME, "version": VERSION, "code": code.to_string(), "name": name.to_string() })
            }
            Self::Letter(Letter::Welcome(round, earlier)) => {
                json!({ "type": "welcome", "game": GAME, "version": VERSION, "match": snapshot::write(round, *earlier) })
            }
            Self::OtherVersion => {
                return Self::Letter(Letter::TurnedAway(Trouble::OtherVersion)).to_line();
            }
            Self::Letter(Letter::TurnedAway(trouble)) => {
                json!({ "type": "refused", "why": word_for(&REFUSALS, trouble) })
            }
            Self::Letter(Letter::Ask(seen, act)) => {
                json!({ "type": "ask", "seen": seen, "act": write_act(*act) })
            }
            Self::Letter(Letter::Did(seat, act)) => {
                json!({ "type": "did", "seat": seat.number(), "act": write_act(*act) })
            }
            Self::Letter(Letter::Dropped) => json!({ "type": "dropped" }),
            Self::Letter(Letter::Noted) => json!({ "type": "noted" }),
            Self::Letter(Letter::Bye) => json!({ "type": "bye" }),
            Self::Ping => json!({ "type": "ping" }),
        };
        format!("{message}\n")
    }

    /// `None` for anything that is not a whole and sound message.
    pub fn read(line: &[u8]) -> Option<Self> {
        let message: Value = serde_json::from_slice(line).ok()?;
        let text = |key: &str| message[key].as_str();
        let letter = match text("type")? {
            "hello" | "welcome" if text("game")? != GAME => return None,
            "hello" | "welcome" if message["version"] != VERSION => {
                return Some(Self::OtherVersion);
            }
            "hello" => {
                let name = Name::new(text("name")?, Role::Guest.seat()).ok()?;
                return Some(Self::Hello {
                    code: text("code")?.parse().ok()?,
                    name,
                });
            }
            "ping" => return Some(Self::Ping),
            "welcome" => {
                let (round, earlier) = snapshot::read(&message["match"])?;
                Letter::Welcome(Box::new(round), earlier)
            }
            "refused" => Letter::TurnedAway(meaning_of(&REFUSALS, text("why")?)?),
            "ask" => Letter::Ask(message["seen"].as_u64()?, read_act(text("act")?)?),
            "did" => Letter::Did(read_seat(&message["seat"])?, read_act(text("act")?)?),
            "noted" => Letter::Noted,
            "bye" => Letter::Bye,
            "dropped" => Letter::Dropped,
            _ => return None,
        };
        Some(Self::Letter(letter))
    }
}

fn write_act(act: Act) -> String {
    match act {
        Act::Place(cell) => format!("move {cell}"),
        Act::Resign => "resign".to_owned(),
        Act::CallDraw => "draw".to_owned(),
        Act::Offer(offer) => format!("offer {}", word_for(&OFFERS, &offer)),
        Act::Accept(offer) => format!("accept {}", word_for(&OFFERS, &offer)),
        Act::Decline(offer) => format!("decline {}", word_for(&OFFERS, &offer)),
    }
}

fn read_act(text: &str) -> Option<Act> {
    match text.split_once(' ').unwrap_or((text, "")) {
        ("move", cell) => cell.parse().ok().map(Act::Place),
        ("resign", "") => Some(Act::Resign),
        ("draw", "") => Some(Act::CallDraw),
        ("offer", offer) => meaning_of(&OFFERS, offer).map(Act::Offer),
        ("accept", offer) => meaning_of(&OFFERS, offer).map(Act::Accept),
        ("decline", offer) => meaning_of(&OFFERS, offer).map(Act::Decline),
        _ => None,
    }
}
