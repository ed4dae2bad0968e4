//! How hard a puzzle is, and how many have been solved.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::Widget,
};
use tictactoe::{Mark, Puzzle};

use super::panel;
use crate::{
    app::{puzzles::Day, screens::PuzzleScreen},
    ui::Theme,
};

pub struct PuzzlePanel<'a> {
    pub screen: &'a PuzzleScreen,
    pub today: Day,
    pub theme: Theme,
}

impl PuzzlePanel<'_> {
    pub const HEIGHT: u16 = 6;

    /// A diamond for each step of difficulty.
    fn difficulty(&self) -> Line<'static> {
        let step = |length| match length <= self.screen.recipe.length {
            true => Span::styled("◆", self.theme.mark(Mark::X)),
            false => Span::styled("◇", self.theme.faint),
        };
        Puzzle::LENGTHS.map(step).collect()
    }
}

impl Widget for PuzzlePanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (screen, today) = (self.screen, self.today);
        let block = panel(screen.title(today), self.theme);
        let rows = block.inner(area).rows();
        block.render(area, buf);

        let mut entries = vec![(
            Line::styled(format!("Win in {}", screen.recipe.length), Theme::STRONG),
            self.difficulty(),
        )];
        if let Some(progress) = screen.progress {
            let counts = [
                ("Solved", progress.solved),
                ("Days in a row", progress.run_on(today)),
                ("Longest run", progress.best_run),
            ];
            entries.extend(counts.map(|(name, count)| {
                (
                    Line::from(name),
                    Line::styled(count.to_string(), Theme::STRONG),
                )
            }));
        }
        for ((name, value), row) in entries.into_iter().zip(rows) {
            name.render(row, buf);
            value.right_aligned().render(row, buf);
        }
    }
}
