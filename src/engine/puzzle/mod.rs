//! Puzzles: "X to move and win in 3". None is stored; each is found in a game that a seed decides.

mod making;

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{
    Budget, RatedMove, Scope, Study, Worth,
    budget::Meter,
    k_in_a_row,
    proof::Prover,
    side::Side,
    sight::{self, Temper},
    study::Ranking,
};
use crate::{Cell, Game, Mark, Outcome};

/// The size of the prover's table, in steps of a budget.
const TABLE_STEPS: u64 = 1 << 17;
/// What a refutation may take to be the best one, and not merely one that is in time.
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
    /// The moves of X's own that a puzzle can take.
    pub const LENGTHS: RangeInclusive<u32> = 2..=6;

    /// One version of this crate makes the same puzzle of a `length` and a `seed` on every machine.
    /// `None` if the length is not one of [`Self::LENGTHS`], or the budget runs out.
    pub fn new(length: u32, seed: u64, budget: Budget<'_>) -> Option<Self> {
        making::make(length, seed, &mut Meter::new(budget))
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

    /// How many moves X has left in `game`, which goes on from the puzzle's own.
    pub fn moves_left(&self, game: &Game) -> u32 {
        let plies = game.moves().len().saturating_sub(self.game.moves().len());
        self.length.saturating_sub(plies.div_ceil(2) as u32)
    }

    /// Best play in `game`, which goes on from the puzzle's own. `None` if it is over, or the budget runs out.
    ///
    /// While X still wins in time, the distance is exact, and the line is the quickest win against the
    /// longest defence. Once X does not, O's best move is one that shows why.
    pub fn study(&self, game: &Game, budget: Budget<'_>) -> Option<Study> {
        if game.outcome() != Outcome::Open {
            return None;
        }
        let (meter, moves_left) = (&mut Meter::new(budget), self.moves_left(game));
        let Some(mut prover) = prover_of(game) else {
            return super::study(game, Scope::BestMove, budget);
        };
        let (distance, cell) = prover
            .quickest_win(solver_in(game), moves_left, meter)
            .ok()?;
        let (worth, line) = match distance {
            Some(moves) if game.turn() == Mark::X => {
                (Worth::WinsIn(moves), winning_line(game, moves, meter)?)
            }
            Some(moves) => (Worth::LosesIn(moves), winning_line(game, moves, meter)?),
            None => {
                let usual = super::study(game, Scope::BestMove, budget.at_most(REFUTATION_STEPS))?;
                let RatedMove { cell: best, worth } = usual.moves[0];
                let is_proved_safe = matches!(worth, Worth::WinsIn(_) | Worth::Draws);
                if is_proved_safe
                    || game.turn() == Mark::X
                    || !prover
                        .wins_after(best, Side::Them, moves_left, meter)
                        .ok()?
                {
                    return Some(usual);
                }
                (worth, vec![cell])
            }
        };
        let best = Ranking::new(
            RatedMove {
                cell: *line.first()?,
                worth,
            },
            Vec::new(),
        );
        Some(k_in_a_row::explained(game, best, line, meter.nodes))
    }
}

/// X, as the engine names it in `game`.
fn solver_in(game: &Game) -> Side {
    if game.turn() == Mark::X {
        Side::Us
    } else {
        Side::Them
    }
}

fn prover_of(game: &Game) -> Option<Prover> {
    let cells = sight::promising(game, Temper::STEADY, &mut Rng::with_seed(0));
    Prover::new(game, &cells, &Meter::new(Budget::steps(TABLE_STEPS)))
}

/// The moves to the end of `game`, which X wins within `moves`.
fn winning_line(game: &Game, moves: u32, meter: &mut Meter) -> Option<Vec<Cell>> {
    let (mut game, mut line) = (game.clone(), Vec::new());
    while game.outcome() == Outcome::Open {
        let (_, cell) = prover_of(&game)?
            .quickest_win(solver_in(&game), moves, meter)
            .ok()?;
        game.play(cell).ok()?;
        line.push(cell);
    }
    Some(line)
}
