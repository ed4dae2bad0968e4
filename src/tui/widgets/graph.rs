//! The review's graph of who is ahead. X's share of the height is filled from below, and the rest is O's.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::{Color, Style},
    text::Span,
    widgets::{Sparkline, StatefulWidget, Widget},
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

/// Left of the graph, for the letters of the two sides.
const MARGIN: u16 = 2;
/// A character can be filled in this many steps.
const EIGHTHS: u64 = 8;

pub struct EvalGraph<'a> {
    pub review: &'a ReviewController,
    pub theme: Theme,
}

impl EvalGraph<'_> {
    /// Its rows in a column of `room` rows. The number is odd, so that the line of even chances has a row.
    pub fn height(room: u16) -> u16 {
        match room {
            ..17 => 5,
            17..24 => 7,
            24.. => 9,
        }
    }

    /// The most of `rows` that it can use, which may be none.
    pub fn height_within(rows: u16) -> u16 {
        let mut heights = [9, 7, 5].into_iter();
        heights.find(|&height| height <= rows).unwrap_or(0)
    }

    /// Where `column` of `plot` lies in the round, counted in moves.
    fn moves_at(&self, column: u16, plot: Rect) -> f64 {
        f64::from(column - plot.x) * self.review.analysis().length() as f64
            / f64::from(plot.width - 1)
    }

    fn column_of(&self, position: usize, plot: Rect) -> u16 {
        let length = self.review.analysis().length().max(1);
        plot.x + to_u16((position * usize::from(plot.width - 1) + length / 2) / length)
    }

    /// How many eighths of a row are X's in `column`, on a straight line between the two positions around it.
    /// `None` until both have been analysed.
    fn level(&self, column: u16, plot: Rect) -> Option<u64> {
        let full = (u64::from(plot.height) * EIGHTHS) as f64;
        let level_of = |position: f64| {
            let evaluation = self.review.analysis().evaluations()[position as usize];
            let level = full * f64::from(evaluation.percent_for(Mark::X)?) / 100.0;
            // Only a proved win leaves the other side nothing.
            Some(match evaluation {
                Evaluation::Estimate(_) => level.clamp(1.0, full - 1.0),
                _ => level,
            })
        };
        let moves = self.moves_at(column, plot);
        let (before, after) = (level_of(moves.floor())?, level_of(moves.ceil())?);
        Some((before + (after - before) * moves.fract()).round() as u64)
    }

    /// Draws `sign` on the graph, against whichever side has most of that character.
    fn overlay(&self, at: Position, sign: char, buf: &mut Buffer) {
        let Some(cell) = buf.cell(at) else { return };
        let is_xs = "▄▅▆▇█".contains(cell.symbol());
        let style = match (is_xs, cell.fg) {
            (true, Color::Reset) => Style::new().reversed(),
            (true, colour) => Style::new().bg(colour),
            (false, _) => Style::new().bg(cell.bg),
        };
        put(buf, at, sign, style.bold());
    }

    /// Each mistake has its sign on the border below, and the position on show has a line and a pointer.
    fn draw_marks(&self, plot: Rect, buf: &mut Buffer) {
        let (analysis, border) = (self.review.analysis(), plot.bottom());
        let pointer = self.column_of(self.review.shown(), plot);
        // Signs that touch would read as one.
        let mut first_free = 0;
        for mistake in analysis.mistakes() {
            let (x, sign) = (
                self.column_of(mistake.number, plot),
                styled_sign(mistake.sign(), self.theme),
            );
            let from_top = self.level(x, plot).map_or(0, |level| {
                u64::from(plot.height) - level.div_ceil(EIGHTHS).max(1)
            });
            self.overlay(Position::new(x, plot.y + from_top as u16), '●', buf);
            let is_under_pointer = (x..x + to_u16(sign.width())).contains(&pointer);
            if x >= first_free && !is_under_pointer {
                first_free = x + to_u16(sign.width()) + 1;
                buf.set_span(x, border, &sign, first_free - x);
            }
        }
        for at in (plot.top()..plot.bottom()).map(|y| Position::new(pointer, y)) {
            // It leaves out the character that the curve runs through, whose height it would hide.
            if buf
                .cell(at)
                .is_some_and(|cell| matches!(cell.symbol(), " " | "█"))
            {
                self.overlay(at, '│', buf);
            }
        }
        put(buf, (pointer, border), '▲', Theme::STRONG);
    }
}

impl StatefulWidget for EvalGraph<'_> {
    type State = FrameInfo;

    fn render(self, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let (theme, (done, all)) = (self.theme, self.review.analysis().progress());
        let title = if done < all {
            format!("{}% analysed", 100 * done / all)
        } else {
            "Who is ahead".to_owned()
        };
        let block = panel(&title, theme);
        let inner = block.inner(area);
        block.render(area, buf);
        if inner.is_empty() || inner.width <= MARGIN + 1 {
            return;
        }
        put(buf, (inner.x, inner.top()), 'O', theme.mark(Mark::O));
        put(buf, (inner.x, inner.y + inner.height / 2), '─', theme.faint);
        put(buf, (inner.x, inner.bottom() - 1), 'X', theme.mark(Mark::X));

        let plot = Rect {
            x: inner.x + MARGIN,
            width: inner.width - MARGIN,
            ..inner
        };
        Sparkline::default()
            .data(plot.columns().map(|column| self.level(column.x, plot)))
            .max(u64::from(plot.height) * EIGHTHS)
            .style(theme.graph)
            .absent_value_style(Style::reset())
            .render(plot, buf);
        self.draw_marks(plot, buf);
        for column in plot.columns() {
            info.clickable(
                column,
                ClickTarget::Move(self.moves_at(column.x, plot).round() as usize),
            );
        }
    }
}

pub fn styled_sign(sign: MoveSign, theme: Theme) -> Span<'static> {
    let style = match sign {
        MoveSign::OnlyMove => Theme::STRONG,
        MoveSign::Mistake | MoveSign::Blunder => theme.accent,
    };
    Span::styled(wording::coach::review::sign(sign), style)
}
