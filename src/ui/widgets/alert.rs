//! News of the saved files: a band across the top of any screen. It takes no keys.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    widgets::{Clear, Widget},
};

use super::{height_of, wrapped};
use crate::ui::Theme;

pub struct AlertBand<'a> {
    pub text: &'a str,
    pub theme: Theme,
}

impl Widget for AlertBand<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let text = wrapped(self.text);
        let height = height_of(&text, area.width.saturating_sub(2));
        let band = Rect {
            height: height.min(area.height),
            ..area
        };
        Clear.render(band, buf);
        buf.set_style(band, self.theme.accent.reversed());
        text.render(band.inner(Margin::new(1, 0)), buf);
    }
}
