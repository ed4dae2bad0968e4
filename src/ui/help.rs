//! The help: the rules of this board, then the keys from the key table.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use tictactoe::Rules;

use super::{canvas::Canvas, dialogs, list::more_arrows, theme::Theme};
use crate::{app::notation::rules_in_words, input::BINDINGS, text::wrap};

const WIDTH: u16 = 76;

pub fn draw(canvas: &mut Canvas, area: Rect, rules: Rules, scroll: usize) {
    let prose = rules_in_words(rules);
    let mut lines = vec![Line::styled("Rules", canvas.theme.accent)];
    lines.extend(
        wrap(&prose, WIDTH.min(area.width).saturating_sub(4).into())
            .into_iter()
            .map(Line::from),
    );
    lines.extend([Line::default(), Line::styled("Keys", canvas.theme.accent)]);
    lines.extend(BINDINGS.iter().filter_map(|binding| {
        let key = Span::styled(format!("{:<7}", binding.label), Theme::STRONG);
        Some(Line::from(vec![key, binding.help?.into()]))
    }));

    let inner = dialogs::open(canvas, area, "Help", WIDTH, lines.len());
    let last = lines.len().saturating_sub(inner.height.into());
    let first = scroll.min(last);
    canvas.targets.scroll = Some((first.saturating_sub(1), last.min(first + 1)));
    more_arrows(canvas, inner, first, lines.len());
    canvas.lines(inner, lines.into_iter().skip(first));
}
