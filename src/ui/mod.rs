//! Drawing. It reads the [`App`] and cannot change it.

mod art;
mod board;
mod canvas;
mod dialogs;
mod footer;
mod help;
mod layout;
mod list;
mod panels;
mod records;
mod review;
mod setup;
#[cfg(test)]
mod tests;
mod theme;

use board::BoardView;
pub use canvas::Targets;
use canvas::{Canvas, centred, extent, take_bottom};
use layout::{Layout, SMALLEST};
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    text::Line,
};
use theme::Theme;

use crate::{
    app::{App, Colours, Digits, Hint, Play, Review, Screen, notation::describe, status::Status},
    text::wrap,
};

/// In less room than this, a dialog would leave only scraps of the board around it.
const BACKDROP: Size = Size::new(60, 18);

/// Draws one frame. Without `colour` no colour is set at all, whatever the options say.
pub fn draw(buf: &mut Buffer, app: &App, colour: bool) -> Targets {
    let options = app.options();
    let theme = Theme::new(if colour {
        options.colours
    } else {
        Colours::None
    });
    let mut canvas = Canvas {
        buf,
        theme,
        ascii: options.ascii,
        targets: Targets::default(),
    };
    let footer = draw_screen(&mut canvas, app);
    footer::draw(&mut canvas, footer, app);
    if let Some(alert) = app.alert() {
        panels::alert(&mut canvas, alert);
    }
    if options.ascii {
        theme::to_ascii(canvas.buf);
    }
    canvas.targets
}

/// Returns the row that it left for the footer.
fn draw_screen(canvas: &mut Canvas, app: &App) -> Rect {
    let mut area = canvas.area();
    let rules = app
        .review()
        .map_or(&app.play().contest, |review| &review.contest)
        .game()
        .rules();
    let layout = Layout::new(area, rules);
    let Some(screen) = app
        .screen()
        .filter(|screen| !matches!(screen, Screen::Review(_) | Screen::Practice(_)))
    else {
        return match layout {
            Ok(layout) => draw_match(canvas, &layout, app),
            Err(need) => draw_too_small(canvas, need),
        };
    };
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        return draw_too_small(canvas, SMALLEST);
    }

    let mut footer = take_bottom(&mut area, 1);
    if let Ok(layout) = layout
        && !matches!(screen, Screen::Setup(_))
        && area.width >= BACKDROP.width
        && area.height >= BACKDROP.height
    {
        footer = draw_match(canvas, &layout, app);
        canvas.recede();
        area.height = footer.y - area.y;
    }
    match screen {
        Screen::Setup(setup) => setup::draw(canvas, area, setup),
        Screen::Menu(focus) => dialogs::menu(canvas, area, &app.play().contest, *focus),
        Screen::Options(focus) => dialogs::options(canvas, area, app.options(), *focus),
        Screen::ConfirmReset(focus) => dialogs::confirm_reset(canvas, area, *focus),
        Screen::Help { scroll } => help::draw(canvas, area, rules, *scroll),
        Screen::Records(screen) => records::draw(canvas, area, screen),
        Screen::Review(_) | Screen::Practice(_) => {}
    }
    footer
}

fn draw_match(canvas: &mut Canvas, layout: &Layout, app: &App) -> Rect {
    match app.review() {
        Some(review) => draw_review(canvas, layout, review, app.options().digits),
        None => draw_play(canvas, layout, app.play(), app.options().digits),
    }
    layout.footer
}

fn draw_play(canvas: &mut Canvas, layout: &Layout, play: &Play, digits: Digits) {
    let (contest, game) = (&play.contest, play.contest.game());
    let cursor = (!contest.is_over()).then_some(play.cursor);
    let advice = if let Some(Hint::Given(analysis)) = play.hint {
        Some(analysis.best)
    } else {
        None
    };
    BoardView {
        game,
        digits,
        cursor,
        advice,
    }
    .draw(canvas, layout.board);

    let mut side = layout.side;
    panels::score(canvas, &mut side, contest);
    panels::moves(canvas, side, game, digits, None);
    panels::status(canvas, layout, &Status::of(play, digits));
    let board = describe(game.rules());
    let caption = if contest.is_practice() {
        format!("Practice, {board}")
    } else {
        format!("{board}, round {}", contest.round())
    };
    panels::title(canvas, layout, &caption);
}

fn draw_review(canvas: &mut Canvas, layout: &Layout, review: &Review, digits: Digits) {
    let game = &review.position(review.shown);
    let advice = review.fault(review.shown).map(|fault| fault.better.best);
    BoardView {
        game,
        digits,
        cursor: None,
        advice,
    }
    .draw(canvas, layout.board);

    let mut side = layout.side;
    review::strip(canvas, &mut side, review);
    panels::moves(canvas, side, review.contest.game(), digits, Some(review));
    panels::status(canvas, layout, &review.status(digits));
    panels::title(
        canvas,
        layout,
        &format!("Review, {}", describe(game.rules())),
    );
}

fn draw_too_small(canvas: &mut Canvas, need: Size) -> Rect {
    let mut area = canvas.area();
    let text = format!(
        "Too small: needs {}x{}, has {}x{}. Enlarge the window; your game is kept.",
        need.width, need.height, area.width, area.height
    );
    let lines = wrap(&text, area.width.min(38).into());
    let spare_row = area.height > extent(lines.len());
    let footer = take_bottom(&mut area, spare_row.into());
    let area = centred(area, area.width, extent(lines.len()));
    canvas.lines(
        area,
        lines.into_iter().map(|line| Line::from(line).centered()),
    );
    canvas.targets.board_hidden = true;
    footer
}
