//! What the game says below the board, and the prompt that takes its place while a cell is typed.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span, Text},
    widgets::{Block, BorderType, Borders, Padding, StatefulWidget, Widget},
};

use super::{height_of, panel, wrapped};
use crate::{
    app::{screens::PromptScreen, status::Status},
    ui::{Drawn, Theme, extent},
};

pub struct StatusPanel<'a> {
    pub status: &'a Status,
    pub is_boxed: bool,
    pub theme: Theme,
}

impl Widget for StatusPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let tone = self.theme.tone(self.status.tone);
        let inner = surround(self.is_boxed, tone, self.theme, area, buf);
        let with_detail = |detail: &str| {
            let headline = Line::styled(self.status.headline.as_str(), tone);
            wrapped(vec![headline, Line::from(detail.to_owned())])
        };
        // A detail that is too long loses whole sentences from its end.
        let mut detail = self.status.detail.as_deref().unwrap_or_default();
        while let Some((shorter, _)) = detail.rsplit_once(". ")
            && height_of(&with_detail(detail), inner.width) > inner.height
        {
            detail = shorter;
        }
        with_detail(detail).render(inner, buf);
    }
}

pub struct PromptPanel<'a> {
    pub prompt: &'a PromptScreen,
    pub is_boxed: bool,
    pub theme: Theme,
}

impl StatefulWidget for PromptPanel<'_> {
    type State = Drawn;

    fn render(self, area: Rect, buf: &mut Buffer, drawn: &mut Drawn) {
        let inner = surround(self.is_boxed, self.theme.accent, self.theme, area, buf);
        let (colon, field) = (Span::styled(": ", self.theme.accent), &self.prompt.field);
        drawn.caret = Some(Position::new(
            inner.x + extent(colon.width() + field.caret()),
            inner.y + 1,
        ));
        let instruction = Line::styled(self.prompt.instruction(), Theme::STRONG);
        Text::from(vec![
            instruction,
            Line::from(vec![colon, field.text().into()]),
        ])
        .render(inner, buf);
    }
}

/// Draws a box, or else only a bar in the colour of `tone`, and returns the room inside.
fn surround(is_boxed: bool, tone: Style, theme: Theme, area: Rect, buf: &mut Buffer) -> Rect {
    let block = if is_boxed {
        panel("Status", theme)
    } else {
        Block::new()
            .borders(Borders::LEFT)
            .border_type(BorderType::Thick)
            .border_style(tone)
            .padding(Padding::left(1))
    };
    let inner = block.inner(area);
    block.render(area, buf);
    inner
}
