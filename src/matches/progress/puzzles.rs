//! Puzzles as data: which one is meant, and how far the player has come in it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tictactoe::{Cell, Game, Puzzle, PuzzleKind, Rules, Variant};

use super::Day;
use crate::{
    matches::RoundRecord,
    notation::{as_move_list, presets::Preset},
};

/// The games for which puzzles are generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum PuzzleGame {
    /// On a board that the seed picks.
    KInARow,
    Only(Variant),
}

impl PuzzleGame {
    pub const ULTIMATE: Self = Self::Only(Variant::Ultimate);
    pub const GOMOKU: Self = Self::Only(Variant::Standard(Rules::GOMOKU));

    /// The game whose puzzles suit someone who plays `variant`.
    fn suiting(variant: Variant) -> Self {
        match variant {
            Variant::Standard(rules) if rules.k() == 5 && rules.rows().min(rules.cols()) > 9 => {
                Self::GOMOKU
            }
            _ if variant.is_resizable() => Self::KInARow,
            _ => Self::Only(variant),
        }
    }

    /// The one that suits most of the `rounds`. Of equals, the one that comes first.
    pub fn most_played(rounds: &[RoundRecord]) -> Option<Self> {
        let games = Vec::from_iter(
            rounds
                .iter()
                .map(|it| Self::suiting(it.round.game().variant())),
        );
        let count = |game: &Self| games.iter().filter(|&other| other == game).count();
        games.iter().copied().rev().max_by_key(count)
    }

    fn includes(self, variant: Variant) -> bool {
        match self {
            Self::KInARow => variant.is_resizable(),
            Self::Only(only) => {
                self == Self::suiting(variant)
                    || only == variant
                    || only.is_ultimate() && variant.is_ultimate()
            }
        }
    }
}

/// The word that `--variant` takes for it.
impl From<PuzzleGame> for &str {
    fn from(game: PuzzleGame) -> Self {
        match game {
            PuzzleGame::KInARow => "standard",
            PuzzleGame::Only(variant) => Preset::word_of(variant),
        }
    }
}

impl TryFrom<String> for PuzzleGame {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        let preset = Preset::named(&word).ok_or("no such game")?;
        Ok(preset.variant.map_or(Self::KInARow, Self::Only))
    }
}

/// The puzzles of one kind and game. Each series has its own daily puzzle and its own level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub game: PuzzleGame,
    pub kind: PuzzleKind,
}

impl Series {
    /// The one that opens unless the player asks for another.
    pub const MAIN: Self = Self::new(PuzzleKind::Win, PuzzleGame::KInARow);
    /// Those that the puzzles lead through in turn. The others are for the flags.
    pub const ALL: [Self; 6] = [
        Self::MAIN,
        Self::new(PuzzleKind::Defend, PuzzleGame::KInARow),
        Self::new(PuzzleKind::Win, PuzzleGame::ULTIMATE),
        Self::new(PuzzleKind::Defend, PuzzleGame::ULTIMATE),
        Self::new(PuzzleKind::Win, PuzzleGame::GOMOKU),
        Self::new(PuzzleKind::Defend, PuzzleGame::GOMOKU),
    ];

    pub const fn new(kind: PuzzleKind, game: PuzzleGame) -> Self {
        Self { kind, game }
    }

    /// The lengths of its puzzles. A game on nine cells has no long ones, and on a large board they take too
    /// long to find.
    pub fn lengths(self) -> RangeInclusive<u32> {
        let all = self.kind.lengths();
        let [longest_win, longest_defence] = match self.game {
            PuzzleGame::Only(Variant::Standard(Rules::CLASSIC) | Variant::Misere) => [3, 3],
            // An open three always has two blocks that hold for two moves.
            PuzzleGame::GOMOKU if self.kind == PuzzleKind::Defend => return 3..=4,
            PuzzleGame::GOMOKU => [5, 4],
            PuzzleGame::Only(Variant::Vanishing) => [4, 2],
            PuzzleGame::Only(Variant::UltimateMostBoards) => [5, 4],
            _ => return all,
        };
        let is_win = self.kind == PuzzleKind::Win;
        *all.start()..=if is_win { longest_win } else { longest_defence }
    }

    /// The main series takes the mistakes of every game. The others take only their own.
    pub fn takes_from(self, variant: Variant) -> bool {
        self == Self::MAIN || self.game.includes(variant)
    }

    pub fn takes(self, OwnMistake { position, .. }: &OwnMistake) -> bool {
        self.takes_from(position.game.variant())
            && (self == Self::MAIN || position.kind == self.kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleSpec {
    pub series: Series,
    /// One of the lengths of its series.
    #[serde(rename = "in")]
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
            length: length.clamp(*series.lengths().start(), *series.lengths().end()),
            seed,
        }
    }

    /// The daily puzzle of the main series.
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzlePosition {
    #[serde(rename = "start")]
    pub game: Game,
    pub kind: PuzzleKind,
    #[serde(rename = "in")]
    pub length: u32,
}

impl From<&Puzzle> for PuzzlePosition {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            game: puzzle.game().clone(),
            kind: puzzle.kind(),
            length: puzzle.length(),
        }
    }
}

/// A position from a finished round, in which the player missed a win or a defence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnMistake {
    #[serde(flatten)]
    pub position: PuzzlePosition,
    pub played: Cell,
}

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HintStep {
    Theme,
    Line,
    Cell,
}

/// What the player has needed in one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assistance {
    /// The furthest step of any hint.
    pub hint: Option<HintStep>,
    pub wrong_moves: u32,
}

impl Assistance {
    /// Whether a move was given away.
    pub fn is_helped(self) -> bool {
        self.hint == Some(HintStep::Cell)
    }
}

/// A puzzle that was begun and not solved. It has the position, since another version may generate another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedAttempt {
    #[serde(rename = "puzzle")]
    pub spec: PuzzleSpec,
    pub start: Game,
    /// Those of both sides, from `start` on.
    #[serde(with = "as_move_list")]
    pub moves: Vec<Cell>,
    /// The hint that is on show.
    pub hint: Option<HintStep>,
    #[serde(rename = "aid")]
    pub assistance: Assistance,
    #[serde(rename = "saw_solution")]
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
