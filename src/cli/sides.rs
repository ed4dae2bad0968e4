//! A board of any two symbols as a game of X and O, and the way back to its own symbols.

use anyhow::{bail, ensure};
use tictactoe::{Cell, Game, Mark, Rules};

use super::values;
use crate::boards::{Board, Symbol};

/// Symbols that go together, with the one that opens by custom first.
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

/// The symbols that stand for X and for O.
#[derive(PartialEq)]
pub struct Sides([Symbol; 2]);

impl Default for Sides {
    fn default() -> Self {
        Self([Mark::X, Mark::O].map(|mark| Symbol::Text(mark.to_string())))
    }
}

impl Sides {
    pub fn of(board: &Board) -> anyhow::Result<Self> {
        let symbols = board.symbols();
        if symbols
            .iter()
            .all(|symbol| values::mark(&symbol.to_string()).is_ok())
        {
            return Ok(Self::default());
        }
        let names: Vec<String> = symbols.iter().take(6).map(ToString::to_string).collect();
        ensure!(
            symbols.len() <= 2,
            "the board must hold at most two symbols, but has {} ({}); if one means empty, name it with --empty",
            symbols.len(),
            names.join(", ")
        );
        let holds_all = |pair: &&[&str; 2]| {
            names
                .iter()
                .all(|name| pair.contains(&name.to_uppercase().as_str()))
        };
        let own_or_like = |name: &str| {
            let own = symbols
                .iter()
                .find(|symbol| symbol.to_string().to_uppercase() == name)
                .cloned();
            let number = name
                .parse()
                .ok()
                .filter(|_| matches!(symbols[0], Symbol::Number(_)));
            own.or(number.map(Symbol::Number))
                .unwrap_or_else(|| Symbol::Text(name.to_owned()))
        };
        let by_custom = PAIRS
            .iter()
            .find(holds_all)
            .map(|pair| pair.map(own_or_like));
        Ok(Self(match by_custom {
            // 1 and "1" have one name, and are two symbols.
            Some(pair) if symbols.iter().all(|symbol| pair.contains(symbol)) => pair,
            _ => [
                symbols[0].clone(),
                symbols.get(1).cloned().unwrap_or_else(|| own_or_like("O")),
            ],
        }))
    }

    pub fn symbol(&self, mark: Mark) -> &Symbol {
        &self.0[usize::from(mark == Mark::O)]
    }

    /// The side that `--to-move` names: by its symbol, or as x or o.
    pub fn named(&self, name: &str) -> anyhow::Result<Mark> {
        let is_named = |&mark: &Mark| self.symbol(mark).to_string().eq_ignore_ascii_case(name);
        match [Mark::X, Mark::O]
            .into_iter()
            .find(is_named)
            .or(values::mark(name).ok())
        {
            Some(mark) => Ok(mark),
            None => bail!(
                "--to-move: use {} or {}",
                self.0[0].to_string().to_lowercase(),
                self.0[1].to_string().to_lowercase()
            ),
        }
    }

    /// A game that reaches `board`, which has no line, so its marks can be played in any order.
    pub fn game(&self, board: &Board, rules: Rules, to_move: Option<Mark>) -> anyhow::Result<Game> {
        let mark_of = |symbol: &Symbol| match self.0.iter().position(|side| side == symbol) {
            Some(0) => Some(Mark::X),
            Some(_) => Some(Mark::O),
            None => values::mark(&symbol.to_string()).ok(),
        };
        let cells_of = |mark| -> Vec<Cell> {
            let held = |cell: &Cell| mark_of(board.symbol(board.rows[cell.row][cell.col]?));
            rules
                .cells()
                .filter(|cell| held(cell) == Some(mark))
                .collect()
        };
        let (mut xs, mut os) = (cells_of(Mark::X), cells_of(Mark::O));
        let counts = format!("{} {} and {} {}", xs.len(), self.0[0], os.len(), self.0[1]);
        let opener = match (xs.len().cast_signed() - os.len().cast_signed(), to_move) {
            (0, to_move) => to_move.unwrap_or(Mark::X),
            (1, None | Some(Mark::O)) => Mark::X,
            (-1, None | Some(Mark::X)) => Mark::O,
            (-1 | 1, Some(mark)) => bail!(
                "the position is impossible: with {counts}, it is not {}'s turn",
                self.symbol(mark)
            ),
            _ => bail!("the position is impossible: taking turns cannot give {counts}"),
        };
        let mut game = Game::new(rules, opener);
        while let Some(cell) = if game.turn() == Mark::X {
            xs.pop()
        } else {
            os.pop()
        } {
            game.play(cell)?;
        }
        Ok(game)
    }
}
