//! Building a game from a grid of marks.

use std::{collections::BTreeSet, error::Error, fmt};

use super::{Cell, Game, Line, LineKind, Mark, Rules};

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
        let [first, second] = [first, second].map(|marks| playable_order(rules, marks));
        let (first, second) = first.zip(second).ok_or(GridError::PlayedOn)?;
        let in_turns = (0..first.len()).flat_map(|turn| [first.get(turn), second.get(turn)]);
        Self::from_moves(rules, opener, in_turns.flatten().copied()).or(Err(GridError::PlayedOn))
    }
}

/// An order in which one side can place its `marks` without winning before the last.
fn playable_order(rules: Rules, marks: Vec<Cell>) -> Option<Vec<Cell>> {
    /// Only a board that is packed with crossing overlines needs more.
    const MAX_TRIES: usize = 5_000;
    order_backwards(rules, marks, &mut { MAX_TRIES })
}

/// Takes the marks off again until no line of k or more is left, and then any order will do. An overline has to be
/// taken apart where that leaves no k in a row.
fn order_backwards(rules: Rules, marks: Vec<Cell>, tries: &mut usize) -> Option<Vec<Cell>> {
    let lasts: BTreeSet<Cell> = long_runs(rules, &marks).flat_map(Line::cells).collect();
    if lasts.is_empty() {
        return Some(marks);
    }
    lasts.into_iter().rev().find_map(|last| {
        *tries = tries.checked_sub(1)?;
        let rest = Vec::from_iter(marks.iter().copied().filter(|&mark| mark != last));
        if long_runs(rules, &rest).any(|run| rules.is_winning_length(run.length())) {
            return None;
        }
        Some([order_backwards(rules, rest, tries)?, vec![last]].concat())
    })
}

/// The runs of k or more among `marks`, which are in reading order. Each comes once for each of its cells.
fn long_runs(rules: Rules, marks: &[Cell]) -> impl Iterator<Item = Line> {
    let run = |cell, kind| Line::through(cell, kind, |other| marks.binary_search(&other).is_ok());
    let runs = marks
        .iter()
        .flat_map(move |&cell| LineKind::ALL.map(|kind| run(cell, kind)));
    runs.filter(move |run| run.length() >= rules.k())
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
