//! News of the saved files or of a friend, as a band across the window. It takes no keys.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    text::Line,
    widgets::{Clear, Paragraph, Widget},
};

use super::{height_of, wrapped};
use crate::{text::cut, ui::Theme};

pub struct AlertBand<'a> {
    /// It may stay for long, so it gets one line.
    pub trouble: Option<&'a str>,
    pub alert: Option<&'a str>,
    pub theme: Theme,
}

impl AlertBand<'_> {
    /// 0 if there is nothing to say.
    pub fn height(&self, width: u16) -> u16 {
        let room = width.saturating_sub(2);
        height_of(&self.text(room), room)
    }

    fn text(&self, room: u16) -> Paragraph<'_> {
        let trouble = self
            .trouble
            .map(|why| Line::from(cut(&format!("Not saving. {why}"), room.into())));
        let alert = self.alert.into_iter().flat_map(str::lines).map(Line::from);
        wrapped(trouble.into_iter().chain(alert).collect::<Vec<_>>())
    }
}

impl Widget for AlertBand<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        Clear.render(area, buf);
        buf.set_style(area, self.theme.accent.reversed());
        let inner = area.inner(Margin::new(1, 0));
        self.text(inner.width).render(inner, buf);
    }
}
