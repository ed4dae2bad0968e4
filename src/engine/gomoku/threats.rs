//! What the threats on the board force the side to move to do. Every proof of the search rests on this.

use super::{board::PatternBoard, cell_set::CellSet, cell_threat::Threat};

// In how many plies the game ends. An odd number is a win for the side to move.
const WINS_NOW: i32 = 1;
const CANNOT_BLOCK_BOTH: i32 = 2;
const WINS_BY_A_FORK: i32 = 3;
const CANNOT_STOP_A_FORK: i32 = 4;
const WINS_BY_TWO_THREATS: i32 = 5;

pub enum ThreatStatus {
    /// The game ends in this many plies, with this move first.
    Decided { cell: usize, plies: i32 },
    /// Any other move loses at once.
    MustBlock(usize),
    /// Any other move loses to a fork.
    MustDefend(CellSet),
    /// No move is forced.
    Quiet,
}

impl ThreatStatus {
    /// Checks in order of urgency: our win, their win, our fork, our four-three, their fork, and our
    /// double three.
    pub fn of(board: &PatternBoard) -> Self {
        let (mover, opponent) = (board.mover(), board.mover().other());
        let decided = |cell, plies| Self::Decided { cell, plies };
        if let Some(cell) = board.cells_with(mover, Threat::Win).first() {
            return decided(cell, WINS_NOW);
        }
        let mut threats = board.cells_with(opponent, Threat::Win).iter();
        if let Some(cell) = threats.next() {
            return match threats.next() {
                Some(_) => decided(cell, CANNOT_BLOCK_BOTH),
                None => Self::MustBlock(cell),
            };
        }
        if let Some(cell) = board.cells_with(mover, Threat::Fork).first() {
            return decided(cell, WINS_BY_A_FORK);
        }
        if let Some(cell) = winning_four_three(board) {
            return decided(cell, WINS_BY_TWO_THREATS);
        }
        if let Some(fork) = board.cells_with(opponent, Threat::Fork).first() {
            let defences = defences(board);
            return if defences.is_empty() {
                decided(fork, CANNOT_STOP_A_FORK)
            } else {
                Self::MustDefend(defences)
            };
        }
        winning_double_three(board).map_or(Self::Quiet, |cell| decided(cell, WINS_BY_TWO_THREATS))
    }

    /// The only moves that are worth playing, or `None` if no move is forced.
    pub fn forced_moves(&self) -> Option<CellSet> {
        match *self {
            Self::Decided { cell, .. } | Self::MustBlock(cell) => Some(CellSet::from_iter([cell])),
            Self::MustDefend(cells) => Some(cells),
            Self::Quiet => None,
        }
    }

    /// Whether the opponent has a winning cell, which leaves no time for a four of our own.
    pub fn faces_a_four(&self) -> bool {
        matches!(
            self,
            Self::MustBlock(_)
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
    let is_harmless = |block| board.threat_on(block, mover.other()) < Threat::Four;
    let mut cells = board.cells_with(mover, Threat::FourThree).iter();
    cells.find(|&cell| board.block_of(cell, mover).is_some_and(is_harmless))
}

/// Two open threes force nothing at once, so they win for certain only if the opponent has no four.
fn winning_double_three(board: &PatternBoard) -> Option<usize> {
    let mover = board.mover();
    let cell = board.cells_with(mover, Threat::DoubleThree).first()?;
    board
        .cells_with_at_least(mover.other(), Threat::Four)
        .is_empty()
        .then_some(cell)
}

/// The cells that stop all of the opponent's forks, and our own fours, which postpone the forks and may
/// lead to a way out.
fn defences(board: &PatternBoard) -> CellSet {
    let (mover, opponent) = (board.mover(), board.mover().other());
    let forks = board.cells_with(opponent, Threat::Fork).iter();
    let stop_all = forks
        .map(|fork| board.fork_defences(fork, opponent))
        .reduce(|all, cells| all & cells);
    stop_all.unwrap_or_default() | board.cells_with_at_least(mover, Threat::Four)
}
