//! What cells and boards are called.

use tictactoe::{Cell, Rules};

/// Where the digits lie on a 3x3 board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Digits {
    /// 1 at top left.
    #[default]
    Phone,
    /// 7 at top left.
    Numpad,
}

impl Digits {
    pub fn apply_to(rules: Rules) -> bool {
        rules == Rules::CLASSIC
    }

    pub fn cell(self, digit: u8) -> Option<Cell> {
        Rules::CLASSIC
            .cells()
            .find(|&cell| self.of(cell) == usize::from(digit))
    }

    /// The digit of a cell of the 3x3 board.
    pub fn of(self, cell: Cell) -> usize {
        let row = if self == Self::Numpad {
            2 - cell.row
        } else {
            cell.row
        };
        3 * row + cell.col + 1
    }

    /// The digit on 3x3, and the coordinate on any other board.
    pub fn label(self, rules: Rules, cell: Cell) -> String {
        if Self::apply_to(rules) {
            self.of(cell).to_string()
        } else {
            coordinate(cell)
        }
    }
}

/// `a` to `z`, then `aa`, as in a spreadsheet.
pub fn column_name(col: usize) -> String {
    let mut name = if col < 26 {
        String::new()
    } else {
        column_name(col / 26 - 1)
    };
    name.extend(('a'..='z').nth(col % 26));
    name
}

/// `a1` is the top left cell.
pub fn coordinate(cell: Cell) -> String {
    format!("{}{}", column_name(cell.col), cell.row + 1)
}

/// As in "3x3, three in a row".
pub fn describe(rules: Rules) -> String {
    let words = ["three", "four", "five", "six", "seven", "eight", "nine"];
    let k = words
        .get(rules.k() - 3)
        .map_or_else(|| rules.k().to_string(), ToString::to_string);
    format!("{}x{}, {k} in a row", rules.rows(), rules.cols())
}

/// Reads a [`coordinate`] with one letter, in either case.
pub fn parse_coordinate(text: &str) -> Option<Cell> {
    let mut chars = text.chars();
    let letter = chars.next()?.to_ascii_lowercase();
    let row = chars
        .as_str()
        .trim_start()
        .parse::<usize>()
        .ok()?
        .checked_sub(1)?;
    Some(Cell::new(row, ('a'..='z').position(|c| c == letter)?))
}

pub fn rules_in_words(rules: Rules) -> String {
    format!(
        "Take turns to place your mark. {} or more in a row, a column or a diagonal win the round. \
         A full board without a line is a draw. The players take turns to open.",
        rules.k()
    )
}
