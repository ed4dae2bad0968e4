//! How cells and games are written as text, and read back.

use tictactoe::{AnyGame, Cell, Mark, Rules, Variant};

/// Where the digits lie on a 3x3 board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DigitLayout {
    /// 1 at top left.
    #[default]
    Phone,
    /// 7 at top left.
    Numpad,
}

impl DigitLayout {
    pub fn cell(self, digit: u8) -> Option<Cell> {
        Rules::CLASSIC
            .cells()
            .find(|&cell| self.of(cell) == usize::from(digit))
    }

    /// The digit of a cell of the 3x3 board.
    fn of(self, cell: Cell) -> usize {
        let row = if self == Self::Numpad {
            2 - cell.row
        } else {
            cell.row
        };
        3 * row + cell.col + 1
    }

    /// The key of a cell of the 3x3 board.
    pub fn key(self, cell: Cell) -> char {
        ('0'..='9').nth(self.of(cell)).unwrap_or(' ')
    }

    /// Whether the digits do anything in `game`: on a board of small boards, they pick within one.
    pub fn usable_in(game: &AnyGame) -> bool {
        game.grid() == Rules::CLASSIC || !game.small_boards().is_empty()
    }

    /// The digit on 3x3, and the coordinate on any other board.
    pub fn label(self, rules: Rules, cell: Cell) -> String {
        if rules == Rules::CLASSIC {
            self.of(cell).to_string()
        } else {
            cell.to_string()
        }
    }
}

/// The command that opens `game` as it stands.
pub fn share_command(game: &AnyGame) -> String {
    let (variant, grid) = (game.variant(), game.grid());
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut command = env!("CARGO_BIN_NAME").to_owned();
    if !variant.is_resizable() {
        command += &format!(" --variant {variant}");
    } else {
        command += &if rows == cols {
            format!(" --size {rows}")
        } else {
            format!(" --size {rows}x{cols}")
        };
        if grid.k() != Rules::default_k(rows, cols) {
            command += &format!(" --win {}", grid.k());
        }
    }
    if game.opener() == Mark::O {
        command += " --symbol o";
    }
    if !game.moves().is_empty() {
        command += &format!(" --moves \"{}\"", move_list(game.moves()));
    }
    command
}

pub fn move_list(cells: &[Cell]) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    names.join(" ")
}

/// `None` if `variant` is not played on `grid`.
pub fn variant_on(variant: Variant, grid: Rules) -> Option<Variant> {
    Some(variant.on(grid)).filter(|variant| variant.grid() == grid)
}

/// A game's name in letters that any keyboard has.
pub fn as_typed(name: &str) -> String {
    name.to_lowercase().replace('è', "e")
}
