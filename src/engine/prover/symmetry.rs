//! Symmetry reduction. Reflections and rotations of a position have the same value, so only one of them,
//! the canonical form, is searched.

use super::{
    cells::{LiveCell, LiveCellSet},
    live_lines::LiveLines,
};
use crate::{Cell, Rules, engine::side::Side};

const SYMMETRIES: usize = 8;

/// One reflection or rotation of the board, as a mapping of the live cells.
#[derive(Clone)]
pub struct Symmetry {
    /// The image of each live cell.
    images: Vec<LiveCell>,
    /// For each byte of a set, the image of each of its values. That is quicker than mapping cell by cell.
    images_by_byte: Vec<Vec<LiveCellSet>>,
}

impl Symmetry {
    fn new(images: Vec<LiveCell>) -> Self {
        let of_every_set = |eight: &[LiveCell]| {
            let mut sets = vec![LiveCellSet::NONE];
            for &image in eight {
                sets.extend(
                    sets.clone()
                        .into_iter()
                        .map(|set| set | LiveCellSet::only(image)),
                );
            }
            sets
        };
        Self {
            images_by_byte: images.chunks(8).map(of_every_set).collect(),
            images,
        }
    }

    /// The symmetries, other than the identity, that map the live `cells` onto themselves.
    pub fn all(rules: Rules, cells: &[Cell]) -> Vec<Self> {
        let images_under = |symmetry: usize| -> Option<Vec<LiveCell>> {
            let image = |&cell| LiveCell::find(cells, image(rules, cell, symmetry));
            cells.iter().map(image).collect()
        };
        let mut distinct = Vec::new();
        for images in (0..SYMMETRIES).filter_map(images_under) {
            if !distinct.contains(&images) {
                distinct.push(images);
            }
        }
        // The first is the identity.
        distinct.into_iter().skip(1).map(Self::new).collect()
    }

    fn map_cells(&self, cells: LiveCellSet) -> LiveCellSet {
        let mut image = LiveCellSet::NONE;
        for (sets, byte) in self.images_by_byte.iter().zip(cells.bytes()) {
            image = image | sets[usize::from(byte)];
        }
        image
    }

    fn map_position(&self, position: &LiveLines) -> LiveLines {
        position.mapped(|cells| self.map_cells(cells))
    }

    /// The cell that this symmetry maps to `image`.
    pub fn invert(&self, image: LiveCell) -> Option<LiveCell> {
        self.images
            .iter()
            .position(|&cell| cell == image)
            .map(LiveCell::new)
    }
}

/// The canonical form of `position`, and the index of the symmetry that gives it. `None` if `position` is
/// canonical already.
///
/// The canonical form is the image with the least set of live cells, which is quick to find. The hash
/// breaks the rare ties.
pub fn canonical_form(
    symmetries: &[Symmetry],
    position: &LiveLines,
    attacker: Side,
) -> Option<(usize, LiveLines)> {
    let cells = position.cells();
    let mapped_cells: Vec<LiveCellSet> = symmetries
        .iter()
        .map(|symmetry| symmetry.map_cells(cells))
        .collect();
    let least_cells = *mapped_cells.iter().min()?;
    if cells < least_cells {
        return None;
    }
    let is_before = |a: &LiveLines, b: &LiveLines| a.hash(attacker) < b.hash(attacker);
    let (index, image) = (0..symmetries.len())
        .filter(|&index| mapped_cells[index] == least_cells)
        .map(|index| (index, symmetries[index].map_position(position)))
        .reduce(|a, b| if is_before(&b.1, &a.1) { b } else { a })?;
    (least_cells < cells || is_before(&image, position)).then_some((index, image))
}

/// Where a symmetry of the board takes `cell`. A rectangle has only four, so each comes up twice.
pub fn image(rules: Rules, mut cell: Cell, symmetry: usize) -> Cell {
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
