//! Drawing. It reads the [`App`] and cannot change it.
//!
//! A view composes one screen out of widgets. A widget that can be clicked is a `StatefulWidget`
//! whose state is the frame's [`Drawn`], so a click always agrees with the picture.

mod art;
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
use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
use theme::Theme;
use views::Scene;
use widgets::AlertBand;

use crate::app::{App, Colours, Fit};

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

    let draw_in = |area, buf: &mut Buffer| {
        let mut scene = Scene {
            app,
            theme,
            buf,
            drawn: Drawn::default(),
        };
        scene.draw(area);
        scene.drawn
    };

    // The band takes rows of its own at the top. Only where the screen needs them all does it lie
    // over the last ones, so it never hides the board.
    let band = AlertBand {
        trouble: app.trouble(),
        alert: app.alert().or(app.reminder()),
        theme,
    };
    let height = band.height(window.width).min(window.height);
    let mut band_area = Rect { height, ..window };
    let rest = Rect {
        y: band_area.bottom(),
        height: window.height - height,
        ..window
    };
    let mut drawn = draw_in(rest, buf);
    if height > 0 && drawn.fit == Fit::TooSmall {
        buf.reset();
        drawn = draw_in(window, buf);
        band_area.y = window.bottom() - height;
    }
    band.render(band_area, buf);

    if options.ascii {
        ascii::translate(buf);
    }
    drawn
}

/// A count of rows or columns, as the terminal measures them.
fn extent(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}
