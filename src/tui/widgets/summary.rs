//! How each player did, at the end of a review.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::Line,
    widgets::{Paragraph, Widget},
};
use tictactoe::Mark;

use super::{height_of, panel, wrapped};
use crate::{control::RoundAnalysis, tui::theme::Theme, wording};

/// What the border and the padding take of the width.
const SIDES: u16 = 4;

pub struct SummaryPanel<'a> {
    pub analysis: &'a RoundAnalysis,
    pub theme: Theme,
}

impl SummaryPanel<'_> {
    pub fn height(&self, width: u16) -> u16 {
        height_of(&self.text(), width.saturating_sub(SIDES)) + 2
    }

    fn text(&self) -> Paragraph<'static> {
        let lines_of = |side| {
            let styles = [self.theme.mark(side), Style::new()];
            let sentences = wording::review::summary(self.analysis, side).into_iter();
            (sentences.zip(styles)).map(|(sentence, style)| Line::styled(sentence, style))
        };
        wrapped(Vec::from_iter(
            [Mark::X, Mark::O].into_iter().flat_map(lines_of),
        ))
    }
}

impl Widget for SummaryPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let block = panel("Summary", self.theme);
        self.text().block(block).render(area, buf);
    }
}
