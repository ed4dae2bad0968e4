//! What a screen draws with, and the arrangements that several screens share.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    widgets::{Paragraph, StatefulWidget, Widget},
};
use tictactoe::{Game, RatedMove, Rules};

use super::{
    board::BoardView,
    event::WindowFit,
    form::{Form, FormMessage},
    geometry::Scale,
    keymap::KeyHint,
    layout::{BoardLayout, SMALLEST, TooSmall},
    theme::Theme,
    widgets::{
        Annotations, BoardWidget, Footer, FormWidget, FrameInfo, MovesPanel, StatusPanel,
        ValuesPanel, height_of, panel, values_legend, wrapped,
    },
};
use crate::{
    control::{Context, Hint, NetSession},
    matches::PeerAction,
    wording::{self, Status},
};

pub const DIALOG_WIDTH: u16 = 34;

/// A screen draws all but the footer, and returns the row that it has left for that.
pub type DrawResult = Result<Rect, TooSmall>;

/// One frame in the making.
pub struct DrawContext<'a> {
    pub cx: &'a Context,
    pub theme: Theme,
    pub buf: &'a mut Buffer,
    pub info: FrameInfo,
    /// The uppermost board that is played on, which stays in view beside a dialog.
    pub board: Option<BoardView<'a>>,
    /// Only then does the board show its cursor.
    pub board_has_keys: bool,
}

/// For a screen without a board: the room for its box, and the row for its footer. In a tall window
/// the footer stays near the box.
pub fn body_and_footer(window: Rect) -> Result<[Rect; 2], TooSmall> {
    const MAX_HEIGHT: u16 = 28;
    if window.width < SMALLEST.width || window.height < SMALLEST.height {
        return Err(TooSmall(SMALLEST));
    }
    let rows = Layout::vertical([Fill(1), Length(1)]);
    Ok(window.centered_vertically(Length(MAX_HEIGHT)).layout(&rows))
}

impl DrawContext<'_> {
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buf);
    }

    /// Renders a widget that records where it can be clicked.
    pub fn render_clickable(&mut self, widget: impl StatefulWidget<State = FrameInfo>, area: Rect) {
        widget.render(area, self.buf, &mut self.info);
    }

    pub fn footer(&mut self, hints: Vec<KeyHint>, row: Rect) {
        let theme = self.theme;
        self.render_clickable(Footer { hints, theme }, row);
    }

    /// One line in a box, in the place of a list that is empty or still being read.
    pub fn message(&mut self, body: Rect, title: &str, words: &str) {
        let text = Paragraph::new(format!("\n{words}")).centered();
        self.render(
            text.block(panel(title, self.theme)),
            body.centered(Length(38), Length(5)),
        );
    }

    /// Says what size the window needs, and returns the row for the footer.
    pub fn too_small(&mut self, window: Rect, needed: Size) -> Rect {
        const WIDTH: u16 = 38;
        let text = wrapped(format!(
            "Too small: needs {needed}, has {}. Enlarge the window; your game is kept.",
            window.as_size()
        ));
        let height = height_of(&text, window.width.min(WIDTH));
        let footer_height = u16::from(window.height > height);
        let [body, footer] = window.layout(&Layout::vertical([Fill(1), Length(footer_height)]));
        self.render(
            text.centered(),
            body.centered(Length(WIDTH), Length(height)),
        );
        self.info.fit = WindowFit::TooSmall;
        footer
    }

    // Boards.

    pub fn board_widget<'b>(&self, board: BoardView<'b>, layout: &BoardLayout) -> BoardWidget<'b> {
        let BoardView { controller, state } = board;
        let hint = controller.found_hint();
        let widget = BoardWidget {
            game: controller.round().game(),
            scale: layout.style.scale,
            digits: self.cx.options.digits,
            cursor: (self.board_has_keys && controller.takes_moves()).then_some(state.cursor),
            in_play: controller.board_in_play(),
            annotations: Annotations {
                hint: hint.map(|analysis| analysis.best),
                related: controller.lit_cells(),
                values: controller.values(),
                numbered: 0,
                in_flight: match controller.session().and_then(NetSession::pending) {
                    Some(PeerAction::Place(cell)) => Some(cell),
                    _ => None,
                },
            },
            line_progress: state.line_progress(self.cx),
            theme: self.theme,
        };
        match controller.hint() {
            Some(Hint::Line(_, end)) => BoardWidget {
                game: end,
                cursor: None,
                in_play: None,
                annotations: Annotations {
                    numbered: end.moves().len() - widget.game.moves().len(),
                    ..Annotations::default()
                },
                ..widget
            },
            _ => widget,
        }
    }

    /// The part of a match that stays in view beside a dialog. Only a hint makes the status grow, so that the
    /// panels keep still from move to move.
    pub fn board_and_status(&mut self, board: BoardView, layout: &mut BoardLayout) {
        let BoardView { controller, state } = board;
        self.render_clickable(self.board_widget(board, layout), layout.board);
        let digits = self.cx.options.digits;
        let mut status =
            wording::play::status(controller, state.notice.as_ref(), state.cursor, digits);
        let geometry = layout.geometry(controller.round().game());
        status
            .details
            .extend(values_legend(controller.values(), geometry));
        let panel = self.status_panel(&status, layout);
        if self.board_has_keys && controller.hint().is_some() {
            layout.fit_status(panel.height(layout.status.width).max(layout.status.height));
        }
        self.render(panel, layout.status);
    }

    pub fn status(&mut self, status: &Status, layout: &BoardLayout) {
        self.render(self.status_panel(status, layout), layout.status);
    }

    pub fn status_panel<'s>(&self, status: &'s Status, layout: &BoardLayout) -> StatusPanel<'s> {
        StatusPanel {
            status,
            place: layout.style.status,
            theme: self.theme,
        }
    }

    /// The best of `values`, unless there are none or the board says it all. Otherwise the `moves`.
    pub fn values_or_moves(
        &mut self,
        game: &Game,
        values: &[RatedMove],
        moves: MovesPanel,
        layout: &BoardLayout,
        area: Rect,
    ) {
        if values.is_empty() || game.rules() == Rules::CLASSIC {
            return self.render_clickable(moves, area);
        }
        let panel = ValuesPanel {
            game,
            values,
            has_letters: layout.geometry(game).of_one_cell() == Scale::Dense,
            digits: moves.digits,
            theme: self.theme,
        };
        self.render(panel, area);
    }

    // Forms.

    /// A small box that takes the place of the board's panels, or else has the window to itself. So it
    /// never cuts through a mark or a word.
    pub fn dialog(
        &mut self,
        widget: impl StatefulWidget<State = FrameInfo>,
        height: u16,
        window: Rect,
    ) -> DrawResult {
        let beside_board = self.board.and_then(|board| {
            let layout = BoardLayout::new(window, board.controller.round().game()).ok()?;
            (layout.side.width >= DIALOG_WIDTH && layout.side.height >= height)
                .then_some((board, layout))
        });
        let [room, footer] = match beside_board {
            Some((board, mut layout)) => {
                self.board_and_status(board, &mut layout);
                [layout.side, layout.footer]
            }
            None => body_and_footer(window)?,
        };
        self.render_clickable(widget, room.centered(Length(DIALOG_WIDTH), Length(height)));
        Ok(footer)
    }

    pub fn form_dialog(&mut self, form: &Form, window: Rect) -> DrawResult {
        let widget = FormWidget {
            form,
            theme: self.theme,
        };
        let height = widget.height(DIALOG_WIDTH);
        let [body, footer] = body_and_footer(window)?;
        if height <= body.height || !matches!(form.message, Some(FormMessage::Intro(_))) {
            return self.dialog(widget, height, window);
        }
        // Nobody may be asked to agree to what is cut off, so a long question takes the whole width.
        let height = widget.height(body.width);
        if height > body.height {
            return Err(TooSmall(Size::new(window.width, height + 1)));
        }
        self.render_clickable(widget, body.centered_vertically(Length(height)));
        Ok(footer)
    }

    /// A form that has the window to itself, and is wide enough for an address.
    pub fn form_page(&mut self, form: &Form, window: Rect) -> DrawResult {
        const WIDTH: u16 = 44;
        let [body, footer] = body_and_footer(window)?;
        let theme = self.theme;
        let widget = FormWidget { form, theme };
        let height = widget.height(WIDTH.min(body.width));
        self.render_clickable(widget, body.centered(Length(WIDTH), Length(height)));
        Ok(footer)
    }
}
