//! The name of the game in play, and its rules in a line.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    text::{Line, Span, Text},
    widgets::Widget,
};
use tictactoe::Variant;

use crate::ui::Theme;

pub struct Heading {
    pub variant: Variant,
    /// What is being done other than playing, such as "review".
    pub activity: Option<&'static str>,
    pub theme: Theme,
}

impl Heading {
    /// Its rows in a column of `room` rows. The panels below it come first.
    pub fn height(room: u16) -> u16 {
        match room {
            ..8 => 1,
            8..14 => 2,
            14.. => 4,
        }
    }
}

impl Widget for Heading {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let guide = self.variant.guide();
        let mut name = Line::from(Span::styled(guide.name, Theme::STRONG));
        name.extend(
            self.activity
                .map(|activity| Span::styled(format!("  {activity}"), self.theme.accent)),
        );
        let rules = Line::styled(guide.summary, self.theme.faint);
        let margin = Margin::new(1, u16::from(area.height > 2));
        Text::from(vec![name, rules]).render(area.inner(margin), buf);
    }
}
