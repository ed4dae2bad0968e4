//! The ways in which a board can be mirrored and turned.

use super::{
    cells::{LiveCell, LiveCells},
    live_cell,
    live_lines::LiveLines,
};
use crate::{Cell, Rules, engine::side::Side};

const SYMMETRIES: usize = 8;

/// One of them.
#[derive(PartialEq, Eq)]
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
        let mirror = |symmetry: usize| {
            let images = cells
                .iter()
                .map(|&cell| live_cell(cells, images(rules, cell)[symmetry]));
            images.collect::<Option<_>>().map(Self::new)
        };
        let mut mirrors = Vec::new();
        for mirror in (0..SYMMETRIES).filter_map(mirror) {
            if !mirrors.contains(&mirror) {
                mirrors.push(mirror);
            }
        }
        // The first leaves every cell where it is.
        mirrors.split_off(1)
    }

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
            lines: Side::BOTH.map(lines),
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

/// Where each symmetry of the board takes `cell`. A rectangle has four, each listed twice.
fn images(rules: Rules, cell: Cell) -> [Cell; SYMMETRIES] {
    std::array::from_fn(|symmetry| {
        let [flips_rows, flips_cols, transposes] = [1, 2, 4].map(|bit| symmetry & bit != 0);
        let row = if flips_rows {
            rules.rows() - 1 - cell.row
        } else {
            cell.row
        };
        let col = if flips_cols {
            rules.cols() - 1 - cell.col
        } else {
            cell.col
        };
        if transposes && rules.rows() == rules.cols() {
            Cell::new(col, row)
        } else {
            Cell::new(row, col)
        }
    })
}
