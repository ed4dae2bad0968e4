//! One large mark.

use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
use tictactoe::Mark;

use super::put;
use crate::ui::{
    Theme,
    art::{Art, quarters_of},
};

pub struct MarkWidget {
    pub mark: Mark,
    pub art: Art,
    /// Then it is drawn as a shade, which shows without colour.
    pub is_fading: bool,
    pub theme: Theme,
}

impl Widget for MarkWidget {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let picture = self.art.picture(self.mark, self.theme.ascii);
        for (y, line) in (area.top()..area.bottom()).zip(picture) {
            let characters = (area.left()..area.right()).zip(line.chars());
            for (x, c) in characters.filter(|&(_, c)| c != ' ') {
                let c = match quarters_of(c).count_ones() {
                    _ if !self.is_fading => c,
                    1 => continue,
                    _ => '░',
                };
                put(buf, (x, y), c, self.theme.ink(self.mark));
            }
        }
    }
}
