//! One file for each kind of screen, composed of widgets.

mod dialog;
mod help;
mod lobby;
mod matches;
mod play;
mod puzzle;
mod records;
mod review;
mod setup;
mod share;
mod too_small;

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    widgets::{Paragraph, StatefulWidget, Widget},
};
use tictactoe::{AnyGame, RatedMove};

use super::{
    Drawn, Theme,
    geometry::Scale,
    page::{Page, SMALLEST},
    widgets::{Footer, Heading, MovesPanel, PromptPanel, StatusPanel, ValuesPanel, panel},
};
use crate::{
    app::{App, Legend, Screen, status::Status},
    text::sentences,
};

/// One frame in the making.
pub struct Scene<'a> {
    pub app: &'a App,
    pub theme: Theme,
    pub buf: &'a mut Buffer,
    pub drawn: Drawn,
}

/// The window that a screen would have needed.
struct Needs(Size);

/// A view draws all but the footer, and returns the row that it left for that.
type FooterRow = Result<Rect, Needs>;

impl Scene<'_> {
    pub fn draw(&mut self, window: Rect) {
        match self.view(window) {
            Ok(row) => self.footer(self.app.legends(), row),
            Err(Needs(size)) => too_small::draw(self, window, size),
        }
    }

    fn view(&mut self, window: Rect) -> FooterRow {
        match self.app.screen() {
            Screen::Puzzle(screen) => puzzle::draw(self, window, screen),
            // A prompt lies in the view of the screen that opened it.
            Screen::Prompt(_) => match self.app.screens().nth(1) {
                Some(Screen::Puzzle(screen)) => puzzle::draw(self, window, screen),
                _ => play::draw(self, window),
            },
            Screen::Play(_) | Screen::Practice(_) => play::draw(self, window),
            Screen::Review(screen) => review::draw(self, window, screen),
            Screen::Setup(screen) => setup::draw(self, window, &screen.form()),
            Screen::Network(screen) => setup::draw(self, window, &screen.form()),
            Screen::Lobby(screen) => lobby::draw(self, window, screen),
            Screen::Menu(screen) => dialog::draw_menu(self, window, screen),
            Screen::Rename(screen) => dialog::draw(self, window, &screen.form()),
            Screen::Options(screen) => dialog::draw(self, window, &screen.form()),
            Screen::Confirm(screen) => dialog::draw(self, window, &screen.form()),
            Screen::Matches(screen) => matches::draw(self, window, screen),
            Screen::Share(screen) => share::draw(self, window, screen),
            Screen::Records(screen) => records::draw(self, window, screen),
            Screen::Help(screen) => help::draw(self, window, screen),
        }
    }

    fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buf);
    }

    /// Renders a widget that notes where it can be clicked.
    fn render_live(&mut self, widget: impl StatefulWidget<State = Drawn>, area: Rect) {
        widget.render(area, self.buf, &mut self.drawn);
    }

    fn footer(&mut self, legends: Vec<Legend>, row: Rect) {
        self.render_live(
            Footer {
                legends,
                theme: self.theme,
            },
            row,
        );
    }

    /// Below the board, unless a cell is being typed there. The `legend` follows if there is room.
    fn status(&mut self, mut status: Status, legend: Option<String>, page: &Page) {
        let (is_boxed, theme) = (page.look.boxes_status, self.theme);
        if let Screen::Prompt(prompt) = self.app.screen() {
            return self.render_live(
                PromptPanel {
                    prompt,
                    is_boxed,
                    theme,
                },
                page.status,
            );
        }
        status.detail = sentences([status.detail, legend]);
        self.render(
            StatusPanel {
                status: &status,
                is_boxed,
                theme,
            },
            page.status,
        );
    }

    /// The best of `values` where the overlay has any, and otherwise the `moves`.
    fn values_or_moves(
        &mut self,
        game: &AnyGame,
        values: &[RatedMove],
        moves: MovesPanel,
        page: &Page,
        area: Rect,
    ) {
        if values.is_empty() {
            return self.render_live(moves, area);
        }
        let has_letters = page.geometry(game).of_one_cell() == Scale::Dense;
        self.render(
            ValuesPanel {
                game,
                values,
                has_letters,
                digits: moves.digits,
                theme: self.theme,
            },
            area,
        );
    }

    /// One line in a box, in the place of a list that is empty or still being read.
    fn message(&mut self, body: Rect, title: &str, words: &str) {
        let text = Paragraph::new(format!("\n{words}"))
            .centered()
            .block(panel(title, self.theme));
        self.render(text, body.centered(Length(38), Length(5)));
    }

    /// The page of the uppermost board, be it one that is played on or one under review.
    fn page(&self, window: Rect) -> Result<Page, Needs> {
        let round = self.app.screens().find_map(|screen| match screen {
            Screen::Review(screen) => Some(&screen.review.round),
            screen => Some(screen.behaviour().board()?.round()),
        });
        Page::new(window, round.ok_or(Needs(SMALLEST))?.game()).map_err(Needs)
    }
}

/// For a screen without a board: the room for its box, and the row for its footer. In a tall window
/// the footer stays near the box.
fn body_and_footer(window: Rect) -> Result<[Rect; 2], Needs> {
    const TALLEST: u16 = 28;
    if window.width < SMALLEST.width || window.height < SMALLEST.height {
        return Err(Needs(SMALLEST));
    }
    Ok(window
        .centered_vertically(Length(TALLEST))
        .layout(&Layout::vertical([Fill(1), Length(1)])))
}

/// The rows of the column beside a board: the heading, a panel of `panel` rows, and the moves.
fn side_rows(side: Rect, panel: u16) -> [Rect; 3] {
    let heading = Heading::height(side.height);
    side.layout(&Layout::vertical([Length(heading), Length(panel), Fill(1)]))
}
