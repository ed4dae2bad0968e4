//! The ways in which a board can be mirrored and turned.

use crate::{Cell, Rules};

/// Where each symmetry of the board takes `cell`. A rectangle has four, each listed twice.
pub fn images(rules: Rules, cell: Cell) -> [Cell; 8] {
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
