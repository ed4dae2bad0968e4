//! The ways in which a board can be mirrored and turned.

use super::{
    cells::{LiveCell, LiveCells, live_cell},
    live_lines::LiveLines,
};
use crate::{Cell, Rules, engine::side::Side};

const SYMMETRIES: usize = 8;

/// One of them.
pub struct Mirror {
    /// Of each live cell.
    images: Vec<LiveCell>,
    /// For each eight cells, the image of every set of those. That is quicker than one cell at a time.
    by_eights: Vec<Vec<LiveCells>>,
}

impl Mirror {
    fn new(images: Vec<LiveCell>) -> Self {
        let of_every_set = |eight: &[LiveCell]| {
            let mut sets = vec![LiveCells::NONE];
            for &image in eight {
                sets.extend(
                    sets.clone()
                        .into_iter()
                        .map(|set| set | LiveCells::only(image)),
                );
            }
            sets
        };
        Self {
            by_eights: images.chunks(8).map(of_every_set).collect(),
            images,
        }
    }

    /// Those that move any of `cells`, and take each to another of them.
    pub fn all(rules: Rules, cells: &[Cell]) -> Vec<Self> {
        let images_under = |symmetry: usize| -> Option<Vec<LiveCell>> {
            let image = |&cell| live_cell(cells, image(rules, cell, symmetry));
            cells.iter().map(image).collect()
        };
        let mut distinct = Vec::new();
        for images in (0..SYMMETRIES).filter_map(images_under) {
            if !distinct.contains(&images) {
                distinct.push(images);
            }
        }
        // The first leaves every cell where it is.
        distinct.into_iter().skip(1).map(Self::new).collect()
    }

    #[inline]
    pub fn cells(&self, cells: LiveCells) -> LiveCells {
        let mut image = LiveCells::NONE;
        for (sets, eight) in self.by_eights.iter().zip(cells.eights()) {
            image = image | sets[usize::from(eight)];
        }
        image
    }

    pub fn position(&self, position: &LiveLines) -> LiveLines {
        let lines = |side: Side| {
            position.lines[side]
                .iter()
                .map(|&line| self.cells(line))
                .collect()
        };
        LiveLines {
            lines: [lines(Side::Us), lines(Side::Them)],
            ..*position
        }
    }

    /// The cell that has `image` for its image.
    pub fn original(&self, image: LiveCell) -> Option<LiveCell> {
        self.images
            .iter()
            .position(|&cell| cell == image)
            .map(LiveCell::new)
    }
}

/// Where a symmetry of the board takes `cell`. A rectangle has four, each under two numbers.
fn image(rules: Rules, mut cell: Cell, symmetry: usize) -> Cell {
    let [flips_rows, flips_cols, transposes] = [1, 2, 4].map(|bit| symmetry & bit != 0);
    if flips_rows {
        cell.row = rules.rows() - 1 - cell.row;
    }
    if flips_cols {
        cell.col = rules.cols() - 1 - cell.col;
    }
    if transposes && rules.rows() == rules.cols() {
        cell = Cell::new(cell.col, cell.row);
    }
    cell
}
