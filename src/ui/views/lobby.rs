//! Waiting for a friend. The box has no sides, which a selection by mouse would take along.

use ratatui::{
    layout::{Constraint::Length, Rect},
    text::Line,
    widgets::{Borders, Padding},
};

use super::{FooterRow, Scene, body_and_footer};
use crate::{
    app::screens::LobbyScreen,
    ui::{
        Theme,
        widgets::{height_of, panel, wrapped},
    },
};

const WIDTH: u16 = 66;

pub fn draw(scene: &mut Scene, window: Rect, screen: &LobbyScreen) -> FooterRow {
    let [body, footer] = body_and_footer(window)?;
    let theme = scene.theme;
    let tone = if screen.has_failed() {
        theme.accent
    } else {
        Theme::STRONG
    };
    let mut lines = vec![Line::styled(screen.sentence(), tone)];
    if let Some(command) = screen.command() {
        let remark = Line::styled(screen.remark(), theme.faint);
        lines.extend([
            Line::default(),
            Line::styled(command, theme.accent),
            Line::default(),
            remark,
        ]);
    }
    let text = wrapped(lines).centered();
    let height = height_of(&text, body.width.min(WIDTH)) + 4;
    let block = panel(screen.title(), theme)
        .borders(Borders::TOP | Borders::BOTTOM)
        .padding(Padding::vertical(1));
    scene.render(
        text.block(block),
        body.centered(Length(WIDTH), Length(height)),
    );
    Ok(footer)
}
