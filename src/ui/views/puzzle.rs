//! A puzzle on its board, with any line that is being shown.

use ratatui::layout::Rect;

use super::{FooterRow, Scene, body_and_footer, play::board_widget, side_rows};
use crate::{
    app::screens::PuzzleScreen,
    ui::widgets::{BoardWidget, Heading, Notes, PuzzlePanel},
};

pub fn draw(scene: &mut Scene, window: Rect, screen: &PuzzleScreen) -> FooterRow {
    let (theme, today) = (scene.theme, scene.app.shared().today);
    let Some(attempt) = &screen.attempt else {
        let [body, footer] = body_and_footer(window)?;
        scene.message(body, screen.title(today), "Making it…");
        return Ok(footer);
    };
    let (page, game) = (scene.page(window)?, &attempt.on_show());
    let mut board = board_widget(scene, &page, &attempt.board);
    if !attempt.line().is_empty() {
        let notes = Notes {
            numbered: attempt.line().len(),
            ..Notes::default()
        };
        board = BoardWidget {
            game,
            cursor: None,
            notes,
            ..board
        };
    }
    scene.render_live(board, page.board);
    scene.status(attempt.status(scene.app.options().digits), None, &page);

    let [heading, panel, _] = side_rows(page.side, PuzzlePanel::HEIGHT.min(page.side.height - 1));
    scene.render(
        Heading {
            variant: game.variant(),
            activity: Some("Puzzle"),
            theme,
        },
        heading,
    );
    scene.render(
        PuzzlePanel {
            screen,
            today,
            theme,
        },
        panel,
    );
    Ok(page.footer)
}
