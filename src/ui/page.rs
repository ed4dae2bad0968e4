//! Where the parts of a screen with a board go: a pure function of the window and the game.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Offset, Rect, Size,
};
use tictactoe::{AnyGame, Rules};

use super::{
    art::Art,
    geometry::{Geometry, Scale},
};

/// No screen is drawn in less.
pub const SMALLEST: Size = Size::new(40, 12);
/// What a page spreads to around a small board, if the window has it.
const USUAL_WIDTH: u16 = 78;
const USUAL_BODY_HEIGHT: u16 = 19;
/// A one-line title and the score.
const LEAST_BODY_HEIGHT: u16 = 6;
const NARROWEST_SIDE: u16 = 22;
const USUAL_SIDE: u16 = 34;
/// Below this width the status wraps, and gets one more line.
const WIDE_STATUS: u16 = 64;

/// How a board and its status are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub scale: Scale,
    /// The status gives its box up when the board needs those rows.
    pub boxes_status: bool,
}

impl Look {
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
            let scales = [Art::LARGEST, Art::USUAL, Art::SMALLEST].map(Scale::Nested);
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
        let [largest, huge, large, usual, small] = Art::LARGEST_FIRST.map(Scale::Drawn);
        // Only at the lower steps does a size of mark count for more than the box.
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
    fn needs(self, rules: Rules, width: u16) -> Size {
        let board = self.scale.size(rules);
        let least_width = SMALLEST.width.max(board.width + 1 + NARROWEST_SIDE);
        let body = board.height.max(LEAST_BODY_HEIGHT);
        let least_height = body + self.status_height(width.max(least_width)) + 1;
        Size::new(least_width, SMALLEST.height.max(least_height))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub look: Look,
    pub board: Rect,
    /// The column for the title and the panels.
    pub side: Rect,
    pub status: Rect,
    pub footer: Rect,
}

impl Page {
    /// The best page that fits, or else the least window that would do.
    pub fn new(window: Rect, game: &AnyGame) -> Result<Self, Size> {
        let (looks, rules) = (Look::all(game), game.grid());
        let fits = |look: &Look| {
            let needs = look.needs(rules, window.width);
            needs.width <= window.width && needs.height <= window.height
        };
        match looks.iter().copied().find(fits) {
            Some(look) => Ok(Self::arrange(window, rules, look)),
            None => Err(looks.last().map_or(SMALLEST, |least| least.needs(rules, 0))),
        }
    }

    pub fn geometry(&self, game: &AnyGame) -> Geometry {
        Geometry::new(self.board, game.grid(), self.look.scale)
    }

    fn arrange(window: Rect, rules: Rules, look: Look) -> Self {
        let board = look.scale.size(rules);
        let margins = if window.width > USUAL_WIDTH && window.width > board.width + USUAL_SIDE + 2 {
            2
        } else {
            0
        };
        let width = USUAL_WIDTH
            .max(board.width + USUAL_SIDE + 6)
            .min(window.width - margins);
        let side_width = (width - board.width - 1).min(USUAL_SIDE);
        let status_height = look.status_height(window.width);
        // One more row, if there is one, lets the board breathe.
        let body_height = USUAL_BODY_HEIGHT
            .max(board.height + 1)
            .min(window.height - status_height - 1);

        let whole = in_the_middle(window, Size::new(width, body_height + status_height + 1));
        let rows = Layout::vertical([body_height, status_height, 1].map(Length));
        let [body, status, footer] = whole.layout(&rows);
        let [board_column, side] = body.layout(&Layout::horizontal([Fill(1), Length(side_width)]));
        let with_spare_row = in_the_middle(board_column, Size::new(board.width, board.height + 1));
        let board = with_spare_row.resize(board);
        Self {
            look,
            board,
            side,
            status,
            footer,
        }
    }
}

/// As `Rect::centered` does, but without two more runs of the layout solver, which is the slowest part of
/// the first frame.
fn in_the_middle(area: Rect, size: Size) -> Rect {
    let margin = |room: u16, taken: u16| room.saturating_sub(taken).div_ceil(2).into();
    let offset = Offset::new(
        margin(area.width, size.width),
        margin(area.height, size.height),
    );
    area.resize(size).offset(offset).intersection(area)
}
