//! A board whose marks are round stones on the crossings of a grid, as in Go.
//!
//! Stones leave one column free between them. The cursor, the pointers at the last move and the outline of a
//! shape keep to those columns, so they damage no stone.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position},
    style::Style,
    symbols::pixel::QUADRANTS,
    widgets::{Clear, Widget},
};
use tictactoe::{Cell, Mark, Rules};

use crate::tui::{
    art::{Fade, MarkArt, MarkWidget, quarters_of},
    geometry::Geometry,
    theme::{Theme, put},
};

/// The crossings of the first, a middle and the last row, each in the first, a middle and the last column.
const CROSSINGS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
/// A corner of an outline, by which of the four cells around it are inside. The bits are those of [`quarters_of`].
const CORNERS: [char; 16] = [
    ' ', '╝', '╚', '═', '╗', '║', '╬', '╔', '╔', '╬', '║', '╗', '═', '╚', '╝', ' ',
];

/// The points by which players find their way on a large board: the centre, and one near each corner.
pub fn is_star_point(rules: Rules, cell: Cell) -> bool {
    let is_near_end = |place: usize, length: usize| {
        let inset = if length < 13 { 2 } else { 3 };
        place == inset || place + inset + 1 == length
    };
    let is_centre = (2 * cell.row + 1, 2 * cell.col + 1) == (rules.rows(), rules.cols());
    is_centre || is_near_end(cell.row, rules.rows()) && is_near_end(cell.col, rules.cols())
}

#[derive(Clone, Copy)]
pub struct StonePainter {
    pub art: MarkArt,
    pub geometry: Geometry,
    pub theme: Theme,
}

impl StonePainter {
    pub fn grid(self, rules: Rules, buf: &mut Buffer) {
        let (last_row, last_col) = (rules.rows() - 1, rules.cols() - 1);
        let first = self.geometry.middle(Cell::new(0, 0));
        let last = self.geometry.middle(Cell::new(last_row, last_col));
        let faint = self.theme.faint.dim();
        for row in 0..=last_row {
            let y = self.geometry.middle(Cell::new(row, 0)).y;
            (first.x..last.x).for_each(|x| put(buf, (x, y), '─', faint));
        }
        for col in 0..=last_col {
            let x = self.geometry.middle(Cell::new(0, col)).x;
            (first.y..last.y).for_each(|y| put(buf, (x, y), '│', faint));
        }
        let third = |index, last| usize::from(index > 0) + usize::from(index == last);
        for cell in rules.cells() {
            let crossing = CROSSINGS[third(cell.row, last_row)][third(cell.col, last_col)];
            let (sign, style) = if is_star_point(rules, cell) {
                ('•', self.theme.faint)
            } else {
                (crossing, faint)
            };
            put(buf, self.geometry.middle(cell), sign, style);
        }
    }

    pub fn stone(self, mark: Mark, fade: Fade, cell: Cell, buf: &mut Buffer) {
        let (art, theme, area) = (self.art, self.theme, self.geometry.cell(cell));
        Clear.render(area, buf);
        MarkWidget {
            mark,
            art,
            fade,
            theme,
        }
        .render(area.outer(Margin::new(1, 0)), buf);
    }

    /// Joins the stones of a winning line by a bar, which goes behind them. ASCII has no blocks for that, so there
    /// the stones are highlighted.
    pub fn join(self, mark: Mark, cells: &[Cell], buf: &mut Buffer) {
        let ink = self.theme.ink(mark);
        if self.theme.ascii {
            let highlight = |&cell| buf.set_style(self.geometry.cell(cell), ink.reversed());
            return cells.iter().for_each(highlight);
        }
        let radius = f32::from(self.geometry.cell(Cell::new(0, 0)).width);
        for pair in cells.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|cell| self.geometry.cell(cell));
            let ends = [from, to].map(|area| {
                (
                    f32::from(2 * area.x) + radius,
                    f32::from(4 * area.y) + radius,
                )
            });
            for at in from.union(to).positions() {
                let is_on_bar = |&quarter: &u16| {
                    let x = f32::from(2 * at.x + quarter % 2) + 0.5;
                    let y = f32::from(4 * at.y + 2 * (quarter / 2)) + 1.0;
                    is_between((x, y), ends, radius)
                };
                let quarters: usize = (0..4).filter(is_on_bar).map(|quarter| 1 << quarter).sum();
                let held = buf
                    .cell(at)
                    .and_then(|cell| cell.symbol().chars().next())
                    .map_or(0, quarters_of);
                let is_another_stone = held != 0 && !from.contains(at) && !to.contains(at);
                if quarters != 0 && !is_another_stone {
                    put(buf, at, QUADRANTS[quarters | held], ink);
                }
            }
        }
    }

    /// Draws one line around all of `cells`, wherever that covers nothing but the grid.
    pub fn outline(self, cells: &[Cell], buf: &mut Buffer) {
        let has = |cell: Cell, down: isize, right: isize| {
            let other = cell
                .row
                .checked_add_signed(down)
                .zip(cell.col.checked_add_signed(right));
            other.is_some_and(|(row, col)| cells.contains(&Cell::new(row, col)))
        };
        let mut draw = |at: Position, sign| {
            let is_grid = |held: &str| " ─│┌┬┐├┼┤└┴┘•".contains(held);
            if buf.cell(at).is_some_and(|cell| is_grid(cell.symbol())) {
                put(buf, at, sign, self.theme.accent);
            }
        };
        for &cell in cells {
            let area = self.geometry.cell(cell);
            let (columns, rows) = (
                [(-1, area.left() - 1), (1, area.right())],
                [(-1, area.top() - 1), (1, area.bottom() - 1)],
            );
            for (right, x) in columns {
                for (down, y) in rows {
                    // The top left one of the four cells around this corner.
                    let (top, left) = (down.min(0), right.min(0));
                    let is_inside =
                        |&quarter: &isize| has(cell, top + quarter / 2, left + quarter % 2);
                    let inside: usize = (0..4).filter(is_inside).map(|quarter| 1 << quarter).sum();
                    draw(Position::new(x, y), CORNERS[inside]);
                }
                let side = if has(cell, 0, right) { ' ' } else { '║' };
                (area.top()..area.bottom() - 1).for_each(|y| draw(Position::new(x, y), side));
            }
            for (_, y) in rows.into_iter().filter(|&(down, _)| !has(cell, down, 0)) {
                (area.left()..area.right()).for_each(|x| draw(Position::new(x, y), '═'));
            }
        }
    }

    pub fn last_move(self, mark: Mark, cell: Cell, buf: &mut Buffer) {
        let (area, y) = (self.geometry.cell(cell), self.geometry.middle(cell).y);
        put(buf, (area.left() - 1, y), '►', self.theme.mark(mark));
        put(buf, (area.right(), y), '◄', self.theme.mark(mark));
    }

    pub fn cursor(self, style: Style, cell: Cell, buf: &mut Buffer) {
        let (area, y) = (self.geometry.cell(cell), self.geometry.middle(cell).y);
        let reach = area.height / 2;
        for (y, start, end) in [(y - reach, '┏', '┓'), (y + reach, '┗', '┛')] {
            put(buf, (area.left() - 1, y), start, style);
            put(buf, (area.right(), y), end, style);
        }
    }
}

/// Whether `point` is on the bar between the centres of two stones of `radius`, and not in the hole of a ring. The
/// unit is half a character's width, of which four make its height.
fn is_between(point: (f32, f32), [from, to]: [(f32, f32); 2], radius: f32) -> bool {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let (x, y, length) = (point.0 - from.0, point.1 - from.1, across.hypot(down));
    let (along, aside) = (
        (x * across + y * down) / length,
        (x * down - y * across) / length,
    );
    let hole = 0.66 * radius;
    (hole..=length - hole).contains(&along) && aside.abs() <= 0.3 * radius + 0.4
}
