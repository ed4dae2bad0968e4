//! The computer player, and the coach.
//!
//! Two tools share the work. [`proof`] settles a position exactly when few cells still matter.
//! [`search`] plays any board by judgement, and proves the wins that consist of threats.
//! The other games have their own: [`exact`] solves the small ones, and [`ultimate`] searches its game.
//!
//! A release is compiled for size, so loops are not unrolled and little is inlined unasked. That is why
//! the innermost code says `#[inline]`, and names both sides where a loop over them would be shorter.

mod any_game;
mod budget;
mod exact;
mod k_in_a_row;
mod level;
mod proof;
mod puzzle;
mod reason;
mod search;
mod side;
mod sight;
mod sorting;
mod study;
mod table;
mod ultimate;
mod worth;

pub use budget::Budget;
use budget::Meter;
use fastrand::Rng;
use k_in_a_row::{Aim, Thinking};
pub use level::{Level, ParseLevelError, choose_move};
pub use puzzle::Puzzle;
pub use reason::Reason;
pub use study::{Analysis, Scope, Study};
pub use worth::{Chance, RatedMove, Value, Worth};

use crate::{Game, Outcome};

/// The best move and the value of `game`, or `None` if it is over. A proof ends the work early.
///
/// ```
/// use tictactoe::{Budget, Cell, Game, Mark, Rules, Value, analyze};
///
/// // X X .
/// // . O .
/// // . . .
/// let mut game = Game::new(Rules::CLASSIC, Mark::X);
/// for (row, col) in [(0, 0), (1, 1), (0, 1)] {
///     game.play(Cell::new(row, col))?;
/// }
/// let analysis = analyze(&game, Budget::steps(10_000)).expect("the game is open");
/// assert_eq!((analysis.value, analysis.best), (Value::Draw, Cell::new(0, 2)));
/// assert_eq!(analysis.reason.describe(game.rules()), "blocks the top row");
/// # Ok::<(), tictactoe::MoveError>(())
/// ```
pub fn analyze(game: &Game, budget: Budget<'_>) -> Option<Analysis> {
    if game.outcome() != Outcome::Open {
        return None;
    }
    let meter = &mut Meter::new(budget);
    let best = Thinking::new(game, Aim::Explain, &mut Rng::with_seed(0), meter).best_move(meter)?;
    Some(Analysis::new(best, Reason::of(game, best), meter.nodes))
}

/// `game` must be open.
fn study(game: &Game, scope: Scope, budget: Budget<'_>) -> Option<Study> {
    let meter = &mut Meter::new(budget);
    Thinking::new(game, Aim::Explain, &mut Rng::with_seed(0), meter).study(scope, meter)
}
