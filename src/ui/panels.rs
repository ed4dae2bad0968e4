//! What surrounds the board: the title, the score, the moves and the status.

use ratatui::{
    layout::{Margin, Rect},
    style::Style,
    text::{Line, Span},
    widgets::Borders,
};
use tictactoe::Game;

use super::{
    canvas::{Canvas, extent, indented, take_top},
    layout::Layout,
    list::first_shown,
    theme::Theme,
};
use crate::{
    app::{Action, Digits, Match, Review, Seat, status::Status},
    text::{cut, wrap},
};

pub const TITLE: &str = "Tic-Tac-Toe";

/// Writes the title and `caption`. Without a title row, the caption sits on the status rule.
pub fn title(canvas: &mut Canvas, layout: &Layout, caption: &str) {
    let row = layout.title.unwrap_or(Rect {
        height: 1,
        ..layout.status
    });
    let room = usize::from(row.width).saturating_sub(TITLE.len() + 4);
    let caption = shortened(caption, ", ", |text| text.len() <= room);
    let caption = Span::styled(format!(" {} ", cut(caption, room)), canvas.theme.faint);
    canvas.line(row, Line::from(caption).right_aligned());
    if layout.title.is_some() {
        canvas.line(
            row.inner(Margin::new(1, 0)),
            Span::styled(TITLE, Theme::STRONG),
        );
    }
}

/// Draws at the top of `side`, and leaves the rest there.
pub fn score(canvas: &mut Canvas, side: &mut Rect, contest: &Match) {
    let inner = canvas.panel(take_top(side, 5), "Score");
    let (settings, score) = (contest.settings(), contest.score());
    let players = Seat::BOTH.map(|seat| {
        let (mark, to_move) = (settings.mark_of(seat), contest.turn() == Some(seat));
        let lead = Span::styled(
            format!("{} {mark} ", if to_move { '▸' } else { ' ' }),
            canvas.theme.mark(mark),
        );
        let style = if to_move { Theme::STRONG } else { Style::new() };
        (lead, settings.players.title(seat), style, score.wins[seat])
    });
    let draws = (
        Span::raw("    "),
        "Draws".to_owned(),
        canvas.theme.faint,
        score.draws,
    );
    for (row, (lead, name, style, points)) in inner.rows().zip(players.into_iter().chain([draws])) {
        let points = points.to_string();
        let room = usize::from(row.width).saturating_sub(lead.width() + points.len() + 1);
        canvas.line(row, vec![lead, Span::styled(cut(&name, room), style)]);
        canvas.line(
            row,
            Line::from(Span::styled(points, Theme::STRONG)).right_aligned(),
        );
    }
}

/// The moves, two to a row, up to the latest or the one that `review` shows. A fault has the better
/// move beside it. Draws nothing where there is no room.
pub fn moves(
    canvas: &mut Canvas,
    area: Rect,
    game: &Game,
    digits: Digits,
    review: Option<&Review>,
) {
    if area.height < 3 {
        return;
    }
    let (inner, theme) = (canvas.panel(area, "Moves"), canvas.theme);
    let label = |cell| digits.label(game.rules(), cell);
    let shown = review.map_or(game.moves().len(), |review| review.shown);
    let first = first_shown(
        shown.saturating_sub(1) / 2,
        game.moves().len().div_ceil(2),
        inner,
    );
    for (row, (pair, cells)) in inner
        .rows()
        .zip(game.moves().chunks(2).enumerate().skip(first))
    {
        for (side, &cell) in cells.iter().enumerate() {
            let number = 2 * pair + side + 1;
            let area = Rect {
                width: row.width / 2,
                ..indented(row, extent(side) * (row.width / 2))
            };
            let mut line = Line::from(Span::styled(format!("{number:>2}. "), theme.faint));
            line.extend(
                game.mark_at(cell)
                    .map(|mark| Span::styled(format!("{mark} "), theme.mark(mark))),
            );
            line.push_span(Span::styled(
                label(cell),
                if review.is_some() && number == shown {
                    Theme::SELECTED
                } else {
                    Style::new()
                },
            ));
            if let Some(review) = review {
                let better = review
                    .fault(number)
                    .map(|fault| format!(" ◆{}", label(fault.better.best)));
                line.extend(
                    better
                        .map(|better| Span::styled(better, theme.accent))
                        .filter(|span| line.width() + span.width() <= area.width.into()),
                );
                canvas.clickable(area, Action::ScrollTo(number));
            }
            canvas.line(area, line);
        }
    }
}

pub fn status(canvas: &mut Canvas, layout: &Layout, status: &Status) {
    let borders = if layout.title.is_some() {
        Borders::ALL
    } else {
        Borders::TOP
    };
    let inner = canvas.frame(layout.status, "Status", borders);
    let styled = |text: &str, style: Style| {
        wrap(text, inner.width.into())
            .into_iter()
            .map(move |line| Line::styled(line, style))
    };
    let mut lines: Vec<Line> = styled(&status.headline, canvas.theme.tone(status.tone)).collect();
    if let Some(detail) = &status.detail {
        let room = usize::from(inner.height).saturating_sub(lines.len());
        lines.extend(styled(
            shortened(detail, ". ", |text| {
                wrap(text, inner.width.into()).len() <= room
            }),
            Style::new(),
        ));
    }
    canvas.lines(inner, lines);
}

/// A band across the top of any screen. It takes no keys, so play goes on below it.
pub fn alert(canvas: &mut Canvas, text: &str) {
    let mut area = canvas.area();
    let lines: Vec<String> = text
        .lines()
        .flat_map(|line| wrap(line, area.width.saturating_sub(2).into()))
        .collect();
    let band = take_top(&mut area, extent(lines.len()));
    canvas.clear(band);
    canvas.lines(indented(band, 1), lines.into_iter().map(Line::from));
    canvas.buf.set_style(band, canvas.theme.accent.reversed());
}

/// `text` without as many of its last clauses as keep it from fitting.
fn shortened<'a>(mut text: &'a str, between_clauses: &str, fits: impl Fn(&str) -> bool) -> &'a str {
    while let Some((shorter, _)) = text.rsplit_once(between_clauses).filter(|_| !fits(text)) {
        text = shorter;
    }
    text
}
