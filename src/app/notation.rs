//! What cells, boards and times are called.

use std::time::Duration;

use tictactoe::{Cell, Game, Mark, Rules};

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

    /// The digit on 3x3, and the coordinate on any other board.
    pub fn label(self, rules: Rules, cell: Cell) -> String {
        if Self::apply_to(rules) {
            self.of(cell).to_string()
        } else {
            cell.to_string()
        }
    }
}

/// As in "3x3, three in a row".
pub fn describe(rules: Rules) -> String {
    format!(
        "{}x{}, {} in a row",
        rules.rows(),
        rules.cols(),
        k_in_words(rules).to_lowercase()
    )
}

/// What people call the game, as a title.
pub fn game_name(rules: Rules) -> String {
    let is_gomoku = rules.k() == 5 && rules.rows().min(rules.cols()) >= 15;
    if rules == Rules::CLASSIC {
        "Tic-Tac-Toe".to_owned()
    } else if is_gomoku {
        "Gomoku".to_owned()
    } else {
        format!("{} in a Row", k_in_words(rules))
    }
}

fn k_in_words(rules: Rules) -> String {
    let words = ["Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
    match words.get(rules.k() - 3) {
        Some(word) => (*word).to_owned(),
        None => rules.k().to_string(),
    }
}

pub fn rules_in_words(rules: Rules) -> String {
    format!(
        "Take turns to place your mark. {} or more in a row, a column or a diagonal win the round. \
         A full board without a line is a draw. The players take turns to open.",
        rules.k()
    )
}

/// A board in a table. k is only written where it is not the usual one.
pub fn board_name(rules: Rules) -> String {
    let size = format!("{}x{}", rules.rows(), rules.cols());
    if rules.k() == Rules::default_k(rules.rows(), rules.cols()) {
        size
    } else {
        format!("{size} k{}", rules.k())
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
pub fn share_command(game: &Game) -> String {
    let (rules, name) = (game.rules(), env!("CARGO_BIN_NAME"));
    let (rows, cols) = (rules.rows(), rules.cols());
    let mut command = if rows == cols {
        format!("{name} --size {rows}")
    } else {
        format!("{name} --size {rows}x{cols}")
    };
    if rules.k() != Rules::default_k(rows, cols) {
        command += &format!(" --win {}", rules.k());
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
