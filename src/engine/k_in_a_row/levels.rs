//! How each [`Level`] plays k in a row. The weaker ones make mistakes that people make.

use fastrand::Rng;

use super::expert_move;
use crate::{
    Budget, Cell, Game, Level,
    engine::{
        budget::TimeManager,
        gomoku::{GomokuConfig, GomokuSearch},
        level::HARD_LAPSE_RATE,
        search_table::SearchTable,
        tables::Tables,
        tactics::{self, PlayingStyle},
    },
};

/// Easy picks at random among this many of the best-looking cells.
const EASY_CANDIDATES: usize = 8;
const HARD_PLIES: i32 = 1;
/// The network judges too well for this level, so its scores are blurred.
const HARD_NOISE: u32 = 600;
const HARD_BUDGET_SHARE: f64 = 0.1;
const OPENING_PLIES: usize = 8;
const MIN_AREA_WITH_OPENING: usize = 7 * 7;

/// The move of `level` in a game that is not over. Only the expert uses the `tables`.
pub fn choose_move(
    game: &Game,
    level: Level,
    tables: &mut Tables,
    rng: &mut Rng,
    budget: Budget<'_>,
) -> Option<Cell> {
    if let Some(win) = rng.choice(tactics::winning_cells(game, game.turn())) {
        return Some(win);
    }
    let threats = tactics::winning_cells(game, game.turn().other());
    if !threats.is_empty() && (level > Level::Easy || rng.bool()) {
        return rng.choice(threats);
    }
    unforced_move(game, level, &threats, tables, rng, budget)
}

/// The move of `level` when it sees nothing to win or to block. `overlooked` are the blocks that it missed.
pub fn unforced_move(
    game: &Game,
    level: Level,
    overlooked: &[Cell],
    tables: &mut Tables,
    rng: &mut Rng,
    budget: Budget<'_>,
) -> Option<Cell> {
    let best_looking = |style, count, rng: &mut Rng| {
        // The ranking favours a block, so it would find the ones that were missed.
        let mut cells = tactics::ranked_cells(game, style, rng);
        cells.retain(|cell| !overlooked.contains(cell));
        cells.truncate(count);
        cells
    };
    let cell = match level {
        Level::Easy => {
            let cells = best_looking(PlayingStyle::DETERMINISTIC, EASY_CANDIDATES, rng);
            rng.choice(cells)
        }
        // A search would find them too.
        _ if !overlooked.is_empty() => best_looking(PlayingStyle::AGGRESSIVE, 1, rng).pop(),
        Level::Hard if is_opening(game) || rng.f64() >= HARD_LAPSE_RATE => {
            shallow_search(game, rng, budget)
        }
        Level::Medium | Level::Hard => best_looking(PlayingStyle::AGGRESSIVE, 1, rng).pop(),
        Level::Expert => expert_move(game, rng.get_seed(), tables, budget),
    };
    cell.or(overlooked.last().copied())
}

/// Hard has no lapses in the opening of a large board, where a person would have none either.
fn is_opening(game: &Game) -> bool {
    game.moves().len() < OPENING_PLIES && game.rules().area() >= MIN_AREA_WITH_OPENING
}

fn shallow_search(game: &Game, rng: &mut Rng, budget: Budget<'_>) -> Option<Cell> {
    let candidates = tactics::natural_moves(
        game,
        &tactics::ranked_cells(game, PlayingStyle::VARIED, rng),
    );
    let config = GomokuConfig {
        max_plies: HARD_PLIES,
        noise: HARD_NOISE,
        is_aggressive: true,
        refines_wins: false,
        ..GomokuConfig::full_strength(rng.u64(..))
    };
    let table = &mut SearchTable::new(0);
    let manager = &mut TimeManager::new(budget);
    manager.start_task(HARD_BUDGET_SHARE, u64::MAX);
    let best = GomokuSearch::new(game, config, table, manager).best_move(&candidates)?;
    Some(best.cell)
}
