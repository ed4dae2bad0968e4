//! The set-up screen.

use ratatui::{layout::Rect, text::Line};
use tictactoe::Mark;

use super::{
    art,
    canvas::{Canvas, centred, extent, take_bottom, take_top},
    dialogs,
    list::{self, Row},
    panels::TITLE,
    theme::Theme,
};
use crate::{
    app::{
        Name, Players, Seat,
        setup::{Field, Preset, Setup},
    },
    text::wrap,
};

const WIDTH: u16 = 44;
const LOGO_HEIGHT: u16 = 7;
/// The form with its usual rows. It grows downwards, so that nothing jumps when rows come and go.
const FORM_HEIGHT: u16 = 12;

pub fn draw(canvas: &mut Canvas, area: Rect, setup: &Setup) {
    let usual = centred(area, WIDTH, LOGO_HEIGHT + FORM_HEIGHT);
    let mut area = Rect {
        height: area.bottom() - usual.y,
        ..usual
    };
    if area.height > LOGO_HEIGHT + FORM_HEIGHT {
        logo(canvas, take_top(&mut area, LOGO_HEIGHT));
    }
    let refusal = setup
        .refusal
        .as_ref()
        .map(|why| wrap(&format!("Not yet: {why}"), area.width.into()));
    let refusal = refusal.unwrap_or_default();
    let fields = setup.fields();
    let mut form = take_top(&mut area, extent(fields.len() + 4 + refusal.len()));
    let below = take_bottom(&mut form, extent(refusal.len()));

    let inner = dialogs::open(canvas, form, "New match", WIDTH, fields.len());
    list::draw(canvas, inner, &fields, setup.focus, |field| {
        row(setup, field)
    });
    let style = canvas.theme.accent;
    canvas.lines(
        below,
        refusal
            .into_iter()
            .map(|line| Line::styled(line, style).centered()),
    );
}

fn logo(canvas: &mut Canvas, mut area: Rect) {
    let marks = centred(take_top(&mut area, 5), 36, 5);
    for (index, mark) in (0..).zip([Mark::X, Mark::O, Mark::X]) {
        let cell = Rect {
            x: marks.x + 12 * index,
            width: 12,
            ..marks
        };
        art::draw(canvas, cell, mark, 8, canvas.theme.mark(mark));
    }
    canvas.line(
        take_top(&mut area, 1),
        Line::styled(TITLE, Theme::STRONG).centered(),
    );
}

fn row(setup: &Setup, field: Field) -> Row {
    let is_computer = |seat| seat == Seat::Second && setup.computer.is_some();
    let name = |seat| {
        let text = if is_computer(seat) {
            Players::COMPUTER.to_owned()
        } else {
            setup.names[seat].text()
        };
        Name::new(&text, seat).unwrap_or_else(|_| Name::of_seat(seat))
    };
    match field {
        Field::Name(seat) if is_computer(seat) => Row::Fixed("Name 2", Players::COMPUTER),
        Field::Opponent => Row::Choice(
            "Opponent",
            setup
                .computer
                .map_or("Human".to_owned(), |level| format!("Computer, {level}")),
        ),
        Field::Name(seat) => Row::Text {
            label: if seat == Seat::First {
                "Name 1"
            } else {
                "Name 2"
            },
            text: setup.names[seat].text(),
            placeholder: Name::of_seat(seat).to_string(),
            caret: setup.names[seat].caret(),
        },
        Field::Symbol => Row::Choice(
            "Symbol",
            format!("{} for {}", setup.symbol, name(Seat::First)),
        ),
        Field::Opener => Row::Choice("Opens", name(setup.opener).to_string()),
        Field::Board => {
            let board = match setup.preset {
                Preset::Classic => "Classic 3x3",
                Preset::FiveByFive => "5x5 with four",
                Preset::Gomoku => "Gomoku 15x15 with five",
                Preset::Custom => "Custom",
            };
            Row::Choice("Board", board.to_owned())
        }
        Field::Rows => Row::Choice("  Rows", setup.custom.rows().to_string()),
        Field::Columns => Row::Choice("  Columns", setup.custom.cols().to_string()),
        Field::WinLength => Row::Choice("  In a row", setup.custom.k().to_string()),
        Field::Start => Row::Button("Start"),
    }
}
