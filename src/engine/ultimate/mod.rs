//! The engine for Ultimate: alpha-beta on bitboards. Monte Carlo tree search did far worse in the same
//! time, because its random play-outs do not know what a small board is worth.

mod correction;
pub mod evaluator;
pub mod features;
mod move_order;
mod negamax;
pub mod network;
pub mod node;
pub mod parameters;
mod root;

use fastrand::Rng;
pub use negamax::UltimateSearch;
pub use root::UltimateConfig;

use super::{
    budget::TimeManager,
    lazy_smp::{self, SearchThread},
    tables::Tables,
};
use crate::{
    Analysis, Budget, Cell, Level, Scope,
    rules::ultimate::{UltimatePosition, UltimateSquare},
};

/// `position` must be an open game.
pub fn analyze(
    position: UltimatePosition,
    scope: Scope,
    tables: &mut Tables,
    budget: Budget<'_>,
) -> Option<Analysis> {
    let manager = &mut TimeManager::new(budget);
    let analysis = on_threads(tables, manager, |thread, tables, manager| {
        if thread.only_rates_moves(scope) {
            let moves =
                thread.rotated(position.legal_squares().map(UltimateSquare::cell).collect());
            let table = tables.search_table(manager.estimated_steps());
            UltimateSearch::new(table, manager).rate_moves(position, &moves);
            return None;
        }
        analyze_on(thread, position, scope, tables, manager)
    })?;
    Some(analysis.with_nodes(manager.nodes))
}

fn on_threads<T>(
    tables: &mut Tables,
    manager: &mut TimeManager,
    work: impl Fn(SearchThread, &mut Tables, &mut TimeManager) -> T + Sync,
) -> T {
    let grow = |tables: &mut Tables, manager: &TimeManager| {
        tables.search_table(manager.estimated_steps());
    };
    lazy_smp::on_threads(tables, manager, grow, work)
}

fn analyze_on(
    thread: SearchThread,
    position: UltimatePosition,
    scope: Scope,
    tables: &mut Tables,
    manager: &mut TimeManager,
) -> Option<Analysis> {
    manager.limit_to_share(scope.best_move_share());
    let mut search = UltimateSearch::new(tables.search_table(manager.estimated_steps()), manager);
    let best = search.best_move(
        position,
        UltimateConfig {
            thread,
            ..UltimateConfig::FULL_STRENGTH
        },
        &mut Rng::with_seed(0),
    )?;
    let line = search.principal_variation(position, best.cell);
    let mut others = Vec::new();
    if scope == Scope::EveryMove {
        search.manager.limit_to_share(1.0);
        let cells = position.legal_squares().map(UltimateSquare::cell);
        let cells: Vec<Cell> = cells.filter(|&cell| cell != best.cell).collect();
        others = search.rate_moves(position, &cells);
    }
    let mut analysis = Analysis::new(best, line, others);
    if analysis.best != best.cell {
        analysis.line = search.principal_variation(position, analysis.best);
    }
    tables.note_result(analysis.value, manager);
    Some(analysis)
}

/// Only the expert uses the `kept` tables, or several threads. With them a weaker level would see further than it is meant to.
pub fn choose_move(
    position: UltimatePosition,
    level: Level,
    kept: &mut Tables,
    rng: &mut Rng,
    budget: Budget<'_>,
) -> Option<Cell> {
    let (max_plies, noise, tables, threads) = match level {
        Level::Easy => return easy_move(position, rng).map(UltimateSquare::cell),
        Level::Medium => (1, 820, &mut Tables::default(), 1),
        Level::Hard => (3, 200, &mut Tables::default(), 1),
        // Just enough noise to vary its openings.
        Level::Expert => (i32::MAX, 4, kept, budget.threads),
    };
    // A shallow search needs only a small table.
    let max_nodes = 9_u64.saturating_pow(max_plies.unsigned_abs());
    let (manager, seed) = (
        &mut TimeManager::new(budget.on_threads(threads)),
        rng.get_seed(),
    );
    let best = on_threads(tables, manager, |thread, tables, manager| {
        let config = UltimateConfig {
            max_plies,
            noise,
            shortens_wins: level == Level::Expert,
            thread,
        };
        let table = tables.search_table(manager.estimated_steps().min(max_nodes));
        UltimateSearch::new(table, manager).best_move(position, config, &mut thread.rng(seed))
    })?;
    tables.note_result(best.value, manager);
    Some(best.cell)
}

/// Takes a win, takes a small board half of the time, and ignores where it sends the opponent.
fn easy_move(position: UltimatePosition, rng: &mut Rng) -> Option<UltimateSquare> {
    let mut squares: Vec<UltimateSquare> = position.legal_squares().collect();
    rng.shuffle(&mut squares);
    let takes_boards = rng.bool();
    squares.into_iter().max_by_key(|&square| {
        let takes_a_board = takes_boards && position.wins_small_board(square);
        (position.wins_game(square), takes_a_board)
    })
}

/// Looks only at the small board that it plays in, and so ignores where it sends the opponent. It takes
/// that board or blocks a line there, except that it overlooks both at `oversight_rate`.
pub fn small_board_move(
    position: UltimatePosition,
    oversight_rate: f64,
    rng: &mut Rng,
) -> Option<Cell> {
    let mut squares: Vec<UltimateSquare> = position.legal_squares().collect();
    rng.shuffle(&mut squares);
    let is_alert = rng.f64() >= oversight_rate;
    let best = squares.into_iter().max_by_key(|&square| {
        let takes = is_alert && position.wins_small_board(square);
        let blocks = is_alert && position.passed().wins_small_board(square);
        (position.wins_game(square), takes, blocks)
    });
    best.map(UltimateSquare::cell)
}

#[cfg(test)]
mod tests {
    use super::{evaluator::UltimateEvaluator, network::NETWORK, node::UltimateNode, *};
    use crate::rules::ultimate::Tiebreak;

    #[test]
    fn a_node_that_moves_have_led_to_has_the_hash_the_depth_and_the_score_of_a_new_root() {
        let rng = &mut Rng::with_seed(1);
        let [mut updated, mut fresh] = [(); 2].map(|()| UltimateEvaluator::new(&NETWORK));
        for _ in 0..20 {
            let mut node = UltimateNode::root(UltimatePosition::new(Tiebreak::None));
            while !node.position.is_over() {
                let root = UltimateNode::root(node.position);
                assert_eq!(node.hash(), root.hash());
                assert_eq!(node.depth_to_end(), root.depth_to_end());
                assert_eq!(updated.evaluate(&node), fresh.evaluate(&root));
                let squares: Vec<UltimateSquare> = node.position.legal_squares().collect();
                node = node.child(rng.choice(squares).unwrap());
            }
        }
    }

    #[test]
    fn a_kept_table_saves_work_two_moves_down_the_expected_line() {
        let search = |position, max_plies, tables: &mut Tables| {
            let manager = &mut TimeManager::new(Budget::steps(1_000_000));
            let mut search = UltimateSearch::new(tables.search_table(1 << 16), manager);
            let config = UltimateConfig {
                max_plies,
                ..UltimateConfig::FULL_STRENGTH
            };
            let best = search.best_move(position, config, &mut Rng::with_seed(0));
            let line = search.principal_variation(position, best.unwrap().cell);
            (line, manager.nodes)
        };
        let mut position = UltimatePosition::new(Tiebreak::MostBoards);
        let kept = &mut Tables::default();
        for &cell in &search(position, 8, kept).0[..2] {
            position.play(UltimateSquare::of(cell));
        }
        let (_, few_nodes) = search(position, 6, kept);
        let (_, many_nodes) = search(position, 6, &mut Tables::default());
        assert!(few_nodes < many_nodes, "{few_nodes} of {many_nodes}");
    }
}
