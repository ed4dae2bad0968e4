//! The engine for Ultimate: alpha-beta on bit boards. A tree search with random play-outs did far
//! worse in the same time, since the judgement here knows what small boards are worth.

mod judgement;
mod search;

use fastrand::Rng;
use search::Search;

use super::{Analysis, Budget, Level, Meter, Reason, Value};
use crate::{
    Cell,
    rules::variants::ultimate::{Boards, Spot},
};

/// How many moves of both sides a player looks ahead, and how far its scores stray.
#[derive(Clone, Copy)]
struct Sight {
    depth: i32,
    blur: i32,
}

impl Sight {
    const MEDIUM: Self = Self {
        depth: 1,
        blur: 1500,
    };
    const HARD: Self = Self {
        depth: 3,
        blur: 300,
    };
    /// Just enough blur to vary its openings.
    const EXPERT: Self = Self {
        depth: i32::MAX,
        blur: 10,
    };
    const EXACT: Self = Self {
        depth: i32::MAX,
        blur: 0,
    };
}

/// `boards` must be an open game.
pub fn analyze(boards: Boards, budget: Budget<'_>) -> Option<Analysis> {
    let mut meter = Meter::new(budget);
    let (spot, value) = search(boards, Sight::EXACT, &mut Rng::with_seed(0), &mut meter)?;
    let mut after = boards;
    after.play(spot);
    let reason = match value {
        _ if after.is_lost() => Reason::WinsGame,
        Value::Win => Reason::ForcesWin,
        Value::Draw => Reason::HoldsDraw,
        Value::Loss => Reason::Resists,
        Value::Unknown if takes_board(&boards, spot) => Reason::TakesBoard,
        Value::Unknown => Reason::LooksStrongest,
    };
    Some(Analysis {
        value,
        best: spot.cell(),
        reason,
        nodes: meter.nodes.max(1),
    })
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
    search(boards, sight, rng, &mut Meter::new(budget)).map(|(spot, _)| spot.cell())
}

/// Takes a win, and a small board half of the time, and never asks where it sends the opponent.
fn childs_move(boards: &Boards, rng: &mut Rng) -> Option<Spot> {
    let mut spots: Vec<Spot> = boards.spots().collect();
    rng.shuffle(&mut spots);
    let is_looking = rng.bool();
    spots.into_iter().max_by_key(|&spot| {
        let mut after = *boards;
        after.play(spot);
        (after.is_lost(), is_looking && takes_board(boards, spot))
    })
}

fn takes_board(boards: &Boards, spot: Spot) -> bool {
    boards
        .mover
        .marks(spot.board)
        .completing()
        .contains(spot.place)
}

fn search(
    boards: Boards,
    Sight { depth, blur }: Sight,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Option<(Spot, Value)> {
    if !boards.can_be_won() {
        return Some((boards.spots().next()?, Value::Draw));
    }
    let most_entries = 9_u64.saturating_pow(depth.unsigned_abs());
    Search::new(most_entries, meter).best_move(boards, depth, blur, rng)
}
