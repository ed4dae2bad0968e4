//! Alpha-beta for Ultimate, below the root.

use super::{
    judgement::{JUDGE, Judge},
    sight::Sight,
};
use crate::{
    engine::{
        Meter,
        budget::Spent,
        side::Side,
        table::{Transpositions, hash_keys},
    },
    rules::variants::{
        bitboard::{Bitboard, Place},
        small_board::UltimateSquare,
        ultimate::{SideBitboards, UltimatePosition},
    },
};

const CELLS: usize = 81;
/// A win on the square. Each move before it costs a point.
pub const WIN: i32 = 30_000;
/// Scores from here up come only from the end of a game, so they are proofs.
pub const PROVED: i32 = WIN - 2 * CELLS as i32;
/// A step of the budget pays for this many positions.
const NODES_A_STEP: u64 = 8;
/// From this depth on, moves after the first few are searched less deeply unless they surprise.
const REDUCED_FROM_DEPTH: i32 = 3;
const FULLY_SEARCHED_MOVES: usize = 2;
/// And from this one on, moves after a few more lose two moves of depth.
const TWICE_REDUCED_FROM_DEPTH: i32 = 5;
const LATE_MOVES: usize = 5;

/// What an earlier search of a position found: its score lies within `low..=high` at `depth`.
#[derive(Clone, Copy)]
struct Known {
    low: i16,
    high: i16,
    depth: u8,
    best: u8,
}

impl Known {
    fn pack(self) -> u64 {
        let ([low_0, low_1], [high_0, high_1]) = (self.low.to_le_bytes(), self.high.to_le_bytes());
        u64::from_le_bytes([low_0, low_1, high_0, high_1, self.depth, self.best, 0, 0])
    }

    fn unpack(word: u64) -> Self {
        let [low_0, low_1, high_0, high_1, depth, best, ..] = word.to_le_bytes();
        Self {
            low: i16::from_le_bytes([low_0, low_1]),
            high: i16::from_le_bytes([high_0, high_1]),
            depth,
            best,
        }
    }
}

/// A position in the search. The same marks always stand at the same `ply`, so scores that count from
/// the root can go into the table as they are.
#[derive(Clone, Copy)]
pub struct Visit {
    pub boards: UltimatePosition,
    /// Of the marks that have been added since the root.
    hash: u64,
    ply: i32,
}

impl Visit {
    pub fn root(boards: UltimatePosition) -> Self {
        Self {
            boards,
            hash: 0,
            ply: 0,
        }
    }

    /// The marks, and where the next one may go.
    fn key(&self) -> u64 {
        self.hash ^ (self.boards.allowed.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

pub struct Search<'m, 'b> {
    pub sight: Sight,
    judge: &'static Judge,
    table: Transpositions,
    keys: Vec<[u64; 2]>,
    /// For each side and cell, how often and how deep a move there has refuted another.
    refutations: [[u32; CELLS]; 2],
    pub meter: &'m mut Meter<'b>,
}

impl<'m, 'b> Search<'m, 'b> {
    pub fn new(sight: Sight, meter: &'m mut Meter<'b>) -> Self {
        // A shallow search needs only a small table.
        let most_entries = 9_u64.saturating_pow(sight.depth.unsigned_abs());
        Self {
            sight,
            judge: &JUDGE,
            table: Transpositions::new(meter.capacity().min(most_entries)),
            keys: hash_keys(CELLS),
            refutations: [[0; CELLS]; 2],
            meter,
        }
    }

    /// The move that was best when `visit` was last searched, or else one that wins at once.
    pub fn expected_move(&self, visit: &Visit) -> Option<UltimateSquare> {
        let mut squares = visit.boards.legal_squares();
        match self.table.get(visit.key()).map(Known::unpack) {
            Some(known) => squares.find(|&square| index(square) == usize::from(known.best)),
            None => squares.find(|&square| self.after(visit, square).boards.is_lost()),
        }
    }

    /// The score of the move that led to `after`. Any but the first is only asked whether it beats
    /// `alpha`, and `reduction` moves less deeply; if it does, it is searched in full.
    #[inline]
    pub fn try_move(
        &mut self,
        after: &Visit,
        depth: i32,
        reduction: i32,
        (alpha, beta): (i32, i32),
        is_first: bool,
    ) -> Result<i32, Spent> {
        if !is_first {
            let score = -self.score(after, depth - 1 - reduction, -alpha - 1, -alpha)?;
            if score <= alpha || reduction == 0 && score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.score(after, depth - 1, -beta, -alpha)?)
    }

    /// For the side to move. A score outside `alpha..beta` is only a bound.
    fn score(
        &mut self,
        visit: &Visit,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        self.meter.nodes += 1;
        if self.meter.nodes.is_multiple_of(NODES_A_STEP) {
            self.meter.spend(1)?;
        }
        if let Some(score) = self.at_a_glance(visit, depth) {
            return Ok(score);
        }
        let key = visit.key();
        let known = self.table.get(key).map(Known::unpack);
        if let Some(Known { low, high, .. }) = known.filter(|known| i32::from(known.depth) >= depth)
        {
            let (low, high) = (low.into(), high.into());
            if low >= beta || high <= alpha || low == high {
                return Ok(if high <= alpha { high } else { low });
            }
        }

        let mut moves = [(0, UltimateSquare::default()); CELLS];
        let moves = self.ordered(visit, known.map(|known| known.best), &mut moves);
        // A search that reaches the end of the game is a proof, so it must skip nothing.
        let may_reduce = depth >= REDUCED_FROM_DEPTH && depth < cells_left(&visit.boards);
        let (first_alpha, mut best, mut best_spot) = (alpha, -WIN, UltimateSquare::default());
        for (rank, &(_, square)) in moves.iter().enumerate() {
            let reduction = if may_reduce && rank >= FULLY_SEARCHED_MOVES {
                1 + i32::from(rank >= LATE_MOVES && depth >= TWICE_REDUCED_FROM_DEPTH)
            } else {
                0
            };
            let score = self.try_move(
                &self.after(visit, square),
                depth,
                reduction,
                (alpha, beta),
                rank == 0,
            )?;
            if score > best {
                (best, best_spot, alpha) = (score, square, alpha.max(score));
            }
            if best >= beta {
                let count = &mut self.refutations[side(visit)][index(square)];
                *count = count.saturating_add((depth * depth).unsigned_abs());
                break;
            }
        }
        let low = if best > first_alpha { best } else { -WIN };
        let high = if best < beta { best } else { WIN };
        let known = Known {
            low: low as i16,
            high: high as i16,
            depth: depth as u8,
            best: index(best_spot) as u8,
        };
        self.table.put(key, known.pack());
        Ok(best)
    }

    /// The score, if the game is over or won in one move, or if the search goes no deeper.
    #[inline]
    pub fn at_a_glance(&self, Visit { boards, ply, .. }: &Visit, depth: i32) -> Option<i32> {
        if boards.is_lost() {
            Some(ply - WIN)
        } else if boards.is_over() {
            Some(0)
        } else if !(decisive_boards(boards, &boards.mover) & boards.allowed).is_empty() {
            Some(WIN - ply - 1)
        } else {
            (depth <= 0).then(|| self.judge.score(boards))
        }
    }

    /// First the move that was best before, then those that win a small board, and last those that
    /// give the opponent one, or a free choice. Among equals, those that have refuted others.
    #[inline]
    fn ordered<'r>(
        &self,
        visit: &Visit,
        best: Option<u8>,
        room: &'r mut [(u64, UltimateSquare); CELLS],
    ) -> &'r [(u64, UltimateSquare)] {
        let boards = &visit.boards;
        let mut count = 0;
        for square in boards.legal_squares() {
            let takes_board = boards.wins_small_board(square);
            let is_gift = boards.closed.contains(square.place)
                || can_take(boards, &boards.opponent, square.place);
            let class = if best == Some(index(square) as u8) {
                4
            } else {
                2 * u64::from(takes_board) + u64::from(!is_gift)
            };
            room[count] = (
                !(class << u32::BITS | u64::from(self.refutations[side(visit)][index(square)])),
                square,
            );
            count += 1;
        }
        room[..count].sort_unstable_by_key(|&(order, _)| order);
        &room[..count]
    }

    #[inline]
    pub fn after(&self, visit: &Visit, square: UltimateSquare) -> Visit {
        let mut boards = visit.boards;
        boards.play(square);
        Visit {
            boards,
            hash: visit.hash ^ self.keys[index(square)][side(visit)],
            ply: visit.ply + 1,
        }
    }
}

fn side(visit: &Visit) -> Side {
    Side::after(visit.ply.unsigned_abs() as usize)
}

fn index(square: UltimateSquare) -> usize {
    9 * square.board.index() + square.place.index()
}

/// The most moves that the game can still last.
pub fn cells_left(boards: &UltimatePosition) -> i32 {
    (!boards.closed)
        .places()
        .map(|board| boards.free(board).len().cast_signed())
        .sum()
}

#[inline]
fn can_take(boards: &UltimatePosition, side: &SideBitboards, board: Place) -> bool {
    !(side.marks(board).completing() & boards.free(board)).is_empty()
}

/// The small boards in which `side` could win the whole game with one move.
#[inline]
fn decisive_boards(boards: &UltimatePosition, side: &SideBitboards) -> Bitboard {
    let needed = side.won.completing() & !boards.closed;
    needed
        .places()
        .filter(|&board| can_take(boards, side, board))
        .collect()
}
