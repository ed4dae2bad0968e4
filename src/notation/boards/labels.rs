//! Names rows, columns and cells by the labels that the input had, or by default as in `h8`.

use tictactoe::Cell;

/// Row labels run from the top and column labels from the left. `None` if the input had none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    pub rows: Option<Vec<String>>,
    pub cols: Option<Vec<String>>,
}

impl Labels {
    pub fn row(&self, row: usize) -> String {
        let own = self.rows.as_ref().and_then(|rows| rows.get(row));
        own.cloned().unwrap_or_else(|| (row + 1).to_string())
    }

    pub fn col(&self, col: usize) -> String {
        let own = self.cols.as_ref().and_then(|cols| cols.get(col));
        own.cloned().unwrap_or_else(|| column_name(col))
    }

    /// `h8` if the labels are a letter and a number, and otherwise as in `row 0, column 2`.
    pub fn cell(&self, cell: Cell) -> String {
        let (row, col) = (self.row(cell.row), self.col(cell.col));
        let is_number = |label: &str| label.parse::<usize>().is_ok();
        let is_letter =
            |label: &str| label.len() <= 3 && label.chars().all(|c| c.is_ascii_alphabetic());
        if is_letter(&col) && is_number(&row) {
            format!("{col}{row}")
        } else if is_letter(&row) && is_number(&col) {
            format!("{row}{col}")
        } else {
            format!("row {row}, column {col}")
        }
    }

    /// Whether their numbers match a board of this size.
    pub(super) fn fit(&self, (rows, cols): (usize, usize)) -> bool {
        let fits = |labels: &Option<Vec<String>>, count| {
            labels.as_ref().is_none_or(|labels| labels.len() == count)
        };
        fits(&self.rows, rows) && fits(&self.cols, cols)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &String> {
        self.rows.iter().chain(&self.cols).flatten()
    }
}

/// `a` to `z`, then `aa`, as in a spreadsheet.
pub(super) fn column_name(col: usize) -> String {
    Cell::new(0, col)
        .to_string()
        .trim_end_matches('1')
        .to_owned()
}
