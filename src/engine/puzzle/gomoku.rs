//! What a puzzle on a large board needs beyond the others: a position from a game that is played well enough to
//! look real, and a win of the kind that its length teaches.

use fastrand::Rng;

use super::{PuzzleKind, candidates::plausible_moves, move_prover::Budgeted};
use crate::{
    Budget, Cell, Game, Mark, RatedMove, Rules, Value, Variant, analyze,
    engine::{
        budget::TimeManager,
        gomoku::{board::PatternBoard, pattern::Pattern},
        tactics::{casual_move, pick},
    },
};

/// From this many cells on, a board is large.
const MIN_AREA: usize = 13 * 13;
/// The first moves are casual, so that no two games are alike.
const CASUAL_MOVES: usize = 4;
/// With fewer marks a puzzle looks bare, and with more it is hard to read.
const MARKS: std::ops::Range<usize> = 10..28;
const RATED_MOVES: usize = 10;
/// The budget for rating them is this, times the length of the win that it is to see.
const STEPS_PER_MOVE: u64 = 100;
/// There are far fewer answers to a three.
const STEPS_PER_DEFENCE: u64 = 25;
/// No exact search reaches beyond a defence, so the engine's own looks for a later loss. Most defences fail
/// at a glance, which comes before the slow proof.
const GLANCE_STEPS: u64 = 1_000;
const MARGIN_STEPS: u64 = 20_000;
/// The game goes on with one of this many of the best moves.
const GOOD_MOVES: usize = 4;
/// Wins up to this length begin with a four, and longer ones with an open three.
const LONGEST_WIN_BY_FOURS: u32 = 3;

pub fn large_board(variant: Variant) -> Option<Rules> {
    Some(variant.rules()).filter(|rules| variant.is_resizable() && rules.area() >= MIN_AREA)
}

/// The positions of one game in which a quick search sees such a puzzle.
pub fn candidates(
    rules: Rules,
    kind: PuzzleKind,
    length: u32,
    rng: &mut Rng,
    manager: &mut TimeManager,
) -> Budgeted<Vec<Game>> {
    let (mut game, mut positions) = (Game::new(rules, Mark::X), Vec::new());
    let steps = STEPS_PER_MOVE * u64::from(if kind == PuzzleKind::Win { length } else { 1 });
    while game.moves().len() < MARKS.end {
        manager.spend(steps)?;
        let next = if game.moves().len() < CASUAL_MOVES {
            Some(casual_move(&game, rng))
        } else {
            let moves = plausible_moves(&game, RATED_MOVES, steps, rng);
            if MARKS.contains(&game.moves().len()) {
                positions.extend(likely_puzzles(&game, &moves, kind, length, rng));
            }
            // Neither side takes a win, so that the game lasts.
            let open = moves
                .iter()
                .filter(|rated| rated.value.distance().is_none());
            let good = Vec::from_iter(open.take(GOOD_MOVES).map(|rated| rated.cell));
            (!good.is_empty()).then(|| pick(&good, rng))
        };
        if next.is_none_or(|cell| game.play(cell).is_err()) || game.is_over() {
            break;
        }
    }
    Ok(positions)
}

/// `moves` are the plausible ones in `game`, best first.
fn likely_puzzles(
    game: &Game,
    moves: &[RatedMove],
    kind: PuzzleKind,
    length: u32,
    rng: &mut Rng,
) -> Vec<Game> {
    let after = |cell| {
        let mut position = game.clone();
        position.play(cell).ok().map(|()| position)
    };
    let loses_in_time = |rated: &&RatedMove| rated.value == Value::LosesIn(length);
    match kind {
        // No plausible move allows a win this short.
        PuzzleKind::Win if length == 2 => Vec::from_iter(after(casual_move(game, rng))),
        PuzzleKind::Win => moves
            .iter()
            .filter(loses_in_time)
            .filter_map(|rated| after(rated.cell))
            .collect(),
        PuzzleKind::Defend => {
            let board = PatternBoard::new(game);
            let attacks = moves
                .iter()
                .filter(|rated| !rated.value.is_proved() && makes_three(&board, game, rated.cell));
            let has_one_defence = |position: &Game| {
                let replies = plausible_moves(
                    position,
                    RATED_MOVES,
                    STEPS_PER_DEFENCE * u64::from(length),
                    rng,
                );
                let holding = replies
                    .iter()
                    .filter(|rated| rated.value > Value::LosesIn(length));
                holding.count() == 1
                    && !replies[0].value.is_proved()
                    && replies.iter().any(|it| loses_in_time(&it))
                    && is_open_after(position, replies[0].cell, GLANCE_STEPS)
            };
            attacks
                .filter_map(|rated| after(rated.cell))
                .filter(has_one_defence)
                .collect()
        }
    }
}

/// Whether the only defence is more than a delay.
pub fn defence_lasts(game: &Game, cell: Cell) -> bool {
    is_open_after(game, cell, MARGIN_STEPS)
}

fn is_open_after(game: &Game, cell: Cell, steps: u64) -> bool {
    let mut after = game.clone();
    let analysis = after
        .play(cell)
        .ok()
        .and_then(|()| analyze(&after, Budget::steps(steps)));
    analysis.is_some_and(|analysis| !analysis.value.is_proved())
}

fn strongest_pattern(board: &PatternBoard, game: &Game, cell: Cell) -> Option<Pattern> {
    board
        .patterns(game.rules().index(cell), board.mover())
        .into_iter()
        .max()
}

fn makes_three(board: &PatternBoard, game: &Game, cell: Cell) -> bool {
    matches!(
        strongest_pattern(board, game, cell),
        Some(Pattern::OpenThree | Pattern::WideThree)
    )
}

/// Whether a win of this `length` may begin with `cell`.
pub fn begins_as_taught(game: &Game, cell: Cell, length: u32) -> bool {
    let board = PatternBoard::new(game);
    if length <= LONGEST_WIN_BY_FOURS {
        strongest_pattern(&board, game, cell) >= Some(Pattern::Four)
    } else {
        makes_three(&board, game, cell)
    }
}
