//! Maps a board's own two symbols, such as `●` and `○`, to the engine's X and O.

use anyhow::{Context, anyhow, ensure};
use tictactoe::{Cell, Game, GridError, Mark, Rules};

use crate::notation::{
    boards::{Board, Symbol},
    games,
};

/// Well-known pairs of symbols. By convention the first of each moves first.
const PAIRS: [[&str; 2]; 10] = [
    ["X", "O"],
    ["1", "2"],
    ["1", "-1"],
    ["1", "0"],
    ["●", "○"],
    ["⚫", "⚪"],
    ["❌", "⭕"],
    ["B", "W"],
    ["BLACK", "WHITE"],
    ["A", "B"],
];

/// Each of these moves first against any other symbol too.
const OPENERS: [&str; 6] = ["X", "1", "●", "⚫", "❌", "BLACK"];

/// The symbols that stand for X and for O.
#[derive(PartialEq)]
pub struct PlayerSymbols([Symbol; 2]);

impl Default for PlayerSymbols {
    fn default() -> Self {
        Self([Mark::X, Mark::O].map(|mark| Symbol::Text(mark.to_string())))
    }
}

impl PlayerSymbols {
    pub fn from_board(board: &Board) -> anyhow::Result<Self> {
        let symbols = board.symbols();
        if symbols.iter().all(|symbol| as_x_or_o(symbol).is_some()) {
            return Ok(Self::default());
        }
        ensure!(
            symbols.len() <= 2,
            "the board must hold at most two symbols, but has {} ({}); if one means empty, name it with --empty",
            symbols.len(),
            board.symbol_names(6).join(", ")
        );
        let upper_case = |symbol: &Symbol| symbol.canonical().to_uppercase();
        // A player who has not moved yet gets a new symbol, a number if the other player's is one.
        let symbol_named = |name: &str| {
            let on_board = symbols.iter().find(|symbol| upper_case(symbol) == name);
            match (on_board, &symbols[0], name.parse()) {
                (Some(symbol), ..) => symbol.clone(),
                (None, Symbol::Number(_), Ok(number)) => Symbol::Number(number),
                (None, ..) => Symbol::Text(name.to_owned()),
            }
        };
        let names: Vec<String> = symbols.iter().map(upper_case).collect();
        let covers_board = |pair: &[&str; 2]| names.iter().all(|name| pair.contains(&&**name));
        if let Some(pair) = PAIRS.into_iter().find(covers_board) {
            let pair = pair.map(symbol_named);
            // This fails for 1 and "1", which are two symbols with one name.
            if symbols.iter().all(|symbol| pair.contains(symbol)) {
                return Ok(Self(pair));
            }
        }
        let second = symbols.get(1).cloned().unwrap_or_else(|| symbol_named("O"));
        let mut pair = [symbols[0].clone(), second];
        pair.sort_by_key(|symbol| !OPENERS.contains(&&*upper_case(symbol)));
        Ok(Self(pair))
    }

    pub fn symbol(&self, mark: Mark) -> &Symbol {
        &self.0[usize::from(mark == Mark::O)]
    }

    /// Parses the value of `--to-move`: one of the symbols, or x or o.
    pub fn parse_mark(&self, name: &str) -> anyhow::Result<Mark> {
        let typed = Symbol::Text(name.to_owned()).canonical();
        let is_named = |&mark: &Mark| self.symbol(mark).canonical().eq_ignore_ascii_case(&typed);
        let by_symbol = [Mark::X, Mark::O].into_iter().find(is_named);
        // Against an O, the other side is x, whichever of them opens.
        let is_reversed = as_x_or_o(self.symbol(Mark::X)) == Some(Mark::O);
        let by_letter = games::mark(name)
            .ok()
            .map(|mark| if is_reversed { mark.other() } else { mark });
        by_symbol.or(by_letter).with_context(|| {
            let [x, o] = self.0.each_ref().map(|s| s.to_string().to_lowercase());
            format!("--to-move: use {x} or {o}")
        })
    }

    /// A game that reaches `board`, which must have no winning line.
    pub fn game(&self, board: &Board, rules: Rules, to_move: Option<Mark>) -> anyhow::Result<Game> {
        let [x, o] = &self.0;
        let mark_at = |cell| match board.symbol_at(cell)? {
            symbol if symbol == x => Some(Mark::X),
            symbol if symbol == o => Some(Mark::O),
            symbol => as_x_or_o(symbol),
        };
        let row = |row| Vec::from_iter((0..rules.cols()).map(|col| mark_at(Cell::new(row, col))));
        let grid: Vec<_> = (0..rules.rows()).map(row).collect();
        Game::from_grid(rules, &grid, to_move).map_err(|error| {
            let count = |mark| {
                grid.iter()
                    .flatten()
                    .filter(|&&held| held == Some(mark))
                    .count()
            };
            let counts = format!("{} {x} and {} {o}", count(Mark::X), count(Mark::O));
            match error {
                GridError::WrongTurn(mark) => anyhow!(
                    "the position is impossible: with {counts}, it is not {}'s turn",
                    self.symbol(mark)
                ),
                _ => anyhow!("the position is impossible: taking turns cannot give {counts}"),
            }
        })
    }
}

/// In either case, since a list may hold both `"x"` and `"X"`.
fn as_x_or_o(symbol: &Symbol) -> Option<Mark> {
    games::mark(&symbol.to_string()).ok()
}
