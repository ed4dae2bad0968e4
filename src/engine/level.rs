//! The opponent's levels, each erring in a way that people do.

use std::{error::Error, fmt, str::FromStr};

use fastrand::Rng;

use super::{
    Aim, Budget, Meter, Thinking,
    search::{Search, Style},
    sight::{self, Temper},
    table::Transpositions,
};
use crate::{Cell, Game, Outcome};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Takes a win, but misses half of its blocks.
    Easy,
    /// Wins and blocks, but does not see a fork coming.
    Medium,
    /// Sees forks coming, but now and then forgets to look.
    Hard,
    /// Never gives away a value that it can prove, and sets traps.
    Expert,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        })
    }
}

/// Case does not matter.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let is_named = |level: &Self| level.to_string().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(is_named).ok_or(ParseLevelError)
    }
}

/// A text is not the name of a [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseLevelError;

impl fmt::Display for ParseLevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a level is easy, medium, hard or expert")
    }
}

impl Error for ParseLevelError {}

/// The share of its moves on which hard forgets to look.
pub const HARD_LAPSES: f64 = 0.1;
const HARD_PLIES: i32 = 1;
/// Of the budget.
const HARD_SHARE: f64 = 0.1;
/// Of both sides.
const OPENING_MOVES: usize = 8;
const SMALLEST_WITH_AN_OPENING: usize = 7 * 7;

/// The move that `level` plays, or `None` if the game is over.
///
/// `seed` varies the play. With a budget of [steps](Budget::steps), one seed always gives one move.
pub fn choose_move(game: &Game, level: Level, seed: u64, budget: Budget<'_>) -> Option<Cell> {
    if game.outcome() != Outcome::Open {
        return None;
    }
    let mut rng = Rng::with_seed(seed);
    if let Some(win) = rng.choice(sight::wins(game, game.turn())) {
        return Some(win);
    }
    let mut threats = sight::wins(game, game.turn().other());
    if !threats.is_empty() && (level > Level::Easy || rng.bool()) {
        return rng.choice(threats);
    }
    match level {
        Level::Easy => {
            // What it has overlooked must not draw it there anyway.
            let mut cells = sight::promising(game, Temper::STEADY, &mut rng);
            cells.retain(|cell| !threats.contains(cell));
            cells.truncate(8);
            rng.choice(cells).or(threats.pop())
        }
        Level::Hard if is_opening(game) || rng.f64() >= HARD_LAPSES => {
            short_search(game, &mut rng, budget)
        }
        Level::Medium | Level::Hard => sight::promising(game, Temper::EAGER, &mut rng)
            .first()
            .copied(),
        Level::Expert => {
            let meter = &mut Meter::new(budget);
            let best = Thinking::new(game, Aim::Play, &mut rng, meter).best_move(meter)?;
            Some(best.cell)
        }
    }
}

/// On a board that is large enough to have an opening. Nobody's mind wanders that early.
fn is_opening(game: &Game) -> bool {
    game.moves().len() < OPENING_MOVES && game.rules().area() >= SMALLEST_WITH_AN_OPENING
}

fn short_search(game: &Game, rng: &mut Rng, budget: Budget<'_>) -> Option<Cell> {
    let candidates = sight::natural(game, &sight::promising(game, Temper::VARIED, rng));
    let style = Style {
        plies: HARD_PLIES,
        seed: rng.u64(..),
        is_bold: true,
        wants_proofs: false,
    };
    let (table, meter) = (&mut Transpositions::new(0), &mut Meter::new(budget));
    meter.allow(HARD_SHARE, u64::MAX);
    let best = Search::new(game, style, table, meter).best_move(&candidates)?;
    Some(best.cell)
}
