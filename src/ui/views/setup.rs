//! The set-up: its form, under the logo if there is room.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Rect,
    },
    text::Line,
};
use tictactoe::Mark;

use super::{FooterRow, Scene, body_and_footer};
use crate::{
    app::form::Form,
    ui::{
        Theme,
        art::Art,
        widgets::{FormWidget, MarkWidget},
    },
};

const WIDTH: u16 = 44;
const LOGO_HEIGHT: u16 = 6;
/// Enough for the form at its longest. It grows downwards, so nothing jumps when rows come and go.
const FORM_ROOM: u16 = 17;

pub fn draw(scene: &mut Scene, window: Rect, form: &Form) -> FooterRow {
    let [body, footer] = body_and_footer(window)?;
    let column = body.centered_horizontally(Length(WIDTH));
    let logo_height = if column.height >= LOGO_HEIGHT + FORM_ROOM {
        LOGO_HEIGHT
    } else {
        0
    };
    let rows = Layout::vertical([logo_height, FORM_ROOM].map(Length)).flex(Flex::Center);
    let [logo_area, room] = column.layout(&rows);
    logo(scene, logo_area);

    let form = FormWidget {
        form,
        theme: scene.theme,
    };
    let height = form.height(room.width).min(room.height);
    scene.render_live(form, Rect { height, ..room });
    Ok(footer)
}

fn logo(scene: &mut Scene, area: Rect) {
    let (art, theme) = (Art::USUAL, scene.theme);
    let [marks, name] = area.layout(&Layout::vertical([Length(art.size().height), Fill(1)]));
    let thirds = Layout::horizontal([Length(art.size().width + 1); 3]).flex(Flex::Center);
    for (mark, place) in [Mark::X, Mark::O, Mark::X]
        .into_iter()
        .zip(marks.layout::<3>(&thirds))
    {
        scene.render(
            MarkWidget {
                mark,
                art,
                is_fading: false,
                theme,
            },
            place,
        );
    }
    scene.render(Line::styled("Tic-Tac-Toe", Theme::STRONG).centered(), name);
}
