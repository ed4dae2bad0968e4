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
    rules::variants::{spot::Spot, ultimate::Boards},
};

/// `boards` must be an open game.
pub fn study(boards: Boards, scope: Scope, budget: Budget<'_>) -> Option<Study> {
    let meter = &mut Meter::new(budget);
    meter.confine_to(scope.share_of_the_best());
    let mut search = Search::new(Sight::EXACT, meter);
    let rated = |(spot, worth): (Spot, Worth)| RatedMove {
        cell: spot.cell(),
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
    let spot = boards
        .spots()
        .find(|spot| spot.cell() == moves.best().cell)?;
    if spot != best.0 {
        line = search.line(boards, spot);
    }
    let reason = reason(boards, spot, moves.best().worth.value());
    Some(Study::new(moves, line, reason, meter.nodes))
}

fn reason(boards: Boards, spot: Spot, value: Value) -> Reason {
    let mut after = boards;
    after.play(spot);
    match value {
        _ if after.is_lost() => Reason::WinsGame,
        Value::Unknown if boards.would_win_a_board(spot) => Reason::TakesBoard,
        _ => Reason::for_value(value),
    }
}

pub fn choose_move(
    boards: Boards,
    level: Level,
    rng: &mut Rng,
    budget: Budget<'_>,
) -> Option<Cell> {
    let sight = match level {
        Level::Easy => return childs_move(&boards, rng).map(Spot::cell),
        Level::Medium => Sight::MEDIUM,
        Level::Hard => Sight::HARD,
        Level::Expert => Sight::EXPERT,
    };
    let (spot, _) = Search::new(sight, &mut Meter::new(budget)).best_move(boards, rng)?;
    Some(spot.cell())
}

/// Takes a win, and a small board half of the time, and never asks where it sends the opponent.
fn childs_move(boards: &Boards, rng: &mut Rng) -> Option<Spot> {
    let mut spots: Vec<Spot> = boards.spots().collect();
    rng.shuffle(&mut spots);
    let is_looking = rng.bool();
    spots.into_iter().max_by_key(|&spot| {
        let mut after = *boards;
        after.play(spot);
        (
            after.is_lost(),
            is_looking && boards.would_win_a_board(spot),
        )
    })
}
