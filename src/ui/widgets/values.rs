//! The best few moves, with their worth in words.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::{Paragraph, Widget},
};
use tictactoe::{AnyGame, RatedMove};

use super::{
    notes::{short_sign, worth_style},
    panel,
};
use crate::{
    app::{Digits, coach::FEW},
    ui::{Theme, extent},
};

pub struct ValuesPanel<'a> {
    pub game: &'a AnyGame,
    /// Best first.
    pub values: &'a [RatedMove],
    /// Whether the board names them by letters.
    pub has_letters: bool,
    pub digits: Digits,
    pub theme: Theme,
}

impl Widget for ValuesPanel<'_> {
    fn render(self, room: Rect, buf: &mut Buffer) {
        let line = |(rank, rated): (usize, &RatedMove)| {
            let style = worth_style(rated.worth, rank, self.game.turn(), self.theme);
            let letter = self
                .has_letters
                .then(|| Span::styled(format!("{} ", short_sign(rated.worth, rank)), style));
            let cell = format!("{:4}", self.digits.label(self.game.grid(), rated.cell));
            Line::from_iter(
                letter
                    .into_iter()
                    .chain([cell.into(), Span::styled(rated.worth.to_string(), style)]),
            )
        };
        let lines: Vec<Line> = self.values.iter().take(FEW).enumerate().map(line).collect();
        let area = Rect {
            height: room.height.min(extent(lines.len() + 2)),
            ..room
        };
        let block = panel(&format!("Best for {}", self.game.turn()), self.theme);
        if !block.inner(area).is_empty() {
            Paragraph::new(lines).block(block).render(area, buf);
        }
    }
}
