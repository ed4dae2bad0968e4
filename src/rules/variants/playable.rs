//! The trait that every game implements.

use std::{error::Error, fmt};

use super::{SmallBoard, Variant};
use crate::{Cell, Game, Line, Mark, MoveError, Outcome, Rules};

/// Only this crate's games can be [`Playable`], so the trait can grow.
pub trait Sealed {}

/// What a match and the engine need of any game. [`Variant::start`] begins one.
pub trait Playable: Sealed {
    /// Which game it is.
    fn variant(&self) -> Variant;

    /// Who made the first move, or is to make it.
    fn opener(&self) -> Mark;

    /// The moves so far, oldest first.
    fn moves(&self) -> &[Cell];

    /// The mark on `cell`; `None` if it is free or off the board.
    fn mark_at(&self, cell: Cell) -> Option<Mark>;

    /// Whether the game is won, drawn or still open. A win has the lines that decided it: in Misère
    /// those are the loser's, and in Ultimate they are lines of the large 3x3 board. A
    /// [win by count](crate::Win::is_by_count) has the winner's small boards instead.
    fn outcome(&self) -> Outcome<Mark>;

    /// Puts the mark whose turn it is on `cell`.
    ///
    /// # Errors
    /// The move is against the rules. The game is then unchanged.
    fn play(&mut self, cell: Cell) -> Result<(), Foul>;

    /// Takes back the last move and returns it.
    fn undo(&mut self) -> Option<Cell>;

    /// Turns every X into an O and every O into an X, the turn included.
    fn swap_marks(&mut self);

    /// False only if nobody can win any more, even with the other's help.
    fn can_be_won(&self) -> bool;

    /// Its rows and columns of cells, and the length of a line.
    fn grid(&self) -> Rules {
        self.variant().grid()
    }

    /// Whose move it is, or would be if the game were not over.
    fn turn(&self) -> Mark {
        self.mover_of(self.moves().len())
    }

    /// Who makes the move at index `place` of [`moves`](Self::moves).
    fn mover_of(&self, place: usize) -> Mark {
        if place.is_multiple_of(2) {
            self.opener()
        } else {
            self.opener().other()
        }
    }

    /// The cells that can be played, in reading order. There are none once the game is over.
    fn legal_moves(&self) -> Vec<Cell> {
        let is_open = self.outcome() == Outcome::Open;
        let cells = self.grid().cells();
        cells
            .filter(|&cell| is_open && self.mark_at(cell).is_none())
            .collect()
    }

    /// One of the lines of its [`outcome`](Self::outcome) in words, such as "X wins on the top row".
    fn describe_line(&self, line: Line) -> String {
        format!(
            "{} wins on {}",
            self.turn().other(),
            self.grid().line_name(line)
        )
    }

    /// The mark that the next move will take off the board, in Vanishing.
    fn vanishing(&self) -> Option<Cell> {
        None
    }

    /// Ultimate's nine small boards, in reading order. The other games have none.
    fn small_boards(&self) -> Vec<SmallBoard> {
        Vec::new()
    }
}

impl Sealed for Game {}

/// Each method forwards to `Game`'s inherent method of the same name.
impl Playable for Game {
    fn variant(&self) -> Variant {
        Variant::Standard(self.rules())
    }

    fn opener(&self) -> Mark {
        Game::opener(self)
    }

    fn moves(&self) -> &[Cell] {
        Game::moves(self)
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Game::mark_at(self, cell)
    }

    fn outcome(&self) -> Outcome<Mark> {
        Game::outcome(self)
    }

    fn play(&mut self, cell: Cell) -> Result<(), Foul> {
        Ok(Game::play(self, cell)?)
    }

    fn undo(&mut self) -> Option<Cell> {
        Game::undo(self)
    }

    fn swap_marks(&mut self) {
        Game::swap_marks(self);
    }

    fn can_be_won(&self) -> bool {
        Game::can_be_won(self)
    }
}

/// The checks that come first in every game.
pub(super) fn check_cell(game: &impl Playable, cell: Cell) -> Result<(), Foul> {
    if game.outcome() != Outcome::Open {
        return Err(Foul::GameOver);
    }
    if !game.grid().contains(cell) {
        return Err(Foul::OffBoard);
    }
    game.mark_at(cell)
        .map_or(Ok(()), |mark| Err(Foul::Taken(mark)))
}

/// An illegal move: why [`Playable::play`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foul {
    /// The game is already won or drawn.
    GameOver,
    /// The board has no such cell.
    OffBoard,
    /// The cell holds this mark.
    Taken(Mark),
    /// The move must be made in this small board.
    WrongBoard(SmallBoard),
    /// The cell is in this small board, which is won.
    ClosedBoard(SmallBoard),
}

impl From<MoveError> for Foul {
    fn from(error: MoveError) -> Self {
        match error {
            MoveError::GameOver => Self::GameOver,
            MoveError::OffBoard => Self::OffBoard,
            MoveError::Taken(mark) => Self::Taken(mark),
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::GameOver => MoveError::GameOver.fmt(f),
            Self::OffBoard => MoveError::OffBoard.fmt(f),
            Self::Taken(mark) => MoveError::Taken(mark).fmt(f),
            Self::WrongBoard(board) => write!(f, "the move must be in {board}"),
            Self::ClosedBoard(board) => write!(f, "{board} is closed"),
        }
    }
}

impl Error for Foul {}
