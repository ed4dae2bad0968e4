//! In Vanishing, each side's oldest mark, which is faded after it has been drawn.

use ratatui::{buffer::Buffer, layout::Rect, style::Style, widgets::Widget};
use tictactoe::{Cell, Game};

use crate::{
    notation::vanishing_after_next,
    tui::{
        art::quarters_of,
        geometry::{Geometry, Scale},
        theme::{Theme, put},
    },
};

pub struct FadingMarks<'a> {
    pub game: &'a Game,
    pub geometry: Geometry,
    pub theme: Theme,
}

impl Widget for FadingMarks<'_> {
    /// The mover's mark goes first, so it has faded further.
    fn render(self, _board: Rect, buf: &mut Buffer) {
        if let Some(movers) = self.game.vanishing() {
            self.fade(movers, '░', Style::new().dim(), buf);
        }
        if let Some(opponents) = vanishing_after_next(self.game) {
            self.fade(opponents, '▒', Style::new(), buf);
        }
    }
}

impl FadingMarks<'_> {
    /// A drawn mark turns to `shade`, and a letter to a small one in `letter_style`. Both show without colour.
    fn fade(&self, cell: Cell, shade: char, letter_style: Style, buf: &mut Buffer) {
        let Some(mark) = self.game.mark_at(cell) else {
            return;
        };
        let ink = self.theme.ink(mark);
        let is_drawn = matches!(self.geometry.scale, Scale::Drawn(_));
        for at in self.geometry.cell(cell).positions() {
            let held = buf.cell(at).and_then(|cell| cell.symbol().chars().next());
            let (faded, style) = match held {
                None | Some(' ') => continue,
                Some(letter) if !is_drawn => (letter.to_ascii_lowercase(), ink.patch(letter_style)),
                // A shade fills its character, so it would make a blot of a mere corner.
                Some(block) if quarters_of(block).count_ones() == 1 => (' ', ink),
                Some(_) => (shade, ink),
            };
            put(buf, at, faded, style);
        }
    }
}
