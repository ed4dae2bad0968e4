//! Slow, obvious versions of what the library does cleverly, and games to try them on.

use std::collections::HashSet;

use fastrand::Rng;
use tictactoe::{Cell, Game, LineKind, Mark, Outcome, Rules, Value, Win};

pub type Run = (LineKind, Vec<Cell>);

/// Every whole run of `k` or more, with its symbol, in the documented order.
pub fn runs<T: Copy + PartialEq>(field: &[Vec<Option<T>>], k: usize) -> Vec<(T, Run)> {
    let at = |row: isize, col: isize| {
        *field
            .get(usize::try_from(row).ok()?)?
            .get(usize::try_from(col).ok()?)?
    };
    let mut found = Vec::new();
    for (kind, down, right) in [
        (LineKind::Row, 0, 1),
        (LineKind::Column, 1, 0),
        (LineKind::DiagonalUpLeft, 1, 1),
        (LineKind::DiagonalUpRight, 1, -1),
    ] {
        for row in 0..field.len() as isize {
            for col in 0..field[0].len() as isize {
                let Some(symbol) = at(row, col) else { continue };
                let cells: Vec<Cell> = (0..)
                    .map(|n| (row + n * down, col + n * right))
                    .take_while(|&(row, col)| at(row, col) == Some(symbol))
                    .map(|(row, col)| Cell::new(row as usize, col as usize))
                    .collect();
                if cells.len() >= k && at(row - down, col - right) != Some(symbol) {
                    found.push((symbol, (kind, cells)));
                }
            }
        }
    }
    found
}

pub fn runs_of<T: Copy>(win: &Win<T>) -> Vec<(T, Run)> {
    win.lines()
        .iter()
        .map(|line| (*win.symbol(), (line.kind(), line.cells().collect())))
        .collect()
}

pub fn field(game: &Game) -> Vec<Vec<Option<Mark>>> {
    let row = |row| {
        (0..game.rules().cols())
            .map(|col| game.mark_at(Cell::new(row, col)))
            .collect()
    };
    (0..game.rules().rows()).map(row).collect()
}

pub fn after(game: &Game, cell: Cell) -> Game {
    let mut next = game.clone();
    next.play(cell).unwrap();
    next
}

pub fn random_move(game: &Game, rng: &mut Rng) -> Cell {
    rng.choice(game.free_cells().collect::<Vec<_>>()).unwrap()
}

/// One game for each position that 3x3 reaches with X opening.
pub fn classic_positions() -> Vec<Game> {
    let mut seen = HashSet::new();
    let mut pending = vec![Game::new(Rules::CLASSIC, Mark::X)];
    let mut positions = Vec::new();
    while let Some(game) = pending.pop() {
        if seen.insert(field(&game)) {
            if game.outcome() == Outcome::Open {
                pending.extend(game.free_cells().map(|cell| after(&game, cell)));
            }
            positions.push(game);
        }
    }
    positions
}

/// An open game of up to `moves` random moves.
pub fn random_game(rules: Rules, moves: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules, if rng.bool() { Mark::X } else { Mark::O });
    for _ in 0..3 * moves {
        let next = after(&game, random_move(&game, rng));
        if game.moves().len() < moves && next.outcome() == Outcome::Open {
            game = next;
        }
    }
    game
}

/// 1 for a proved win, 0 for a proved draw and -1 for a proved loss.
pub fn sign(value: Value) -> Option<i32> {
    value.is_proved().then(|| (2.0 * value.score()) as i32 - 1)
}

pub const WIN: Option<i32> = Some(1);
pub const DRAW: Option<i32> = Some(0);
pub const LOSS: Option<i32> = Some(-1);
