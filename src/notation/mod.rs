//! Text to games and back. This file names cells. The others read a list of [`moves`], whole [`boards`], other programs' [`records`], and
//! the [`games`] and [`presets`] that a player can ask for. [`text`] makes what users type safe to print.

pub mod boards;
pub mod games;
pub mod moves;
pub mod presets;
pub mod records;
pub mod text;

use serde::{Deserialize, Serialize};
use tictactoe::{Action, Cell, Game, Mark, Rules, SmallBoard, Swap2, Variant};

/// Where the digits lie on a 3x3 board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DigitLayout {
    /// 1 at top left.
    #[default]
    Phone,
    /// 7 at top left.
    Numpad,
}

impl DigitLayout {
    pub fn of_flag(is_numpad: bool) -> Self {
        if is_numpad { Self::Numpad } else { Self::Phone }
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
    pub fn usable_in(game: &Game) -> bool {
        game.rules() == Rules::CLASSIC || game.variant().is_ultimate()
    }

    /// The name that players see: `5` on 3x3, `53` for board 5 and cell 3 in Ultimate, and otherwise `h8`.
    pub fn label(self, variant: Variant, cell: Cell) -> String {
        if variant.is_ultimate() {
            format!("{}{}", self.of(board_of(cell)), self.of(place_of(cell)))
        } else if variant.rules() == Rules::CLASSIC {
            self.of(cell).to_string()
        } else {
            cell.to_string()
        }
    }

    /// As in "board 5 (centre)".
    pub fn board_label(self, board: SmallBoard) -> String {
        format!(
            "board {} ({})",
            self.of(board.place),
            place_name(board.place)
        )
    }

    /// The place on 3x3 that a digit names, or a letter from `a` to `i`. Letters are in reading order.
    pub fn place(self, name: char) -> Option<Cell> {
        match name.to_ascii_lowercase() {
            digit @ '1'..='9' => self.cell(digit as u8 - b'0'),
            letter @ 'a'..='i' => Self::Phone.cell(letter as u8 - b'a' + 1),
            _ => None,
        }
    }

    /// Reads a cell of Ultimate as a board and then a cell: `53`, `5 3` or `ec`. A letter with a digit
    /// is no such pair, because `e3` is a coordinate.
    pub fn parse_pair(self, text: &str) -> Option<Cell> {
        let names: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        let [board, within] = names[..] else {
            return None;
        };
        let is_of_one_kind = board.is_ascii_digit() == within.is_ascii_digit();
        let (board, within) = (self.place(board)?, self.place(within)?);
        is_of_one_kind.then(|| Cell::new(3 * board.row + within.row, 3 * board.col + within.col))
    }
}

/// In Ultimate, where the small board of `cell` lies among the nine.
pub fn board_of(cell: Cell) -> Cell {
    Cell::new(cell.row / 3, cell.col / 3)
}

/// In Ultimate, where `cell` lies within its small board.
pub fn place_of(cell: Cell) -> Cell {
    Cell::new(cell.row % 3, cell.col % 3)
}

/// In Ultimate, the small board that the next move must be made in. `None` if there is a choice.
pub fn only_playable_board(game: &Game) -> Option<SmallBoard> {
    let mut playable = game
        .small_boards()
        .into_iter()
        .filter(|board| board.is_playable);
    playable.next().filter(|_| playable.next().is_none())
}

/// In Vanishing, the mark that the move after next removes: the oldest of the side that is not to move.
pub fn vanishing_after_next(game: &Game) -> Option<Cell> {
    // That side's three marks, and the mover's two between them.
    const AGE: usize = 5;
    let oldest = game.moves().len().checked_sub(AGE)?;
    let applies = game.variant() == Variant::Vanishing && !game.is_over();
    applies.then(|| game.moves()[oldest])
}

/// Where a cell of the 3x3 board lies, in words.
pub fn place_name(cell: Cell) -> &'static str {
    const PLACES: [[&str; 3]; 3] = [
        ["top left", "top", "top right"],
        ["left", "centre", "right"],
        ["bottom left", "bottom", "bottom right"],
    ];
    PLACES[cell.row][cell.col]
}

/// The command that opens `game` as it stands, with any choices of `swap2`. It names the cells as the screen does.
pub fn share_command(game: &Game, swap2: Option<Swap2>, digits: DigitLayout) -> String {
    let variant = game.variant();
    let mut command = format!(
        "{} {}",
        env!("CARGO_BIN_NAME"),
        games::flags(variant, swap2.is_some())
    );
    if game.opener() == Mark::O {
        command += " --symbol o";
    }
    if !game.moves().is_empty() {
        if digits == DigitLayout::Numpad && DigitLayout::usable_in(game) {
            command += " --numpad";
        }
        let name = |(action, _)| match action {
            Action::Place(cell) => digits.label(variant, cell),
            Action::Choose(choice) => choice.to_string(),
        };
        let actions = swap2.unwrap_or_default().actions(game.moves());
        let names = Vec::from_iter(actions.into_iter().map(name));
        command += &format!(" --moves \"{}\"", names.join(" "));
    }
    command
}

pub fn move_list(moves: &[impl ToString]) -> String {
    let names: Vec<String> = moves.iter().map(ToString::to_string).collect();
    names.join(" ")
}

/// Lets `#[serde(with = "as_move_list")]` write cells or actions as a [`move_list`].
pub mod as_move_list {
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use tictactoe::ParseCellError;

    pub fn serialize<S: Serializer>(moves: &[impl ToString], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&super::move_list(moves))
    }

    pub fn deserialize<'de, D, T>(from: D) -> Result<Vec<T>, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err = ParseCellError>,
    {
        let text = String::deserialize(from)?;
        let moves = text.split_whitespace().map(str::parse);
        moves.collect::<Result<_, _>>().map_err(D::Error::custom)
    }
}

/// A game's name in letters that any keyboard has.
pub fn as_typed(name: &str) -> String {
    name.to_lowercase().replace('è', "e")
}
