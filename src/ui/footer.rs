//! The keys that apply now, read from the key table.

use ratatui::{layout::Rect, text::Span};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{Canvas, centred, extent, indented},
    theme::Theme,
};
use crate::{
    app::App,
    input::{BINDINGS, Binding, Rank},
};

const GAP: u16 = 2;

struct Entry {
    binding: &'static Binding,
    word: &'static str,
    rank: Rank,
}

impl Entry {
    fn width(&self) -> u16 {
        extent(self.binding.label.width() + 1 + self.word.width())
    }
}

pub fn draw(canvas: &mut Canvas, row: Rect, app: &App) {
    let mut entries: Vec<Entry> = BINDINGS
        .iter()
        .filter(|binding| (binding.applies)(app))
        .filter(|binding| {
            binding
                .keys
                .iter()
                .all(|&(_, action)| canvas.targets.filter(action).is_some())
        })
        .filter_map(|binding| {
            binding.footer.map(|(word, rank)| Entry {
                binding,
                word,
                rank,
            })
        })
        .collect();
    let width = |entries: &[Entry]| {
        entries
            .iter()
            .map(|entry| entry.width() + GAP)
            .sum::<u16>()
            .saturating_sub(GAP)
    };
    while width(&entries) > row.width {
        let Some(least) = (0..entries.len())
            .rev()
            .min_by_key(|&index| entries[index].rank)
        else {
            break;
        };
        entries.remove(least);
    }

    canvas.clear(row);
    let mut rest = centred(row, width(&entries), 1);
    for entry in entries {
        let area = Rect {
            width: entry.width(),
            ..rest
        };
        let word = Span::styled(format!(" {}", entry.word), canvas.theme.faint);
        canvas.line(
            area,
            vec![Span::styled(entry.binding.label, Theme::STRONG), word],
        );
        // An entry that stands for one action is a button too.
        if let [(_, action), others @ ..] = entry.binding.keys
            && others.iter().all(|(_, other)| other == action)
        {
            canvas.clickable(area, *action);
        }
        rest = indented(rest, entry.width() + GAP);
    }
}
