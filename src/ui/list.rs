//! Rows of buttons, choices and text fields: what the menu, the options and the set-up are made of.

use ratatui::{
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, extent, indented},
    theme::Theme,
};
use crate::{
    app::{Action, Step},
    text::cut,
};

/// The columns before a row's value.
const LABEL_WIDTH: u16 = 12;

pub enum Row {
    Button(&'static str),
    Choice(&'static str, String),
    Fixed(&'static str, &'static str),
    Text {
        label: &'static str,
        text: String,
        placeholder: String,
        caret: usize,
    },
}

/// Draws one [`Row`] for each of `items`, scrolled to keep `focus` in view.
pub fn draw<T: Copy + PartialEq>(
    canvas: &mut Canvas,
    area: Rect,
    items: &[T],
    focus: T,
    row: impl Fn(T) -> Row,
) {
    let focused = items.iter().position(|&item| item == focus).unwrap_or(0);
    let first = first_shown(focused, items.len(), area);
    for (line, (index, &item)) in area.rows().zip(items.iter().enumerate().skip(first)) {
        draw_row(canvas, line, index, row(item), index == focused);
    }
    more_arrows(canvas, area, first, items.len());
}

/// The first of `count` rows to show in `area`, with `focused` as near its middle as can be.
pub fn first_shown(focused: usize, count: usize, area: Rect) -> usize {
    let height = usize::from(area.height);
    focused
        .saturating_sub(height / 2)
        .min(count.saturating_sub(height))
}

/// Arrows in the right margin of `area`, where rows are scrolled out of view.
pub fn more_arrows(canvas: &mut Canvas, area: Rect, first: usize, count: usize) {
    if first > 0 {
        canvas.put(area.right(), area.y, '↑', Theme::STRONG);
    }
    if first + usize::from(area.height) < count {
        canvas.put(
            area.right(),
            area.bottom().saturating_sub(1),
            '↓',
            Theme::STRONG,
        );
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, index: usize, row: Row, focused: bool) {
    let value_area = indented(area, LABEL_WIDTH);
    let faint = if focused {
        Style::new()
    } else {
        canvas.theme.faint
    };
    canvas.clickable(area, Action::ClickRow(index, Step::Next));
    match row {
        Row::Button(label) => canvas.line(area, format!(" {label}")),
        Row::Fixed(label, value) => {
            canvas.line(area, format!(" {label}"));
            canvas.line(indented(value_area, 2), Span::styled(value, faint));
        }
        Row::Choice(label, value) => {
            canvas.line(area, format!(" {label}"));
            let value = cut(&value, usize::from(value_area.width).saturating_sub(4));
            canvas.line(
                value_area,
                vec![
                    Span::styled("◂ ", faint),
                    value.into(),
                    Span::styled(" ▸", faint),
                ],
            );
            canvas.clickable(
                Rect {
                    width: 2,
                    ..value_area
                },
                Action::ClickRow(index, Step::Previous),
            );
        }
        Row::Text {
            label,
            text,
            placeholder,
            caret,
        } => {
            canvas.line(area, format!(" {label}"));
            let field = indented(value_area, 2);
            let shown = if text.is_empty() {
                Span::styled(placeholder, canvas.theme.faint)
            } else {
                text.into()
            };
            canvas.line(field, Line::from(shown));
            if focused {
                canvas.targets.caret = Some(Position::new(field.x + extent(caret), field.y));
                // The bar stops short of the text, where it would hide the caret.
                canvas.buf.set_style(
                    Rect {
                        width: LABEL_WIDTH,
                        ..area
                    },
                    Theme::SELECTED,
                );
                return;
            }
        }
    }
    if focused {
        canvas.buf.set_style(area, Theme::SELECTED);
    }
}
