//! Where the parts of a screen with a board go: a pure function of the window and the game.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Flex, Layout, Rect, Size,
};
use tictactoe::{Game, Rules};

use super::{
    art::MarkArt,
    geometry::{Geometry, Scale, has_stones},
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
/// Beside the board, six short lines hold what two long ones do below it.
const SIDE_STATUS_HEIGHT: u16 = 8;
/// The heading, the score and the status, one above the other.
const MIN_HEIGHT_WITH_SIDE_STATUS: u16 = 8 + SIDE_STATUS_HEIGHT;

/// The window was too small for the screen, which needs one of this size.
#[derive(Debug)]
pub struct TooSmall(pub Size);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatusPlace {
    Below,
    /// Under the panels, which leaves the board all the rows of the window.
    Beside,
    /// Below, with only a bar at its side. It is for a window that would otherwise be too small to play in.
    Unframed,
}

/// How a board and its status are drawn.
#[derive(Clone, Copy, Debug)]
pub struct BoardStyle {
    pub scale: Scale,
    pub status: StatusPlace,
}

impl BoardStyle {
    /// The best first.
    fn all(game: &Game) -> Vec<Self> {
        use StatusPlace::{Below, Beside, Unframed};
        let scales = Self::scales(game);
        let mut styles = Vec::new();
        for &scale in &scales {
            let places: &[StatusPlace] = match scale {
                // Marks that are large already gain too little to be worth moving the status for.
                Scale::Drawn(art) if art.size().height > MarkArt::USUAL.size().height => &[Below],
                _ if scales.last() == Some(&scale) => &[Below, Beside, Unframed],
                _ => &[Below, Beside],
            };
            styles.extend(places.iter().map(|&status| Self { scale, status }));
        }
        styles
    }

    /// The largest first.
    fn scales(game: &Game) -> Vec<Scale> {
        let rules = game.rules();
        let drawn = MarkArt::LARGEST_FIRST.map(Scale::Drawn);
        let stones = MarkArt::STONES_LARGEST_FIRST.into_iter();
        if game.variant().is_ultimate() {
            let arts = [MarkArt::LARGEST, MarkArt::USUAL, MarkArt::SMALLEST];
            return arts.map(Scale::Nested).to_vec();
        }
        let mut scales = Vec::new();
        if rules == Rules::CLASSIC {
            scales.extend(drawn);
            scales.push(Scale::Ruled);
        } else if !has_stones(rules) {
            scales.extend(drawn);
            scales.extend(
                stones
                    .filter(|art| art.size().height <= MarkArt::SMALLEST.size().height)
                    .map(Scale::Stones),
            );
        } else {
            scales.extend(stones.map(Scale::Stones));
        }
        scales.push(Scale::Dense);
        scales
    }

    /// The rows that the status takes below the board, in a window of `width`.
    fn rows_below(self, width: u16) -> u16 {
        let lines = if width < WIDE_STATUS { 3 } else { 2 };
        match self.status {
            StatusPlace::Below => lines + 2,
            StatusPlace::Beside => 0,
            StatusPlace::Unframed => lines,
        }
    }

    /// The least window that has room for this, given that it is at least `width` wide.
    fn min_window(self, rules: Rules, width: u16) -> Size {
        let board = self.scale.size(rules);
        let side = match self.status {
            StatusPlace::Beside => Size::new(USUAL_SIDE_WIDTH, MIN_HEIGHT_WITH_SIDE_STATUS),
            StatusPlace::Below | StatusPlace::Unframed => {
                Size::new(MIN_SIDE_WIDTH, MIN_BODY_HEIGHT)
            }
        };
        let min_width = SMALLEST.width.max(board.width + 1 + side.width);
        let body = board.height.max(side.height);
        let min_height = body + self.rows_below(width.max(min_width)) + 1;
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
    pub fn new(window: Rect, game: &Game) -> Result<Self, TooSmall> {
        let (styles, rules) = (BoardStyle::all(game), game.rules());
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

    pub fn geometry(&self, game: &Game) -> Geometry {
        Geometry::new(self.board, game.rules(), self.style.scale)
    }

    /// Gives the status `height` rows, as far as the board allows, and the column beside the board the rest.
    pub fn fit_status(&mut self, height: u16) {
        let bottom = self.status.bottom();
        let top = match self.style.status {
            StatusPlace::Beside => bottom - height.min(SIDE_STATUS_HEIGHT),
            StatusPlace::Below => bottom
                .saturating_sub(height)
                .clamp(self.board.bottom().min(self.status.y), self.status.y),
            StatusPlace::Unframed => return,
        };
        (self.status.y, self.status.height) = (top, bottom - top);
        self.side.height = top - self.side.y;
    }

    /// The rows of the column beside the board: the heading, a panel of `panel_height`, and the rest.
    pub fn side_rows(&self, panel_height: u16) -> [Rect; 3] {
        let heading = heading_height(self.side.height);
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
        let status_height = style.rows_below(window.width);
        // One more row, if there is one, goes below the board.
        let body_height = USUAL_BODY_HEIGHT
            .max(board.height + 1)
            .min(window.height - status_height - 1);

        let whole = window.centered(Length(width), Length(body_height + status_height + 1));
        let rows = Layout::vertical([body_height, status_height, 1].map(Length));
        let [body, status, footer] = whole.layout(&rows);
        let [board_column, side] = body.layout(&Layout::horizontal([Fill(1), Length(side_width)]));
        let [side, status] = match style.status {
            StatusPlace::Beside => {
                side.layout(&Layout::vertical([Fill(1), Length(SIDE_STATUS_HEIGHT)]))
            }
            StatusPlace::Below | StatusPlace::Unframed => [side, status],
        };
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
pub fn largest_scale(game: &Game, room: Size) -> Option<Scale> {
    let fits = |scale: &Scale| {
        let size = scale.size(game.rules());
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
        const MARGINS: u16 = 2;
        const MIN_PICTURE_WIDTH: u16 = 12;
        if window.width < SMALLEST.width || window.height < SMALLEST.height {
            return Err(TooSmall(SMALLEST));
        }
        let page = window.centered_vertically(Length(MAX_PICTURE.height + 2));
        let [body, footer] = page.layout(&Layout::vertical([Fill(1), Length(1)]));
        // A board is about twice as many columns wide as it is rows high.
        let picture_width = (body.width - panel.width)
            .saturating_sub(MARGINS)
            .min(2 * body.height);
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

/// The rows of the heading in a column of `room` rows. The panels below it come first.
pub fn heading_height(room: u16) -> u16 {
    match room {
        ..8 => 1,
        8..17 => 2,
        17.. => 4,
    }
}
