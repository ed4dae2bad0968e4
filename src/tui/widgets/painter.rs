//! What can be painted on a grid of cells. The cursor, the last move and a hint each have a shape and
//! a place of their own, so that all show without colour and none damages another.

use ratatui::{buffer::Buffer, layout::Margin, style::Style, widgets::Widget};
use tictactoe::{Cell, Mark, Rules};

use crate::tui::{
    art::MarkWidget,
    geometry::{Geometry, Scale},
    theme::{Theme, put},
};

/// The characters of a grid: across, down, and where they meet.
pub type Strokes = [char; 3];

pub const THIN: Strokes = ['─', '│', '┼'];
pub const HEAVY: Strokes = ['━', '┃', '╋'];

#[derive(Clone, Copy)]
pub struct GridPainter {
    pub geometry: Geometry,
    pub theme: Theme,
}

impl GridPainter {
    pub fn grid(self, rules: Rules, [across, down, crossing]: Strokes, buf: &mut Buffer) {
        let (geometry, grid, faint) = (self.geometry, self.geometry.grid, self.theme.faint);
        let verticals = (1..rules.cols()).map(|col| geometry.cell(Cell::new(0, col)).x - 1);
        let horizontals = (1..rules.rows()).map(|row| geometry.cell(Cell::new(row, 0)).y - 1);
        for x in verticals.clone() {
            (grid.top()..grid.bottom()).for_each(|y| put(buf, (x, y), down, faint));
        }
        for y in horizontals {
            (grid.left()..grid.right()).for_each(|x| put(buf, (x, y), across, faint));
            verticals
                .clone()
                .for_each(|x| put(buf, (x, y), crossing, faint));
        }
    }

    /// One that `is_fading` is shaded, or a small letter.
    pub fn mark(self, mark: Mark, is_fading: bool, cell: Cell, buf: &mut Buffer) {
        let theme = self.theme;
        if let Scale::Drawn(art) = self.geometry.scale {
            return MarkWidget {
                mark,
                art,
                is_fading,
                theme,
            }
            .render(self.geometry.cell(cell), buf);
        }
        let letter = if mark == Mark::X { 'X' } else { 'O' };
        if is_fading {
            self.sign(
                letter.to_ascii_lowercase(),
                theme.ink(mark).dim(),
                cell,
                buf,
            );
        } else {
            self.sign(letter, theme.mark(mark), cell, buf);
        }
    }

    pub fn sign(self, sign: char, style: Style, cell: Cell, buf: &mut Buffer) {
        put(buf, self.geometry.middle(cell), sign, style);
    }

    /// A pointer under a drawn mark. A letter becomes a tile, as wide as there is room for.
    pub fn last_move(self, mark: Mark, cell: Cell, buf: &mut Buffer) {
        let (area, middle) = (self.geometry.cell(cell), self.geometry.middle(cell));
        if let Scale::Drawn(_) = self.geometry.scale {
            return put(buf, (middle.x, area.bottom()), '▲', self.theme.mark(mark));
        }
        buf.set_style(area.inner(Margin::new(1, 0)), Style::new().reversed());
        if self.geometry.scale != Scale::Dense {
            put(buf, (area.left(), area.y), '▐', self.theme.ink(mark));
            put(buf, (area.right() - 1, area.y), '▌', self.theme.ink(mark));
        }
    }

    /// A diamond, or one on each side of a digit where there is room.
    pub fn advice(self, cell: Cell, shows_digit: bool, buf: &mut Buffer) {
        let (middle, accent) = (self.geometry.middle(cell), self.theme.accent);
        if shows_digit && matches!(self.geometry.scale, Scale::Drawn(_)) {
            put(buf, (middle.x - 2, middle.y), '◆', accent);
            put(buf, (middle.x + 2, middle.y), '◆', accent);
        } else {
            put(buf, middle, '◆', accent);
        }
    }

    /// Heavy corners on the grid's lines, or square brackets around a letter. The corners take the
    /// colour of `mover`, if one is given: around a mark of their own colour they would look like a part of it.
    pub fn cursor(self, mover: Option<Mark>, cell: Cell, buf: &mut Buffer) {
        let area = self.geometry.cell(cell);
        if !matches!(self.geometry.scale, Scale::Drawn(_)) {
            // Among letters, brackets in a player's colour would pass for more marks.
            put(buf, (area.left(), area.y), '[', Theme::STRONG);
            put(buf, (area.right() - 1, area.y), ']', Theme::STRONG);
            return;
        }
        let style = mover.map_or(Theme::STRONG, |mark| self.theme.mark(mark));
        let (left, right, top, bottom) =
            (area.left() - 1, area.right(), area.top() - 1, area.bottom());
        let arm = area.height / 2;
        for (y, start, end) in [(top, '┏', '┓'), (bottom, '┗', '┛')] {
            put(buf, (left, y), start, style);
            put(buf, (right, y), end, style);
            for step in 1..=arm {
                put(buf, (left + step, y), '━', style);
                put(buf, (right - step, y), '━', style);
            }
        }
        for step in 1..=arm / 2 {
            for corner in [
                (left, top + step),
                (right, top + step),
                (left, bottom - step),
                (right, bottom - step),
            ] {
                put(buf, corner, '┃', style);
            }
        }
    }
}
