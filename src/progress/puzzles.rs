//! Puzzles as data: which one is meant, and how far the player has come in it.

use tictactoe::{AnyGame, AnyPuzzle, Cell, PuzzleKind, Variant};

use super::Day;

/// The games for which puzzles are generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleGame {
    /// On a board that the seed picks.
    KInARow,
    Ultimate,
}

/// The puzzles of one kind and game. Each series has its own daily puzzle and its own level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    pub kind: PuzzleKind,
    pub game: PuzzleGame,
}

impl Series {
    /// The one that opens unless the player asks for another.
    pub const MAIN: Self = Self::new(PuzzleKind::Win, PuzzleGame::KInARow);
    pub const ALL: [Self; 4] = [
        Self::MAIN,
        Self::new(PuzzleKind::Defend, PuzzleGame::KInARow),
        Self::new(PuzzleKind::Win, PuzzleGame::Ultimate),
        Self::new(PuzzleKind::Defend, PuzzleGame::Ultimate),
    ];

    pub const fn new(kind: PuzzleKind, game: PuzzleGame) -> Self {
        Self { kind, game }
    }

    /// The main series takes the mistakes of every game. The others take only their own.
    pub fn takes(self, mistake: &OwnMistake) -> bool {
        let game = match mistake.position.game.variant() {
            Variant::Standard(_) => Some(PuzzleGame::KInARow),
            Variant::Ultimate | Variant::UltimateMostBoards => Some(PuzzleGame::Ultimate),
            _ => None,
        };
        self == Self::MAIN || (mistake.position.kind, game) == (self.kind, Some(self.game))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleSeed {
    Day(Day),
    Number(u64),
}

impl PuzzleSeed {
    pub fn value(self) -> u64 {
        match self {
            Self::Day(day) => day.number().cast_unsigned(),
            Self::Number(number) => number,
        }
    }
}

/// All that decides which puzzle is generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleSpec {
    pub series: Series,
    /// One of the lengths of its kind.
    pub length: u32,
    pub seed: PuzzleSeed,
}

impl PuzzleSpec {
    /// Of a length that most people can solve, and few find dull.
    pub fn new(series: Series, seed: PuzzleSeed) -> Self {
        let shorter = if series.kind == PuzzleKind::Win { 3 } else { 2 };
        let length = shorter + u32::from(!seed.value().is_multiple_of(2));
        Self {
            series,
            length,
            seed,
        }
    }

    /// The daily puzzle of the main series, which is the same for everyone.
    pub fn of_day(day: Day) -> Self {
        Self::new(Series::MAIN, PuzzleSeed::Day(day))
    }

    pub fn day(self) -> Option<Day> {
        match self.seed {
            PuzzleSeed::Day(day) => Some(day),
            PuzzleSeed::Number(_) => None,
        }
    }

    /// Whether it is a day's puzzle at the length that everyone gets.
    pub fn is_daily(self) -> bool {
        self.day().is_some() && self == Self::new(self.series, self.seed)
    }
}

/// A puzzle without its solutions. It is proved again when it is opened, so a file cannot make a false claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzlePosition {
    pub game: AnyGame,
    pub kind: PuzzleKind,
    pub length: u32,
}

impl From<&AnyPuzzle> for PuzzlePosition {
    fn from(puzzle: &AnyPuzzle) -> Self {
        Self {
            game: puzzle.game().clone(),
            kind: puzzle.kind(),
            length: puzzle.length(),
        }
    }
}

/// A position from a finished round, in which the player missed a win or a defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnMistake {
    pub position: PuzzlePosition,
    pub played: Cell,
}

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintStep {
    Theme,
    Line,
    Cell,
}

/// What the player has needed in one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aid {
    /// The furthest step of any hint.
    pub hint: Option<HintStep>,
    pub wrong_moves: u32,
}

impl Aid {
    /// Whether a move was given away.
    pub fn is_helped(self) -> bool {
        self.hint == Some(HintStep::Cell)
    }
}

/// A puzzle that was begun and not solved. It has the position, since another version may generate another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedAttempt {
    pub spec: PuzzleSpec,
    pub start: AnyGame,
    /// Those of both sides, from `start` on.
    pub moves: Vec<Cell>,
    /// The hint that is on show.
    pub hint: Option<HintStep>,
    pub aid: Aid,
    pub has_seen_solution: bool,
}

impl SavedAttempt {
    pub fn position(&self) -> PuzzlePosition {
        PuzzlePosition {
            game: self.start.clone(),
            kind: self.spec.series.kind,
            length: self.spec.length,
        }
    }
}
