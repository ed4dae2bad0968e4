//! The keys of the screen on show, as many as there is room for.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::{StatefulWidget, Widget},
};

use crate::{
    app::{Key, Legend, Rank, Target},
    ui::{Drawn, Theme, extent},
};

const GAP: &str = "  ";

pub struct Footer {
    pub legends: Vec<Legend>,
    pub theme: Theme,
}

struct FooterEntry {
    line: Line<'static>,
    rank: Rank,
    button: Option<Key>,
}

impl StatefulWidget for Footer {
    type State = Drawn;

    fn render(self, area: Rect, buf: &mut Buffer, drawn: &mut Drawn) {
        let entries = self.entries_within(area.width.into());
        let mut line = Line::default().centered();
        let left = area.x + area.width.saturating_sub(extent(width_of(&entries))) / 2;
        for entry in entries {
            if line.width() > 0 {
                line.push_span(GAP);
            }
            if let Some(key) = entry.button {
                let button = Rect::new(
                    left + extent(line.width()),
                    area.y,
                    extent(entry.line.width()),
                    area.height,
                );
                drawn.clickable(button, Target::Key(key));
            }
            line.extend(entry.line);
        }
        line.render(area, buf);
    }
}

impl Footer {
    /// Those of the least rank go first, from the right.
    fn entries_within(&self, width: usize) -> Vec<FooterEntry> {
        let mut entries: Vec<FooterEntry> = self
            .legends
            .iter()
            .filter_map(|legend| self.entry(legend))
            .collect();
        while width_of(&entries) > width
            && let Some(least) = (0..entries.len())
                .rev()
                .min_by_key(|&place| entries[place].rank)
        {
            entries.remove(least);
        }
        entries
    }

    fn entry(&self, legend: &Legend) -> Option<FooterEntry> {
        let (word, rank) = legend.footer?;
        let key = Span::styled(legend.label, Theme::STRONG);
        let line = Line::from(vec![key, " ".into(), Span::styled(word, self.theme.faint)]);
        Some(FooterEntry {
            line,
            rank,
            button: legend.button,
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
