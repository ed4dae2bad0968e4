//! The small boxes that open over the board: the menu, the options and the question before a reset.

use ratatui::layout::Rect;

use super::{
    canvas::{Canvas, centred, extent},
    list::{self, Row},
};
use crate::app::{Colours, Digits, Match, MenuItem, OptionRow, Options, ResetChoice};

/// Opens a box in the middle of `area`, and returns the room for its `rows`.
pub fn open(canvas: &mut Canvas, area: Rect, title: &str, width: u16, rows: usize) -> Rect {
    let rows = extent(rows);
    let padding = u16::from(area.height >= rows.saturating_add(4));
    let outer = centred(area, width, rows.saturating_add(2 + 2 * padding));
    canvas.clear(outer);
    let inner = canvas.panel(outer, title);
    centred(inner, inner.width, rows)
}

pub fn menu(canvas: &mut Canvas, area: Rect, contest: &Match, focus: MenuItem) {
    let (items, level) = (
        MenuItem::all_for(contest),
        contest.settings().players.computer(),
    );
    let inner = open(canvas, area, "Menu", 32, items.len());
    list::draw(canvas, inner, &items, focus, |item| match item {
        MenuItem::Resume => Row::Button("Resume"),
        MenuItem::Restart => Row::Button("Restart round"),
        MenuItem::Swap => Row::Button("Swap symbols"),
        MenuItem::NewMatch => Row::Button("New match"),
        MenuItem::ResetScore => Row::Button("Reset score"),
        MenuItem::Options => Row::Button("Options"),
        MenuItem::LeavePractice => Row::Button("Leave practice"),
        MenuItem::Level => Row::Choice(
            "Level",
            level.map(|level| level.to_string()).unwrap_or_default(),
        ),
        MenuItem::Records => Row::Button("Records"),
        MenuItem::Help => Row::Button("Help"),
        MenuItem::Quit => Row::Button("Quit"),
    });
}

pub fn options(canvas: &mut Canvas, area: Rect, options: Options, focus: OptionRow) {
    let digits = match options.digits {
        Digits::Phone => "1 at top left",
        Digits::Numpad => "7 at top left",
    };
    let colours = match options.colours {
        Colours::BlueOrange => "Blue and orange",
        Colours::Terminal => "Terminal's own",
        Colours::None => "None",
    };
    let characters = if options.ascii { "ASCII" } else { "Unicode" };
    let inner = open(canvas, area, "Options", 38, OptionRow::ALL.len());
    list::draw(canvas, inner, &OptionRow::ALL, focus, |row| match row {
        OptionRow::Digits => Row::Choice("Digits", digits.to_owned()),
        OptionRow::Colours => Row::Choice("Colours", colours.to_owned()),
        OptionRow::Characters => Row::Choice("Characters", characters.to_owned()),
        OptionRow::Back => Row::Button("Back"),
    });
}

pub fn confirm_reset(canvas: &mut Canvas, area: Rect, focus: ResetChoice) {
    let inner = open(canvas, area, "Reset the score?", 32, ResetChoice::ALL.len());
    list::draw(
        canvas,
        inner,
        &ResetChoice::ALL,
        focus,
        |choice| match choice {
            ResetChoice::Keep => Row::Button("No, keep it"),
            ResetChoice::Reset => Row::Button("Yes, back to zero"),
        },
    );
}
