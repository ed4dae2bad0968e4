//! The review's graph: a bar for each position, up where X is ahead and down where O is. A proof is
//! solid and an estimate is a thin line, so the two differ without colour.

use std::ops::Range;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::{Clear, StatefulWidget, Widget},
};
use tictactoe::Mark;

use super::{FrameInfo, panel};
use crate::{
    coach::{Evaluation, MoveSign},
    control::ReviewController,
    tui::{
        event::ClickTarget,
        geometry::to_u16,
        theme::{Theme, put},
    },
    wording,
};

/// The most columns that one position gets.
const WIDEST_BAR: usize = 4;
/// Left of the bars, for the letters of the two sides.
const MARGIN: u16 = 2;
/// What the title and the corners take of the top border.
const TITLE_WIDTH: usize = 8;

pub struct EvalGraph<'a> {
    pub review: &'a ReviewController,
    pub theme: Theme,
}

impl EvalGraph<'_> {
    /// Its rows in a column of `room` rows: the border, the axis, and one to three on each side of that.
    pub fn height(room: u16) -> u16 {
        match room {
            ..13 => 5,
            13..18 => 7,
            18.. => 9,
        }
    }

    /// The most of `rows` that it can use, which may be none.
    pub fn height_within(rows: u16) -> u16 {
        let mut heights = [9, 7, 5].into_iter();
        heights.find(|&height| height <= rows).unwrap_or(0)
    }

    /// The positions that each of `width` columns stands for. A short round has several columns for one
    /// position, and a long round several positions for one column.
    fn columns(&self, width: usize) -> impl Iterator<Item = Range<usize>> {
        let positions = self.review.analysis().length() + 1;
        let width = width.min(positions * WIDEST_BAR);
        (0..width).map(move |column| {
            let first = column * positions / width;
            first..((column + 1) * positions / width).max(first + 1)
        })
    }

    /// `column` is one character wide, with the axis in its middle row.
    fn bar(&self, evaluation: Evaluation, column: Rect, buf: &mut Buffer) {
        let (arm, theme) = (column.height / 2, self.theme);
        let axis = column.y + arm;
        let percent = evaluation.percent_for(Mark::X).unwrap_or(50);
        let leader = if percent > 50 { Mark::X } else { Mark::O };
        let halves = (percent.abs_diff(50) * 2 * arm + 25) / 50;
        for row in 0..halves.div_ceil(2) {
            let (y, tip) = match leader {
                Mark::X => (axis - 1 - row, '╷'),
                Mark::O => (axis + 1 + row, '╵'),
            };
            let sign = match evaluation {
                Evaluation::Win(_) => '█',
                _ if 2 * row + 1 == halves => tip,
                _ => '│',
            };
            put(buf, (column.x, y), sign, theme.ink(leader));
        }
        let (sign, style) = match evaluation {
            Evaluation::Win(mark) => ('━', theme.ink(mark)),
            Evaluation::Draw => ('═', Theme::STRONG),
            Evaluation::Estimate(_) => ('─', theme.faint),
            Evaluation::Pending => ('·', theme.faint),
        };
        put(buf, (column.x, axis), sign, style);
    }

    /// The position on show, or else the gravest sign of a move that led to one of `positions`.
    fn pointer(&self, positions: Range<usize>) -> Option<Span<'static>> {
        if positions.contains(&self.review.shown()) {
            return Some(Span::styled("▲", Theme::STRONG));
        }
        let signs = positions.filter_map(|number| self.review.analysis().sign(number));
        signs.max().map(|sign| styled_sign(sign, self.theme))
    }

    /// How far the analysis has come, and then how much of the whole graph is proved.
    fn caption(&self) -> String {
        let analysis = self.review.analysis();
        let (done, all) = analysis.progress();
        if done < all {
            return format!("{}% analysed", 100 * done / all);
        }
        let evaluations = analysis.evaluations();
        match evaluations.iter().filter(|each| each.is_proved()).count() {
            0 => "estimated".to_owned(),
            proved if proved == evaluations.len() => "proved".to_owned(),
            proved => format!("{}% proved", 100 * proved / evaluations.len()),
        }
    }
}

impl StatefulWidget for EvalGraph<'_> {
    type State = FrameInfo;

    fn render(self, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let caption = Line::styled(format!(" {} ", self.caption()), self.theme.faint);
        let mut block = panel("Lead", self.theme);
        if TITLE_WIDTH + caption.width() <= area.width.into() {
            block = block.title(caption.right_aligned());
        }
        let inner = block.inner(area);
        block.render(area, buf);
        if inner.height.is_multiple_of(2) || inner.width <= MARGIN {
            return;
        }
        put(buf, (inner.x, inner.top()), 'X', self.theme.mark(Mark::X));
        put(
            buf,
            (inner.x, inner.bottom() - 1),
            'O',
            self.theme.mark(Mark::O),
        );

        let mut pointed_at = None;
        // Signs that touch would read as one, so the next begins no further left than this.
        let mut first_free = 0;
        for (offset, positions) in self.columns((inner.width - MARGIN).into()).enumerate() {
            let column = Rect {
                x: inner.x + MARGIN + to_u16(offset),
                width: 1,
                ..inner
            };
            let (last, is_shown) = (positions.end - 1, positions.contains(&self.review.shown()));
            info.clickable(column, ClickTarget::Move(last));
            self.bar(self.review.analysis().evaluations()[last], column, buf);
            // On the border, under the first column of a wide bar.
            if pointed_at.replace(last) != Some(last)
                && (is_shown || column.x >= first_free)
                && let Some(pointer) = self.pointer(positions)
            {
                let place = Rect::new(column.x, column.bottom(), to_u16(pointer.width()), 1);
                first_free = place.right() + u16::from(!is_shown);
                Clear.render(place, buf);
                pointer.render(place, buf);
            }
        }
    }
}

pub fn evaluation_sign(evaluation: Evaluation, theme: Theme) -> Span<'static> {
    match evaluation {
        Evaluation::Win(mark) => Span::styled(
            format!("█ {}", if mark == Mark::X { '↑' } else { '↓' }),
            theme.ink(mark),
        ),
        Evaluation::Draw => Span::styled("═══", Theme::STRONG),
        Evaluation::Estimate(_) => Span::styled("╷││", theme.ink(Mark::X)),
        Evaluation::Pending => Span::styled("·", theme.faint),
    }
}

pub fn styled_sign(sign: MoveSign, theme: Theme) -> Span<'static> {
    let style = match sign {
        MoveSign::OnlyMove => Theme::STRONG,
        MoveSign::Mistake | MoveSign::Blunder => theme.accent,
    };
    Span::styled(wording::coach::review::sign(sign), style)
}
