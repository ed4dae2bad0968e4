//! What a window that is too small shows: the size that it would need.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect, Size,
};

use super::Scene;
use crate::{
    app::{Fit, screens::TooSmallScreen},
    ui::widgets::{height_of, wrapped},
};

const WIDTH: u16 = 38;

pub fn draw(scene: &mut Scene, window: Rect, needs: Size) {
    let text = wrapped(format!(
        "Too small: needs {needs}, has {}. Enlarge the window; your game is kept.",
        window.as_size()
    ));
    let height = height_of(&text, window.width.min(WIDTH));
    let footer_height = u16::from(window.height > height);
    let [body, footer] = window.layout(&Layout::vertical([Fill(1), Length(footer_height)]));
    scene.render(
        text.centered(),
        body.centered(Length(WIDTH), Length(height)),
    );

    let keys = scene
        .app
        .legends_of(&TooSmallScreen::over(scene.app.screen()));
    scene.footer(keys, footer);
    scene.drawn.fit = Fit::TooSmall;
}
