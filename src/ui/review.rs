//! The review's strip: one sign for what each position was worth.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, extent, indented, take_top},
    theme::Theme,
};
use crate::app::{Action, Review, review::Prospect};

/// Draws at the top of `side`, and leaves the rest there.
pub fn strip(canvas: &mut Canvas, side: &mut Rect, review: &Review) {
    let (analysed, length, theme) = (review.analysed(), review.length(), canvas.theme);
    let title = if analysed < length {
        format!("Analysing {analysed}/{length}")
    } else {
        "Value".to_owned()
    };
    let mut inner = canvas.panel(take_top(side, 5), &title);
    let (signs, pointers) = (take_top(&mut inner, 1), take_top(&mut inner, 1));

    let (positions, width) = (length + 1, usize::from(inner.width));
    let pitch = if 2 * positions <= width + 1 { 2 } else { 1 };
    let first = review
        .shown
        .saturating_sub(width / 2)
        .min(positions.saturating_sub(width));
    for (place, moves) in (first..positions).take(width).enumerate() {
        let column = |row: Rect| Rect {
            width: 1,
            ..indented(row, extent(pitch * place))
        };
        canvas.line(column(signs), sign(review.prospect(moves), theme));
        if moves == review.shown {
            canvas.line(column(pointers), Span::styled("↑", Theme::STRONG));
        } else if review.fault(moves).is_some() {
            canvas.line(column(pointers), Span::styled("!", theme.accent));
        }
        canvas.clickable(
            Rect {
                height: 2,
                ..column(signs)
            },
            Action::ScrollTo(moves),
        );
    }

    let prospect = review.prospect(review.shown);
    let meaning = match prospect {
        Prospect::Wins(_) => " wins, proved",
        Prospect::Draw => " a draw, proved",
        Prospect::Unproved => " unproved",
        Prospect::Pending => " not analysed yet",
    };
    canvas.line(
        inner,
        Line::from(vec![
            sign(prospect, theme),
            Span::styled(meaning, theme.faint),
        ]),
    );
}

fn sign(prospect: Prospect, theme: Theme) -> Span<'static> {
    match prospect {
        Prospect::Wins(mark) => Span::styled(mark.to_string(), theme.mark(mark)),
        Prospect::Draw => Span::raw("="),
        Prospect::Unproved => Span::styled("?", theme.faint),
        Prospect::Pending => Span::styled("·", theme.faint),
    }
}
