//! Where everything goes: a pure function of the window and the board's shape.

use ratatui::layout::{Rect, Size};
use tictactoe::{Cell, Rules};

use super::canvas::{centred, extent, take_bottom, take_top};
use crate::app::Digits;

/// No screen is drawn in less.
pub const SMALLEST: Size = Size::new(40, 12);
/// The width that the panels spread to, if the window has it.
const USUAL_WIDTH: u16 = 76;
const USUAL_BODY_HEIGHT: u16 = 17;
const NARROWEST_SIDE: u16 = 22;
const USUAL_SIDE: u16 = 30;
const GAP: u16 = 2;

/// One way to draw cells. With its grid line, each is about twice as wide as high: a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// A mark drawn from this many half-block pixels a side, in a cell of this size.
    Drawn { pixels: u16, cell: Size },
    /// A letter between grid lines.
    Ruled,
    /// A letter or a dot, without lines.
    Dotted,
}

impl Scale {
    const LARGEST_FIRST: [Self; 7] = [
        Self::Drawn {
            pixels: 16,
            cell: Size::new(20, 9),
        },
        Self::Drawn {
            pixels: 12,
            cell: Size::new(16, 7),
        },
        Self::Drawn {
            pixels: 8,
            cell: Size::new(12, 5),
        },
        Self::Drawn {
            pixels: 6,
            cell: Size::new(8, 3),
        },
        Self::Drawn {
            pixels: 4,
            cell: Size::new(6, 2),
        },
        Self::Ruled,
        Self::Dotted,
    ];

    fn cell(self) -> Size {
        match self {
            Self::Drawn { cell, .. } => cell,
            Self::Ruled | Self::Dotted => Size::new(3, 1),
        }
    }

    /// From one cell to the next. Dotted cells share the columns that hold their brackets.
    fn pitch(self) -> Size {
        let cell = self.cell();
        if self == Self::Dotted {
            Size::new(2, 1)
        } else {
            Size::new(cell.width + 1, cell.height + 1)
        }
    }

    fn grid(self, rules: Rules) -> Size {
        let (cell, pitch) = (self.cell(), self.pitch());
        Size::new(
            pitch.width * extent(rules.cols() - 1) + cell.width,
            pitch.height * extent(rules.rows() - 1) + cell.height,
        )
    }
}

/// The room for row numbers and column letters.
fn labels(rules: Rules) -> Size {
    if Digits::apply_to(rules) {
        Size::ZERO
    } else {
        Size::new(3, 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BoardLayout {
    pub scale: Scale,
    /// The cells and their lines. Labels lie just outside.
    pub grid: Rect,
}

impl BoardLayout {
    pub fn cell(self, cell: Cell) -> Rect {
        let (size, pitch) = (self.scale.cell(), self.scale.pitch());
        let (x, y) = (
            pitch.width * extent(cell.col),
            pitch.height * extent(cell.row),
        );
        Rect::new(self.grid.x + x, self.grid.y + y, size.width, size.height)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// `None` when the board needs its rows; the status then loses its box too.
    pub title: Option<Rect>,
    pub board: BoardLayout,
    pub side: Rect,
    pub status: Rect,
    pub footer: Rect,
}

impl Layout {
    /// The layout with the largest cells that fit, or else the least window that would do.
    pub fn new(window: Rect, rules: Rules) -> Result<Self, Size> {
        let roomy = Scale::LARGEST_FIRST.into_iter().map(|scale| (scale, true));
        let fits = |&(scale, roomy): &(Scale, bool)| {
            let need = need(window.width, rules, scale, roomy);
            need.width <= window.width && need.height <= window.height
        };
        match roomy.chain([(Scale::Dotted, false)]).find(fits) {
            Some((scale, roomy)) => Ok(Self::arrange(window, rules, scale, roomy)),
            None => Err(need(0, rules, Scale::Dotted, false)),
        }
    }

    fn arrange(window: Rect, rules: Rules, scale: Scale, roomy: bool) -> Self {
        let (grid, labels) = (scale.grid(rules), labels(rules));
        let board = Size::new(grid.width + labels.width, grid.height + labels.height);
        let chrome = chrome_height(window.width, roomy);
        // Two more rows, if there are any, let the board breathe.
        let height = (board.height + 2).max(USUAL_BODY_HEIGHT + 1) + chrome + 1;
        let mut body = centred(
            window,
            USUAL_WIDTH.max(board.width + 3 * GAP + USUAL_SIDE),
            height,
        );

        let title = roomy.then(|| take_top(&mut body, 1));
        let footer = take_bottom(&mut body, 1);
        let status = take_bottom(&mut body, chrome - 1 - u16::from(roomy));
        if roomy && body.height > board.height.max(8) {
            take_top(&mut body, 1);
        }
        let side_width = (body.width - board.width)
            .saturating_sub(2 * GAP)
            .clamp(NARROWEST_SIDE, USUAL_SIDE);
        let side = Rect {
            x: body.right() - side_width,
            width: side_width,
            ..body
        };
        let room = centred(
            Rect {
                width: body.width - side_width - 1,
                ..body
            },
            board.width,
            board.height,
        );
        let grid = Rect::new(
            room.x + labels.width,
            room.y + labels.height,
            grid.width,
            grid.height,
        );
        Self {
            title,
            board: BoardLayout { scale, grid },
            side,
            status,
            footer,
        }
    }
}

/// The rows of the title, the status and the footer. A narrow status wraps, so it gets one more.
fn chrome_height(width: u16, roomy: bool) -> u16 {
    let status_text = if width < 64 { 3 } else { 2 };
    status_text + if roomy { 4 } else { 2 }
}

/// The least window for one way of drawing, given a window at least `width` wide.
fn need(width: u16, rules: Rules, scale: Scale, roomy: bool) -> Size {
    let (grid, labels) = (scale.grid(rules), labels(rules));
    let least_width = (grid.width + labels.width + GAP + NARROWEST_SIDE).max(SMALLEST.width);
    let least_height = grid.height + labels.height + chrome_height(width.max(least_width), roomy);
    Size::new(least_width, least_height.max(SMALLEST.height))
}
