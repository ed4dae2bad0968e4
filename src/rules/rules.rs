//! The rules of one game: its rows, its columns and how many in a row win.

use std::{error::Error, fmt, ops::RangeInclusive};

use super::{Cell, Line, LineKind};

/// A playable board size and the length of a winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "crate::forms::RulesForm", try_from = "crate::forms::RulesForm")
)]
pub struct Rules {
    rows: usize,
    cols: usize,
    k: usize,
    is_exact: bool,
}

impl Rules {
    /// 3x3, three in a row.
    pub const CLASSIC: Self = Self::new_unchecked(3, 3, 3);

    /// 15x15, five in a row.
    pub const GOMOKU: Self = Self::new_unchecked(15, 15, 5);

    /// The lengths that a side may have.
    pub const SIDES: RangeInclusive<usize> = 3..=20;

    /// A board of `rows` by `cols` where `k` or more in a row win.
    ///
    /// # Errors
    /// A side is outside [`Self::SIDES`], or `k` is below 3 or above the longer side.
    pub fn new(rows: usize, cols: usize, k: usize) -> Result<Self, RulesError> {
        if !Self::SIDES.contains(&rows) || !Self::SIDES.contains(&cols) {
            return Err(RulesError::Size { rows, cols });
        }
        let longest = rows.max(cols);
        if !(3..=longest).contains(&k) {
            return Err(RulesError::WinLength { k, longest });
        }
        Ok(Self::new_unchecked(rows, cols, k))
    }

    /// Skips the checks of [`Self::new`], for constants.
    pub(crate) const fn new_unchecked(rows: usize, cols: usize, k: usize) -> Self {
        Self {
            rows,
            cols,
            k,
            is_exact: false,
        }
    }

    /// The same, except that a line of more than k, an *overline*, does not win. It is legal, and play goes on.
    /// Where no such line fits on the board, these are the same rules.
    ///
    /// ```
    /// use tictactoe::{Game, Mark, Rules};
    ///
    /// let moves = "a1 a3 b1 b3 c1 c3 e1 e3 f1 f3 d1".split(' ').flat_map(str::parse);
    /// let game = Game::from_moves(Rules::GOMOKU.exact(), Mark::X, moves)?;
    /// assert!(!game.is_over() && game.overline().is_some());
    /// # Ok::<(), tictactoe::MoveError>(())
    /// ```
    #[must_use]
    pub const fn exact(self) -> Self {
        let is_exact = self.k < self.rows || self.k < self.cols;
        Self { is_exact, ..self }
    }

    /// Whether only a line of [exactly](Self::exact) k wins.
    pub const fn is_exact(self) -> bool {
        self.is_exact
    }

    /// Whether so many in a row win.
    pub(crate) const fn is_winning_length(self, length: usize) -> bool {
        length == self.k || length > self.k && !self.is_exact
    }

    /// The cells at which a side's own mark would turn its `line` into an overline: the one before it and the
    /// one after it. There are none unless the rules are exact.
    pub(crate) fn flanks(self, line: Line) -> impl Iterator<Item = Cell> {
        let beyond = move |steps| line.kind().advance(line.last_point(), steps);
        let ends = [-line.length().cast_signed(), 1].map(beyond);
        (ends.into_iter()).filter(move |&cell| self.is_exact && self.contains(cell))
    }

    /// The usual k for a board: its shorter side, at most 5.
    pub fn default_k(rows: usize, cols: usize) -> usize {
        rows.min(cols).min(5)
    }

    /// The board's height.
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The board's width.
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// How many in a row win.
    pub const fn k(self) -> usize {
        self.k
    }

    /// The middle cell. On a side of even length it is the later of the two.
    pub const fn centre(self) -> Cell {
        Cell::new(self.rows() / 2, self.cols() / 2)
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// Every place where exactly k in a row fit.
    pub(crate) fn lines(self) -> impl Iterator<Item = Line> {
        let from = move |cell| LineKind::ALL.map(|kind| Line::new(cell, kind, self.k));
        self.cells()
            .flat_map(from)
            .filter(move |line| self.contains(line.last_point()))
    }

    /// What players call `line` on this board, such as "the top row".
    pub fn line_name(self, line: Line) -> String {
        let Cell { row, col } = line.last_point();
        match line.kind() {
            LineKind::Row if self.rows == 3 => {
                format!("the {} row", ["top", "middle", "bottom"][row.min(2)])
            }
            LineKind::Column if self.cols == 3 => {
                format!("the {} column", ["left", "middle", "right"][col.min(2)])
            }
            LineKind::Row => format!("row {}", row + 1),
            LineKind::Column => format!("column {}", ('a'..='z').nth(col).unwrap_or('?')),
            LineKind::DiagonalUpLeft => "the falling diagonal".to_owned(),
            LineKind::DiagonalUpRight => "the rising diagonal".to_owned(),
        }
    }

    pub(crate) const fn area(self) -> usize {
        self.rows * self.cols
    }

    /// The index of `cell` in [`Self::cells`].
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The inverse of [`Self::index`].
    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }
}

/// Why [`Rules::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is too short or too long.
    Size {
        /// The height asked for.
        rows: usize,
        /// The width asked for.
        cols: usize,
    },
    /// The winning line is too short, or does not fit.
    WinLength {
        /// The length asked for.
        k: usize,
        /// The board's longer side.
        longest: usize,
    },
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, most) = Rules::SIDES.into_inner();
        match self {
            Self::Size { rows, cols } => {
                write!(
                    f,
                    "each side must be from {least} to {most}, not {rows}x{cols}"
                )
            }
            Self::WinLength { k, longest: 3 } => {
                write!(f, "the line to win must be 3 long on this board, not {k}")
            }
            Self::WinLength { k, longest } => {
                write!(
                    f,
                    "the line to win must be from 3 to {longest} long on this board, not {k}"
                )
            }
        }
    }
}

impl Error for RulesError {}
