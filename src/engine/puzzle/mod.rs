//! Puzzles: "X to move and win in 3". None is stored. The [`generator`] finds each in a game that a seed
//! decides, and [`move_prover`] proves all that it claims.

mod and_or;
mod candidates;
mod generator;
mod gomoku;
mod move_prover;
mod ultimate;

use std::{fmt, ops::RangeInclusive};

use fastrand::Rng;
use move_prover::{Budgeted, MoveProver, winning_line};

use super::{budget::TimeManager, tactics};
use crate::{Budget, Cell, Game, Mark, Outcome, Rules, Value, Variant, analyze};

/// For each length from 2 up, the square boards that suit it, as a side and a k.
const BOARDS: [&[(usize, usize)]; 5] = [
    &[(3, 3), (3, 3), (5, 4)],
    &[(5, 4), (6, 4)],
    &[(6, 4), (7, 5)],
    &[(7, 5), (8, 5)],
    &[(8, 5), (9, 5)],
];
/// The steps for finding O's best reply to a wrong move, rather than just any reply that refutes it.
const REFUTATION_STEPS: u64 = 60_000;
/// The longest win that counts as missed or allowed by a mistake.
const MISTAKE_HORIZON: u32 = 4;

/// What X must do in a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum PuzzleKind {
    /// Win within the puzzle's length, against the best defence.
    Win,
    /// Make one move after which O cannot force a win within the puzzle's length.
    Defend,
}

impl PuzzleKind {
    /// The lengths that a generated puzzle of this kind can have.
    pub fn lengths(self) -> RangeInclusive<u32> {
        match self {
            Self::Win => 2..=6,
            Self::Defend => 2..=4,
        }
    }

    /// The moves that do what this kind asks, up to `max_count` of them.
    fn solutions(
        self,
        prover: &mut MoveProver,
        length: u32,
        max_count: usize,
        manager: &mut TimeManager,
    ) -> Budgeted<Vec<Cell>> {
        let mut solutions = Vec::new();
        for cell in prover.moves() {
            let solves = match self {
                Self::Win => prover.wins_by(cell, length, manager)?,
                Self::Defend => !prover.loses_by(cell, length, manager)?,
            };
            solutions.extend(solves.then_some(cell));
            if solutions.len() == max_count {
                break;
            }
        }
        Ok(solutions)
    }
}

/// One word, which flags and JSON use and which will not change: `win` or `defend`.
impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Defend => "defend",
        })
    }
}

/// A position of any game in which X is to move, with every solution proved and every other move refuted.
///
/// ```
/// use tictactoe::{Puzzle, Budget, PuzzleKind, Variant};
///
/// let ample = Budget::steps(u64::MAX);
/// let puzzle = Puzzle::generate(Variant::Ultimate, PuzzleKind::Defend, 2, 7, ample).expect("2 is one of the lengths");
/// for cell in puzzle.game().legal_moves() {
///     let mut game = puzzle.game().clone();
///     game.play(cell)?;
///     let best_play = puzzle.best_play(&game, ample).expect("the budget is ample");
///     assert_eq!(best_play.succeeds, puzzle.solutions() == [cell]);
/// }
/// # Ok::<(), tictactoe::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    game: Game,
    kind: PuzzleKind,
    length: u32,
    solutions: Vec<Cell>,
}

/// How a [`Puzzle`] goes on from some position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestPlay {
    /// Whether X has done, or can still do, what the puzzle asks.
    pub succeeds: bool,
    /// The side that is known to win, however long that takes.
    pub winner: Option<Mark>,
    /// The next moves. A win within the puzzle's length is given to its end, against the longest defence.
    /// If X fails and O is to move, the first is a move that shows why.
    pub line: Vec<Cell>,
}

impl Puzzle {
    /// [`Self::generate`] for k in a row, on a board that suits the length. The seed picks it.
    pub fn k_in_a_row(
        kind: PuzzleKind,
        length: u32,
        seed: u64,
        budget: Budget<'_>,
    ) -> Option<Self> {
        let boards = BOARDS.get(length.checked_sub(2)? as usize)?;
        let (side, k) = tactics::pick(boards, &mut Rng::with_seed(seed));
        Self::generate(
            Rules::new(side, side, k).ok()?.into(),
            kind,
            length,
            seed,
            budget,
        )
    }

    /// The puzzle in a position of your own. If O is to move, the marks are swapped. `None` if no move
    /// solves it, a quicker win exists, every move defends, or the budget runs out.
    pub fn prove(game: &Game, kind: PuzzleKind, length: u32, budget: Budget<'_>) -> Option<Self> {
        Self::prove_counted(game, kind, length, &mut TimeManager::new(budget)).ok()?
    }

    /// The puzzle that `played` fails in `game`, if it misses a short win or allows one that could have been
    /// stopped. `None` if that is not proved within the budget.
    pub fn from_mistake(game: &Game, played: Cell, budget: Budget<'_>) -> Option<Self> {
        if !game.legal_moves().contains(&played) {
            return None;
        }
        let manager = &mut TimeManager::new(budget);
        let (kind, length) = failed_task(game, played, manager).ok()??;
        Self::prove_counted(game, kind, length, manager).ok()?
    }

    /// The position, with the moves that led to it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What X must do.
    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    /// In how many moves of its own X wins, or within how many O wins after a wrong defence.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Every first move that solves it. There is at least one, and a generated puzzle has no more.
    pub fn solutions(&self) -> &[Cell] {
        &self.solutions
    }

    /// How many moves the side that attacks has left in `game`, which continues the puzzle's game.
    pub fn moves_left(&self, game: &Game) -> u32 {
        self.length.saturating_sub(self.moves_used(game))
    }

    fn moves_used(&self, game: &Game) -> u32 {
        let plies = game.moves().len().saturating_sub(self.game.moves().len());
        let used = match self.kind {
            PuzzleKind::Win => plies.div_ceil(2),
            PuzzleKind::Defend => plies / 2,
        };
        used as u32
    }

    /// Best play in `game`, which continues the puzzle's game. `None` if the budget runs out.
    pub fn best_play(&self, game: &Game, budget: Budget<'_>) -> Option<BestPlay> {
        let attacker = match self.kind {
            PuzzleKind::Win => Mark::X,
            PuzzleKind::Defend => Mark::O,
        };
        let (winner, line, wins_in_time) = match game.outcome() {
            Outcome::Open => continuation(game, attacker, self.moves_left(game), budget).ok()?,
            Outcome::Draw => (None, Vec::new(), false),
            Outcome::Win(win) => {
                let is_in_time = *win.symbol() == attacker && self.moves_used(game) <= self.length;
                (Some(*win.symbol()), Vec::new(), is_in_time)
            }
        };
        Some(BestPlay {
            succeeds: wins_in_time == (attacker == Mark::X),
            winner,
            line,
        })
    }

    fn new(mut game: Game, kind: PuzzleKind, length: u32, solutions: Vec<Cell>) -> Self {
        if game.turn() != Mark::X {
            game.swap_marks();
        }
        Self {
            game,
            kind,
            length,
            solutions,
        }
    }

    /// A puzzle with one solution, on the board of `variant`. It is the same on every machine. A small game
    /// may have none of this length, and the search then lasts until the budget runs out.
    pub fn generate(
        variant: Variant,
        kind: PuzzleKind,
        length: u32,
        seed: u64,
        budget: Budget<'_>,
    ) -> Option<Self> {
        if !kind.lengths().contains(&length) {
            return None;
        }
        // Without this, a seed's win and its defence could come from one game and give each other away.
        let salt = u64::from(length) << 32 | u64::from(kind == PuzzleKind::Defend) << 40;
        let (rng, manager) = (
            &mut Rng::with_seed(seed ^ salt),
            &mut TimeManager::new(budget),
        );
        let (game, solution) = generator::generate(variant, kind, length, rng, manager).ok()?;
        Some(Self::new(game, kind, length, vec![solution]))
    }

    fn prove_counted(
        game: &Game,
        kind: PuzzleKind,
        length: u32,
        manager: &mut TimeManager,
    ) -> Budgeted<Option<Self>> {
        if game.is_over() {
            return Ok(None);
        }
        let prover = &mut MoveProver::new(game);
        let solutions = kind.solutions(prover, length, usize::MAX, manager)?;
        let is_puzzle = match kind {
            _ if solutions.is_empty() => false,
            PuzzleKind::Win => prover.quickest_win(length - 1, manager)?.is_none(),
            PuzzleKind::Defend => solutions.len() < prover.moves().len(),
        };
        Ok(is_puzzle.then(|| Self::new(game.clone(), kind, length, solutions)))
    }
}

/// The kind and length of the puzzle that `played` fails in the open `game`, if there is one.
fn failed_task(
    game: &Game,
    played: Cell,
    manager: &mut TimeManager,
) -> Budgeted<Option<(PuzzleKind, u32)>> {
    let prover = &mut MoveProver::new(game);
    if let Some((_, length)) = prover.quickest_win(MISTAKE_HORIZON, manager)? {
        // A win that is one move slower is no mistake, unless the game could have ended at once.
        let allowed = if length == 1 { 1 } else { length + 1 };
        let is_missed = !prover.wins_by(played, allowed, manager)?;
        return Ok(is_missed.then_some((PuzzleKind::Win, length)));
    }
    if !prover.loses_by(played, MISTAKE_HORIZON, manager)? {
        return Ok(None);
    }
    // The length covers the slowest loss, so that a move that only delays does not pass as a defence.
    let (mut length, mut has_defence) = (1, false);
    for cell in prover.moves() {
        match prover.loss_after(cell, MISTAKE_HORIZON, manager)? {
            Some(moves) => length = length.max(moves),
            None => has_defence = true,
        }
    }
    Ok(has_defence.then_some((PuzzleKind::Defend, length)))
}

/// The winner and the next moves of the open `game`, and whether `attacker` wins within `moves`.
fn continuation(
    game: &Game,
    attacker: Mark,
    moves: u32,
    budget: Budget<'_>,
) -> Budgeted<(Option<Mark>, Vec<Cell>, bool)> {
    let (prover, manager) = (&mut MoveProver::new(game), &mut TimeManager::new(budget));
    let defence = if game.turn() == attacker {
        if prover.quickest_win(moves, manager)?.is_none() {
            return Ok((None, Vec::new(), false));
        }
        None
    } else {
        let (cell, loss) = prover.best_defence(moves, manager)?;
        loss.is_none().then_some(cell)
    };
    let Some(defence) = defence else {
        let line = winning_line(game, attacker, moves, manager)?;
        return Ok((Some(attacker), line, true));
    };
    // The first defence found may be a feeble one. The engine's own move is better, if it defends too.
    let (winner, line) = match analyze(game, budget.at_most(REFUTATION_STEPS)) {
        Some(analysis) if !prover.loses_by(analysis.best, moves, manager)? => {
            match analysis.value {
                Value::WinsIn(_) => (Some(attacker.other()), analysis.line),
                Value::LosesIn(_) => (Some(attacker), vec![analysis.best]),
                _ => (None, vec![analysis.best]),
            }
        }
        _ => (None, vec![defence]),
    };
    Ok((winner, line, false))
}
