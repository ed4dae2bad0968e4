//! The positions among which a puzzle is looked for.

use fastrand::Rng;

use super::{PuzzleKind, gomoku, move_prover::Budgeted};
use crate::{
    Budget, Cell, Game, Mark, RatedMove, Rules, Value, Variant,
    engine::{
        budget::TimeManager,
        gomoku::{GomokuConfig, GomokuSearch},
        root,
        search_table::SearchTable,
        tactics::{casual_move, pick},
    },
    rules::{GameKind, ultimate::UltimateSquare},
};

/// Casual players hardly ever leave a win this long in k in a row, so the search must point to one.
const LONG_WIN: u32 = 4;
/// Its budget for a move is this, times the puzzle's length.
const STEPS_PER_MOVE: u64 = 100;
/// How many moves it rates.
const PLAUSIBLE_MOVES: usize = 28;
/// It plays on with one of this many of the best.
const GOOD_MOVES: usize = 3;
/// A game is abandoned after this many turns in a row with no win or loss longer than two moves.
const MAX_DULL_MOVES: u32 = 3;

/// The open positions that one game yields.
pub fn candidates(
    variant: Variant,
    kind: PuzzleKind,
    length: u32,
    rng: &mut Rng,
    manager: &mut TimeManager,
) -> Budgeted<Vec<Game>> {
    if let Some(rules) = gomoku::large_board(variant) {
        return gomoku::candidates(rules, kind, length, rng, manager);
    }
    if let (Variant::Standard(rules), PuzzleKind::Win, LONG_WIN..) = (variant, kind, length) {
        return after_mistakes(rules, length, rng, manager);
    }
    let (mut game, mut positions) = (Game::new(variant, Mark::X), Vec::new());
    while !game.is_over() {
        positions.push(game.clone());
        if game.play(next_move(&game, rng)).is_err() {
            break;
        }
    }
    Ok(positions)
}

/// In Ultimate, a random move that wins a small board if one does.
fn next_move(game: &Game, rng: &mut Rng) -> Cell {
    let mut moves = game.legal_moves();
    match game.kind() {
        GameKind::KInARow(_) => return casual_move(game, rng),
        GameKind::Ultimate(position) => {
            let wins_board = |&cell: &Cell| position.wins_small_board(UltimateSquare::of(cell));
            if moves.iter().any(wins_board) {
                moves.retain(wins_board);
            }
        }
        GameKind::Vanishing | GameKind::Misere => {}
    }
    pick(&moves, rng)
}

/// The positions after the plausible moves that lose in `length` or more. The search finds some win, which may
/// be longer than the quickest.
fn after_mistakes(
    rules: Rules,
    length: u32,
    rng: &mut Rng,
    manager: &mut TimeManager,
) -> Budgeted<Vec<Game>> {
    let (mut game, steps) = (opening(rules, rng), STEPS_PER_MOVE * u64::from(length));
    let (mut positions, mut dull_moves) = (Vec::new(), 0);
    manager.spend(1)?;
    while !game.is_over() && dull_moves < MAX_DULL_MOVES {
        manager.spend(steps)?;
        let moves = plausible_moves(&game, PLAUSIBLE_MOVES, steps, rng);
        let is_mistake =
            |rated: &&RatedMove| matches!(rated.value, Value::LosesIn(moves) if moves >= length);
        for mistake in moves.iter().filter(is_mistake) {
            let mut position = game.clone();
            positions.extend(position.play(mistake.cell).map(|()| position));
        }

        let is_dull = |rated: &RatedMove| rated.value.distance().is_none_or(|moves| moves <= 2);
        dull_moves = if moves.iter().all(is_dull) {
            dull_moves + 1
        } else {
            0
        };
        let is_won =
            |rated: &RatedMove| matches!(rated.value, Value::WinsIn(moves) if moves <= length);
        let open = moves
            .iter()
            .filter(|rated| rated.value.distance().is_none_or(|moves| moves > length));
        let good: Vec<Cell> = open.take(GOOD_MOVES).map(|rated| rated.cell).collect();
        if moves.iter().any(is_won) || good.is_empty() || game.play(pick(&good, rng)).is_err() {
            break;
        }
    }
    Ok(positions)
}

/// The first moves are casual, so that no two games are alike.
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

/// The `count` moves that a person would think of, as a quick search rates them, best first.
pub fn plausible_moves(game: &Game, count: usize, steps: u64, rng: &mut Rng) -> Vec<RatedMove> {
    let config = GomokuConfig {
        is_aggressive: true,
        ..GomokuConfig::full_strength(rng.u64(..))
    };
    let table = &mut SearchTable::new(steps);
    let manager = &mut TimeManager::new(Budget::steps(steps));
    let mut search = GomokuSearch::new(game, config, table, manager);
    let cells = search.plausible_moves(count);
    root::rate_moves(&mut search, &cells)
}
