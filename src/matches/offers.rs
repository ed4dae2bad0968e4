//! Between two machines, what undoes or reshapes the play takes both players' word.

use tictactoe::Cell;

use super::{Command, Match, Refusal, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// Back to before the last move of the seat that offers it.
    Undo,
    Restart,
    Swap,
    NextRound,
    Rematch,
}

impl Offer {
    pub const ALL: [Self; 5] = [
        Self::Undo,
        Self::Restart,
        Self::Swap,
        Self::NextRound,
        Self::Rematch,
    ];

    pub fn command(self) -> Command {
        match self {
            Self::Undo => Command::Undo,
            Self::Restart => Command::Rewind(0),
            Self::Swap => Command::SwapSymbols,
            Self::NextRound => Command::NextRound,
            Self::Rematch => Command::Rematch,
        }
    }
}

/// All that a seat can do in such a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Place(Cell),
    Resign,
    CallDraw,
    Offer(Offer),
    Accept(Offer),
    Decline(Offer),
}

impl Act {
    /// What it comes to when a player asks for `command`. `None` for one that has no place here.
    pub fn for_command(command: &Command) -> Option<Self> {
        match *command {
            Command::Place(cell) => Some(Self::Place(cell)),
            Command::Resign => Some(Self::Resign),
            Command::CallDraw => Some(Self::CallDraw),
            _ => Offer::ALL
                .into_iter()
                .find(|offer| offer.command() == *command)
                .map(Self::Offer),
        }
    }
}

/// The offer that waits for an answer, with the seat that made it. Both machines put the same acts through
/// this, in the host's order, and so come to the same match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers(Option<(Seat, Offer)>);

impl Offers {
    pub fn open(self) -> Option<(Seat, Offer)> {
        self.0
    }

    /// What is open after `act`, and the command that `match_` is then sure to obey, if there is one.
    pub fn after(
        self,
        seat: Seat,
        act: Act,
        match_: &Match,
    ) -> Result<(Self, Option<(Seat, Command)>), Refusal> {
        let is_theirs = |offer| self.0 == Some((seat.other(), offer));
        let (seat, command) = match act {
            Act::Place(cell) => (seat, Command::Place(cell)),
            Act::Resign => (seat, Command::Resign),
            Act::CallDraw => (seat, Command::CallDraw),
            Act::Accept(offer) | Act::Decline(offer) if !is_theirs(offer) => {
                return Err(Refusal::NothingOffered);
            }
            Act::Accept(offer) => (seat.other(), offer.command()),
            Act::Decline(_) => return Ok((Self(None), None)),
            // Two who offer the same agree. But each one's undo is another.
            Act::Offer(offer) if is_theirs(offer) && offer != Offer::Undo => {
                (seat.other(), offer.command())
            }
            Act::Offer(_) if self.0.is_some() => return Err(Refusal::OfferIsOpen),
            Act::Offer(Offer::Restart) if match_.round().is_over() => {
                return Err(Refusal::RoundOver);
            }
            Act::Offer(offer) => {
                match_.clone().obey(seat, offer.command())?;
                return Ok((Self(Some((seat, offer))), None));
            }
        };
        match_.clone().obey(seat, command.clone())?;
        Ok((Self(None), Some((seat, command))))
    }
}
