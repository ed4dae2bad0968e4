//! A position of a round, with what the coach makes of it.

use ratatui::layout::Rect;

use super::{FooterRow, Scene, side_rows};
use crate::{
    app::screens::ReviewScreen,
    ui::widgets::{BoardWidget, Graph, Heading, MovesPanel, Notes, legend},
};

pub fn draw(scene: &mut Scene, window: Rect, screen: &ReviewScreen) -> FooterRow {
    let (page, review) = (scene.page(window)?, &screen.review);
    let (theme, digits) = (scene.theme, scene.app.options().digits);
    let game = &review.on_show();
    let values = screen.overlay.moves(game);
    // The better move belongs to the position before, and would be in the way of notes on this one.
    let mistake = review
        .mistake(review.shown())
        .filter(|_| review.steps == 0 && values.is_empty());
    let board = BoardWidget {
        game,
        scale: page.look.scale,
        digits,
        cursor: None,
        in_play: None,
        notes: Notes {
            advice: mistake.map(|mistake| mistake.better.analysis.best),
            values,
            numbered: game.moves().len() - review.shown(),
            ..Notes::default()
        },
        sweep: 1.0,
        theme,
    };
    scene.render_live(board, page.board);
    scene.status(
        review.status(digits),
        legend(values, page.geometry(game)),
        &page,
    );

    let [heading, graph, rest] = side_rows(page.side, Graph::height(page.side.height));
    scene.render(
        Heading {
            variant: game.variant(),
            activity: Some("Review"),
            theme,
        },
        heading,
    );
    scene.render_live(Graph { review, theme }, graph);
    let moves = MovesPanel {
        game: review.round.game(),
        digits,
        review: Some(review),
        theme,
    };
    scene.values_or_moves(game, values, moves, &page, rest);
    Ok(page.footer)
}
