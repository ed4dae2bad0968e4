//! The board. The cursor, the last move, a hint and a winning line each have a shape and a place of
//! their own, so that all four show without colour and none damages another.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Style,
    text::Line,
    widgets::{StatefulWidget, Widget},
};
use tictactoe::{Cell, Game, Mark, Outcome};

use super::{MarkWidget, put, winning_line::WinningLine};
use crate::{
    app::{Digits, Target},
    ui::{
        Drawn, Theme,
        geometry::{Geometry, Scale},
    },
};

pub struct BoardWidget<'a> {
    pub game: &'a Game,
    pub scale: Scale,
    pub digits: Digits,
    pub cursor: Option<Cell>,
    /// A hint, or the better move in a review.
    pub advice: Option<Cell>,
    /// How much of a winning line is lit, from 0 to 1.
    pub sweep: f32,
    pub theme: Theme,
}

impl StatefulWidget for BoardWidget<'_> {
    type State = Drawn;

    fn render(self, area: Rect, buf: &mut Buffer, drawn: &mut Drawn) {
        let rules = self.game.rules();
        let geometry = Geometry::new(area, rules, self.scale);
        let outcome = self.game.outcome();
        let shows_digits = Digits::apply_to(rules) && outcome == Outcome::Open;

        if matches!(self.scale, Scale::Drawn(_) | Scale::Ruled) {
            self.grid(geometry, buf);
        }
        if !Digits::apply_to(rules) {
            self.labels(geometry, buf);
        }
        for cell in rules.cells() {
            drawn.clickable(geometry.cell(cell), Target::Cell(cell));
            match self.game.mark_at(cell) {
                Some(mark) => self.mark(mark, cell, geometry, buf),
                None => self.free_cell(cell, shows_digits, geometry, buf),
            }
        }
        if let Outcome::Win(win) = &outcome {
            for &line in win.lines() {
                let lit = WinningLine {
                    line,
                    mark: *win.symbol(),
                    geometry,
                    sweep: self.sweep,
                    theme: self.theme,
                };
                lit.render(area, buf);
            }
        } else if let Some(&last) = self.game.moves().last() {
            self.last_move(last, geometry, buf);
        }
        if let Some(advice) = self.advice {
            self.advice(advice, shows_digits, geometry, buf);
        }
        if let Some(cursor) = self.cursor {
            self.cursor(cursor, geometry, buf);
        }
    }
}

impl BoardWidget<'_> {
    fn grid(&self, geometry: Geometry, buf: &mut Buffer) {
        let (grid, rules, faint) = (geometry.grid, self.game.rules(), self.theme.faint);
        let verticals = (1..rules.cols()).map(|col| geometry.cell(Cell::new(0, col)).x - 1);
        let horizontals = (1..rules.rows()).map(|row| geometry.cell(Cell::new(row, 0)).y - 1);
        for x in verticals.clone() {
            (grid.top()..grid.bottom()).for_each(|y| put(buf, (x, y), '│', faint));
        }
        for y in horizontals {
            (grid.left()..grid.right()).for_each(|x| put(buf, (x, y), '─', faint));
            verticals.clone().for_each(|x| put(buf, (x, y), '┼', faint));
        }
    }

    /// The cursor's own letter and number stand out, to read its coordinate by.
    fn labels(&self, geometry: Geometry, buf: &mut Buffer) {
        let (grid, rules) = (geometry.grid, self.game.rules());
        let style = |is_cursors: bool| {
            if is_cursors {
                Theme::STRONG
            } else {
                self.theme.faint
            }
        };
        for (col, letter) in (0..rules.cols()).zip('a'..) {
            let is_cursors = self.cursor.is_some_and(|cursor| cursor.col == col);
            put(
                buf,
                (geometry.middle(Cell::new(0, col)).x, grid.y - 1),
                letter,
                style(is_cursors),
            );
        }
        for row in 0..rules.rows() {
            let area = Rect::new(grid.x - 3, geometry.middle(Cell::new(row, 0)).y, 2, 1);
            let is_cursors = self.cursor.is_some_and(|cursor| cursor.row == row);
            Line::styled((row + 1).to_string(), style(is_cursors))
                .right_aligned()
                .render(area, buf);
        }
    }

    fn mark(&self, mark: Mark, cell: Cell, geometry: Geometry, buf: &mut Buffer) {
        if let Scale::Drawn(art) = self.scale {
            MarkWidget {
                mark,
                art,
                theme: self.theme,
            }
            .render(geometry.cell(cell), buf);
        } else {
            let letter = if mark == Mark::X { 'X' } else { 'O' };
            put(buf, geometry.middle(cell), letter, self.theme.mark(mark));
        }
    }

    fn free_cell(&self, cell: Cell, shows_digit: bool, geometry: Geometry, buf: &mut Buffer) {
        let sign = match self.scale {
            Scale::Spaced | Scale::Dense => '·',
            Scale::Drawn(_) | Scale::Ruled if shows_digit => self.digits.key(cell),
            Scale::Drawn(_) | Scale::Ruled => return,
        };
        put(buf, geometry.middle(cell), sign, self.theme.faint);
    }

    /// A pointer under a drawn mark. A letter becomes a tile, as wide as there is room for.
    fn last_move(&self, cell: Cell, geometry: Geometry, buf: &mut Buffer) {
        let (area, middle) = (geometry.cell(cell), geometry.middle(cell));
        let mark = self.game.turn().other();
        if let Scale::Drawn(_) = self.scale {
            return put(buf, (middle.x, area.bottom()), '▲', self.theme.mark(mark));
        }
        buf.set_style(area.inner(Margin::new(1, 0)), Style::new().reversed());
        if self.scale != Scale::Dense {
            put(buf, (area.left(), area.y), '▐', self.theme.ink(mark));
            put(buf, (area.right() - 1, area.y), '▌', self.theme.ink(mark));
        }
    }

    /// A diamond, or one on each side of a digit where there is room.
    fn advice(&self, cell: Cell, shows_digit: bool, geometry: Geometry, buf: &mut Buffer) {
        let (middle, accent) = (geometry.middle(cell), self.theme.accent);
        if shows_digit && matches!(self.scale, Scale::Drawn(_)) {
            put(buf, (middle.x - 2, middle.y), '◆', accent);
            put(buf, (middle.x + 2, middle.y), '◆', accent);
        } else {
            put(buf, middle, '◆', accent);
        }
    }

    /// Heavy corners on the grid's lines, or square brackets around a letter.
    fn cursor(&self, cell: Cell, geometry: Geometry, buf: &mut Buffer) {
        let area = geometry.cell(cell);
        if !matches!(self.scale, Scale::Drawn(_)) {
            // Among letters, brackets in a player's colour would pass for more marks.
            put(buf, (area.left(), area.y), '[', Theme::STRONG);
            put(buf, (area.right() - 1, area.y), ']', Theme::STRONG);
            return;
        }
        // Around a mark of their own colour, the corners would look like a part of it.
        let is_free = self.game.mark_at(cell).is_none();
        let style = if is_free {
            self.theme.mark(self.game.turn())
        } else {
            Theme::STRONG
        };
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
