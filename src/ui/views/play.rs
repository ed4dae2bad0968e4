//! A board in play or in practice, with its panels.

use ratatui::layout::Rect;

use super::{FooterRow, Scene, side_rows};
use crate::{
    app::{
        Screen,
        board::{Board, Hint},
        status::Status,
    },
    ui::{
        page::Page,
        widgets::{BoardWidget, Heading, MovesPanel, PromptPanel, ScorePanel, StatusPanel},
    },
};

pub fn draw(scene: &mut Scene, window: Rect) -> FooterRow {
    let page = scene.page(window)?;
    if let Some(board) = scene.app.board() {
        board_and_status(scene, &page, board);
        panels(scene, page.side, board);
    }
    Ok(page.footer)
}

/// The part that stays in view beside a dialog.
pub fn board_and_status(scene: &mut Scene, page: &Page, board: &Board) {
    let (app, theme) = (scene.app, scene.theme);
    let digits = app.options().digits;
    let has_keys = app.screen().behaviour().board().is_some();
    let widget = BoardWidget {
        game: board.round().game(),
        scale: page.look.scale,
        digits,
        cursor: (has_keys && board.takes_moves()).then_some(board.cursor),
        in_play: board.board_in_play(),
        advice: match board.hint {
            Some(Hint::Given(analysis)) => Some(analysis.best),
            Some(Hint::Wanted) | None => None,
        },
        sweep: board.sweep(app.shared()),
        theme,
    };
    scene.render_live(widget, page.board);

    let is_boxed = page.look.boxes_status;
    if let Screen::Prompt(prompt) = app.screen() {
        scene.render_live(
            PromptPanel {
                prompt,
                is_boxed,
                theme,
            },
            page.status,
        );
    } else {
        let status = &Status::of(board, digits);
        scene.render(
            StatusPanel {
                status,
                is_boxed,
                theme,
            },
            page.status,
        );
    }
}

fn panels(scene: &mut Scene, side: Rect, board: &Board) {
    let (app, theme) = (scene.app, scene.theme);
    let (round, game) = (board.round(), board.round().game());
    let (activity, score) = if app
        .screens()
        .any(|screen| matches!(screen, Screen::Practice(_)))
    {
        (Some("Practice"), None)
    } else {
        (None, Some(board.match_().score()))
    };
    let score = ScorePanel {
        round,
        score,
        theme,
    };
    let [heading, score_area, moves] = side_rows(side, score.height());
    scene.render(
        Heading {
            variant: game.variant(),
            activity,
            theme,
        },
        heading,
    );
    scene.render(score, score_area);
    scene.render_live(
        MovesPanel {
            game,
            digits: app.options().digits,
            review: None,
            theme,
        },
        moves,
    );
}
