//! The winning line, which lights up from one end to the other over marks that are already drawn. A line
//! that loses, as in Misère, is hatched out instead.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position, Rect},
    symbols::pixel::QUADRANTS,
    widgets::Widget,
};
use tictactoe::{Cell, Line, LineKind, Mark};

use crate::tui::{
    art::quarters_of,
    geometry::{Geometry, Scale},
    theme::{Theme, put},
};

/// Sets of a character's quarters, as [`quarters_of`] numbers them.
const WHOLE: usize = 0b1111;
const LEFT: usize = 0b0101;
const RIGHT: usize = 0b1010;
const TOP: usize = 0b0011;
const BOTTOM: usize = 0b1100;

pub struct WinningLine {
    pub line: Line,
    pub mark: Mark,
    /// Whether the side that made it has lost by it.
    pub is_loss: bool,
    pub geometry: Geometry,
    /// How much of it is lit, from 0 to 1.
    pub line_progress: f32,
    pub theme: Theme,
}

impl Widget for WinningLine {
    fn render(self, _board: Rect, buf: &mut Buffer) {
        let cells: Vec<Cell> = self.line.cells().collect();
        let front = self.front(&cells);
        let is_lit = |at: &Position| self.distance(*at) < front;
        if self.is_loss {
            for &cell in &cells {
                for at in self.geometry.cell(cell).positions().filter(is_lit) {
                    self.hatch(cell, at, buf);
                }
            }
            return;
        }
        for &cell in &cells {
            for at in self.tile(cell).positions().filter(is_lit) {
                self.light(at, self.quarters_in(cell, at), buf);
            }
        }
        if matches!(self.geometry.scale, Scale::Ruled | Scale::Spaced) {
            for pair in cells.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|cell| self.geometry.middle(cell));
                let between = Position::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
                if is_lit(&between) {
                    put(buf, between, self.stroke(), self.theme.mark(self.mark));
                }
            }
        }
    }
}

impl WinningLine {
    /// The characters that a lit cell touches. It ends in the middle of the outer ones, so that
    /// neighbours meet.
    fn tile(&self, cell: Cell) -> Rect {
        let area = self.geometry.cell(cell);
        match self.geometry.scale {
            Scale::Drawn(_) => area.outer(Margin::new(1, 1)),
            _ => area,
        }
    }

    /// The quarters of the character `at` that belong to the tile of `cell`.
    fn quarters_in(&self, cell: Cell, at: Position) -> usize {
        let tile = self.tile(cell);
        let across = match at.x {
            x if x == tile.left() => RIGHT,
            x if x == tile.right() - 1 => LEFT,
            _ => WHOLE,
        };
        let down = match at.y {
            _ if tile.height == 1 => WHOLE,
            y if y == tile.top() => BOTTOM,
            y if y == tile.bottom() - 1 => TOP,
            _ => WHOLE,
        };
        across & down
    }

    fn light(&self, at: Position, quarters: usize, buf: &mut Buffer) {
        let ink = self.theme.ink(self.mark);
        let Some(cell) = buf.cell_mut(at) else { return };
        let held = cell.symbol().chars().next().unwrap_or(' ');
        if quarters == WHOLE {
            cell.set_style(ink.reversed());
        } else if !self.theme.ascii {
            put(buf, at, QUADRANTS[quarters | quarters_of(held)], ink);
        }
    }

    /// Stripes the space around a drawn mark. A letter has no such space, and a mark in ASCII is itself
    /// made of slashes, so those stand between exclamation marks.
    fn hatch(&self, cell: Cell, at: Position, buf: &mut Buffer) {
        let area = self.geometry.cell(cell);
        let has_stripes = matches!(self.geometry.scale, Scale::Drawn(_)) && !self.theme.ascii;
        let (sign, belongs_here) = if has_stripes {
            ('╱', at.x % 2 == at.y % 2)
        } else {
            ('!', at.x == area.left() || at.x == area.right() - 1)
        };
        if belongs_here && buf.cell(at).is_some_and(|cell| cell.symbol() == " ") {
            put(buf, at, sign, self.theme.accent);
        }
    }

    /// How far along the line's direction `at` lies. A row is as long as two columns.
    fn distance(&self, at: Position) -> f32 {
        let (x, y) = (f32::from(at.x), 2.0 * f32::from(at.y));
        match self.line.kind() {
            LineKind::Row => x,
            LineKind::Column => y,
            LineKind::DiagonalUpLeft => y + x,
            LineKind::DiagonalUpRight => y - x,
        }
    }

    /// The distance that the light has reached.
    fn front(&self, cells: &[Cell]) -> f32 {
        let lit = cells.iter().flat_map(|&cell| self.tile(cell).positions());
        let distances: Vec<f32> = lit.map(|at| self.distance(at)).collect();
        let start = distances.iter().copied().fold(f32::MAX, f32::min);
        let end = distances.iter().copied().fold(f32::MIN, f32::max) + 1.0;
        start + self.line_progress * (end - start)
    }

    fn stroke(&self) -> char {
        match self.line.kind() {
            LineKind::Row => '━',
            LineKind::Column => '┃',
            LineKind::DiagonalUpLeft => '╲',
            LineKind::DiagonalUpRight => '╱',
        }
    }
}
