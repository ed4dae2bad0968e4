//! The keys of the screen on show, as many as there is room for.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::{StatefulWidget, Widget},
};

use super::FrameInfo;
use crate::tui::{
    event::{ClickTarget, Key},
    geometry::to_u16,
    keymap::{KeyHint, Priority},
    theme::Theme,
};

const GAP: &str = "  ";

pub struct Footer {
    pub hints: Vec<KeyHint>,
    pub theme: Theme,
}

struct FooterEntry {
    line: Line<'static>,
    priority: Priority,
    button: Option<Key>,
}

impl StatefulWidget for Footer {
    type State = FrameInfo;

    fn render(self, area: Rect, buf: &mut Buffer, info: &mut FrameInfo) {
        let entries = self.entries_within(area.width.into());
        let mut line = Line::default().centered();
        let left = area.x + area.width.saturating_sub(to_u16(width_of(&entries))) / 2;
        for entry in entries {
            if line.width() > 0 {
                line.push_span(GAP);
            }
            if let Some(key) = entry.button {
                let button = Rect::new(
                    left + to_u16(line.width()),
                    area.y,
                    to_u16(entry.line.width()),
                    area.height,
                );
                info.clickable(button, ClickTarget::Key(key));
            }
            line.extend(entry.line);
        }
        line.render(area, buf);
    }
}

impl Footer {
    /// Those of the lowest priority go first, from the right.
    fn entries_within(&self, width: usize) -> Vec<FooterEntry> {
        let mut entries: Vec<FooterEntry> = self
            .hints
            .iter()
            .filter_map(|hint| self.entry(hint))
            .collect();
        while width_of(&entries) > width
            && let Some(least) = (0..entries.len())
                .rev()
                .min_by_key(|&place| entries[place].priority)
        {
            entries.remove(least);
        }
        entries
    }

    fn entry(&self, hint: &KeyHint) -> Option<FooterEntry> {
        let (word, priority) = hint.footer?;
        let key = Span::styled(hint.label, Theme::STRONG);
        let line = Line::from(vec![key, " ".into(), Span::styled(word, self.theme.faint)]);
        Some(FooterEntry {
            line,
            priority,
            button: hint.button,
        })
    }
}

fn width_of(entries: &[FooterEntry]) -> usize {
    let gaps = GAP.len() * entries.len().saturating_sub(1);
    gaps + entries
        .iter()
        .map(|entry| entry.line.width())
        .sum::<usize>()
}
