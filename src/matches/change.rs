//! The changes that can be made to a match. Keys, typed lines, the engine and the network all use these.

use tictactoe::{Action, Cell, MoveError, Swap2Choice};

use super::Players;

/// What a seat asks of the match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchChange {
    Place(Cell),
    Choose(Swap2Choice),
    /// Ends a round that nobody can win any more.
    CallDraw,
    /// Ends any round in a draw. It takes the consent of both players.
    AgreeDraw,
    /// Gives the round to the other seat.
    Resign,
    /// Goes back to before this seat's last move or choice.
    Undo,
    /// Reverses the last undo or rewind.
    Redo,
    /// Keeps only this many moves of the round. `Rewind(0)` restarts it.
    Rewind(usize),
    NextRound,
    /// A new match between the same players, once this one is won.
    Rematch,
    SwapSymbols,
    ResetScore,
    /// Other names or levels.
    SetPlayers(Players),
    /// From a guest: it has the round that won the match, so the host need not keep that for it.
    AcknowledgeEnd,
}

impl From<Action> for MatchChange {
    fn from(action: Action) -> Self {
        match action {
            Action::Place(cell) => Self::Place(cell),
            Action::Choose(choice) => Self::Choose(choice),
        }
    }
}

/// Why a change was refused. The match is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeError {
    NotYourTurn,
    IllegalMove(Cell, MoveError),
    /// A choice of Swap2 comes before the next mark.
    MustChoose,
    NoSuchChoice,
    RoundOver,
    RoundNotOver,
    MatchOver,
    StillWinnable,
    NothingToUndo,
    NothingToRedo,
    MatchNotOver,
    NothingOffered,
    OfferIsOpen,
}
