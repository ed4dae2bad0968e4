//! The board's answer to an action, and its words.

use tictactoe::Cell;

use crate::{
    app::Digits,
    matches::{Command, Match, Mover, Name, Refusal, Round, Seat},
};

/// How a move was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Number,
    Pointed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The match refused a move.
    Invalid(Method, Refusal),
    /// Holds what was typed, safe to print.
    NoSuchCell(Method, String),
    /// The match refused any other command.
    Refused(Refusal),
    DigitsDoNotApply,
    NothingToReview,
    Practising,
    Restarted,
    Resumed,
    Swapped,
    ScoreReset,
    // Against a friend at another machine.
    NotConnected,
    StillSending,
    Overtaken,
    NotWithAFriend,
    NoRedoWithAFriend,
    /// Someone of this name had the code, but is not the friend of this match.
    TurnedAway(Name),
    CoachMustWait,
    Accepted,
    Declined,
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Notice {
    /// What is worth saying once `command` has been carried out.
    pub(super) fn after(command: &Command, match_: &Match) -> Option<Self> {
        match command {
            Command::Rewind(_) if !match_.redo().is_empty() => Some(Self::Restarted),
            Command::SwapSymbols => Some(Self::Swapped),
            Command::ResetScore => Some(Self::ScoreReset),
            _ => None,
        }
    }

    /// The sentence that goes before the cause of an invalid move.
    pub fn complaint(&self) -> Option<&'static str> {
        let (Self::Invalid(method, _) | Self::NoSuchCell(method, _)) = self else {
            return None;
        };
        Some(match method {
            Method::Number => "This is an invalid move, enter another number",
            Method::Pointed => "This is an invalid move, pick another cell",
        })
    }

    pub fn words(&self, round: &Round, digits: Digits) -> String {
        let settings = round.settings();
        match self {
            Self::Invalid(_, refusal) | Self::Refused(refusal) => cause(*refusal, round, digits),
            Self::NoSuchCell(method, typed) => {
                let typed = if typed.is_empty() {
                    "an empty line"
                } else {
                    typed
                };
                match method {
                    Method::Number => format!("{typed} is not a cell"),
                    Method::Pointed => off_board(typed, round),
                }
            }
            Self::DigitsDoNotApply => {
                "Move with the arrows, or press : and type a cell. Digits are for 3x3".to_owned()
            }
            Self::NothingToReview => "There is no move to review yet".to_owned(),
            Self::Practising => "Practice: the score does not change".to_owned(),
            Self::Restarted => "Board cleared. Redo brings the moves back".to_owned(),
            Self::Resumed => "Resumed your match".to_owned(),
            Self::Swapped => {
                let plays = |seat| {
                    format!(
                        "{} is {}",
                        settings.players[seat].name,
                        settings.mark_of(seat)
                    )
                };
                format!("Swapped: {}", Seat::BOTH.map(plays).join(", "))
            }
            Self::NotConnected => "That must wait until you are connected".to_owned(),
            Self::StillSending => "One moment: the host has not answered yet".to_owned(),
            Self::Overtaken => "Your friend was just ahead of you, so that was not done".to_owned(),
            Self::NotWithAFriend => "That is not for a match between two machines".to_owned(),
            Self::NoRedoWithAFriend => {
                "No offer is waiting, and against a friend there is no redo".to_owned()
            }
            Self::TurnedAway(name) => {
                format!("{name} tried to join. Another friend needs a new match")
            }
            Self::CoachMustWait => {
                "Against a friend, the coach is for the review after a round".to_owned()
            }
            Self::Accepted => "Your offer was accepted".to_owned(),
            Self::Declined => "Your offer was declined".to_owned(),
            Self::ScoreReset => "The score is back to zero".to_owned(),
        }
    }
}

fn cause(refusal: Refusal, round: &Round, digits: Digits) -> String {
    let settings = round.settings();
    match refusal {
        Refusal::Taken(cell, mark) => {
            format!(
                "{} is taken by {}",
                digits.label(settings.variant.grid(), cell),
                settings.name_of(mark)
            )
        }
        Refusal::Foul(foul) => foul.to_string(),
        Refusal::OffBoard(cell) => off_board(&cell.to_string(), round),
        Refusal::NotYourTurn if !settings.players.has_human() => {
            "The computer is playing both sides".to_owned()
        }
        Refusal::NotYourTurn if settings.players.movers().0.contains(&Mover::Friend) => {
            "It is not your turn".to_owned()
        }
        Refusal::MatchNotOver => "The match is not over yet".to_owned(),
        Refusal::NothingOffered => "Nothing has been offered".to_owned(),
        Refusal::OfferIsOpen => "An offer is still waiting for its answer".to_owned(),
        Refusal::NotYourTurn => "One moment: the computer is thinking".to_owned(),
        Refusal::RoundOver => "the round is over".to_owned(),
        Refusal::RoundNotOver => "The round is not over yet".to_owned(),
        Refusal::MatchOver => "The match is over".to_owned(),
        Refusal::StillWinnable => "A line can still be completed, so play on".to_owned(),
        Refusal::NothingToUndo => "Nothing to undo".to_owned(),
        Refusal::NothingToRedo => "Nothing to redo".to_owned(),
    }
}

fn off_board(typed: &str, round: &Round) -> String {
    let rules = round.game().grid();
    let last = Cell::new(rules.rows() - 1, rules.cols() - 1);
    format!("{typed} is not a cell from a1 to {last}")
}
