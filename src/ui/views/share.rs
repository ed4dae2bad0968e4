//! The command to share. Its box has no sides, which a selection by mouse would take along.

use ratatui::{
    layout::{Constraint::Length, Rect},
    text::Line,
    widgets::{Borders, Padding},
};

use super::{FooterRow, Scene, body_and_footer};
use crate::{
    app::screens::ShareScreen,
    ui::{
        Theme,
        widgets::{height_of, panel, wrapped},
    },
};

const WIDTH: u16 = 78;

pub fn draw(scene: &mut Scene, window: Rect, screen: &ShareScreen) -> FooterRow {
    let [body, footer] = body_and_footer(window)?;
    let block = panel("Share", scene.theme)
        .borders(Borders::TOP | Borders::BOTTOM)
        .padding(Padding::ZERO);
    let command = Line::styled(screen.command.as_str(), Theme::STRONG);
    let explanation = Line::styled(ShareScreen::EXPLANATION, scene.theme.faint);
    let text = wrapped(vec![Line::default(), command, Line::default(), explanation]);
    let height = height_of(&text, body.width.min(WIDTH)) + 2;
    // A command that is cut off would open another position, so it shows whole or not at all.
    let text = if height <= body.height {
        text
    } else {
        wrapped(
            "The command is too long for this window. It has been copied, if your terminal allows that.",
        )
    };
    scene.render(
        text.block(block),
        body.centered(Length(WIDTH), Length(height)),
    );
    Ok(footer)
}
