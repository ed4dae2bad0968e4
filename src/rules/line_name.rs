//! What a line is called.

use super::{Cell, Line, LineKind, Rules};

impl Line {
    /// As in "the top row".
    pub(crate) fn name(self, rules: Rules) -> String {
        let Cell { row, col } = self.last_point();
        match self.kind() {
            LineKind::Row if rules.rows() == 3 => {
                format!("the {} row", ["top", "middle", "bottom"][row.min(2)])
            }
            LineKind::Column if rules.cols() == 3 => {
                format!("the {} column", ["left", "middle", "right"][col.min(2)])
            }
            LineKind::Row => format!("row {}", row + 1),
            LineKind::Column => format!("column {}", ('a'..='z').nth(col).unwrap_or('?')),
            LineKind::DiagonalUpLeft => "the falling diagonal".to_owned(),
            LineKind::DiagonalUpRight => "the rising diagonal".to_owned(),
        }
    }
}
