//! One game from the empty board on.

use std::{error::Error, fmt};

use super::{Cell, Line, LineKind, Mark, Outcome, Rules, Win};

/// A game that is legal by construction: rules, who opened, and the moves so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    opener: Mark,
    moves: Vec<Cell>,
    /// `moves` again, by cell, so that a look-up is not a search.
    board: Vec<Option<Mark>>,
}

impl Game {
    /// An empty board on which `opener` moves first.
    pub fn new(rules: Rules, opener: Mark) -> Self {
        Self {
            rules,
            opener,
            moves: Vec::new(),
            board: vec![None; rules.area()],
        }
    }

    /// The game that `moves` make.
    ///
    /// ```
    /// use tictactoe::{Cell, Game, Mark, Rules};
    ///
    /// let moves: Vec<Cell> = "b2 a1 c3".split(' ').map(str::parse).collect::<Result<_, _>>()?;
    /// let game = Game::from_moves(Rules::CLASSIC, Mark::X, moves)?;
    /// assert_eq!(game.to_string(), "  a b c\n1 O . .\n2 . X .\n3 . . X");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first move that cannot be played.
    pub fn from_moves(
        rules: Rules,
        opener: Mark,
        moves: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, IllegalMove> {
        let mut game = Self::new(rules, opener);
        for (cell, number) in moves.into_iter().zip(1..) {
            game.play(cell).map_err(|cause| IllegalMove {
                number,
                cell,
                cause,
            })?;
        }
        Ok(game)
    }

    /// Who made the first move, or is to make it.
    pub fn opener(&self) -> Mark {
        self.opener
    }

    /// The board's size and k.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The moves so far, oldest first.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Whose move it is, or would be if the game were not over.
    pub fn turn(&self) -> Mark {
        if self.moves.len().is_multiple_of(2) {
            self.opener
        } else {
            self.opener.other()
        }
    }

    /// The mark on `cell`; `None` if it is free or off the board.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        if self.rules.contains(cell) {
            self.board[self.rules.index(cell)]
        } else {
            None
        }
    }

    /// The cells without a mark, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.rules
            .cells()
            .filter(|&cell| self.mark_at(cell).is_none())
    }

    /// Whether the game is won, drawn or still open.
    pub fn outcome(&self) -> Outcome<Mark> {
        // Play stops at the first line, so every line passes through the last move.
        let mover = self.turn().other();
        let lines = self
            .moves
            .last()
            .map(|&cell| self.lines_made(cell, mover).collect());
        match lines.and_then(|lines| Win::new(mover, lines)) {
            Some(win) => Outcome::Win(win),
            None if self.moves.len() == self.rules.area() => Outcome::Draw,
            None => Outcome::Open,
        }
    }

    /// Puts the mark whose [`turn`](Self::turn) it is on `cell`.
    ///
    /// # Errors
    /// The game is over, or the cell is off the board or taken. The game is then unchanged.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.outcome() != Outcome::Open {
            return Err(MoveError::GameOver);
        }
        if !self.rules.contains(cell) {
            return Err(MoveError::OffBoard);
        }
        if let Some(mark) = self.mark_at(cell) {
            return Err(MoveError::Taken(mark));
        }
        self.board[self.rules.index(cell)] = Some(self.turn());
        self.moves.push(cell);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.board[self.rules.index(cell)] = None;
        Some(cell)
    }

    /// Turns every X into an O and every O into an X, the turn included.
    pub fn swap_marks(&mut self) {
        self.opener = self.opener.other();
        for mark in self.board.iter_mut().flatten() {
            *mark = mark.other();
        }
    }

    /// Whether either side could still complete a line, even with the other's help.
    pub fn can_be_won(&self) -> bool {
        self.rules
            .lines()
            .any(|line| self.is_live(line, Mark::X) || self.is_live(line, Mark::O))
    }

    /// How many more marks `mark` would place if the board filled up.
    pub(crate) fn moves_left(&self, mark: Mark) -> usize {
        (self.rules.area() - self.moves.len() + usize::from(mark == self.turn())) / 2
    }

    /// The free cells of each live line: a line of k cells that `mark` could still complete.
    pub(crate) fn live_lines(&self, mark: Mark) -> impl Iterator<Item = Vec<Cell>> {
        let live = self
            .rules
            .lines()
            .filter(move |&line| self.is_live(line, mark));
        live.map(|line| {
            line.cells()
                .filter(|&cell| self.mark_at(cell).is_none())
                .collect()
        })
    }

    fn is_live(&self, line: Line, mark: Mark) -> bool {
        let mut free = 0;
        for cell in line.cells() {
            match self.mark_at(cell) {
                Some(held) if held != mark => return false,
                Some(_) => {}
                None => free += 1,
            }
        }
        free <= self.moves_left(mark)
    }

    /// The winning lines that `mark` has through `cell`, counting that cell as its own.
    pub(crate) fn lines_made(&self, cell: Cell, mark: Mark) -> impl Iterator<Item = Line> {
        LineKind::ALL
            .into_iter()
            .map(move |kind| Line::through(cell, kind, |other| self.mark_at(other) == Some(mark)))
            .filter(|line| line.length() >= self.rules.k())
    }
}

/// The board with its letters and numbers, and a dot in each free cell.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = self.rules.rows().to_string().len();
        write!(f, "{:margin$}", "")?;
        for letter in ('a'..='z').take(self.rules.cols()) {
            write!(f, " {letter}")?;
        }
        for cell in self.rules.cells() {
            if cell.col == 0 {
                write!(f, "\n{:>margin$}", cell.row + 1)?;
            }
            match self.mark_at(cell) {
                Some(mark) => write!(f, " {mark}")?,
                None => f.write_str(" .")?,
            }
        }
        Ok(())
    }
}

/// Why [`Game::play`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveError {
    /// The game is already won or drawn.
    GameOver,
    /// The board has no such cell.
    OffBoard,
    /// The cell holds this mark.
    Taken(Mark),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game is over"),
            Self::OffBoard => f.write_str("the cell is not on the board"),
            Self::Taken(mark) => write!(f, "the cell is taken by {mark}"),
        }
    }
}

impl Error for MoveError {}

/// Why [`Game::from_moves`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalMove {
    /// Which move, counted from 1.
    pub number: usize,
    /// Its cell.
    pub cell: Cell,
    /// What was wrong with it.
    pub cause: MoveError,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "move {} ({}) is illegal: {}",
            self.number, self.cell, self.cause
        )
    }
}

impl Error for IllegalMove {}
