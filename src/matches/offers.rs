//! Offers in a network match. An undo, a restart and the like need the consent of both players.

use serde::{Deserialize, Serialize};
use tictactoe::{Cell, Swap2Choice};

use super::{ChangeError, Match, MatchChange, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Offer {
    /// Back to before the last move of the seat that offers it.
    Undo,
    Restart,
    Swap,
    NextRound,
    Rematch,
    Draw,
}

impl Offer {
    pub const ALL: [Self; 6] = [
        Self::Undo,
        Self::Restart,
        Self::Swap,
        Self::NextRound,
        Self::Rematch,
        Self::Draw,
    ];

    pub fn change(self) -> MatchChange {
        match self {
            Self::Undo => MatchChange::Undo,
            Self::Restart => MatchChange::Rewind(0),
            Self::Swap => MatchChange::SwapSymbols,
            Self::NextRound => MatchChange::NextRound,
            Self::Rematch => MatchChange::Rematch,
            Self::Draw => MatchChange::AgreeDraw,
        }
    }
}

/// Everything that a player can do in a network match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "verb", content = "object", rename_all = "kebab-case")]
pub enum PeerAction {
    Place(Cell),
    Choose(Swap2Choice),
    Resign,
    CallDraw,
    Offer(Offer),
    Accept(Offer),
    Decline(Offer),
}

impl PeerAction {
    /// The action that asks for `change`. `None` if a network match does not allow that change.
    pub fn for_change(change: &MatchChange) -> Option<Self> {
        match *change {
            MatchChange::Place(cell) => Some(Self::Place(cell)),
            MatchChange::Choose(choice) => Some(Self::Choose(choice)),
            MatchChange::Resign => Some(Self::Resign),
            MatchChange::CallDraw => Some(Self::CallDraw),
            _ => Offer::ALL
                .into_iter()
                .find(|offer| offer.change() == *change)
                .map(Self::Offer),
        }
    }
}

/// The offer that waits for an answer, if any, with the seat that made it. Both machines pass the same
/// actions through [`Self::after`] in the host's order, so their matches stay equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenOffer(Option<(Seat, Offer)>);

impl OpenOffer {
    pub fn get(self) -> Option<(Seat, Offer)> {
        self.0
    }

    /// The open offer after `action`, and the change that it brings about, if any. That change has been
    /// tried on a copy of `match_`, so it is legal.
    pub fn after(
        self,
        seat: Seat,
        action: PeerAction,
        match_: &Match,
    ) -> Result<(Self, Option<(Seat, MatchChange)>), ChangeError> {
        let is_theirs = |offer| self.0 == Some((seat.other(), offer));
        let (seat, change) = match action {
            PeerAction::Place(cell) => (seat, MatchChange::Place(cell)),
            PeerAction::Choose(choice) => (seat, MatchChange::Choose(choice)),
            PeerAction::Resign => (seat, MatchChange::Resign),
            PeerAction::CallDraw => (seat, MatchChange::CallDraw),
            PeerAction::Accept(offer) | PeerAction::Decline(offer) if !is_theirs(offer) => {
                return Err(ChangeError::NothingOffered);
            }
            PeerAction::Accept(offer) => (seat.other(), offer.change()),
            PeerAction::Decline(_) => return Ok((Self(None), None)),
            // Two equal offers are an agreement, except for undo, where each player means their own move.
            PeerAction::Offer(offer) if is_theirs(offer) && offer != Offer::Undo => {
                (seat.other(), offer.change())
            }
            PeerAction::Offer(_) if self.0.is_some() => return Err(ChangeError::OfferIsOpen),
            PeerAction::Offer(Offer::Restart) if match_.round().is_over() => {
                return Err(ChangeError::RoundOver);
            }
            PeerAction::Offer(offer) => {
                match_.clone().apply(seat, offer.change())?;
                return Ok((Self(Some((seat, offer))), None));
            }
        };
        match_.clone().apply(seat, change.clone())?;
        Ok((Self(None), Some((seat, change))))
    }
}
