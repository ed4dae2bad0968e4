//! Simulated players. They take only the rules from the library, and none of its engine, so the
//! adaptive opponent is not measured against itself.

use std::cmp::Reverse;

use fastrand::Rng;
use tictactoe::{Cell, Game, Mark, Outcome, Rules, Variant};

const WIN: i32 = 1_000_000;
/// A line is worth this many times more for each mark on it.
const LINE_GROWTH: i32 = 6;
/// In Ultimate, how much more a line of small boards is worth than a line inside one.
const LARGE_LINE_WEIGHT: i32 = 20;
/// In k in a row, only this many of the most promising cells are considered.
const CANDIDATES: usize = 9;

/// It looks ahead with a textbook alpha-beta search, which counts the lines still open to each side.
#[derive(Clone, Copy)]
pub struct SimulatedPlayer {
    pub name: &'static str,
    plies: u32,
    /// The share of its moves for which it takes any candidate, without looking ahead.
    lapse_rate: f64,
}

impl SimulatedPlayer {
    pub const ALL: [Self; 4] = [
        Self::new("careless", 1, 0.4),
        Self::new("casual", 2, 0.25),
        Self::new("steady", 3, 0.1),
        Self::new("strong", 5, 0.0),
    ];

    const fn new(name: &'static str, plies: u32, lapse_rate: f64) -> Self {
        Self {
            name,
            plies,
            lapse_rate,
        }
    }

    pub fn choose_move(self, game: &Game, rng: &mut Rng) -> Option<Cell> {
        let lines = Lines::of(game.variant());
        let mut cells = lines.candidates(game);
        rng.shuffle(&mut cells);
        if rng.f64() < self.lapse_rate {
            return cells.pop();
        }
        let (mut game, mut best, mut best_score) = (game.clone(), None, -i32::MAX);
        for cell in cells {
            game.play(cell).unwrap();
            let score = -negamax(&mut game, &lines, self.plies - 1, -i32::MAX, -best_score);
            game.undo();
            if score > best_score {
                (best, best_score) = (Some(cell), score);
            }
        }
        best
    }
}

fn negamax(game: &mut Game, lines: &Lines, plies: u32, mut alpha: i32, beta: i32) -> i32 {
    match game.outcome() {
        // The sooner a loss comes, the worse it is.
        Outcome::Win(_) => return -WIN - plies.cast_signed(),
        Outcome::Draw => return 0,
        Outcome::Open if plies == 0 => return lines.evaluate(game),
        Outcome::Open => {}
    }
    for cell in lines.candidates(game) {
        game.play(cell).unwrap();
        alpha = alpha.max(-negamax(game, lines, plies - 1, -beta, -alpha));
        game.undo();
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// Every run of k cells on a grid, as indices in reading order. In Ultimate the grid is 3x3.
struct Lines {
    cols: usize,
    runs: Vec<Vec<usize>>,
}

impl Lines {
    fn of(variant: Variant) -> Self {
        let grid = match variant {
            Variant::Ultimate => Rules::CLASSIC,
            _ => variant.rules(),
        };
        let run = |start: Cell, (down, right): (isize, isize)| -> Option<Vec<usize>> {
            let index = |step: isize| {
                let row = start.row.checked_add_signed(down * step)?;
                let col = start.col.checked_add_signed(right * step)?;
                grid.contains(Cell::new(row, col))
                    .then(|| row * grid.cols() + col)
            };
            (0..grid.k().cast_signed()).map(index).collect()
        };
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let runs = grid
            .cells()
            .flat_map(|start| directions.map(|direction| run(start, direction)));
        Self {
            cols: grid.cols(),
            runs: runs.flatten().collect(),
        }
    }

    /// The score for the side to move.
    fn evaluate(&self, game: &Game) -> i32 {
        let balance = |marks: &[Option<Mark>]| -> i32 {
            self.runs
                .iter()
                .map(|run| value(run, marks, game.turn()))
                .sum()
        };
        let boards = game.small_boards();
        if boards.is_empty() {
            return balance(&marks_of(game));
        }
        let winners: Vec<_> = boards.iter().map(|board| board.winner).collect();
        let mut score = LARGE_LINE_WEIGHT * balance(&winners);
        for board in boards.iter().filter(|board| !board.is_closed) {
            let cells = Rules::CLASSIC.cells();
            let marks: Vec<_> = cells.map(|cell| game.mark_at(board.cell(cell))).collect();
            score += balance(&marks);
        }
        score
    }

    /// In Ultimate every legal move, and otherwise the cells on the fullest open lines.
    fn candidates(&self, game: &Game) -> Vec<Cell> {
        let mut cells = game.legal_moves();
        if game.variant() == Variant::Ultimate {
            return cells;
        }
        let marks = marks_of(game);
        let mut promise = vec![0; marks.len()];
        for run in &self.runs {
            let urgency = value(run, &marks, game.turn()).abs();
            run.iter().for_each(|&index| promise[index] += urgency);
        }
        let (middle_row, middle_col) = (game.rules().rows() / 2, self.cols / 2);
        cells.sort_by_cached_key(|cell| {
            let off_centre = cell.row.abs_diff(middle_row) + cell.col.abs_diff(middle_col);
            (
                Reverse(promise[cell.row * self.cols + cell.col]),
                off_centre,
            )
        });
        cells.truncate(CANDIDATES);
        cells
    }
}

fn marks_of(game: &Game) -> Vec<Option<Mark>> {
    game.rules()
        .cells()
        .map(|cell| game.mark_at(cell))
        .collect()
}

/// Positive if only `mover` has marks on `run`, and negative if only the opponent has.
fn value(run: &[usize], marks: &[Option<Mark>], mover: Mark) -> i32 {
    let count = |mark| {
        run.iter()
            .filter(|&&index| marks[index] == Some(mark))
            .count() as u32
    };
    match (count(mover), count(mover.other())) {
        (own, 0) => LINE_GROWTH.pow(own) - 1,
        (0, theirs) => 1 - LINE_GROWTH.pow(theirs),
        _ => 0,
    }
}
