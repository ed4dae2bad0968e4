//! The box that every panel and dialog has, and the wrapped text inside it.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Style,
    text::{Span, Text},
    widgets::{
        Block, BorderType, Borders, Padding, Paragraph, Scrollbar, ScrollbarOrientation,
        ScrollbarState, StatefulWidget, Wrap,
    },
};

use crate::tui::{geometry::to_u16, theme::Theme};

pub fn panel(title: &str, theme: Theme) -> Block<'static> {
    // Without the reset, a title would take on the faintness of its border.
    let title = Span::styled(format!(" {title} "), Style::reset().patch(Theme::STRONG));
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.faint)
        .padding(Padding::horizontal(1))
        .title(title)
}

/// For text that is there to be copied. It has no sides, which a selection by mouse would take along.
pub fn open_panel(title: &str, theme: Theme) -> Block<'static> {
    panel(title, theme)
        .borders(Borders::TOP | Borders::BOTTOM)
        .padding(Padding::ZERO)
}

/// Draws a scrollbar on the border of the panel around `rows`, if some of the `total` are out of view.
pub fn scrollbar(buf: &mut Buffer, rows: Rect, first: usize, shown: usize, total: usize) {
    let track = rows.outer(Margin::new(2, 0)).intersection(buf.area);
    if shown < total && !track.is_empty() {
        let mut state = ScrollbarState::new(total - shown + 1)
            .viewport_content_length(shown)
            .position(first);
        Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .begin_symbol(None)
            .end_symbol(None)
            .track_symbol(None)
            .thumb_symbol("┃")
            .thumb_style(Style::reset())
            .render(track, buf, &mut state);
    }
}

/// `text` broken between words.
pub fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: false })
}

/// The rows that `paragraph` takes at `width`.
pub fn height_of(paragraph: &Paragraph, width: u16) -> u16 {
    to_u16(paragraph.line_count(width))
}
