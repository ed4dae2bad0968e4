//! Messages to the player: the status of the game, and the band of alerts across the window.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType, Borders, Clear, Padding, Paragraph, Widget},
};

use super::{height_of, panel, wrapped};
use crate::{
    notation::text::cut,
    tui::{layout::StatusPlace, theme::Theme},
    wording::{Status, join_sentences},
};

pub struct StatusPanel<'a> {
    pub status: &'a Status,
    pub place: StatusPlace,
    pub theme: Theme,
}

impl StatusPanel<'_> {
    /// The rows that all of it takes in a box of `width`.
    pub fn height(&self, width: u16) -> u16 {
        const SIDES: u16 = 4;
        height_of(
            &self.text(&self.status.details, false),
            width.saturating_sub(SIDES),
        ) + 2
    }

    /// If it `is_compact`, the details go on in the line of the headline.
    fn text(&self, details: &[String], is_compact: bool) -> Paragraph<'_> {
        let headline = Span::styled(
            self.status.headline.as_str(),
            self.theme.tone(self.status.tone),
        );
        let details = Span::from(join_sentences(details));
        wrapped(if is_compact {
            vec![Line::from(vec![headline, "  ".into(), details])]
        } else {
            vec![headline.into(), details.into()]
        })
    }
}

impl Widget for StatusPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let tone = self.theme.tone(self.status.tone);
        let block = status_block(self.place, tone, self.theme);
        let inner = block.inner(area);
        let is_too_tall = |text: &Paragraph| height_of(text, inner.width) > inner.height;
        // Where even the compact form has too little room, whole sentences are left out from the end.
        let mut details = &self.status.details[..];
        while details.len() > 1 && is_too_tall(&self.text(details, true)) {
            details = &details[..details.len() - 1];
        }
        let is_compact = is_too_tall(&self.text(details, false));
        block.render(area, buf);
        self.text(details, is_compact).render(inner, buf);
    }
}

/// A box, or else only a bar in the colour of `tone`.
pub fn status_block(place: StatusPlace, tone: Style, theme: Theme) -> Block<'static> {
    if place != StatusPlace::Unframed {
        return panel("Status", theme);
    }
    Block::new()
        .borders(Borders::LEFT)
        .border_type(BorderType::Thick)
        .border_style(tone)
        .padding(Padding::left(1))
}

/// News of the saved files or of a friend. It takes no keys.
pub struct AlertBand<'a> {
    /// It may stay for long, so it gets one line.
    pub save_error: Option<&'a str>,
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
        let save_error = self
            .save_error
            .map(|why| Line::from(cut(&format!("Not saving. {why}"), room.into())));
        let alert = self.alert.into_iter().flat_map(str::lines).map(Line::from);
        wrapped(save_error.into_iter().chain(alert).collect::<Vec<_>>())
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
