//! Building a game from a grid of marks.

use std::{error::Error, fmt};

use super::{Cell, Game, Mark, Rules};

impl Game {
    /// A game of k in a row that leads to the marks of `grid`, in some order. The side with fewer marks moves
    /// next. If both have equally many, `to_move` does, or else X.
    ///
    /// ```
    /// use tictactoe::{Game, Mark, Rules};
    ///
    /// let (x, o) = (Some(Mark::X), Some(Mark::O));
    /// let grid = [[x, x, None], [None, o, None], [None, None, None]];
    /// let game = Game::from_grid(Rules::CLASSIC, &grid, None)?;
    /// assert_eq!((game.turn(), game.moves().len()), (Mark::O, 3));
    /// # Ok::<(), tictactoe::GridError>(())
    /// ```
    ///
    /// # Errors
    /// The grid does not have the size of `rules`, or no game can lead to it with `to_move` next.
    pub fn from_grid<Row: AsRef<[Option<Mark>]>>(
        rules: Rules,
        grid: &[Row],
        to_move: Option<Mark>,
    ) -> Result<Self, GridError> {
        if grid.len() != rules.rows() || grid.iter().any(|row| row.as_ref().len() != rules.cols()) {
            return Err(GridError::WrongSize);
        }
        let cells_of = |mark| -> Vec<Cell> {
            let holds_mark = |cell: &Cell| grid[cell.row].as_ref()[cell.col] == Some(mark);
            rules.cells().filter(holds_mark).collect()
        };
        let (xs, os) = (cells_of(Mark::X), cells_of(Mark::O));
        let opener = match (xs.len().cast_signed() - os.len().cast_signed(), to_move) {
            (0, to_move) => to_move.unwrap_or(Mark::X),
            (1, None | Some(Mark::O)) => Mark::X,
            (-1, None | Some(Mark::X)) => Mark::O,
            (-1 | 1, Some(mark)) => return Err(GridError::WrongTurn(mark)),
            _ => return Err(GridError::UnevenCounts),
        };
        let (first, second) = if opener == Mark::X {
            (xs, os)
        } else {
            (os, xs)
        };
        let in_turns = (0..first.len()).flat_map(|turn| [first.get(turn), second.get(turn)]);
        let moves: Vec<Cell> = in_turns.flatten().copied().collect();

        // If there is a line, the last move must be one of its cells. Any other order of moves will do.
        let last_movers_moves = (0..moves.len()).rev().step_by(2);
        let ending_with = |index| {
            let mut moves = moves.clone();
            moves.swap(index, first.len() + second.len() - 1);
            Self::from_moves(rules, opener, moves).ok()
        };
        let as_they_are = Self::from_moves(rules, opener, moves.clone()).ok();
        as_they_are
            .or_else(|| last_movers_moves.into_iter().find_map(ending_with))
            .ok_or(GridError::PlayedOn)
    }
}

/// Why [`Game::from_grid`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// The grid has another size than the rules.
    WrongSize,
    /// One side has at least two marks more than the other.
    UnevenCounts,
    /// This side has more marks, so it is not to move.
    WrongTurn(Mark),
    /// A mark was placed after the game had been won.
    PlayedOn,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongSize => f.write_str("the grid has another size than the rules"),
            Self::UnevenCounts => f.write_str("taking turns cannot give these numbers of marks"),
            Self::WrongTurn(mark) => write!(f, "it is not {mark}'s turn"),
            Self::PlayedOn => f.write_str("a mark was placed after the game had been won"),
        }
    }
}

impl Error for GridError {}
