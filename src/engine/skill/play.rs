//! How a [`Skill`] chooses a move. It plays each move as one of the two [`Level`]s that it lies between,
//! and the lower skills also overlook what is on the board.

use fastrand::Rng;

use super::{HIGHEST_LEVEL, LOWEST_LEVEL, Skill};
use crate::{
    Budget, Cell, Game, Level, LineKind,
    engine::{k_in_a_row::levels, retrograde::SolvedMoves, tables::Tables, tactics, ultimate},
    rules::GameKind,
};

/// The skill that plays every move as medium. The lowest plays as easy, and the highest as the expert.
const ALWAYS_MEDIUM: u8 = 8;
/// The skill that plays every move as hard. From here on no immediate threat is overlooked.
const ALWAYS_HARD: u8 = 14;

/// How often the lowest skill overlooks a plain threat. Easy overlooks half of them.
const MAX_OVERSIGHT_RATE: f64 = 0.75;
/// A plain threat has a difficulty of 1, and one on a diagonal has this much more.
const DIAGONAL_DIFFICULTY: f64 = 0.5;
/// The difficulty added by each cell that lies between the last move and the block.
const DIFFICULTY_PER_CELL: f64 = 0.25;

/// The steps that the first skill above [`ALWAYS_HARD`] may spend on a move.
const FIRST_STEP_LIMIT: u64 = 1_000;
/// Each skill after that may spend this many times more.
const STEP_LIMIT_GROWTH: u64 = 3;

impl Skill {
    /// The move that an opponent of this skill plays, or `None` if the game is over.
    ///
    /// `seed` varies the play. With a budget of [steps](Budget::steps), one seed always gives one move.
    /// Only the highest levels use much of the budget.
    pub fn choose_move(self, game: &Game, seed: u64, budget: Budget<'_>) -> Option<Cell> {
        if game.is_over() {
            return None;
        }
        let rng = &mut Rng::with_seed(seed);
        let level = self.level_for_one_move(rng);
        let budget = match level {
            // More cores must not make a level stronger.
            Level::Expert => budget.at_most(self.expert_step_limit()).on_threads(1),
            _ => budget,
        };
        let oversight_rate = self.oversight_rate();
        match game.kind() {
            GameKind::KInARow(_) => k_in_a_row_move(game, level, oversight_rate, rng, budget),
            GameKind::Ultimate(position) if level == Level::Easy => {
                ultimate::small_board_move(position, oversight_rate, rng)
            }
            GameKind::Ultimate(position) => {
                ultimate::choose_move(position, level, &mut Tables::default(), rng, budget)
            }
            GameKind::Vanishing | GameKind::Misere => {
                let moves = SolvedMoves::of(game, &mut Default::default());
                // Here an oversight is a move that is made without looking ahead.
                if rng.f64() < oversight_rate {
                    moves.choose_within(0, rng)
                } else {
                    moves.choose(level, rng)
                }
            }
        }
    }

    /// The level below this skill or the one above it. The nearer one is the more likely.
    fn level_for_one_move(self, rng: &mut Rng) -> Level {
        let (lower, upper, skills_between) = match self.level {
            ..ALWAYS_MEDIUM => (Level::Easy, Level::Medium, LOWEST_LEVEL..ALWAYS_MEDIUM),
            ALWAYS_MEDIUM..ALWAYS_HARD => (Level::Medium, Level::Hard, ALWAYS_MEDIUM..ALWAYS_HARD),
            ALWAYS_HARD.. => (Level::Hard, Level::Expert, ALWAYS_HARD..HIGHEST_LEVEL),
        };
        if rng.u8(skills_between) < self.level {
            upper
        } else {
            lower
        }
    }

    /// How often it overlooks a plain threat. The rate falls quickly at first and then slowly, because
    /// the better the rest of the play is, the more games one oversight decides.
    fn oversight_rate(self) -> f64 {
        let below_hard = f64::from(ALWAYS_HARD.saturating_sub(self.level));
        let weakness = below_hard / f64::from(ALWAYS_HARD - LOWEST_LEVEL);
        MAX_OVERSIGHT_RATE * weakness * weakness * weakness
    }

    /// The most steps for a move that it plays as the expert, which limits how far it looks ahead.
    fn expert_step_limit(self) -> u64 {
        if self.level == HIGHEST_LEVEL {
            return u64::MAX;
        }
        let skills_after_first = self.level.saturating_sub(ALWAYS_HARD + 1);
        FIRST_STEP_LIMIT * STEP_LIMIT_GROWTH.pow(skills_after_first.into())
    }
}

/// Takes a win, or else blocks a threat that it notices, or else plays on as `level`.
fn k_in_a_row_move(
    game: &Game,
    level: Level,
    oversight_rate: f64,
    rng: &mut Rng,
    budget: Budget<'_>,
) -> Option<Cell> {
    if let Some(win) = rng.choice(tactics::winning_cells(game, game.turn())) {
        return Some(win);
    }
    let threats = tactics::winning_cells(game, game.turn().other());
    let is_noticed = |&block: &Cell| {
        let rate = oversight_rate * difficulty(game, block);
        // As odds, so that a harder threat is missed more often but never always.
        rng.f64() * (rate + 1.0 - oversight_rate) >= rate
    };
    let noticed = threats.iter().copied().find(is_noticed);
    noticed.or_else(|| {
        levels::unforced_move(game, level, &threats, &mut Tables::default(), rng, budget)
    })
}

/// By how much the odds of overlooking the opponent's threat on `block` are multiplied.
fn difficulty(game: &Game, block: Cell) -> f64 {
    let is_straight = game
        .lines_made(block, game.turn().other())
        .any(|line| matches!(line.kind(), LineKind::Row | LineKind::Column));
    let distance = |last: &Cell| last.chebyshev_distance(block);
    let cells_between = game.moves().last().map_or(0, distance).saturating_sub(1);
    let for_direction = if is_straight {
        0.0
    } else {
        DIAGONAL_DIFFICULTY
    };
    1.0 + for_direction + DIFFICULTY_PER_CELL * cells_between as f64
}
