//! A board in play or in practice, with its panels.

use ratatui::layout::Rect;

use super::{FooterRow, Scene, side_rows};
use crate::{
    app::{Screen, board::Board, status::Status},
    ui::{
        page::Page,
        widgets::{BoardWidget, Heading, MovesPanel, Notes, ScorePanel, legend},
    },
};

pub fn draw(scene: &mut Scene, window: Rect) -> FooterRow {
    let page = scene.page(window)?;
    if let Some(board) = scene.app.board() {
        board_and_status(scene, &page, board);
        panels(scene, &page, board);
    }
    Ok(page.footer)
}

/// The part that stays in view beside a dialog.
pub fn board_and_status(scene: &mut Scene, page: &Page, board: &Board) {
    scene.render_live(board_widget(scene, page, board), page.board);
    let legend = legend(board.values(), page.geometry(board.round().game()));
    scene.status(Status::of(board, scene.app.options().digits), legend, page);
}

pub fn board_widget<'a>(scene: &Scene, page: &Page, board: &'a Board) -> BoardWidget<'a> {
    let (app, hint) = (scene.app, board.given_hint());
    let has_keys = app.screen().behaviour().board().is_some();
    BoardWidget {
        game: board.round().game(),
        scale: page.look.scale,
        digits: app.options().digits,
        cursor: (has_keys && board.takes_moves()).then_some(board.cursor),
        in_play: board.board_in_play(),
        notes: Notes {
            advice: hint.map(|study| study.analysis.best),
            concerns: hint.map_or(&[], |study| &study.concerns),
            values: board.values(),
            numbered: 0,
            in_flight: board.move_in_flight(),
        },
        sweep: board.sweep(app.shared()),
        theme: scene.theme,
    }
}

fn panels(scene: &mut Scene, page: &Page, board: &Board) {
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
    let [heading, score_area, rest] = side_rows(page.side, score.height());
    scene.render(
        Heading {
            variant: game.variant(),
            activity,
            theme,
        },
        heading,
    );
    scene.render(score, score_area);
    let moves = MovesPanel {
        game,
        digits: app.options().digits,
        review: None,
        theme,
    };
    scene.values_or_moves(game, board.values(), moves, page, rest);
}
