//! Generates a puzzle. Two weak players play until a plausible move would lose in the wanted number of
//! moves. The prover then checks that the position after it has no shorter win, and only one solution.
//!
//! All the work is counted in steps, so a seed gives the same puzzle on any machine.

use fastrand::Rng;

use crate::{
    Budget, Cell, Game, Mark, Outcome, RatedMove, Rules, Worth,
    engine::{
        budget::{NodeCounter, OutOfBudget},
        gomoku::{GomokuConfig, GomokuSearch},
        prover::Prover,
        search_table::SearchTable,
        side::Side,
        tactics::{self, PlayingStyle},
    },
};

/// For each length of puzzle, its square boards as a side and a k. The seed picks one.
const BOARDS: [(u32, &[(usize, usize)]); 5] = [
    (2, &[(3, 3), (3, 3), (5, 4)]),
    (3, &[(5, 4), (6, 4)]),
    (4, &[(6, 4), (7, 5)]),
    (5, &[(7, 5), (8, 5)]),
    (6, &[(8, 5), (9, 5)]),
];

/// The players' budget for a move is this, times the puzzle's length.
const STEPS_PER_MOVE: u64 = 100;
/// How many moves they rate.
const PLAUSIBLE_MOVES: usize = 28;
/// They pick at random among this many of the best.
const GOOD_MOVES: usize = 3;
/// A game is abandoned after this many turns in a row with no win or loss longer than two moves.
const MAX_DULL_MOVES: u32 = 3;
/// A position that takes longer to check is skipped. It would be too hard for a person, too.
const MAX_CHECKING_STEPS: u64 = 30_000;

/// The size of the prover's table, in steps of a budget.
const TABLE_STEPS: u64 = 1 << 17;

/// A position with X to move, and its only solution. `None` if there are no puzzles of that length, or the
/// budget runs out.
pub fn generate(length: u32, seed: u64, counter: &mut NodeCounter) -> Option<(Game, Cell)> {
    let rng = &mut Rng::with_seed(seed ^ u64::from(length) << u32::BITS);
    let rules = pick_board(length, rng)?;
    loop {
        if let Some(puzzle) = find_in_one_game(rules, length, rng, counter).ok()? {
            return Some(puzzle);
        }
    }
}

pub fn pick_board(length: u32, rng: &mut Rng) -> Option<Rules> {
    let (_, boards) = BOARDS.into_iter().find(|&(own, _)| own == length)?;
    let (side, k) = pick(boards, rng);
    Rules::new(side, side, k).ok()
}

fn find_in_one_game(
    rules: Rules,
    length: u32,
    rng: &mut Rng,
    counter: &mut NodeCounter,
) -> Result<Option<(Game, Cell)>, OutOfBudget> {
    let (mut game, steps) = (opening(rules, rng), STEPS_PER_MOVE * u64::from(length));
    let mut dull_moves = 0;
    while game.outcome() == Outcome::Open && dull_moves < MAX_DULL_MOVES {
        counter.spend(steps)?;
        let moves = plausible_moves(&game, steps, rng);
        let is_dull = moves
            .iter()
            .all(|rated| rated.worth.distance().is_none_or(|moves| moves <= 2));
        dull_moves = if is_dull { dull_moves + 1 } else { 0 };
        // The search finds some win, which may be longer than the quickest.
        let mut mistakes = moves
            .iter()
            .filter(|rated| matches!(rated.worth, Worth::LosesIn(moves) if moves >= length));
        if let Some(puzzle) = mistakes.find_map(|mistake| puzzle_after(&game, mistake.cell, length))
        {
            return Ok(Some(puzzle));
        }
        let open = moves
            .iter()
            .filter(|rated| rated.worth.distance().is_none_or(|moves| moves > length));
        let good: Vec<Cell> = open.take(GOOD_MOVES).map(|rated| rated.cell).collect();
        let is_won = moves
            .first()
            .is_some_and(|best| matches!(best.worth, Worth::WinsIn(moves) if moves <= length));
        if is_won || good.is_empty() || game.play(pick(&good, rng)).is_err() {
            break;
        }
    }
    Ok(None)
}

/// Drawing a `usize` would differ between machines of 32 and 64 bits.
pub fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[usize::from(rng.u8(..items.len() as u8))]
}

/// The first moves are random, so that no two games are alike.
fn opening(rules: Rules, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules, Mark::X);
    let max_moves = (rules.area() / 3) as u8;
    for _ in 0..rng.u8(max_moves / 2..=max_moves) {
        if game.play(casual_move(&game, rng)).is_err() {
            break;
        }
    }
    game
}

/// Any of the few cells that look best, unless there is a line to complete or to block. A cell must be free.
pub fn casual_move(game: &Game, rng: &mut Rng) -> Cell {
    const CHOICES: usize = 8;
    let urgent = [game.turn(), game.turn().other()].map(|mark| tactics::winning_cells(game, mark));
    let urgent = urgent.into_iter().find(|cells| !cells.is_empty());
    let cells = urgent.unwrap_or_else(|| tactics::ranked_cells(game, PlayingStyle::VARIED, rng));
    pick(&cells[..cells.len().min(CHOICES)], rng)
}

/// The moves that a person would think of, as a quick search rates them, best first.
fn plausible_moves(game: &Game, steps: u64, rng: &mut Rng) -> Vec<RatedMove> {
    let config = GomokuConfig {
        is_aggressive: true,
        ..GomokuConfig::full_strength(rng.u64(..))
    };
    let table = &mut SearchTable::new(steps);
    let counter = &mut NodeCounter::new(Budget::steps(steps));
    let mut search = GomokuSearch::new(game, config, table, counter);
    let cells = search.plausible_moves(PLAUSIBLE_MOVES);
    search.rate_moves(&cells)
}

fn puzzle_after(game: &Game, mistake: Cell, length: u32) -> Option<(Game, Cell)> {
    let mut game = game.clone();
    game.play(mistake).ok()?;
    if game.turn() != Mark::X {
        game.swap_marks();
    }
    let solution = only_solution(&game, length)?;
    Some((game, solution))
}

/// The move that wins in exactly `length`, if there is just one. `None` if X must block,
/// because anyone would find that move.
fn only_solution(game: &Game, length: u32) -> Option<Cell> {
    if !tactics::winning_cells(game, game.turn().other()).is_empty() {
        return None;
    }
    let (mut prover, cells) = prover_for(game)?;
    let counter = &mut NodeCounter::new(Budget::steps(MAX_CHECKING_STEPS));
    let (distance, solution) = prover.shortest_win(Side::Us, length, counter).ok()?;
    if distance != Some(length) {
        return None;
    }
    for cell in cells.into_iter().filter(|&cell| cell != solution) {
        if prover
            .wins_after(cell, Side::Us, length - 1, counter)
            .ok()?
        {
            return None;
        }
    }
    Some(solution)
}

/// A prover that answers in the same way whatever the caller's budget, and the free cells in its order.
pub fn prover_for(game: &Game) -> Option<(Prover, Vec<Cell>)> {
    let cells = tactics::ranked_cells(game, PlayingStyle::DETERMINISTIC, &mut Rng::with_seed(0));
    let prover = Prover::new(game, &cells, &NodeCounter::new(Budget::steps(TABLE_STEPS)))?;
    Some((prover, cells))
}
