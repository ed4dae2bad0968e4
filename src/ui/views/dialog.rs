//! A small box over a board: the menu, the options, a question.
//!
//! It takes the place of the panels, or else has the window to itself. So it never cuts through a
//! mark or a word.

use ratatui::{
    layout::{Constraint::Length, Rect},
    widgets::StatefulWidget,
};

use super::{FooterRow, Scene, body_and_footer, play};
use crate::{
    app::{form::Form, screens::MenuScreen},
    ui::{
        Drawn,
        widgets::{FormWidget, MenuWidget},
    },
};

const WIDTH: u16 = 34;

pub fn draw(scene: &mut Scene, window: Rect, form: &Form) -> FooterRow {
    let dialog = FormWidget {
        form,
        theme: scene.theme,
    };
    place(scene, window, dialog.height(WIDTH), dialog)
}

pub fn draw_menu(scene: &mut Scene, window: Rect, menu: &MenuScreen) -> FooterRow {
    let dialog = MenuWidget {
        menu,
        theme: scene.theme,
    };
    place(scene, window, dialog.height(), dialog)
}

fn place(
    scene: &mut Scene,
    window: Rect,
    height: u16,
    dialog: impl StatefulWidget<State = Drawn>,
) -> FooterRow {
    let (room, footer) = match (scene.page(window), scene.app.board()) {
        (Ok(page), Some(board)) if page.side.width >= WIDTH && page.side.height >= height => {
            play::board_and_status(scene, &page, board);
            (page.side, page.footer)
        }
        _ => body_and_footer(window)?.into(),
    };
    scene.render_live(dialog, room.centered(Length(WIDTH), Length(height)));
    Ok(footer)
}
