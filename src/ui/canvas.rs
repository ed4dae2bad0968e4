//! The surface that every screen draws on. It clips, so no window is too small, and it notes what
//! can be clicked, so a click always agrees with the picture.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType, Borders, Clear, Widget},
};

use super::theme::Theme;
use crate::app::Action;

/// What the last frame tells the next event.
#[derive(Default)]
pub struct Targets {
    clicks: Vec<(Rect, Action)>,
    /// Where the terminal's own cursor belongs.
    pub caret: Option<Position>,
    /// The lines that up and down lead to, in a text that scrolls.
    pub scroll: Option<(usize, usize)>,
    /// The board did not fit, so nothing may be played on it blind.
    pub board_hidden: bool,
}

impl Targets {
    pub fn click(&self, at: Position) -> Option<Action> {
        self.clicks
            .iter()
            .rev()
            .find(|(area, _)| area.contains(at))
            .map(|&(_, action)| action)
    }

    /// Adjusts a key's action to what is on the screen.
    pub fn filter(&self, action: Action) -> Option<Action> {
        match (action, self.scroll) {
            (Action::Up, Some((line, _))) | (Action::Down, Some((_, line))) => {
                Some(Action::ScrollTo(line))
            }
            (Action::Quit | Action::Menu | Action::Back | Action::Help, _) => Some(action),
            _ => (!self.board_hidden).then_some(action),
        }
    }
}

pub struct Canvas<'a> {
    pub buf: &'a mut Buffer,
    pub theme: Theme,
    pub ascii: bool,
    pub targets: Targets,
}

impl Canvas<'_> {
    pub fn area(&self) -> Rect {
        self.buf.area
    }

    /// Writes `line` on the first row of `area`.
    pub fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        line.into().render(area.intersection(self.area()), self.buf);
    }

    /// Writes as many `lines` as `area` has rows.
    pub fn lines<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'t>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Sets one character, replacing its style.
    pub fn put(&mut self, x: u16, y: u16, c: char, style: Style) {
        if let Some(cell) = self.buf.cell_mut((x, y)) {
            cell.reset();
            cell.set_char(c).set_style(style);
        }
    }

    pub fn clear(&mut self, area: Rect) {
        // A wide character just left of the area would spill into it.
        let widened = Rect {
            x: area.x.saturating_sub(1),
            width: area.width.saturating_add(2),
            ..area
        };
        Clear.render(widened.intersection(self.area()), self.buf);
    }

    /// Draws a titled box and returns the room inside it.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.frame(area, title, Borders::ALL)
    }

    pub fn frame(&mut self, area: Rect, title: &str, borders: Borders) -> Rect {
        let block = Block::new()
            .borders(borders)
            .border_type(BorderType::Rounded)
            .border_style(self.theme.faint);
        let inner = block.inner(area).inner(Margin::new(1, 0));
        block.render(area.intersection(self.area()), self.buf);
        let title = Span::styled(format!(" {title} "), Style::reset().patch(Theme::STRONG));
        self.line(Rect { height: 1, ..area }.inner(Margin::new(1, 0)), title);
        inner
    }

    pub fn clickable(&mut self, area: Rect, action: Action) {
        self.targets.clicks.push((area, action));
    }

    /// Turns all that is drawn so far into the faint backdrop of a dialog.
    pub fn recede(&mut self) {
        self.targets = Targets::default();
        for cell in &mut self.buf.content {
            cell.set_style(Style::reset().patch(self.theme.faint));
        }
    }
}

/// A count of rows or columns, as the terminal measures them.
pub fn extent(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// A `width` by `height` area in the middle of `outer`, cut to fit.
pub fn centred(outer: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(outer.width), height.min(outer.height));
    Rect::new(
        outer.x + (outer.width - width) / 2,
        outer.y + (outer.height - height) / 2,
        width,
        height,
    )
}

/// Cuts the first `height` rows off `area` and returns them.
pub fn take_top(area: &mut Rect, height: u16) -> Rect {
    let top = Rect {
        height: height.min(area.height),
        ..*area
    };
    *area = Rect {
        y: top.bottom(),
        height: area.height - top.height,
        ..*area
    };
    top
}

/// Cuts the last `height` rows off `area` and returns them.
pub fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let mut bottom = *area;
    *area = take_top(&mut bottom, area.height.saturating_sub(height));
    bottom
}

/// What is left of `area` without its first `columns`.
pub fn indented(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect {
        x: area.x + columns,
        width: area.width - columns,
        ..area
    }
}

/// The one character in the middle of `cell`.
pub fn middle(cell: Rect) -> Rect {
    Rect::new(
        cell.x + cell.width / 2,
        cell.y + (cell.height - 1) / 2,
        1,
        1,
    )
}
