//! Alpha-beta with iterative deepening, for boards too large to solve.
//!
//! It prunes freely, yet its wins and losses are proofs: a side is only called lost where every move
//! that might save it was searched.

mod board;
mod cell_set;
mod choice;
mod fours;
mod node;
mod order;
mod pattern;
mod promise;
mod proving;
mod root;
mod score;
mod stakes;
#[cfg(test)]
mod tests;
mod tuning;
mod weights;

use board::PatternBoard;
use choice::Choice;
use order::Listed;
use promise::Threat;
use score::{Bounds, PROVED, WIN};
use tuning::{CRAMPED_AREA, NOISE_BITS};

use super::{Chance, RatedMove, Worth, budget::Meter, side::Side, table::Transpositions};
use crate::{Cell, Game, Rules};

/// How a search goes about it.
#[derive(Clone, Copy)]
pub struct Style {
    /// How many moves of both sides it looks ahead, besides the forced ones.
    pub plies: i32,
    /// Decides between moves that are about equal.
    pub seed: u64,
    /// Whether it would rather risk a loss on a cramped board than smother the game.
    pub is_bold: bool,
    /// Whether it spends time on proving a win that is already likely.
    pub wants_proofs: bool,
}

/// What is kept about each position between the root and the one being searched.
#[derive(Clone, Copy, Default)]
struct Step {
    /// How it was judged.
    standing: i32,
    /// The last move that refuted a position this far from the root.
    killer: Option<usize>,
}

pub struct Search<'s, 'b> {
    rules: Rules,
    style: Style,
    board: PatternBoard,
    table: &'s mut Transpositions,
    meter: &'s mut Meter<'b>,
    /// The moves that wait to be tried, of all the positions on the path.
    moves: Vec<Listed>,
    path: Vec<Step>,
    /// For each cell and side, that side's last move that refuted the opponent's move there.
    counters: Vec<[Option<usize>; 2]>,
}

impl<'s, 'b> Search<'s, 'b> {
    /// Searches of one position may share a `table`.
    pub fn new(
        game: &Game,
        style: Style,
        table: &'s mut Transpositions,
        meter: &'s mut Meter<'b>,
    ) -> Self {
        let rules = game.rules();
        Self {
            rules,
            style,
            board: PatternBoard::new(game),
            table,
            meter,
            moves: Vec::new(),
            path: vec![Step::default(); rules.area() + 1],
            counters: vec![[None; 2]; rules.area()],
        }
    }

    /// The moves that the table expects, from `first` on.
    pub fn line(mut self, first: Cell) -> Vec<Cell> {
        let mut line = Vec::new();
        let mut next = Some(self.rules.index(first));
        while let Some(cell) = next {
            line.push(self.cell(cell));
            let wins = self.board.promise(cell, self.board.mover()).threat == Threat::Win;
            self.board.play(cell);
            next = self.expected_move().filter(|_| !wins);
        }
        line
    }

    fn expected_move(&self) -> Option<usize> {
        let free = self.board.cells_from(self.board.mover(), Threat::None);
        let remembered = self
            .recall(0)
            .and_then(|known| known.best)
            .filter(|&cell| free.contains(cell));
        match Choice::on(&self.board) {
            Choice::Decided { cell, .. } | Choice::Block(cell) => Some(cell),
            Choice::Defend(cells) => remembered.or(cells.first()),
            Choice::Free => remembered,
        }
    }

    /// What the position is worth to the side to move, by its patterns alone.
    fn judge(&self) -> i32 {
        let (mut own, mut others) = self.board.scores();
        // Where there is nothing to judge, noise would be all there is, so the order of the moves decides.
        if own == 0 && others == 0 {
            return 0;
        }
        if self.style.is_bold && self.is_cramped() {
            match self.board.mover() {
                Side::Us => own *= tuning::CRAMPED_BOLDNESS,
                Side::Them => others *= tuning::CRAMPED_BOLDNESS,
            }
        }
        let noise = self.board.hash().wrapping_mul(self.style.seed | 1) >> (u64::BITS - NOISE_BITS);
        let score = (own - others) / weights::PARTS_OF_A_POINT + weights::THE_MOVE + noise as i32;
        score.clamp(-tuning::MOST_JUDGED, tuning::MOST_JUDGED)
    }

    fn is_cramped(&self) -> bool {
        self.rules.area() <= CRAMPED_AREA
    }

    fn recall(&self, ply: i32) -> Option<Bounds> {
        let word = self.table.get(self.board.hash())?;
        Some(Bounds::unpack(word, ply))
    }

    fn remember(&mut self, bounds: Bounds, ply: i32) {
        self.table.put(self.board.hash(), bounds.pack(ply));
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.rules.cols(), index % self.rules.cols())
    }

    /// A move at the root.
    fn rated(&self, cell: usize, score: i32) -> RatedMove {
        let plies = (WIN - score.abs()).unsigned_abs();
        let worth = match score {
            PROVED.. => Worth::win_after(plies),
            _ if score <= -PROVED => Worth::loss_after(plies),
            _ => {
                let odds = f64::from(score) / tuning::points_for_odds(self.is_cramped());
                Worth::Estimate(Chance::from_log_odds(odds))
            }
        };
        RatedMove {
            cell: self.cell(cell),
            worth,
        }
    }
}
