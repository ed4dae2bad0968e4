//! What the threats on the board leave the side to move. Every proof of the search rests on this.

use super::{board::PatternBoard, cell_set::CellSet, pattern::Threat};

/// In how many plies the game ends, counting both sides' moves. An odd number is a win.
const WINS_NOW: i32 = 1;
const CANNOT_BLOCK_BOTH: i32 = 2;
const WINS_BY_A_FORK: i32 = 3;
const CANNOT_STOP_A_FORK: i32 = 4;

pub enum Choice {
    /// The game ends in this many plies, with this move first.
    Decided {
        cell: usize,
        plies: i32,
    },
    /// Any other move loses at once.
    Block(usize),
    /// Any other move loses to a fork.
    Defend(CellSet),
    Free,
}

impl Choice {
    /// The most urgent thing first: a win, a win to block, a fork, a fork to stop.
    pub fn on(board: &PatternBoard) -> Self {
        let (mover, opponent) = (board.mover(), board.mover().other());
        if let Some(cell) = board.cells(mover, Threat::Win).iter().next() {
            return Self::Decided {
                cell,
                plies: WINS_NOW,
            };
        }
        let mut threats = board.cells(opponent, Threat::Win).iter();
        if let Some(cell) = threats.next() {
            return match threats.next() {
                Some(_) => Self::Decided {
                    cell,
                    plies: CANNOT_BLOCK_BOTH,
                },
                None => Self::Block(cell),
            };
        }
        if let Some(cell) = board.cells(mover, Threat::Fork).iter().next() {
            return Self::Decided {
                cell,
                plies: WINS_BY_A_FORK,
            };
        }

        let mut forks = board.cells(opponent, Threat::Fork).iter();
        let Some(first) = forks.next() else {
            return Self::Free;
        };
        let spoil_all = forks.fold(board.spoilers(first, opponent), |stops, fork| {
            stops & board.spoilers(fork, opponent)
        });
        // A four of one's own puts the fork off, and may lead to a way out.
        let defences = spoil_all | board.cells(mover, Threat::Four);
        if defences.is_empty() {
            Self::Decided {
                cell: first,
                plies: CANNOT_STOP_A_FORK,
            }
        } else {
            Self::Defend(defences)
        }
    }

    /// Whether the side to move has no time for a four of its own.
    pub fn must_block(&self) -> bool {
        matches!(
            self,
            Self::Block(_)
                | Self::Decided {
                    plies: CANNOT_BLOCK_BOTH,
                    ..
                }
        )
    }
}
