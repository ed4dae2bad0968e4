//! The review's strip: one sign for what each position was worth.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span, Text},
    widgets::{StatefulWidget, Widget},
};

use super::panel;
use crate::{
    app::{
        Target,
        review::{Prospect, Review},
    },
    ui::{Drawn, Theme, extent},
};

pub struct ValueStrip<'a> {
    pub review: &'a Review,
    pub theme: Theme,
}

impl ValueStrip<'_> {
    pub const HEIGHT: u16 = 5;

    fn pointer(&self, moves: usize) -> Span<'static> {
        if moves == self.review.shown {
            Span::styled("↑", Theme::STRONG)
        } else if self.review.fault(moves).is_some() {
            Span::styled("!", self.theme.accent)
        } else {
            Span::raw(" ")
        }
    }

    fn caption(&self) -> Line<'static> {
        let prospect = self.review.prospect(self.review.shown);
        let meaning = match prospect {
            Prospect::Wins(_) => " wins, proved",
            Prospect::Draw => " a draw, proved",
            Prospect::Unproved => " unproved",
            Prospect::Pending => " not analysed yet",
        };
        Line::from(vec![
            prospect_sign(prospect, self.theme),
            Span::styled(meaning, self.theme.faint),
        ])
    }
}

impl StatefulWidget for ValueStrip<'_> {
    type State = Drawn;

    fn render(self, area: Rect, buf: &mut Buffer, drawn: &mut Drawn) {
        let review = self.review;
        let (analysed, open) = (review.analysed(), review.open_positions());
        let title = if analysed < open {
            format!("Analysing {analysed}/{open}")
        } else {
            "Value".to_owned()
        };
        let block = panel(&title, self.theme);
        let inner = block.inner(area);
        block.render(area, buf);

        // A short round is spread out. Of a long one, the part around the position on show is drawn.
        let (positions, width) = (review.length() + 1, usize::from(inner.width));
        let gap = if 2 * positions <= width + 1 { " " } else { "" };
        let first = review
            .shown
            .saturating_sub(width / 2)
            .min(positions.saturating_sub(width));
        let (mut signs, mut pointers) = (Line::default(), Line::default());
        for moves in (first..positions).take(width) {
            let column = Rect::new(inner.x + extent(signs.width()), inner.y, 1, 2);
            drawn.clickable(column, Target::Move(moves));
            signs.extend([
                prospect_sign(review.prospect(moves), self.theme),
                gap.into(),
            ]);
            pointers.extend([self.pointer(moves), gap.into()]);
        }
        Text::from(vec![signs, pointers, self.caption()]).render(inner, buf);
    }
}

pub fn prospect_sign(prospect: Prospect, theme: Theme) -> Span<'static> {
    match prospect {
        Prospect::Wins(mark) => Span::styled(mark.to_string(), theme.mark(mark)),
        Prospect::Draw => Span::raw("="),
        Prospect::Unproved => Span::styled("?", theme.faint),
        Prospect::Pending => Span::styled("·", theme.faint),
    }
}
