//! Where the parts of a screen with a board go: a pure function of the window and the game.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Flex, Layout, Rect, Size,
};
use tictactoe::{AnyGame, Rules};

use super::{
    art::MarkArt,
    geometry::{Geometry, Scale},
    widgets::Heading,
};

/// No screen is drawn in less.
pub const SMALLEST: Size = Size::new(40, 12);
/// What a layout spreads to around a small board, if the window has it.
const USUAL_WIDTH: u16 = 78;
const USUAL_BODY_HEIGHT: u16 = 19;
/// A one-line title and the score.
const MIN_BODY_HEIGHT: u16 = 6;
const MIN_SIDE_WIDTH: u16 = 22;
const USUAL_SIDE_WIDTH: u16 = 34;
/// Below this width the status wraps, and gets one more line.
const WIDE_STATUS: u16 = 64;

/// The window was too small for the screen, which needs one of this size.
#[derive(Debug)]
pub struct TooSmall(pub Size);

/// How a board and its status are drawn.
#[derive(Clone, Copy, Debug)]
pub struct BoardStyle {
    pub scale: Scale,
    /// The status gives its box up when the board needs those rows.
    pub boxes_status: bool,
}

impl BoardStyle {
    /// The best first.
    fn all(game: &AnyGame) -> Vec<Self> {
        let boxed = |scale| Self {
            scale,
            boxes_status: true,
        };
        let bare = |scale| Self {
            scale,
            boxes_status: false,
        };
        if !game.small_boards().is_empty() {
            let scales = [MarkArt::LARGEST, MarkArt::USUAL, MarkArt::SMALLEST].map(Scale::Nested);
            return scales
                .into_iter()
                .flat_map(|scale| [boxed(scale), bare(scale)])
                .collect();
        }
        let letters = if game.grid() == Rules::CLASSIC {
            Scale::Ruled
        } else {
            Scale::Spaced
        };
        let [largest, huge, large, usual, small] = MarkArt::LARGEST_FIRST.map(Scale::Drawn);
        // The status gives up its box to make room for the two smallest drawn marks, but not for larger ones.
        let drawn = [
            boxed(largest),
            boxed(huge),
            boxed(large),
            boxed(usual),
            bare(usual),
            boxed(small),
            bare(small),
        ];
        drawn
            .into_iter()
            .chain([boxed(letters), boxed(Scale::Dense), bare(Scale::Dense)])
            .collect()
    }

    fn status_height(self, width: u16) -> u16 {
        let lines = if width < WIDE_STATUS { 3 } else { 2 };
        if self.boxes_status { lines + 2 } else { lines }
    }

    /// The least window that has room for this, given that it is at least `width` wide.
    fn min_window(self, rules: Rules, width: u16) -> Size {
        let board = self.scale.size(rules);
        let min_width = SMALLEST.width.max(board.width + 1 + MIN_SIDE_WIDTH);
        let body = board.height.max(MIN_BODY_HEIGHT);
        let min_height = body + self.status_height(width.max(min_width)) + 1;
        Size::new(min_width, SMALLEST.height.max(min_height))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BoardLayout {
    pub style: BoardStyle,
    pub board: Rect,
    /// The column for the title and the panels.
    pub side: Rect,
    pub status: Rect,
    pub footer: Rect,
}

impl BoardLayout {
    /// The best layout that fits, or else the least window that would do.
    pub fn new(window: Rect, game: &AnyGame) -> Result<Self, TooSmall> {
        let (styles, rules) = (BoardStyle::all(game), game.grid());
        let fits = |style: &BoardStyle| {
            let needed = style.min_window(rules, window.width);
            needed.width <= window.width && needed.height <= window.height
        };
        match styles.iter().copied().find(fits) {
            Some(style) => Ok(Self::arrange(window, rules, style)),
            None => Err(TooSmall(
                styles
                    .last()
                    .map_or(SMALLEST, |least| least.min_window(rules, 0)),
            )),
        }
    }

    pub fn geometry(&self, game: &AnyGame) -> Geometry {
        Geometry::new(self.board, game.grid(), self.style.scale)
    }

    /// The rows of the column beside the board: the heading, a panel of `panel_height`, and the rest.
    pub fn side_rows(&self, panel_height: u16) -> [Rect; 3] {
        let heading = Heading::height(self.side.height);
        self.side.layout(&Layout::vertical([
            Length(heading),
            Length(panel_height),
            Fill(1),
        ]))
    }

    fn arrange(window: Rect, rules: Rules, style: BoardStyle) -> Self {
        let board = style.scale.size(rules);
        let margins =
            if window.width > USUAL_WIDTH && window.width > board.width + USUAL_SIDE_WIDTH + 2 {
                2
            } else {
                0
            };
        let width = USUAL_WIDTH
            .max(board.width + USUAL_SIDE_WIDTH + 6)
            .min(window.width - margins);
        let side_width = (width - board.width - 1).min(USUAL_SIDE_WIDTH);
        let status_height = style.status_height(window.width);
        // One more row, if there is one, goes below the board.
        let body_height = USUAL_BODY_HEIGHT
            .max(board.height + 1)
            .min(window.height - status_height - 1);

        let whole = window.centered(Length(width), Length(body_height + status_height + 1));
        let rows = Layout::vertical([body_height, status_height, 1].map(Length));
        let [body, status, footer] = whole.layout(&rows);
        let [board_column, side] = body.layout(&Layout::horizontal([Fill(1), Length(side_width)]));
        let with_spare_row = board_column.centered(Length(board.width), Length(board.height + 1));
        let board = with_spare_row.resize(board);
        Self {
            style,
            board,
            side,
            status,
            footer,
        }
    }
}

/// The largest way to draw `game` that fits `room`.
pub fn largest_scale(game: &AnyGame, room: Size) -> Option<Scale> {
    let fits = |scale: &Scale| {
        let size = scale.size(game.grid());
        size.width <= room.width && size.height <= room.height
    };
    let styles = BoardStyle::all(game);
    styles.into_iter().map(|style| style.scale).find(fits)
}

/// The home screen. It depends on the window alone, so the panel stays put while the game changes.
pub struct HomeLayout {
    pub picture: Rect,
    pub panel: Rect,
    pub footer: Rect,
}

impl HomeLayout {
    pub fn new(window: Rect, panel: Size) -> Result<Self, TooSmall> {
        /// Enough for the largest 3x3 board.
        const MAX_PICTURE: Size = Size::new(79, 39);
        const MIN_PICTURE_WIDTH: u16 = 12;
        if window.width < SMALLEST.width || window.height < SMALLEST.height {
            return Err(TooSmall(SMALLEST));
        }
        let page = window.centered_vertically(Length(MAX_PICTURE.height + 2));
        let [body, footer] = page.layout(&Layout::vertical([Fill(1), Length(1)]));
        // A board is about twice as many columns wide as it is rows high.
        let picture_width = (body.width - panel.width).min(2 * body.height);
        let picture_width = match picture_width.min(MAX_PICTURE.width) {
            ..MIN_PICTURE_WIDTH => 0,
            width => width,
        };
        let columns = Layout::horizontal([picture_width, panel.width].map(Length));
        let [picture, column] = body.layout(&columns.flex(Flex::Center));
        Ok(Self {
            picture,
            panel: column.centered_vertically(Length(panel.height)),
            footer,
        })
    }
}
