//! A position of a finished round, with what the engine makes of it.

use ratatui::layout::Rect;

use super::{FooterRow, Scene, side_rows};
use crate::{
    app::review::Review,
    ui::widgets::{BoardWidget, Heading, MovesPanel, StatusPanel, ValueStrip},
};

pub fn draw(scene: &mut Scene, window: Rect, review: &Review) -> FooterRow {
    let page = scene.page(window)?;
    let (theme, digits) = (scene.theme, scene.app.options().digits);
    let board = BoardWidget {
        game: &review.position(review.shown),
        scale: page.look.scale,
        digits,
        cursor: None,
        in_play: None,
        advice: review.fault(review.shown).map(|fault| fault.better.best),
        sweep: 1.0,
        theme,
    };
    scene.render_live(board, page.board);

    let game = review.round.game();
    let [heading, strip, moves] = side_rows(page.side, ValueStrip::HEIGHT);
    scene.render(
        Heading {
            variant: game.variant(),
            activity: Some("Review"),
            theme,
        },
        heading,
    );
    scene.render_live(ValueStrip { review, theme }, strip);
    scene.render_live(
        MovesPanel {
            game,
            digits,
            review: Some(review),
            theme,
        },
        moves,
    );

    let (status, is_boxed) = (&review.status(digits), page.look.boxes_status);
    scene.render(
        StatusPanel {
            status,
            is_boxed,
            theme,
        },
        page.status,
    );
    Ok(page.footer)
}
