//! The board of any game.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::Line,
    widgets::{StatefulWidget, Widget},
};
use tictactoe::{AnyGame, Cell, Outcome, SmallBoard};

use super::{
    Notes,
    brush::{Brush, THIN},
    put,
    winning_line::WinningLine,
};
use crate::{
    app::{Digits, Target},
    ui::{
        Drawn, Theme,
        geometry::{Geometry, Scale},
    },
};

pub struct BoardWidget<'a> {
    pub game: &'a AnyGame,
    pub scale: Scale,
    pub digits: Digits,
    pub cursor: Option<Cell>,
    /// The small board in which a digit would place a mark.
    pub in_play: Option<SmallBoard>,
    pub notes: Notes<'a>,
    /// How much of a winning line is lit, from 0 to 1.
    pub sweep: f32,
    pub theme: Theme,
}

impl StatefulWidget for BoardWidget<'_> {
    type State = Drawn;

    fn render(self, area: Rect, buf: &mut Buffer, drawn: &mut Drawn) {
        let geometry = Geometry::new(area, self.game.grid(), self.scale);
        for cell in self.game.grid().cells() {
            drawn.clickable(geometry.cell(cell), Target::Cell(cell));
        }
        match self.scale {
            Scale::Nested(_) => self.small_boards(geometry, buf),
            _ => self.one_board(geometry, buf),
        }
    }
}

impl BoardWidget<'_> {
    fn one_board(&self, geometry: Geometry, buf: &mut Buffer) {
        let (game, rules) = (self.game, self.game.grid());
        let brush = Brush {
            geometry,
            theme: self.theme,
        };
        // Beside the numbers of a line, the keys of the cells would pass for more of those.
        let shows_digits =
            Digits::apply_to(rules) && self.notes.numbered == 0 && game.outcome() == Outcome::Open;
        let is_ruled = matches!(self.scale, Scale::Drawn(_) | Scale::Ruled);
        if is_ruled {
            brush.grid(rules, THIN, buf);
        } else if self.scale == Scale::Dense {
            // The gaps are then sent as spaces, which is far shorter than moving the cursor over each.
            buf.set_style(geometry.grid, self.theme.faint);
        }
        if !Digits::apply_to(rules) {
            self.labels(geometry, buf);
        }
        let vanishing = game.vanishing();
        for cell in rules.cells() {
            match game.mark_at(cell) {
                Some(mark) => brush.mark(mark, vanishing == Some(cell), cell, buf),
                None if !is_ruled => brush.sign('·', self.theme.faint, cell, buf),
                None if shows_digits => {
                    brush.sign(self.digits.key(cell), self.theme.faint, cell, buf)
                }
                None => {}
            }
        }
        if let Some(last) = self.last_move() {
            brush.last_move(game.turn().other(), last, buf);
        }
        self.deciding_lines(geometry, buf);
        self.write_notes(|cell| Some((brush, cell)), shows_digits, buf);
        if let Some(cursor) = self.cursor {
            brush.cursor(
                game.mark_at(cursor).is_none().then(|| game.turn()),
                cursor,
                buf,
            );
        }
    }

    /// A line that ends the game speaks for its last move.
    pub(super) fn last_move(&self) -> Option<Cell> {
        let has_line = matches!(self.game.outcome(), Outcome::Win(_));
        self.game.moves().last().copied().filter(|_| !has_line)
    }

    /// They are the last mover's, also in a game where they lose.
    pub(super) fn deciding_lines(&self, geometry: Geometry, buf: &mut Buffer) {
        let Outcome::Win(win) = self.game.outcome() else {
            return;
        };
        for &line in win.lines() {
            let lit = WinningLine {
                line,
                mark: self.game.turn().other(),
                geometry,
                sweep: self.sweep,
                theme: self.theme,
            };
            lit.render(geometry.grid, buf);
        }
    }

    /// The cursor's own letter and number stand out, to read its coordinate by.
    pub(super) fn labels(&self, geometry: Geometry, buf: &mut Buffer) {
        let (grid, rules) = (geometry.grid, self.game.grid());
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
}
