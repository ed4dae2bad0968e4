//! Drawing. It reads the [`App`] and cannot change it.
//!
//! A view composes one screen out of widgets. A widget that can be clicked is a `StatefulWidget`
//! whose state is the frame's [`Drawn`], so a click always agrees with the picture.

mod ascii;
mod drawn;
mod geometry;
mod page;
#[cfg(test)]
mod tests;
mod theme;
mod views;
mod widgets;

pub use drawn::Drawn;
use ratatui::{buffer::Buffer, widgets::Widget};
use theme::Theme;
use views::Scene;
use widgets::AlertBand;

use crate::app::{App, Colours};

/// Draws one frame. Without `colour` no colour is set at all, whatever the options say.
pub fn draw(buf: &mut Buffer, app: &App, colour: bool) -> Drawn {
    let options = app.options();
    let colours = if colour {
        options.colours
    } else {
        Colours::None
    };
    let theme = Theme::new(colours, options.ascii);
    let window = buf.area;

    let mut scene = Scene {
        app,
        theme,
        buf,
        drawn: Drawn::default(),
    };
    scene.draw(window);
    let drawn = scene.drawn;
    if let Some(text) = app.alert() {
        AlertBand { text, theme }.render(window, buf);
    }
    if options.ascii {
        ascii::translate(buf);
    }
    drawn
}

/// A count of rows or columns, as the terminal measures them.
fn extent(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}
