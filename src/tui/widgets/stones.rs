//! A board whose marks are stones on the crossings of a grid, as in Go.
//!
//! Stones leave one column free between them. The cursor and the pointers at the last move keep to those
//! columns, on different rows, so they damage neither a stone nor each other.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position, Rect},
    style::Style,
    widgets::{Clear, Widget},
};
use tictactoe::{Cell, Mark, Rules};

use crate::tui::{
    art::{BLOCKS, MarkWidget, StoneSize, letter_of, quarters_of},
    geometry::Geometry,
    theme::{Theme, put},
};

/// The crossings of the first, a middle and the last row, each in the first, a middle and the last column.
const CROSSINGS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];

#[derive(Clone, Copy)]
pub struct StonePainter {
    pub size: StoneSize,
    pub geometry: Geometry,
    pub theme: Theme,
}

impl StonePainter {
    pub fn grid(self, rules: Rules, buf: &mut Buffer) {
        let (last_row, last_col) = (rules.rows() - 1, rules.cols() - 1);
        let first = self.geometry.middle(Cell::new(0, 0));
        let last = self.geometry.middle(Cell::new(last_row, last_col));
        let faint = self.theme.faint;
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
            put(buf, self.geometry.middle(cell), crossing, faint);
        }
    }

    pub fn stone(self, mark: Mark, is_fading: bool, cell: Cell, buf: &mut Buffer) {
        let (art, theme, area) = (self.size.art, self.theme, self.area(cell));
        Clear.render(area, buf);
        let left = self.geometry.middle(cell).x - art.size().width / 2;
        MarkWidget {
            mark,
            art,
            is_fading,
            theme,
        }
        .render((Position::new(left, area.y), art.size()).into(), buf);
    }

    /// A stone of a winning line is a solid tile, with its mark cut out.
    pub fn light(self, mark: Mark, cell: Cell, buf: &mut Buffer) {
        let (ink, area) = (self.theme.ink(mark), self.area(cell));
        let last_row = Rect {
            y: area.bottom() - 1,
            height: 1,
            ..area
        };
        if self.size.is_small() {
            // Cut out of so small a tile, the picture would leave only crumbs. A letter stays readable.
            Clear.render(area, buf);
            buf.set_style(area, ink.reversed());
            let letter = self.theme.mark(mark).reversed();
            put(buf, self.geometry.middle(cell), letter_of(mark), letter);
            Clear.render(last_row, buf);
            last_row
                .positions()
                .for_each(|at| self.fill(at, quarters_of('▀'), ink, buf));
            return;
        }
        buf.set_style(area, ink.reversed());
        // The rim takes half of the free column or row on each side, so that the picture touches no edge.
        let tile = area.outer(Margin::new(1, self.size.rows - area.height));
        let half = |is_before, is_after, [first, second]: [char; 2]| match (is_before, is_after) {
            (true, _) => quarters_of(second),
            (_, true) => quarters_of(first),
            _ => quarters_of('█'),
        };
        for at in tile.positions().filter(|&at| !area.contains(at)) {
            let across = half(at.x < area.left(), at.x >= area.right(), ['▌', '▐']);
            let down = half(at.y < area.top(), at.y >= area.bottom(), ['▀', '▄']);
            self.fill(at, across & down, ink, buf);
        }
    }

    pub fn last_move(self, mark: Mark, cell: Cell, buf: &mut Buffer) {
        let (area, y) = (self.area(cell), self.geometry.middle(cell).y);
        put(buf, (area.left() - 1, y), '►', self.theme.mark(mark));
        put(buf, (area.right(), y), '◄', self.theme.mark(mark));
    }

    pub fn cursor(self, style: Style, cell: Cell, buf: &mut Buffer) {
        let (area, y) = (self.area(cell), self.geometry.middle(cell).y);
        let reach = self.size.rows / 2;
        for (y, start, end) in [(y - reach, '┏', '┓'), (y + reach, '┗', '┛')] {
            put(buf, (area.left() - 1, y), start, style);
            put(buf, (area.right(), y), end, style);
        }
    }

    /// The part of a cell that its stone covers.
    fn area(self, cell: Cell) -> Rect {
        Rect {
            height: self.size.art.size().height,
            ..self.geometry.cell(cell)
        }
    }

    /// Adds `quarters` to those that the character has, so that neighbouring tiles join.
    fn fill(self, at: Position, quarters: usize, ink: Style, buf: &mut Buffer) {
        let held = buf.cell(at).and_then(|cell| cell.symbol().chars().next());
        if !self.theme.ascii {
            put(buf, at, BLOCKS[quarters | held.map_or(0, quarters_of)], ink);
        }
    }
}
