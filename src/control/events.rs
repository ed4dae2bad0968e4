//! What a match reports to a front end.

use tictactoe::Cell;

use crate::matches::{ChangeError, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchEvent {
    /// A mark was placed or taken back, or the round ended.
    PositionChanged,
    /// The board was set up afresh, as for the next puzzle.
    PositionLoaded,
    /// The move of the player at this keyboard was accepted.
    Placed(Cell),
    ComputerMoved,
    /// In Ultimate, a digit chose the small board to play in.
    BoardPicked,
    /// The player asked for a restart, the next round or a rematch.
    Restarted,
    HintFound(Cell),
    /// The connection came or went, or the other machine acted.
    PeerUpdate,
    Notice(Notice),
}

/// Something to tell the player, mostly in answer to a command. `crate::wording` has the sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    InvalidMove(InputMethod, ChangeError),
    /// Holds what was typed, safe to print.
    NoSuchCell(InputMethod, String),
    /// The match refused a change other than a move.
    Refused(ChangeError),
    DigitsDoNotApply,
    NothingToReview,
    Practising,
    /// Practice from before this move, which was a mistake.
    Retrying(Cell),
    NoOtherMistake,
    NoBotWaiting,
    BotIsStopped,
    Restarted,
    Resumed,
    Swapped,
    ScoreReset,
    // The rest are for a network match.
    NotConnected,
    StillSending,
    /// The host dropped the guest's request, because the match had changed meanwhile.
    TooLate,
    LocalMatchOnly,
    NoRedoOverNetwork,
    /// Someone of this name had the code, but is not the guest of this match.
    StrangerRefused(Name),
    OtherVersionRefused,
    NoCoachDuringRound,
    FriendRenamed(Name),
    NameTaken,
    /// No terminal confirms a copy, so this holds the text, which stays on show.
    SentToClipboard(String),
    OfferAccepted,
    OfferDeclined,
}

/// How a move was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputMethod {
    Digit,
    /// By its coordinate, the cursor or a click.
    Cell,
}

impl From<ChangeError> for Notice {
    fn from(error: ChangeError) -> Self {
        Self::Refused(error)
    }
}
