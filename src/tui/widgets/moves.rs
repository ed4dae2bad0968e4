//! The moves of a round, two to a row where they fit. The box grows with them.

use std::ops::RangeInclusive;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::{List, ListState, StatefulWidget, Widget},
};
use tictactoe::Game;

use super::{FrameInfo, panel, scrollbar, styled_sign};
use crate::{
    control::ReviewController,
    notation::DigitLayout,
    tui::{event::ClickTarget, geometry::to_u16, theme::Theme},
};

/// The least room between two moves in a row.
const GAP: u16 = 2;

pub struct MovesPanel<'a> {
    pub game: &'a Game,
    pub digits: DigitLayout,
    /// In a review the move on show is marked, and a mistake has the better move beside it.
    pub review: Option<&'a ReviewController>,
    pub theme: Theme,
}

impl StatefulWidget for MovesPanel<'_> {
    type State = FrameInfo;

    fn render(self, room: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let moves = self.game.moves().len();
        let block = panel("Moves", self.theme);
        let width = block.inner(room).width;
        let half = width.saturating_sub(GAP) / 2;
        let (per_row, column) = if self.widest_entry() <= half.into() {
            (2, half)
        } else {
            (1, width)
        };
        let rows = moves.div_ceil(per_row);
        let area = Rect {
            height: room.height.min(to_u16(rows.max(1) + 2)),
            ..room
        };
        let inner = block.inner(area);
        if inner.is_empty() {
            return;
        }
        block.render(area, buf);
        if moves == 0 {
            return Line::styled("None yet", self.theme.faint).render(inner, buf);
        }

        let shown = self.review.map_or(moves, ReviewController::shown);
        let mut state = ListState::default().with_selected(Some(shown.saturating_sub(1) / per_row));
        let numbers = |row: usize| per_row * row + 1..=per_row * (row + 1);
        let lines = (0..rows).map(|row| self.row(numbers(row), column));
        let list = List::new(lines).scroll_padding(1);
        StatefulWidget::render(list, inner, buf, &mut state);
        scrollbar(buf, inner, state.offset(), inner.height.into(), rows);

        for (area, row) in inner.rows().zip(state.offset()..) {
            for (number, place) in numbers(row).zip(0..) {
                let x = area.x + place * (column + GAP);
                let entry = Rect::new(x, area.y, column + GAP, 1);
                info.clickable(entry.intersection(area), ClickTarget::Move(number));
            }
        }
    }
}

impl MovesPanel<'_> {
    fn row(&self, numbers: RangeInclusive<usize>, column: u16) -> Line<'static> {
        let mut line = Line::default();
        for number in numbers {
            let entry = self.entry(number, column.into());
            let padding = usize::from(column + GAP).saturating_sub(entry.width());
            line.extend(entry);
            line.push_span(" ".repeat(padding));
        }
        line
    }

    /// Without the better moves, which are left out where they do not fit.
    fn widest_entry(&self) -> usize {
        let widths = (1..=self.game.moves().len()).map(|number| self.entry(number, 0).width());
        widths.max().unwrap_or(0)
    }

    /// Move `number`, counted from 1, within `width`.
    fn entry(&self, number: usize, width: usize) -> Line<'static> {
        let moves = self.game.moves();
        let Some(&cell) = moves.get(number - 1) else {
            return Line::default();
        };
        let label = |cell| self.digits.label(self.game.variant(), cell);
        let number_width = moves.len().to_string().len().max(2);
        let is_shown = self.review.is_some_and(|review| review.shown() == number);

        let mut line = Line::from(Span::styled(
            format!("{number:>number_width$}. "),
            self.theme.faint,
        ));
        let mark = self.game.mover_of(number - 1);
        line.push_span(Span::styled(format!("{mark} "), self.theme.mark(mark)));
        line.push_span(Span::styled(
            label(cell),
            if is_shown {
                Theme::SELECTED
            } else {
                Style::new()
            },
        ));
        let analysis = self.review.map(ReviewController::analysis);
        let sign = analysis.and_then(|analysis| analysis.sign(number));
        line.extend(sign.map(|sign| styled_sign(sign, self.theme)));
        if let Some(mistake) = analysis.and_then(|analysis| analysis.mistake(number)) {
            let better = label(mistake.comparison.better);
            let forms = [format!(" ◆{better}"), format!("◆{better}")];
            let fitting = forms
                .map(|form| Span::styled(form, self.theme.accent))
                .into_iter()
                .find(|form| line.width() + form.width() <= width);
            line.extend(fitting);
        }
        line
    }
}
