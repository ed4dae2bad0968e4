//! Puzzles: "X to move and win in 3". None is stored; each is found in a game that a seed decides.
//!
//! [`Puzzle`] is a win at k in a row, which [`generator`] finds. [`AnyPuzzle`] adds defences and the other
//! games. [`playouts`] finds those, and [`move_prover`] proves all that it claims.

mod and_or;
mod any_puzzle;
pub(super) mod generator;
mod move_prover;
mod playouts;
mod short_lines;
mod ultimate;

use std::ops::RangeInclusive;

pub use any_puzzle::{AnyPuzzle, BestPlay, PuzzleKind};
use generator::prover_for;

use super::{budget::NodeCounter, k_in_a_row::explained_study, side::Side, study::RankedMoves};
use crate::{Budget, Cell, Game, Mark, Outcome, RatedMove, Scope, Study, Worth};

/// The steps for finding O's best reply to a wrong move, rather than just any reply that refutes it.
const REFUTATION_STEPS: u64 = 60_000;

/// A position in which X is to move, and is proved to win in exactly so many moves, by one first move only.
///
/// ```
/// use tictactoe::{Budget, Outcome, Puzzle};
///
/// let ample = Budget::steps(u64::MAX);
/// let puzzle = Puzzle::new(3, 7, ample).expect("3 is one of the lengths");
/// let mut game = puzzle.game().clone();
/// let solution = puzzle.study(&game, ample).expect("the game is open").line;
/// assert_eq!((solution[0], solution.len()), (puzzle.solution(), 5));
/// solution.into_iter().try_for_each(|cell| game.play(cell))?;
/// assert!(matches!(game.outcome(), Outcome::Win(_)));
/// # Ok::<(), tictactoe::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    game: Game,
    length: u32,
    solution: Cell,
}

impl Puzzle {
    /// The lengths that a puzzle can have, in X's own moves.
    pub const LENGTHS: RangeInclusive<u32> = 2..=6;

    /// One version of this crate makes the same puzzle of a `length` and a `seed` on every machine.
    /// `None` if the length is not one of [`Self::LENGTHS`], or the budget runs out.
    pub fn new(length: u32, seed: u64, budget: Budget<'_>) -> Option<Self> {
        let (game, solution) = generator::generate(length, seed, &mut NodeCounter::new(budget))?;
        Some(Self {
            game,
            length,
            solution,
        })
    }

    /// The position, with the moves that led to it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// In how many moves of its own X wins.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The only first move that wins in time.
    pub fn solution(&self) -> Cell {
        self.solution
    }

    /// How many moves X has left in `game`, which continues the puzzle's game.
    pub fn moves_left(&self, game: &Game) -> u32 {
        let plies = game.moves().len().saturating_sub(self.game.moves().len());
        self.length.saturating_sub(plies.div_ceil(2) as u32)
    }

    /// Best play in `game`, which continues the puzzle's game. `None` if it is over, or the budget runs out.
    ///
    /// While X still wins in time, the distance is exact, and the line is the quickest win against the
    /// longest defence. Once X does not, O's best move is one that shows why.
    pub fn study(&self, game: &Game, budget: Budget<'_>) -> Option<Study> {
        if game.outcome() != Outcome::Open {
            return None;
        }
        let Some((mut prover, _)) = prover_for(game) else {
            return game.study(Scope::BestMove, budget);
        };
        let (counter, moves_left) = (&mut NodeCounter::new(budget), self.moves_left(game));
        let (distance, defence) = prover
            .shortest_win(side_of_x(game), moves_left, counter)
            .ok()?;
        let (worth, line) = match distance {
            Some(moves) if game.turn() == Mark::X => {
                (Worth::WinsIn(moves), winning_line(game, moves, counter)?)
            }
            Some(moves) => (Worth::LosesIn(moves), winning_line(game, moves, counter)?),
            None => {
                // X is too late. The ordinary study will do, unless its move for O lets X win in time.
                let ordinary = game.study(Scope::BestMove, budget.at_most(REFUTATION_STEPS))?;
                let RatedMove { cell, worth } = ordinary.moves[0];
                let may_lose =
                    game.turn() == Mark::O && !matches!(worth, Worth::WinsIn(_) | Worth::Draws);
                if !(may_lose
                    && prover
                        .wins_after(cell, Side::Them, moves_left, counter)
                        .ok()?)
                {
                    return Some(ordinary);
                }
                (worth, vec![defence])
            }
        };
        let cell = *line.first()?;
        let best = RankedMoves::new(RatedMove { cell, worth }, Vec::new());
        Some(explained_study(game, best, line, counter.nodes))
    }
}

/// X, as the engine names it in `game`.
fn side_of_x(game: &Game) -> Side {
    if game.turn() == Mark::X {
        Side::Us
    } else {
        Side::Them
    }
}

/// The moves to the end of `game`, which X wins within `moves`.
fn winning_line(game: &Game, moves: u32, counter: &mut NodeCounter) -> Option<Vec<Cell>> {
    let (mut game, mut line) = (game.clone(), Vec::new());
    while game.outcome() == Outcome::Open {
        let (mut prover, _) = prover_for(&game)?;
        let (_, cell) = prover.shortest_win(side_of_x(&game), moves, counter).ok()?;
        game.play(cell).ok()?;
        line.push(cell);
    }
    Some(line)
}
