//! The board as Gomocup sees it: any stones in any order, with the bot to move.
//!
//! The engine needs a [`Game`], in which the sides take turns. So a side that has too few stones for that
//! gets *padding*: extra stones on the cells that matter least, which only the engine sees.

use anyhow::{Context, ensure};
use tictactoe::{Cell, Game, Mark, Outcome, Rules, find_exact_winner, find_winner};

use crate::bots::{
    gomocup::coordinates,
    serve::{EnginePlayer, MoveTime},
};

/// The steps along a row, a column and the two diagonals.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// A line matters this many times more for each stone on it.
const WEIGHT_PER_STONE: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Bot,
    Opponent,
}

#[derive(Clone)]
pub struct Stones {
    rules: Rules,
    rows: Vec<Vec<Option<Owner>>>,
    /// The taken cells, oldest first.
    order: Vec<Cell>,
}

impl Stones {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            rows: vec![vec![None; rules.cols()]; rules.rows()],
            order: Vec::new(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn add(&mut self, cell: Cell, owner: Owner) -> anyhow::Result<()> {
        let name = coordinates(cell);
        ensure!(self.rules.contains(cell), "{name} is not on the board");
        ensure!(self.owner(cell).is_none(), "{name} is taken");
        self.rows[cell.row][cell.col] = Some(owner);
        self.order.push(cell);
        Ok(())
    }

    pub fn remove(&mut self, cell: Cell) -> anyhow::Result<()> {
        let name = coordinates(cell);
        ensure!(self.order.contains(&cell), "there is no stone on {name}");
        self.rows[cell.row][cell.col] = None;
        self.order.retain(|&taken| taken != cell);
        Ok(())
    }

    /// `rules` are for the same board, and may be exact.
    pub fn choose_move(
        &self,
        player: &mut EnginePlayer,
        rules: Rules,
        time: MoveTime,
    ) -> anyhow::Result<Cell> {
        let stones = Self {
            rules,
            ..self.clone()
        };
        ensure!(stones.outcome() == Some(Outcome::Open), "the game is over");
        // Padding may make a threat that is not there, and draw the engine away from one that is.
        if stones.side_with_too_few().is_some()
            && let Some(cell) =
                (stones.winning_cell(Owner::Bot)).or_else(|| stones.winning_cell(Owner::Opponent))
        {
            return Ok(cell);
        }
        let game = stones.padded_game();
        game.and_then(|game| player.choose(&game, time))
            .or_else(|| self.free_cells().max_by_key(|&cell| self.importance(cell)))
            .context("the board is full")
    }

    /// `None` if both sides have a line.
    fn outcome(&self) -> Option<Outcome<&Owner>> {
        let find = if self.rules.is_exact() {
            find_exact_winner
        } else {
            find_winner
        };
        find(&self.rows, self.rules.k()).ok()
    }

    fn winning_cell(&self, owner: Owner) -> Option<Cell> {
        self.free_cells().find(|&cell| {
            let mut after = self.clone();
            after.add(cell, owner).is_ok() && matches!(after.outcome(), Some(Outcome::Win(_)))
        })
    }

    /// This position with the bot to move. `None` if the padding does not fit on the cells that can be spared.
    fn padded_game(mut self) -> Option<Game> {
        while let Some(owner) = self.side_with_too_few() {
            let (importance, cell) = self
                .free_cells()
                .map(|cell| (self.importance(cell), cell))
                .min()?;
            if importance.wins || importance.blocks {
                return None;
            }
            self.add(cell, owner).ok()?;
        }
        let (own, opponents) = (self.cells_of(Owner::Bot), self.cells_of(Owner::Opponent));
        let (first, second) = if own.len() == opponents.len() {
            (own, opponents)
        } else {
            (opponents, own)
        };
        let in_turn = |index: usize| [&first, &second][index % 2][index / 2];
        let in_order = Game::from_moves(self.rules, Mark::X, (0..self.order.len()).map(in_turn));
        // In the order given, an overline may pass through a winning line.
        in_order.ok().filter(|game| !game.is_over()).or_else(|| {
            let mark = |owner| {
                if owner == Owner::Bot {
                    Mark::X
                } else {
                    Mark::O
                }
            };
            let marks =
                |row: &Vec<Option<Owner>>| Vec::from_iter(row.iter().map(|held| held.map(mark)));
            let grid = Vec::from_iter(self.rows.iter().map(marks));
            Game::from_grid(self.rules, &grid, Some(Mark::X)).ok()
        })
    }

    /// In a game, the side to move has as many stones as its opponent, or one fewer.
    fn side_with_too_few(&self) -> Option<Owner> {
        let own = self.cells_of(Owner::Bot).len();
        match (self.order.len() - own).checked_sub(own) {
            None => Some(Owner::Opponent),
            Some(0 | 1) => None,
            Some(_) => Some(Owner::Bot),
        }
    }

    fn importance(&self, cell: Cell) -> CellImportance {
        let mut importance = CellImportance::default();
        for line in self.lines_through(cell) {
            let count = |owner| line.iter().filter(|&&held| held == Some(owner)).count();
            let (own, opponents) = (count(Owner::Bot), count(Owner::Opponent));
            importance.wins |= own + 1 == line.len();
            importance.blocks |= opponents + 1 == line.len();
            if own == 0 || opponents == 0 {
                importance.weight += WEIGHT_PER_STONE.pow((own + opponents) as u32);
            }
        }
        importance
    }

    /// What stands on each line of k cells that includes `cell`.
    fn lines_through(&self, cell: Cell) -> impl Iterator<Item = Vec<Option<Owner>>> {
        let k = self.rules.k().cast_signed();
        DIRECTIONS.into_iter().flat_map(move |(down, right)| {
            let at = move |offset: isize| {
                let row = self.rows.get(cell.row.checked_add_signed(offset * down)?)?;
                row.get(cell.col.checked_add_signed(offset * right)?)
                    .copied()
            };
            (1 - k..=0).filter_map(move |start| (start..start + k).map(at).collect())
        })
    }

    fn owner(&self, cell: Cell) -> Option<Owner> {
        self.rows[cell.row][cell.col]
    }

    fn cells_of(&self, owner: Owner) -> Vec<Cell> {
        let taken = self.order.iter().copied();
        taken
            .filter(|&cell| self.owner(cell) == Some(owner))
            .collect()
    }

    fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.rules
            .cells()
            .filter(|&cell| self.owner(cell).is_none())
    }
}

/// How much a free cell matters. The fields are compared in this order.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct CellImportance {
    /// The bot would win on it.
    wins: bool,
    /// The opponent would.
    blocks: bool,
    /// The sum over its lines that a side can still complete.
    weight: u64,
}
