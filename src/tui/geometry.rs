//! How large a board is drawn, and where each of its cells lies.

use ratatui::layout::{Position, Rect, Size};
use tictactoe::{Cell, Rules};

use super::art::MarkArt;
use crate::notation::{board_of, place_of};

/// A count of rows or columns, as the terminal measures them.
pub fn to_u16(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// Whether marks are stones under `rules`, however large or small the window is.
pub fn has_stones(rules: Rules) -> bool {
    const LEAST_SIDE: usize = 9;
    rules.rows().max(rules.cols()) >= LEAST_SIDE
}

/// One way to draw cells. A character is about twice as tall as wide, so cells are twice as many columns
/// apart as rows, and look square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// A picture of a mark between grid lines.
    Drawn(MarkArt),
    /// A picture of a stone on a crossing of grid lines, which takes less room.
    Stones(MarkArt),
    /// A letter between grid lines. On more than a few cells the lines would drown the letters.
    Ruled,
    /// A letter or a dot, with room around it.
    Spaced,
    /// One character or a dot. Neighbours share the column between them.
    Dense,
    /// Nine small boards, each as large as a picture of a mark.
    Nested(MarkArt),
}

impl Scale {
    fn cell(self) -> Size {
        match self {
            Self::Drawn(art) | Self::Nested(art) => art.size(),
            Self::Stones(art) => Size::new(art.size().width - 2, art.size().height),
            Self::Ruled | Self::Spaced | Self::Dense => Size::new(3, 1),
        }
    }

    /// From one cell to the next.
    fn pitch(self) -> Size {
        let cell = self.cell();
        match self {
            Self::Dense => Size::new(2, 1),
            Self::Stones(_) => Size::new(cell.width + 1, cell.height),
            _ => Size::new(cell.width + 1, cell.height + 1),
        }
    }

    /// The cells, and what lies between them.
    fn grid(self, rules: Rules) -> Size {
        let (cell, pitch) = (self.cell(), self.pitch());
        let rules = if let Self::Nested(_) = self {
            Rules::CLASSIC
        } else {
            rules
        };
        Size::new(
            pitch.width * to_u16(rules.cols() - 1) + cell.width,
            pitch.height * to_u16(rules.rows() - 1) + cell.height,
        )
    }

    /// Around drawn cells, the cursor and the winning line use the grid's lines, also the outer
    /// ones that are not drawn. Around stones, the cursor needs only a column.
    fn border(self) -> Size {
        match self {
            Self::Drawn(_) | Self::Nested(_) => Size::new(1, 1),
            Self::Stones(_) => Size::new(1, 0),
            Self::Ruled | Self::Spaced | Self::Dense => Size::ZERO,
        }
    }

    /// The room left of the grid and above it. Column letters fit on the border.
    fn inset(self, rules: Rules) -> Size {
        if rules == Rules::CLASSIC {
            self.border()
        } else {
            Size::new(3, 1)
        }
    }

    /// All that a board takes.
    pub fn size(self, rules: Rules) -> Size {
        let (inset, grid) = (self.inset(rules), self.grid(rules));
        Size::new(
            inset.width + grid.width + self.border().width,
            inset.height + grid.height + self.border().height,
        )
    }
}

/// A board in its place.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub scale: Scale,
    pub grid: Rect,
}

impl Geometry {
    /// `area` is as large as [`Scale::size`] says.
    pub fn new(area: Rect, rules: Rules, scale: Scale) -> Self {
        let inset = scale.inset(rules);
        let corner = Position::new(area.x + inset.width, area.y + inset.height);
        Self {
            scale,
            grid: (corner, scale.grid(rules)).into(),
        }
    }

    /// A board of small boards, as a board with one cell for each.
    pub fn large(self) -> Self {
        match self.scale {
            Scale::Nested(art) => Self {
                scale: Scale::Drawn(art),
                ..self
            },
            _ => self,
        }
    }

    /// The small board at `place` of the [`large`](Self::large) one, which it fills.
    pub fn small(self, place: Cell) -> Self {
        let grid = self.large().cell(place);
        let scales = [Scale::Drawn(MarkArt::SMALLEST), Scale::Spaced];
        let fills = |scale: &Scale| scale.grid(Rules::CLASSIC) == grid.as_size();
        Self {
            scale: scales.into_iter().find(fills).unwrap_or(Scale::Dense),
            grid,
        }
    }

    /// How each cell that takes a mark is drawn.
    pub fn of_one_cell(self) -> Scale {
        match self.scale {
            Scale::Nested(_) => self.small(Cell::new(0, 0)).scale,
            scale => scale,
        }
    }

    pub fn cell(self, cell: Cell) -> Rect {
        if let Scale::Nested(_) = self.scale {
            let small = self.small(board_of(cell));
            return small.cell(place_of(cell));
        }
        let pitch = self.scale.pitch();
        let x = self.grid.x + pitch.width * to_u16(cell.col);
        let y = self.grid.y + pitch.height * to_u16(cell.row);
        (Position::new(x, y), self.scale.cell()).into()
    }

    /// The middle character. Of two middle rows, which only stones have, it is in the upper.
    pub fn middle(self, cell: Cell) -> Position {
        let area = self.cell(cell);
        Position::new(area.x + area.width / 2, area.y + (area.height - 1) / 2)
    }

    /// Where a click means `cell`. Among stones no line parts the cells, so every click means one.
    pub fn click_area(self, cell: Cell) -> Rect {
        match self.scale {
            Scale::Stones(_) => self.cell(cell).resize(self.scale.pitch()),
            _ => self.cell(cell),
        }
    }
}
