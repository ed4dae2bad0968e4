//! What the three steps of a hint give away: the theme, the line and the cell.

use tictactoe::{Cell, Game, Tactic};

use crate::{
    coach::{Plan, Variation, reasons::merit},
    notation::board_of,
};

/// The step from one cell of a line to the next, in rows and columns.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    /// What the move does. A quiet move has no theme.
    pub theme: Option<Tactic>,
    /// The fork that the move leads to, if that is how it wins.
    pub later_fork: Option<Tactic>,
    /// The row, column or diagonal that the move is about, from edge to edge.
    pub line: Vec<Cell>,
    pub cell: Cell,
}

impl Clue {
    /// For the first move of `best_play`, if it has one.
    pub fn new(game: &Game, best_play: &[Cell]) -> Option<Self> {
        let &cell = best_play.first()?;
        let theme = merit(game, cell);
        let line = Variation {
            moves: best_play.to_vec(),
            is_win: true,
        };
        let later_fork = match Plan::of(game, &line) {
            Some(Plan::Fork(later, fork)) if later != cell => Some(fork),
            _ => None,
        };
        Some(Self {
            line: line_to_show(game, cell, theme.as_ref())?,
            theme,
            later_fork,
            cell,
        })
    }
}

/// Of the lines through `cell`, the one with the most of the tactic on it, or else with the most marks of one side.
fn line_to_show(game: &Game, cell: Cell, tactic: Option<&Tactic>) -> Option<Vec<Cell>> {
    let is_in_tactic = |cell: &&Cell| {
        tactic.is_some_and(|tactic| tactic.marks.contains(cell) || tactic.cells.contains(cell))
    };
    let weight = |line: &Vec<Cell>| {
        let count = |mark| {
            line.iter()
                .filter(|&&cell| game.mark_at(cell) == Some(mark))
                .count()
        };
        let lead = count(game.turn()).abs_diff(count(game.turn().other()));
        let is_long_enough = line.len() >= game.rules().k();
        (
            is_long_enough,
            line.iter().filter(is_in_tactic).count(),
            lead,
        )
    };
    let lines = DIRECTIONS.map(|direction| line_through(game, cell, direction));
    lines.into_iter().max_by_key(weight)
}

/// In Ultimate it stays within the small board.
fn line_through(game: &Game, cell: Cell, (down, right): (isize, isize)) -> Vec<Cell> {
    let is_on_line = |other: &Cell| {
        let rows = other.row.cast_signed() - cell.row.cast_signed();
        let cols = other.col.cast_signed() - cell.col.cast_signed();
        let is_in_reach = !game.variant().is_ultimate() || board_of(*other) == board_of(cell);
        is_in_reach && rows * right == cols * down
    };
    game.rules().cells().filter(is_on_line).collect()
}
