//! The moves of a round, two to a row. The box grows with them.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::{List, ListState, StatefulWidget, Widget},
};
use tictactoe::AnyGame;

use super::{FrameInfo, mistake_sign, panel, scrollbar};
use crate::{
    control::ReviewController,
    notation::DigitLayout,
    tui::{event::ClickTarget, geometry::to_u16, theme::Theme},
};

pub struct MovesPanel<'a> {
    pub game: &'a AnyGame,
    pub digits: DigitLayout,
    /// In a review the move on show is marked, and a mistake has the better move beside it.
    pub review: Option<&'a ReviewController>,
    pub theme: Theme,
}

impl StatefulWidget for MovesPanel<'_> {
    type State = FrameInfo;

    fn render(self, room: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let moves = self.game.moves().len();
        let rows = moves.div_ceil(2);
        let area = Rect {
            height: room.height.min(to_u16(rows.max(1) + 2)),
            ..room
        };
        let block = panel("Moves", self.theme);
        let inner = block.inner(area);
        if inner.is_empty() {
            return;
        }
        block.render(area, buf);
        if moves == 0 {
            return Line::styled("None yet", self.theme.faint).render(inner, buf);
        }

        let column = inner.width / 2;
        let shown = self.review.map_or(moves, ReviewController::shown);
        let mut state = ListState::default().with_selected(Some(shown.saturating_sub(1) / 2));
        let list = List::new((0..rows).map(|row| self.pair(row, column.into()))).scroll_padding(1);
        StatefulWidget::render(list, inner, buf, &mut state);
        scrollbar(buf, inner, state.offset(), inner.height.into(), rows);

        for (area, row) in inner.rows().zip(state.offset()..) {
            let second = Rect {
                x: area.x + column,
                width: column,
                ..area
            };
            info.clickable(area, ClickTarget::Move(2 * row + 1));
            info.clickable(second, ClickTarget::Move(2 * row + 2));
        }
    }
}

impl MovesPanel<'_> {
    fn pair(&self, row: usize, column: usize) -> Line<'static> {
        let mut line = self.entry(2 * row + 1, column);
        line.push_span(" ".repeat(column.saturating_sub(line.width())));
        line.extend(self.entry(2 * row + 2, column));
        line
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
        if let Some(mistake) = self
            .review
            .and_then(|review| review.analysis().mistake(number))
        {
            line.push_span(mistake_sign(mistake.kind, self.theme));
            let better = Span::styled(
                format!(" ◆{}", label(mistake.better.analysis.best)),
                self.theme.accent,
            );
            if line.width() + better.width() <= width {
                line.push_span(better);
            }
        }
        line
    }
}
