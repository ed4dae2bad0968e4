//! Alpha-beta with iterative deepening, for boards too large to solve.
//!
//! It prunes freely, yet its wins and losses are proofs: a side is only called lost where its
//! replies were forced, and all of them were searched.

mod board;
mod cell_set;
mod pattern;
mod score;

use std::cmp::Reverse;

use board::PatternBoard;
use cell_set::CellSet;
use pattern::{Pattern, Threat};
use score::{Bounds, PROVED, SURE, WIN, ending};

use super::{
    Value,
    budget::{Meter, Spent},
    table::Transpositions,
};
use crate::{Cell, Game};

/// Depth is counted in quarters of a ply, so that a forced move can cost less than a free one.
const PLY: i32 = 4;
const MOST_PLIES: i32 = 60;
const ROOT_MOVES: usize = 40;
const MOST_FOURS: i32 = 8;
/// A side this far above beta for each ply left is not searched.
const MARGIN_PER_PLY: i32 = 60;
const KILLER_BONUS: i32 = 300;

/// The best of `candidates`, which are free cells in order of promise, or else a reply that is forced.
/// `seed` decides between moves that are about equal.
pub fn best_move(
    game: &Game,
    candidates: &[Cell],
    plies: i32,
    seed: u64,
    meter: &mut Meter,
) -> Option<(Cell, Value)> {
    let rules = game.rules();
    let table =
        Transpositions::new((meter.capacity() / 2).min(8_u64.saturating_pow(plies.unsigned_abs())));
    let mut search = Search {
        board: PatternBoard::new(game),
        table,
        meter,
        moves: Vec::new(),
        killers: vec![usize::MAX; rules.area()],
        seed,
    };
    // On an empty board there is nothing to judge, and noise would choose.
    let width = if game.moves().is_empty() {
        1
    } else {
        ROOT_MOVES
    };
    let candidates = candidates.iter().take(width).map(|&cell| rules.index(cell));
    let (cell, score) = search.deepen(candidates, plies.min(MOST_PLIES))?;
    let value = match score {
        PROVED.. => Value::Win,
        _ if score <= -PROVED => Value::Loss,
        _ => Value::Unknown,
    };
    Some((rules.cells().nth(cell)?, value))
}

/// What the threats on the board leave the side to move.
enum Choice {
    /// The game ends in this many plies, with this move first: an odd count is a win.
    Decided(usize, i32),
    /// Any other move loses at once.
    Block(usize),
    /// Any other move loses to a fork.
    Defend(CellSet),
    Free,
}

struct Search<'m, 'b> {
    board: PatternBoard,
    table: Transpositions,
    meter: &'m mut Meter<'b>,
    /// The move lists of all open nodes, each move with its priority.
    moves: Vec<(i32, usize)>,
    /// For each ply, the last move that refuted a position there.
    killers: Vec<usize>,
    seed: u64,
}

impl Search<'_, '_> {
    fn deepen(
        &mut self,
        candidates: impl Iterator<Item = usize>,
        plies: i32,
    ) -> Option<(usize, i32)> {
        let (mut moves, floor): (Vec<usize>, i32) = match self.choice() {
            Choice::Decided(cell, plies) => return Some((cell, ending(plies, 0))),
            Choice::Block(cell) => (vec![cell], -WIN),
            Choice::Defend(cells) => (cells.iter().collect(), -WIN),
            Choice::Free => (candidates.collect(), -SURE),
        };
        let mut score = 0;
        for depth in (1..=plies).map(|plies| plies * PLY) {
            let Ok(best) = self.root(&mut moves, depth) else {
                break;
            };
            score = best.max(floor);
            if best.abs() >= PROVED {
                break;
            }
        }
        Some((*moves.first()?, score))
    }

    /// Moves the best of `moves` to the front as soon as it is found, so an unfinished pass counts too.
    fn root(&mut self, moves: &mut [usize], depth: i32) -> Result<i32, Spent> {
        let mut best = -WIN;
        for tried in 0..moves.len() {
            let score = self.try_move(moves[tried], tried, depth, (best, WIN), 0)?;
            if score > best {
                best = score;
                moves[..=tried].rotate_right(1);
            }
        }
        Ok(best)
    }

    fn choice(&self) -> Choice {
        let (board, mover) = (&self.board, self.board.mover());
        if let Some(win) = board.cells(mover, Threat::Win).iter().next() {
            return Choice::Decided(win, 1);
        }
        let mut threats = board.cells(1 - mover, Threat::Win).iter();
        if let Some(block) = threats.next() {
            return if threats.next().is_some() {
                Choice::Decided(block, 2)
            } else {
                Choice::Block(block)
            };
        }
        if let Some(fork) = board.cells(mover, Threat::Fork).iter().next() {
            return Choice::Decided(fork, 3);
        }
        let mut forks = board.cells(1 - mover, Threat::Fork).iter();
        let Some(first) = forks.next() else {
            return Choice::Free;
        };
        let stops = forks.fold(board.spoilers(first, 1 - mover), |stops, fork| {
            stops & board.spoilers(fork, 1 - mover)
        });
        let defences = stops | board.cells(mover, Threat::Four);
        if defences.is_empty() {
            Choice::Decided(first, 4)
        } else {
            Choice::Defend(defences)
        }
    }

    /// A little seeded noise keeps one learned line from winning for ever. Where there is nothing to
    /// judge it would be all there is, so the order of the candidates decides instead.
    fn judge(&self) -> i32 {
        let score = self.board.score();
        let noise = if score == 0 {
            0
        } else {
            (self.board.hash().wrapping_mul(self.seed | 1) >> 60) as i32
        };
        (score + noise).clamp(1 - SURE, SURE - 1)
    }

    /// Late moves are first searched shallower and with a null window, and again only if they surprise.
    fn try_move(
        &mut self,
        cell: usize,
        tried: usize,
        depth: i32,
        (alpha, beta): (i32, i32),
        ply: i32,
    ) -> Result<i32, Spent> {
        let reduction = if tried > 0 && depth > PLY {
            (tried.ilog2() * (depth / PLY).ilog2()) as i32
        } else {
            0
        };
        self.board.play(cell);
        let mut score = alpha + 1;
        if reduction > 0 {
            score = -self.node(depth - PLY - reduction, -alpha - 1, -alpha, ply + 1)?;
        }
        if score > alpha && tried > 0 && beta > alpha + 1 {
            score = -self.node(depth - PLY, -alpha - 1, -alpha, ply + 1)?;
        }
        if score > alpha {
            score = -self.node(depth - PLY, -beta, -alpha, ply + 1)?;
        }
        self.board.undo();
        Ok(score)
    }

    fn node(&mut self, mut depth: i32, mut alpha: i32, beta: i32, ply: i32) -> Result<i32, Spent> {
        self.meter.nodes += 1;
        self.meter.spend(self.board.move_cost())?;
        // Without a threat to meet, some move that is never tried might save the game.
        let (defences, floor) = match self.choice() {
            Choice::Decided(_, plies) => return Ok(ending(plies, ply)),
            Choice::Block(cell) => return self.try_move(cell, 0, depth + PLY, (alpha, beta), ply),
            Choice::Defend(cells) => (Some(cells), -WIN),
            Choice::Free => (None, -SURE),
        };
        let standing = self.judge();
        if defences.is_some() {
            depth += PLY / 2;
        }
        if depth <= 0 {
            return Ok(if standing < beta {
                self.win_by_fours(ply, MOST_FOURS, None)?
                    .unwrap_or(standing)
            } else {
                standing
            });
        }
        let entry = self
            .table
            .get(self.board.hash())
            .map(|word| Bounds::unpack(word, ply));
        match entry {
            Some(known) if known.low >= beta && (known.depth >= depth || known.low >= PROVED) => {
                return Ok(known.low);
            }
            Some(known)
                if known.high <= alpha && (known.depth >= depth || known.high <= -PROVED) =>
            {
                return Ok(known.high);
            }
            _ if floor >= beta => return Ok(floor),
            _ if defences.is_none()
                && beta == alpha + 1
                && standing - MARGIN_PER_PLY * depth / PLY >= beta =>
            {
                return Ok(standing);
            }
            _ => {}
        }

        let start = self.moves.len();
        self.list_moves(defences, entry.map(|known| known.best), ply);
        if self.moves.len() == start {
            return Ok(standing);
        }

        let (first_alpha, mut best, mut best_cell) = (alpha, floor, usize::MAX);
        let width = (5 + 3 * depth / PLY) as usize;
        for tried in 0..self.moves.len() - start {
            if tried >= width && best > -SURE {
                break;
            }
            let rest = &mut self.moves[start + tried..];
            let next = (0..rest.len())
                .min_by_key(|&place| Reverse(rest[place].0))
                .unwrap_or(0);
            rest.swap(0, next);
            let cell = rest[0].1;
            let score = self.try_move(cell, tried, depth, (alpha, beta), ply)?;
            if score > best {
                (best, best_cell, alpha) = (score, cell, alpha.max(score));
            }
            if best >= beta {
                self.killers[ply as usize] = cell;
                break;
            }
        }
        self.moves.truncate(start);
        let (low, high) = (
            if best > first_alpha { best } else { -WIN },
            if best < beta { best } else { WIN },
        );
        self.table.put(
            self.board.hash(),
            Bounds {
                low,
                high,
                depth,
                best: best_cell,
            }
            .pack(ply),
        );
        Ok(best)
    }

    /// Appends the `defences`, or else every cell that builds something for either side.
    fn list_moves(&mut self, defences: Option<CellSet>, known_best: Option<usize>, ply: i32) {
        let (board, mover) = (&self.board, self.board.mover());
        let building = |side| board.cells(side, Threat::Active) | board.cells(side, Threat::Four);
        let cells = defences.unwrap_or_else(|| building(mover) | building(1 - mover));
        self.moves.extend(cells.iter().map(|cell| {
            let [attack, defence] =
                [mover, 1 - mover].map(|side| i32::from(board.worth(cell, side).order));
            let priority = 6 * attack
                + 4 * defence
                + KILLER_BONUS * i32::from(self.killers[ply as usize] == cell);
            (
                if known_best == Some(cell) {
                    i32::MAX
                } else {
                    priority
                },
                cell,
            )
        }));
    }

    /// Looks for a win by at most `fours` forcing moves in a row, each in line with the one before.
    /// Neither side has a win on the board, and the mover has no fork.
    fn win_by_fours(
        &mut self,
        ply: i32,
        fours: i32,
        previous: Option<usize>,
    ) -> Result<Option<i32>, Spent> {
        let mover = self.board.mover();
        for cell in self.board.cells(mover, Threat::Four).iter() {
            let builds_on = self
                .board
                .patterns(cell, mover)
                .into_iter()
                .filter(|&pattern| pattern >= Pattern::Three)
                .count()
                > 1;
            if fours == 0
                || !builds_on
                || previous.is_some_and(|previous| !self.board.are_in_line(previous, cell))
            {
                continue;
            }
            self.meter.nodes += 2;
            self.meter.spend(self.board.move_cost())?;
            self.board.play(cell);
            let mut win = None;
            if let Choice::Block(block) = self.choice() {
                self.board.play(block);
                win = match self.choice() {
                    Choice::Decided(_, plies) if plies % 2 == 1 => Some(ending(plies, ply + 2)),
                    Choice::Decided(_, 2) | Choice::Block(_) => None,
                    _ => self.win_by_fours(ply + 2, fours - 1, Some(cell))?,
                };
                self.board.undo();
            }
            self.board.undo();
            if win.is_some() {
                return Ok(win);
            }
        }
        Ok(None)
    }
}
