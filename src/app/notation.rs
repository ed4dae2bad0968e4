//! What cells, boards and times are called.

use std::time::Duration;

use tictactoe::{AnyGame, Cell, Mark, Rules, Variant};

use crate::matches::{Players, Seat};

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
    pub fn serve(game: &AnyGame) -> bool {
        Self::apply_to(game.grid()) || !game.small_boards().is_empty()
    }

    /// The digit on 3x3, and the coordinate on any other board.
    pub fn label(self, rules: Rules, cell: Cell) -> String {
        if Self::apply_to(rules) {
            self.of(cell).to_string()
        } else {
            cell.to_string()
        }
    }
}

pub fn ago(age: Duration) -> String {
    const HOUR: u64 = 60;
    const DAY: u64 = 24 * HOUR;
    match age.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes if minutes < HOUR => format!("{minutes} min ago"),
        minutes if minutes < 2 * DAY => format!("{} h ago", minutes / HOUR),
        minutes => format!("{} days ago", minutes / DAY),
    }
}

/// As in "Ann vs Computer (hard)".
pub fn pairing(players: &Players) -> String {
    Seat::BOTH.map(|seat| players[seat].title()).join(" vs ")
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

/// The game that flags, saved files and messages call `word`.
pub fn variant_named(word: &str) -> Option<Variant> {
    let is_named = |variant: &Variant| variant.to_string() == word;
    Variant::ALL.iter().copied().find(is_named)
}

/// `None` if `variant` is not played on `grid`.
pub fn variant_on(variant: Variant, grid: Rules) -> Option<Variant> {
    Some(variant.on(grid)).filter(|variant| variant.grid() == grid)
}

/// A game's name in letters that any keyboard has.
pub fn as_typed(name: &str) -> String {
    name.to_lowercase().replace('è', "e")
}
