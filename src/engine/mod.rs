//! The computer player, and the coach.
//!
//! Two tools share the work. [`proof`] settles a position exactly when few cells still matter.
//! [`search`] plays any board by judgement, and proves the wins that consist of threats.
//! The other games have their own: [`exact`] solves the small ones, and [`ultimate`] searches its game.

mod any_game;
mod budget;
mod exact;
mod level;
mod proof;
mod reason;
mod search;
mod side;
mod sight;
mod table;
mod ultimate;

pub use budget::Budget;
use budget::Meter;
use fastrand::Rng;
pub use level::{Level, ParseLevelError, choose_move};
use proof::{Prover, Verdict};
pub use reason::Reason;
use sight::Temper;

use crate::{Cell, Game, Outcome};

/// What best play by both sides leads to, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Proved to win against any defence.
    Win,
    /// Proved that neither side can force a win.
    Draw,
    /// Proved to lose whatever it plays.
    Loss,
    /// Nothing was proved within the budget.
    Unknown,
}

/// What [`analyze`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The position's value for the side to move.
    pub value: Value,
    /// A move that keeps that value.
    pub best: Cell,
    /// What the move does.
    pub reason: Reason,
    /// How many positions were visited.
    pub nodes: u64,
}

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
    let mut meter = Meter::new(budget);
    let (best, value) = think(game, Aim::Explain, &mut Rng::with_seed(0), &mut meter)?;
    Some(Analysis {
        value,
        best,
        reason: Reason::of(game, best, value),
        nodes: meter.nodes.max(1),
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// Stop as soon as the value is known.
    Explain,
    /// Vary the moves, and spend what is left on traps.
    Play,
}

/// The share of the budget that goes to a proof before judgement takes over.
const PROOF_SHARE: f64 = 0.8;

/// The best move of an open game, and its value.
fn think(game: &Game, aim: Aim, rng: &mut Rng, meter: &mut Meter) -> Option<(Cell, Value)> {
    if let Some(&win) = sight::wins(game, game.turn()).first() {
        return Some((win, Value::Win));
    }
    if let [block, _, ..] = sight::wins(game, game.turn().other())[..] {
        return Some((block, Value::Loss));
    }
    let candidates = sight::promising(
        game,
        if aim == Aim::Play {
            Temper::VARIED
        } else {
            Temper::STEADY
        },
        rng,
    );
    if !game.can_be_won() {
        return Some((*candidates.first()?, Value::Draw));
    }
    let mut prover = Prover::new(game, &candidates, meter);
    let mut safe = None;
    if let Some(prover) = &mut prover {
        match prover.settle(PROOF_SHARE, meter) {
            Verdict::Proved(cell, Value::Draw) if aim == Aim::Play => {
                return Some((
                    prover.trappiest(&candidates, meter).unwrap_or(cell),
                    Value::Draw,
                ));
            }
            Verdict::Proved(cell, value) => return Some((cell, value)),
            Verdict::AtLeastDraws(cell) => safe = Some(cell),
            Verdict::Unproved => {}
        }
    }
    meter.allow(if safe.is_some() { 0.95 } else { 1.0 }, u64::MAX);
    let (best, value) = search::best_move(game, &candidates, i32::MAX, rng.u64(..), meter)?;
    meter.allow(1.0, u64::MAX);
    Some(match (safe, prover) {
        // A guess must not give away the draw that is in hand.
        (Some(safe), Some(mut prover)) if value != Value::Win => (
            if prover.is_safe(best, meter) {
                best
            } else {
                safe
            },
            value,
        ),
        _ => (best, value),
    })
}
