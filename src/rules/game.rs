//! One game of any variant, from the empty board on.

use std::{
    error::Error,
    fmt,
    hash::{Hash, Hasher},
};

use super::{
    Cell, Line, LineKind, Mark, Outcome, Rules, SmallBoard, Variant, Win,
    ultimate::{Tiebreak, UltimatePosition, UltimateSquare},
    vanishing,
};

/// A game that is legal by construction: its [`Variant`], who opened, and the moves so far. Two games are equal
/// if those three are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "crate::forms::GameForm", try_from = "crate::forms::GameForm")
)]
pub struct Game {
    opener: Mark,
    moves: Vec<Cell>,
    /// The marks by cell, so that a look-up is not a search.
    marks: Vec<Option<Mark>>,
    kind: GameKind,
}

/// A variant, with what its rules need to know besides the marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameKind {
    KInARow(Rules),
    Ultimate(UltimatePosition),
    Vanishing,
    Misere,
}

impl Game {
    /// An empty board on which `opener` moves first. The `variant` can be given as [`Rules`], for k in a row.
    pub fn new(variant: impl Into<Variant>, opener: Mark) -> Self {
        let variant = variant.into();
        let ultimate = |tiebreak| GameKind::Ultimate(UltimatePosition::new(tiebreak));
        Self {
            opener,
            moves: Vec::new(),
            marks: vec![None; variant.rules().area()],
            kind: match variant {
                Variant::Standard(rules) => GameKind::KInARow(rules),
                Variant::Ultimate => ultimate(Tiebreak::None),
                Variant::UltimateMostBoards => ultimate(Tiebreak::MostBoards),
                Variant::Vanishing => GameKind::Vanishing,
                Variant::Misere => GameKind::Misere,
            },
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
    /// One of the moves cannot be played.
    pub fn from_moves(
        variant: impl Into<Variant>,
        opener: Mark,
        moves: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, MoveError> {
        let mut game = Self::new(variant, opener);
        moves.into_iter().try_for_each(|cell| game.play(cell))?;
        Ok(game)
    }

    /// Which game it is.
    pub fn variant(&self) -> Variant {
        match self.kind {
            GameKind::KInARow(rules) => Variant::Standard(rules),
            GameKind::Ultimate(position) => match position.tiebreak {
                Tiebreak::None => Variant::Ultimate,
                Tiebreak::MostBoards => Variant::UltimateMostBoards,
            },
            GameKind::Vanishing => Variant::Vanishing,
            GameKind::Misere => Variant::Misere,
        }
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.kind
    }

    /// The board's size, and the length of a line.
    pub fn rules(&self) -> Rules {
        self.variant().rules()
    }

    /// Who made the first move, or is to make it.
    pub fn opener(&self) -> Mark {
        self.opener
    }

    /// The moves so far, oldest first.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Whose move it is, or would be if the game were not over.
    pub fn turn(&self) -> Mark {
        self.mover_of(self.moves.len())
    }

    /// Who makes the move at `index` of [`moves`](Self::moves).
    pub fn mover_of(&self, index: usize) -> Mark {
        if index.is_multiple_of(2) {
            self.opener
        } else {
            self.opener.other()
        }
    }

    /// The mark on `cell`; `None` if it is free or off the board.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        let rules = self.rules();
        rules
            .contains(cell)
            .then(|| self.marks[rules.index(cell)])?
    }

    /// The cells without a mark, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.rules()
            .cells()
            .filter(|&cell| self.mark_at(cell).is_none())
    }

    /// The cells that can be played, in reading order. There are none once the game is over.
    pub fn legal_moves(&self) -> Vec<Cell> {
        if self.is_over() {
            return Vec::new();
        }
        let is_allowed = |&cell: &Cell| self.check_small_board(cell).is_ok();
        self.free_cells().filter(is_allowed).collect()
    }

    /// Whether the game is won, drawn or still open. A win has the lines that decided it: in Misère those are
    /// the loser's, and in Ultimate they are lines of the large 3x3 board.
    pub fn outcome(&self) -> Outcome<Mark> {
        let last_mover = self.turn().other();
        let is_full = self.moves.len() == self.marks.len();
        let (winner, is_drawn) = match self.kind {
            GameKind::Ultimate(position) => return position.outcome(self.turn()),
            GameKind::KInARow(_) => (last_mover, is_full),
            GameKind::Vanishing => (last_mover, vanishing::is_drawn_by_repetition(&self.moves)),
            GameKind::Misere => (last_mover.other(), is_full),
        };
        // Play stops at the first line, so every line passes through the last move.
        let lines = self
            .moves
            .last()
            .into_iter()
            .flat_map(|&cell| self.lines_made(cell, last_mover));
        match Win::new(winner, lines.collect()) {
            Some(win) => Outcome::Win(win),
            None if is_drawn => Outcome::Draw,
            None => Outcome::Open,
        }
    }

    /// Whether it is won or drawn.
    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Open
    }

    /// Puts the mark whose [`turn`](Self::turn) it is on `cell`.
    ///
    /// # Errors
    /// The move is against the rules. The game is then unchanged.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        if !self.rules().contains(cell) {
            return Err(MoveError::OffBoard);
        }
        if let Some(mark) = self.mark_at(cell) {
            return Err(MoveError::Taken(mark));
        }
        self.check_small_board(cell)?;
        if let Some(oldest) = self.vanishing() {
            self.set_mark(oldest, None);
        }
        if let GameKind::Ultimate(position) = &mut self.kind {
            position.play(UltimateSquare::of(cell));
        }
        self.set_mark(cell, Some(self.turn()));
        self.moves.push(cell);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.set_mark(cell, None);
        match &mut self.kind {
            GameKind::Ultimate(position) => {
                *position = UltimatePosition::from_moves(&self.moves, position.tiebreak)
            }
            GameKind::Vanishing => {
                if let Some(vanished) = vanishing::oldest_mark(&self.moves) {
                    self.set_mark(vanished, Some(self.turn()));
                }
            }
            GameKind::KInARow(_) | GameKind::Misere => {}
        }
        Some(cell)
    }

    /// Keeps only the first `moves`.
    pub fn rewind(&mut self, moves: usize) {
        while self.moves.len() > moves {
            self.undo();
        }
    }

    /// Turns every X into an O and every O into an X, the turn included.
    pub fn swap_marks(&mut self) {
        self.opener = self.opener.other();
        for mark in self.marks.iter_mut().flatten() {
            *mark = mark.other();
        }
    }

    /// False only if nobody can win any more, even with the other's help.
    pub fn can_be_won(&self) -> bool {
        let is_live = |line| self.is_live(line, Mark::X) || self.is_live(line, Mark::O);
        match self.kind {
            GameKind::KInARow(_) | GameKind::Misere => self.rules().lines().any(is_live),
            GameKind::Ultimate(position) => position.can_be_won(),
            GameKind::Vanishing => true,
        }
    }

    /// One of the lines of its [`outcome`](Self::outcome) in words, such as "X wins on the top row".
    pub fn describe_line(&self, line: Line) -> String {
        let last_mover = self.turn().other();
        match self.kind {
            GameKind::Ultimate(position) => position.describe_win(self.turn(), line),
            GameKind::Misere => format!(
                "{last_mover} made a line on {}",
                self.rules().line_name(line)
            ),
            _ => format!("{last_mover} wins on {}", self.rules().line_name(line)),
        }
    }

    /// The line that the last move has made too long to win, under [exact](Rules::exact) rules.
    pub fn overline(&self) -> Option<Line> {
        let (&last, rules) = (self.moves.last()?, self.rules());
        let mut runs = self.runs_through(last, self.turn().other());
        runs.find(|run| rules.is_exact() && run.length() > rules.k())
    }

    /// In Vanishing, the mark that the next move will take off the board.
    pub fn vanishing(&self) -> Option<Cell> {
        let applies = self.variant() == Variant::Vanishing && !self.is_over();
        vanishing::oldest_mark(&self.moves).filter(|_| applies)
    }

    /// Ultimate's nine small boards, in reading order. The other games have none.
    pub fn small_boards(&self) -> Vec<SmallBoard> {
        match self.kind {
            GameKind::Ultimate(position) => position.small_boards(self.turn()),
            _ => Vec::new(),
        }
    }

    fn check_small_board(&self, cell: Cell) -> Result<(), MoveError> {
        let GameKind::Ultimate(position) = self.kind else {
            return Ok(());
        };
        let (board, allowed) = (UltimateSquare::of(cell).board, position.allowed);
        match allowed.places().next().filter(|_| allowed.len() == 1) {
            _ if allowed.contains(board) => Ok(()),
            Some(only) => Err(MoveError::WrongBoard(
                position.small_board(only, self.turn()),
            )),
            None => Err(MoveError::ClosedBoard(
                position.small_board(board, self.turn()),
            )),
        }
    }

    fn set_mark(&mut self, cell: Cell, mark: Option<Mark>) {
        let index = self.rules().index(cell);
        self.marks[index] = mark;
    }

    /// How many more marks `mark` would place if the board filled up.
    pub(crate) fn moves_left(&self, mark: Mark) -> usize {
        (self.rules().area() - self.moves.len() + usize::from(mark == self.turn())) / 2
    }

    /// The lines of k cells that `mark` could still complete.
    pub(crate) fn live_lines(&self, mark: Mark) -> impl Iterator<Item = Line> {
        (self.rules().lines()).filter(move |&line| self.is_live(line, mark))
    }

    fn is_live(&self, line: Line, mark: Mark) -> bool {
        (self.marks_missing(line, mark)).is_some_and(|missing| missing <= self.moves_left(mark))
    }

    /// How many more marks `mark` needs on `line`. `None` if the opponent has blocked it, or if it would be an overline.
    pub(crate) fn marks_missing(&self, line: Line, mark: Mark) -> Option<usize> {
        let mut missing = 0;
        for cell in line.cells() {
            match self.mark_at(cell) {
                Some(held) if held != mark => return None,
                Some(_) => {}
                None => missing += 1,
            }
        }
        let mut flanks = self.rules().flanks(line);
        flanks
            .all(|cell| self.mark_at(cell) != Some(mark))
            .then_some(missing)
    }

    /// The winning lines that `mark` has through `cell`, counting that cell as its own.
    pub(crate) fn lines_made(&self, cell: Cell, mark: Mark) -> impl Iterator<Item = Line> {
        (self.runs_through(cell, mark)).filter(|line| self.rules().is_winning_length(line.length()))
    }

    fn runs_through(&self, cell: Cell, mark: Mark) -> impl Iterator<Item = Line> {
        let run = move |kind| Line::through(cell, kind, |other| self.mark_at(other) == Some(mark));
        LineKind::ALL.into_iter().map(run)
    }
}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.variant(), self.opener, &self.moves).hash(state);
    }
}

/// The board with its letters and numbers, and a dot in each free cell.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = self.rules().rows().to_string().len();
        write!(f, "{:margin$}", "")?;
        for letter in ('a'..='z').take(self.rules().cols()) {
            write!(f, " {letter}")?;
        }
        for cell in self.rules().cells() {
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
#[non_exhaustive]
pub enum MoveError {
    /// The game is already won or drawn.
    GameOver,
    /// The board has no such cell.
    OffBoard,
    /// The cell holds this mark.
    Taken(Mark),
    /// In Ultimate, the move must be made in this small board.
    WrongBoard(SmallBoard),
    /// In Ultimate, the cell is in this small board, which is won.
    ClosedBoard(SmallBoard),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game is over"),
            Self::OffBoard => f.write_str("the cell is not on the board"),
            Self::Taken(mark) => write!(f, "the cell is taken by {mark}"),
            Self::WrongBoard(board) => write!(f, "the move must be in {board}"),
            Self::ClosedBoard(board) => write!(f, "{board} is closed"),
        }
    }
}

impl Error for MoveError {}
