//! Finding a puzzle. Two hasty players play until one of them is tempted by a move that loses in just the
//! right number. The prover then checks that there is none shorter, and no other way to begin.
//!
//! All the work is counted in steps, so a seed gives the same puzzle on any machine.

use fastrand::Rng;

use super::{Puzzle, prover_of};
use crate::{
    Budget, Cell, Game, Mark, Outcome, RatedMove, Rules, Worth,
    engine::{
        budget::{Meter, Spent},
        search::{Search, Style},
        side::Side,
        sight::{self, Temper},
        table::Transpositions,
    },
};

/// The side and the line of the boards for each length. A seed picks one.
const BOARDS: [(u32, &[(usize, usize)]); 5] = [
    (2, &[(3, 3), (3, 3), (5, 4)]),
    (3, &[(5, 4), (6, 4)]),
    (4, &[(6, 4), (7, 5)]),
    (5, &[(7, 5), (8, 5)]),
    (6, &[(8, 5), (9, 5)]),
];

/// What the players may think about each move, for each move of the puzzle's length.
const STEPS_FOR_A_MOVE: u64 = 100;
/// How many moves they consider, and from how many of the best they pick one.
const TEMPTING_MOVES: usize = 28;
const GOOD_MOVES: usize = 3;
/// A game is given up after this many moves in a row in which nothing loses but an oversight.
const MOST_DULL_MOVES: u32 = 3;
/// A position that takes longer to check is passed over. Its solver would have too much to think of, too.
const MOST_CHECKING_STEPS: u64 = 30_000;

/// `None` if there are no puzzles of that length, or the meter runs out.
pub fn make(length: u32, seed: u64, meter: &mut Meter) -> Option<Puzzle> {
    let rng = &mut Rng::with_seed(seed ^ u64::from(length) << u32::BITS);
    let (_, boards) = BOARDS.into_iter().find(|&(own, _)| own == length)?;
    let (side, k) = pick(boards, rng);
    let rules = Rules::new(side, side, k).ok()?;
    loop {
        if let Some(puzzle) = look_in_a_game(rules, length, rng, meter).ok()? {
            return Some(puzzle);
        }
    }
}

fn look_in_a_game(
    rules: Rules,
    length: u32,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Puzzle>, Spent> {
    let (mut game, steps) = (opening(rules, rng), STEPS_FOR_A_MOVE * u64::from(length));
    let mut dull_moves = 0;
    while game.outcome() == Outcome::Open && dull_moves < MOST_DULL_MOVES {
        meter.spend(steps)?;
        let moves = tempting_moves(&game, steps, rng);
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
fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[usize::from(rng.u8(..items.len() as u8))]
}

/// The first moves are loose, so that no two games are alike: any of the few cells that look best, unless
/// there is a line to complete or to block.
fn opening(rules: Rules, rng: &mut Rng) -> Game {
    const CHOICES: usize = 8;
    let mut game = Game::new(rules, Mark::X);
    let most_moves = (rules.area() / 3) as u8;
    for _ in 0..rng.u8(most_moves / 2..=most_moves) {
        let urgent = [game.turn(), game.turn().other()].map(|mark| sight::wins(&game, mark));
        let urgent = urgent.into_iter().find(|cells| !cells.is_empty());
        let cells = urgent.unwrap_or_else(|| sight::promising(&game, Temper::VARIED, rng));
        if game
            .play(pick(&cells[..cells.len().min(CHOICES)], rng))
            .is_err()
        {
            break;
        }
    }
    game
}

/// The moves that a person would think of, as a quick search rates them, best first.
fn tempting_moves(game: &Game, steps: u64, rng: &mut Rng) -> Vec<RatedMove> {
    let style = Style {
        plies: i32::MAX,
        seed: rng.u64(..),
        is_bold: true,
        wants_proofs: false,
    };
    let (table, meter) = (
        &mut Transpositions::new(steps),
        &mut Meter::new(Budget::steps(steps)),
    );
    let mut search = Search::new(game, style, table, meter);
    let cells = search.tempting_moves(TEMPTING_MOVES);
    search.rate(&cells)
}

fn puzzle_after(game: &Game, mistake: Cell, length: u32) -> Option<Puzzle> {
    let mut game = game.clone();
    game.play(mistake).ok()?;
    if game.turn() != Mark::X {
        game.swap_marks();
    }
    let solution = only_solution(&game, length)?;
    Some(Puzzle {
        game,
        length,
        solution,
    })
}

/// The move that wins in exactly `length`, if there is just one, and it is more than a block that anyone
/// would make.
fn only_solution(game: &Game, length: u32) -> Option<Cell> {
    if !sight::wins(game, game.turn().other()).is_empty() {
        return None;
    }
    let (mut prover, meter) = (
        prover_of(game)?,
        &mut Meter::new(Budget::steps(MOST_CHECKING_STEPS)),
    );
    let (distance, solution) = prover.quickest_win(Side::Us, length, meter).ok()?;
    if distance != Some(length) {
        return None;
    }
    let others = sight::promising(game, Temper::STEADY, &mut Rng::with_seed(0));
    let mut others = others.into_iter().filter(|&cell| cell != solution);
    let fails = |cell| {
        matches!(
            prover.wins_after(cell, Side::Us, length - 1, meter),
            Ok(false)
        )
    };
    others.all(fails).then_some(solution)
}
