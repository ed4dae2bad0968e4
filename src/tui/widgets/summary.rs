//! How each player did, at the end of a review.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::Line,
    widgets::{Paragraph, Widget},
};
use tictactoe::Mark;
use unicode_width::UnicodeWidthStr;

use super::{height_of, panel, wrapped};
use crate::{coach::RoundAnalysis, tui::theme::Theme, wording};

/// What the border and the padding take of the width.
const SIDES: u16 = 4;

pub struct SummaryPanel<'a> {
    pub analysis: &'a RoundAnalysis,
    pub theme: Theme,
}

impl SummaryPanel<'_> {
    pub fn height(&self, width: u16) -> u16 {
        let inner_width = width.saturating_sub(SIDES);
        height_of(&self.text(inner_width), inner_width) + 2
    }

    fn text(&self, width: u16) -> Paragraph<'static> {
        let mut lines = Vec::new();
        for side in [Mark::X, Mark::O] {
            let summary = wording::coach::review::summary(self.analysis, side);
            let in_colour = |text: String| Line::styled(text, self.theme.mark(side));
            // A break after the name keeps each number with its noun.
            if summary.player_and_counts().width() > usize::from(width) {
                lines.extend([summary.player, summary.counts].map(in_colour));
            } else {
                lines.push(in_colour(summary.player_and_counts()));
            }
            lines.extend(summary.advice.map(Line::raw));
        }
        wrapped(lines)
    }
}

impl Widget for SummaryPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let text = self.text(area.width.saturating_sub(SIDES));
        text.block(panel("Summary", self.theme)).render(area, buf);
    }
}
