//! The board of any game.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Style,
    text::Line,
    widgets::{Clear, StatefulWidget, Widget},
};
use tictactoe::{Cell, Game, Mark, Outcome, Rules, SmallBoard};

use super::{
    Annotations, FrameInfo,
    stones::{StonePainter, is_star_point},
    winning_line::WinningLine,
};
use crate::{
    notation::{DigitLayout, vanishing_after_next},
    tui::{
        art::{Fade, MarkWidget, letter_of, stone_of},
        event::ClickTarget,
        geometry::{Geometry, Scale, has_stones},
        theme::{Theme, put},
    },
};

pub struct BoardWidget<'a> {
    pub game: &'a Game,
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
        let geometry = Geometry::new(area, self.game.rules(), self.scale);
        for cell in self.game.rules().cells() {
            info.clickable(geometry.click_area(cell), ClickTarget::Cell(cell));
        }
        match self.scale {
            Scale::Nested(_) => self.small_boards(geometry, buf),
            _ => self.one_board(geometry, buf),
        }
    }
}

impl BoardWidget<'_> {
    fn one_board(&self, geometry: Geometry, buf: &mut Buffer) {
        let (game, rules) = (self.game, self.game.rules());
        let painter = GridPainter {
            geometry,
            has_stones: has_stones(rules),
            theme: self.theme,
        };
        // While a line's moves are numbered, the cells' digits would be mistaken for those numbers.
        let shows_digits =
            rules == Rules::CLASSIC && self.annotations.numbered == 0 && !game.is_over();
        let has_dots = self.scale == Scale::Dense;
        // Among the values, a + means a win.
        let has_star_points = has_dots && painter.has_stones && self.annotations.values.is_empty();
        if let Some(stones) = painter.stones() {
            stones.grid(rules, buf);
        } else if !has_dots {
            painter.grid(rules, THIN, buf);
        } else {
            // The gaps are then sent as spaces, which is far shorter than moving the cursor over each.
            buf.set_style(geometry.grid, self.theme.faint);
        }
        for cell in rules.cells() {
            match game.mark_at(cell) {
                Some(mark) => painter.mark(mark, self.fade_of(cell), cell, buf),
                None if has_star_points && is_star_point(rules, cell) => {
                    painter.sign('+', self.theme.faint, cell, buf)
                }
                None if has_dots => painter.sign('·', self.theme.faint, cell, buf),
                None if shows_digits => {
                    painter.sign(self.digits.key(cell), self.theme.faint, cell, buf)
                }
                None => {}
            }
        }
        if let Some(last) = self.last_move() {
            painter.last_move(game.turn().other(), last, buf);
        }
        if painter.has_stones || painter.stones().is_some() {
            self.dim_all_but_winning_stones(geometry, buf);
        }
        self.deciding_lines(painter, buf);
        if rules != Rules::CLASSIC {
            self.labels(geometry, buf);
        }
        self.annotate(|cell| Some((painter, cell)), shows_digits, buf);
        if let Some(cursor) = self.cursor {
            painter.cursor(
                game.mark_at(cursor).is_none().then(|| game.turn()),
                cursor,
                buf,
            );
        }
    }

    /// In Vanishing each side's oldest mark fades. The mover's goes first, so it has faded further.
    fn fade_of(&self, cell: Cell) -> Fade {
        if self.game.vanishing() == Some(cell) {
            Fade::Faint
        } else if vanishing_after_next(self.game) == Some(cell) {
            Fade::Half
        } else {
            Fade::Solid
        }
    }

    /// The last move is not marked when it ended the round in a win, since that is lit.
    pub(super) fn last_move(&self) -> Option<Cell> {
        let is_won = matches!(self.game.outcome(), Outcome::Win(_));
        self.game.moves().last().copied().filter(|_| !is_won)
    }

    /// Among so many stones, a line stands out only if the others step back.
    fn dim_all_but_winning_stones(&self, geometry: Geometry, buf: &mut Buffer) {
        let Outcome::Win(win) = self.game.outcome() else {
            return;
        };
        for &cell in self
            .game
            .moves()
            .iter()
            .filter(|&&cell| win.cells().all(|it| it != cell))
        {
            buf.set_style(geometry.cell(cell), Style::new().not_bold().dim());
        }
    }

    /// The completed lines are in the last mover's colour, also in a game where a line loses. After a win
    /// by count the winner's small boards are lit, whoever moved last.
    pub(super) fn deciding_lines(&self, painter: GridPainter, buf: &mut Buffer) {
        let Outcome::Win(win) = self.game.outcome() else {
            return;
        };
        let mark = if win.is_by_count() {
            *win.symbol()
        } else {
            self.game.turn().other()
        };
        let GridPainter {
            geometry, theme, ..
        } = painter;
        for &line in win.lines() {
            if let Some(stones) = painter.stones() {
                let lit = (self.line_progress * line.cells().count() as f32).ceil() as usize;
                stones.join(mark, &Vec::from_iter(line.cells().take(lit)), buf);
                continue;
            }
            let lit = WinningLine {
                line,
                mark,
                geometry,
                is_loss: *win.symbol() != mark,
                line_progress: self.line_progress,
                theme,
            };
            lit.render(geometry.grid, buf);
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
}

/// The characters of a grid: across, down, and where they meet.
pub type Strokes = [char; 3];

pub const THIN: Strokes = ['─', '│', '┼'];
pub const HEAVY: Strokes = ['━', '┃', '╋'];

/// Paints on a grid of cells. The cursor, the last move and a hint each have a shape and a place of their
/// own, so that all show without colour and none damages another.
#[derive(Clone, Copy)]
pub struct GridPainter {
    pub geometry: Geometry,
    /// Whether a mark of one character is a stone, and not a letter.
    pub has_stones: bool,
    pub theme: Theme,
}

impl GridPainter {
    /// The painter that takes over if the marks are pictures of stones.
    pub fn stones(self) -> Option<StonePainter> {
        let Self {
            geometry, theme, ..
        } = self;
        match geometry.scale {
            Scale::Stones(art) => Some(StonePainter {
                art,
                geometry,
                theme,
            }),
            _ => None,
        }
    }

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

    /// One that has faded is shaded, or a small letter.
    pub fn mark(self, mark: Mark, fade: Fade, cell: Cell, buf: &mut Buffer) {
        if let Some(stones) = self.stones() {
            return stones.stone(mark, fade, cell, buf);
        }
        let theme = self.theme;
        if let Scale::Drawn(art) = self.geometry.scale {
            return MarkWidget {
                mark,
                art,
                fade,
                theme,
            }
            .render(self.geometry.cell(cell), buf);
        }
        let letter = if self.has_stones {
            stone_of(mark, theme)
        } else {
            letter_of(mark)
        };
        let (letter, style) = match fade {
            Fade::Solid => (letter, theme.mark(mark)),
            Fade::Half => (letter.to_ascii_lowercase(), theme.ink(mark)),
            Fade::Faint => (letter.to_ascii_lowercase(), theme.ink(mark).dim()),
        };
        self.sign(letter, style, cell, buf);
    }

    pub fn sign(self, sign: char, style: Style, cell: Cell, buf: &mut Buffer) {
        put(buf, self.geometry.middle(cell), sign, style);
    }

    /// A pointer under a drawn mark. A letter becomes a tile, as wide as there is room for.
    pub fn last_move(self, mark: Mark, cell: Cell, buf: &mut Buffer) {
        if let Some(stones) = self.stones() {
            return stones.last_move(mark, cell, buf);
        }
        let (area, middle) = (self.geometry.cell(cell), self.geometry.middle(cell));
        if let Scale::Drawn(_) = self.geometry.scale {
            return put(buf, (middle.x, area.bottom()), '▲', self.theme.mark(mark));
        }
        // A reversed disc would look like a ring. The cursor can cover the pointers, but not the underline.
        if self.has_stones && !self.theme.ascii {
            buf.set_style(area.inner(Margin::new(1, 0)), Style::new().underlined());
            put(buf, (area.left(), area.y), '▸', self.theme.mark(mark));
            return put(buf, (area.right() - 1, area.y), '◂', self.theme.mark(mark));
        }
        buf.set_style(area.inner(Margin::new(1, 0)), Style::new().reversed());
        if self.geometry.scale != Scale::Dense {
            put(buf, (area.left(), area.y), '▐', self.theme.ink(mark));
            put(buf, (area.right() - 1, area.y), '▌', self.theme.ink(mark));
        }
    }

    /// The coach's `sign` on a free cell, or one on each side of its digit where there is room.
    pub fn point_at(self, sign: char, cell: Cell, shows_digit: bool, buf: &mut Buffer) {
        let (middle, accent) = (self.geometry.middle(cell), self.theme.accent);
        if shows_digit && matches!(self.geometry.scale, Scale::Drawn(_)) {
            put(buf, (middle.x - 2, middle.y), sign, accent);
            put(buf, (middle.x + 2, middle.y), sign, accent);
        } else {
            self.sign_in_clearing(sign, accent, cell, buf);
        }
    }

    /// On a crossing the lines stop short of the sign, which would otherwise be lost among them.
    pub fn sign_in_clearing(self, sign: char, style: Style, cell: Cell, buf: &mut Buffer) {
        if self.stones().is_some() {
            let middle = self.geometry.middle(cell);
            Clear.render(Rect::new(middle.x - 1, middle.y, 3, 1), buf);
        }
        self.sign(sign, style, cell, buf);
    }

    /// Heavy corners on the grid's lines, or square brackets around a letter. The corners take the
    /// colour of `mover`, if one is given: around a mark of their own colour they would look like a part of it.
    pub fn cursor(self, mover: Option<Mark>, cell: Cell, buf: &mut Buffer) {
        let style = mover.map_or(Theme::STRONG, |mark| self.theme.mark(mark));
        if let Some(stones) = self.stones() {
            return stones.cursor(style, cell, buf);
        }
        let area = self.geometry.cell(cell);
        if !matches!(self.geometry.scale, Scale::Drawn(_)) {
            // Among letters, brackets in a player's colour would pass for more marks.
            put(buf, (area.left(), area.y), '[', Theme::STRONG);
            put(buf, (area.right() - 1, area.y), ']', Theme::STRONG);
            return;
        }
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
