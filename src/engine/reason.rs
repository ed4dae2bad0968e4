//! Why a move is the best one, in words a player would use.

use super::{RatedMove, Value, tactics};
use crate::{Game, Line, Rules};

/// What a move does. Only a proof gives `ForcesWin`, `HoldsDraw` or `Resists`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It completes this line.
    Wins(Line),
    /// The opponent would have completed this line.
    Blocks(Line),
    /// It threatens to win on two cells at once.
    MakesFork,
    /// The opponent would have made a fork.
    StopsFork,
    /// It wins against any defence.
    ForcesWin,
    /// No move wins, and this one does not lose.
    HoldsDraw,
    /// Every move loses, and this one puts that off.
    Resists,
    /// Nothing is proved, and the search scored it highest.
    LooksStrongest,
    /// In Ultimate, it completes a line of small boards.
    WinsGame,
    /// In Ultimate, nothing is proved, and the move that the search scored highest wins a small board.
    TakesBoard,
    /// Where most boards win, it closes the last small board and leaves its side with more of them.
    WinsByCount,
}

impl Reason {
    pub(super) fn of(game: &Game, RatedMove { cell: best, worth }: RatedMove) -> Self {
        let value = worth.value();
        let (mover, opponent) = (game.turn(), game.turn().other());
        if let Some(line) = game.lines_made(best, mover).next() {
            return Self::Wins(line);
        }
        if let Some(line) = game.lines_made(best, opponent).next() {
            return Self::Blocks(line);
        }
        let stops_fork = || {
            let mut after = game.clone();
            // Where the draw is proved, a threat that draws the opponent away from the fork counts too.
            !tactics::fork_cells(game, opponent).is_empty()
                && after.play(best).is_ok()
                && (value == Value::Draw || tactics::fork_cells(&after, opponent).is_empty())
        };
        match value {
            _ if tactics::fork_cells(game, mover).contains(&best) => Self::MakesFork,
            Value::Draw | Value::Unknown if stops_fork() => Self::StopsFork,
            _ => Self::for_value(value),
        }
    }

    /// The reason for a move that has no simple tactical point.
    pub(super) fn for_value(value: Value) -> Self {
        match value {
            Value::Win => Self::ForcesWin,
            Value::Loss => Self::Resists,
            Value::Draw => Self::HoldsDraw,
            Value::Unknown => Self::LooksStrongest,
        }
    }

    /// A phrase that follows the move's name, such as "blocks the top row".
    pub fn describe(self, rules: Rules) -> String {
        match self {
            Self::Wins(line) => format!("wins on {}", rules.line_name(line)),
            Self::Blocks(line) => format!("blocks {}", rules.line_name(line)),
            Self::MakesFork => "makes a fork, two threats at once".to_owned(),
            Self::StopsFork => "stops a fork".to_owned(),
            Self::ForcesWin => "forces a win".to_owned(),
            Self::HoldsDraw => "holds the draw".to_owned(),
            Self::Resists => "puts off a loss that best play cannot avoid".to_owned(),
            Self::WinsGame => "wins a third board in a line".to_owned(),
            Self::WinsByCount => "closes the last board and wins with more boards".to_owned(),
            Self::TakesBoard => "wins a small board and looks strongest".to_owned(),
            Self::LooksStrongest => "looks strongest".to_owned(),
        }
    }
}
