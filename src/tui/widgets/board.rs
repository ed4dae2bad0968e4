//! The board of any game.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::Line,
    widgets::{StatefulWidget, Widget},
};
use tictactoe::{AnyGame, Cell, Outcome, SmallBoard};

use super::{
    Annotations, FrameInfo,
    painter::{GridPainter, THIN},
    winning_line::WinningLine,
};
use crate::{
    notation::DigitLayout,
    tui::{
        event::ClickTarget,
        geometry::{Geometry, Scale},
        theme::{Theme, put},
    },
};

pub struct BoardWidget<'a> {
    pub game: &'a AnyGame,
    pub scale: Scale,
    pub digits: DigitLayout,
    pub cursor: Option<Cell>,
    /// The small board in which a digit would place a mark.
    pub in_play: Option<SmallBoard>,
    pub annotations: Annotations<'a>,
    /// How much of a winning line is lit, from 0 to 1.
    pub line_progress: f32,
    pub theme: Theme,
}

impl StatefulWidget for BoardWidget<'_> {
    type State = FrameInfo;

    fn render(self, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let geometry = Geometry::new(area, self.game.grid(), self.scale);
        for cell in self.game.grid().cells() {
            info.clickable(geometry.cell(cell), ClickTarget::Cell(cell));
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
        let painter = GridPainter {
            geometry,
            theme: self.theme,
        };
        // Beside the numbers of a line, the keys of the cells would pass for more of those.
        let shows_digits = DigitLayout::apply_to(rules)
            && self.annotations.numbered == 0
            && game.outcome() == Outcome::Open;
        let is_ruled = matches!(self.scale, Scale::Drawn(_) | Scale::Ruled);
        if is_ruled {
            painter.grid(rules, THIN, buf);
        } else if self.scale == Scale::Dense {
            // The gaps are then sent as spaces, which is far shorter than moving the cursor over each.
            buf.set_style(geometry.grid, self.theme.faint);
        }
        if !DigitLayout::apply_to(rules) {
            self.labels(geometry, buf);
        }
        let vanishing = game.vanishing();
        for cell in rules.cells() {
            match game.mark_at(cell) {
                Some(mark) => painter.mark(mark, vanishing == Some(cell), cell, buf),
                None if !is_ruled => painter.sign('·', self.theme.faint, cell, buf),
                None if shows_digits => {
                    painter.sign(self.digits.key(cell), self.theme.faint, cell, buf)
                }
                None => {}
            }
        }
        if let Some(last) = self.last_move() {
            painter.last_move(game.turn().other(), last, buf);
        }
        self.deciding_lines(geometry, buf);
        self.annotate(|cell| Some((painter, cell)), shows_digits, buf);
        if let Some(cursor) = self.cursor {
            painter.cursor(
                game.mark_at(cursor).is_none().then(|| game.turn()),
                cursor,
                buf,
            );
        }
    }

    /// The last move is not marked when it made a line, since that is lit.
    pub(super) fn last_move(&self) -> Option<Cell> {
        let has_line = matches!(self.game.outcome(), Outcome::Win(_));
        self.game.moves().last().copied().filter(|_| !has_line)
    }

    /// The completed lines are in the last mover's colour, also in a game where a line loses.
    pub(super) fn deciding_lines(&self, geometry: Geometry, buf: &mut Buffer) {
        let Outcome::Win(win) = self.game.outcome() else {
            return;
        };
        for &line in win.lines() {
            let lit = WinningLine {
                line,
                mark: self.game.turn().other(),
                geometry,
                line_progress: self.line_progress,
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
