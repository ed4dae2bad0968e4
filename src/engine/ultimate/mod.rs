//! The engine for Ultimate: alpha-beta on bit boards. A tree search with random play-outs did far
//! worse in the same time, since the judgement here knows what small boards are worth.

mod judgement;
mod root;
mod search;
mod sight;

use fastrand::Rng;
use search::Search;
use sight::Sight;

use super::{Budget, Level, Meter, RatedMove, Reason, Scope, Study, Value, Worth, study::Ranking};
use crate::{
    Cell,
    rules::variants::{small_board::UltimateSquare, ultimate::UltimatePosition},
};

/// `boards` must be an open game.
pub fn study(boards: UltimatePosition, scope: Scope, budget: Budget<'_>) -> Option<Study> {
    let meter = &mut Meter::new(budget);
    meter.confine_to(scope.share_of_the_best());
    let mut search = Search::new(Sight::EXACT, meter);
    let rated = |(square, worth): (UltimateSquare, Worth)| RatedMove {
        cell: square.cell(),
        worth,
    };
    let best = search.best_move(boards, &mut Rng::with_seed(0))?;
    let mut line = search.line(boards, best.0);
    let mut others = Vec::new();
    if scope == Scope::EveryMove {
        search.meter.confine_to(1.0);
        others = search.rate_all_but(best.0, boards);
    }
    let moves = Ranking::new(rated(best), others.into_iter().map(rated).collect());
    let square = boards
        .legal_squares()
        .find(|square| square.cell() == moves.best().cell)?;
    if square != best.0 {
        line = search.line(boards, square);
    }
    let reason = reason(boards, square, moves.best().worth.value());
    Some(Study::new(moves, line, reason, meter.nodes))
}

fn reason(boards: UltimatePosition, square: UltimateSquare, value: Value) -> Reason {
    let mut after = boards;
    after.play(square);
    match value {
        _ if after.is_lost() => Reason::WinsGame,
        Value::Unknown if boards.wins_small_board(square) => Reason::TakesBoard,
        _ => Reason::for_value(value),
    }
}

pub fn choose_move(
    boards: UltimatePosition,
    level: Level,
    rng: &mut Rng,
    budget: Budget<'_>,
) -> Option<Cell> {
    let sight = match level {
        Level::Easy => return childs_move(&boards, rng).map(UltimateSquare::cell),
        Level::Medium => Sight::MEDIUM,
        Level::Hard => Sight::HARD,
        Level::Expert => Sight::EXPERT,
    };
    let (square, _) = Search::new(sight, &mut Meter::new(budget)).best_move(boards, rng)?;
    Some(square.cell())
}

/// Takes a win, and a small board half of the time, and never asks where it sends the opponent.
fn childs_move(boards: &UltimatePosition, rng: &mut Rng) -> Option<UltimateSquare> {
    let mut squares: Vec<UltimateSquare> = boards.legal_squares().collect();
    rng.shuffle(&mut squares);
    let is_looking = rng.bool();
    squares.into_iter().max_by_key(|&square| {
        let mut after = *boards;
        after.play(square);
        (
            after.is_lost(),
            is_looking && boards.wins_small_board(square),
        )
    })
}
