//! What the threats on the board leave the side to move. Every proof of the search rests on this.

use super::{board::PatternBoard, cell_set::CellSet, promise::Threat};

/// In how many plies the game ends, counting both sides' moves. An odd number is a win.
const WINS_NOW: i32 = 1;
const CANNOT_BLOCK_BOTH: i32 = 2;
const WINS_BY_A_FORK: i32 = 3;
const CANNOT_STOP_A_FORK: i32 = 4;
const WINS_BY_TWO_THREATS: i32 = 5;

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
    /// The most urgent thing first: a win, a win to block, a fork, a four with a three, a fork to stop,
    /// and two threes.
    pub fn on(board: &PatternBoard) -> Self {
        let (mover, opponent) = (board.mover(), board.mover().other());
        let decided = |cell, plies| Self::Decided { cell, plies };
        if let Some(cell) = board.cells(mover, Threat::Win).first() {
            return decided(cell, WINS_NOW);
        }
        let mut threats = board.cells(opponent, Threat::Win).iter();
        if let Some(cell) = threats.next() {
            return match threats.next() {
                Some(_) => decided(cell, CANNOT_BLOCK_BOTH),
                None => Self::Block(cell),
            };
        }
        if let Some(cell) = board.cells(mover, Threat::Fork).first() {
            return decided(cell, WINS_BY_A_FORK);
        }
        if let Some(cell) = winning_four_three(board) {
            return decided(cell, WINS_BY_TWO_THREATS);
        }
        if let Some(fork) = board.cells(opponent, Threat::Fork).first() {
            let defences = defences(board);
            return if defences.is_empty() {
                decided(fork, CANNOT_STOP_A_FORK)
            } else {
                Self::Defend(defences)
            };
        }
        winning_double_three(board).map_or(Self::Free, |cell| decided(cell, WINS_BY_TWO_THREATS))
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

/// The four must be blocked, and then the three becomes a fork, unless the block makes a four itself.
fn winning_four_three(board: &PatternBoard) -> Option<usize> {
    let mover = board.mover();
    let is_harmless = |block| board.promise(block, mover.other()).threat < Threat::Four;
    let mut cells = board.cells(mover, Threat::FourThree).iter();
    cells.find(|&cell| board.block_of(cell, mover).is_some_and(is_harmless))
}

/// Two open threes force nothing at once, so they win for certain only if the opponent has no four.
fn winning_double_three(board: &PatternBoard) -> Option<usize> {
    let mover = board.mover();
    let cell = board.cells(mover, Threat::DoubleThree).first()?;
    board
        .cells_from(mover.other(), Threat::Four)
        .is_empty()
        .then_some(cell)
}

/// The cells that spoil all of the opponent's forks. A four of one's own puts those off, and may lead
/// to a way out.
fn defences(board: &PatternBoard) -> CellSet {
    let (mover, opponent) = (board.mover(), board.mover().other());
    let forks = board.cells(opponent, Threat::Fork).iter();
    let spoil_all = forks
        .map(|fork| board.spoilers(fork, opponent))
        .reduce(|all, spoilers| all & spoilers);
    spoil_all.unwrap_or_default() | board.cells_from(mover, Threat::Four)
}
