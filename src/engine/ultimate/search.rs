//! Alpha-beta for Ultimate, deepened a move at a time until the budget is spent.

use fastrand::Rng;

use super::judgement::{JUDGE, Judge};
use crate::{
    engine::{
        Meter, Value,
        budget::Spent,
        side::Side,
        table::{Transpositions, hash_keys},
    },
    rules::variants::{
        nine::{Nine, Place},
        ultimate::{Boards, Holdings, Spot},
    },
};

const CELLS: usize = 81;
/// A win on the spot. Each move before it costs a point.
const WIN: i32 = 30_000;
/// Scores from here up come only from the end of a game, so they are proofs.
const PROVED: i32 = WIN - 2 * CELLS as i32;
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
struct Visit {
    boards: Boards,
    /// Of the marks that have been added since the root.
    hash: u64,
    ply: i32,
}

pub struct Search<'m, 'b> {
    judge: &'static Judge,
    table: Transpositions,
    keys: Vec<[u64; 2]>,
    /// For each side and cell, how often and how deep a move there has refuted another.
    refutations: [[u32; CELLS]; 2],
    meter: &'m mut Meter<'b>,
}

impl<'m, 'b> Search<'m, 'b> {
    /// A shallow search needs only a small table.
    pub fn new(most_entries: u64, meter: &'m mut Meter<'b>) -> Self {
        Self {
            judge: &JUDGE,
            table: Transpositions::new(meter.capacity().min(most_entries)),
            keys: hash_keys(CELLS),
            refutations: [[0; CELLS]; 2],
            meter,
        }
    }

    /// The best move of an open game, looking at most `deepest` moves ahead. Each move's score is
    /// blurred by up to `blur`, which varies the play.
    pub fn best_move(
        &mut self,
        boards: Boards,
        deepest: i32,
        blur: i32,
        rng: &mut Rng,
    ) -> Option<(Spot, Value)> {
        let root = Visit {
            boards,
            hash: 0,
            ply: 0,
        };
        let mut moves: Vec<(Spot, i32)> = boards
            .spots()
            .map(|spot| (spot, rng.i32(0..=blur)))
            .collect();
        moves.sort_by_cached_key(|&(spot, _)| {
            let after = self.after(&root, spot).boards;
            if after.is_lost() {
                i32::MIN
            } else {
                self.judge.score(&after)
            }
        });
        let to_the_end = cells_left(&boards);
        for depth in 1..=deepest.min(to_the_end) {
            // A search to the end of the game has no use for likes and dislikes.
            if depth == to_the_end {
                moves.iter_mut().for_each(|(_, bonus)| *bonus = 0);
            }
            let value = match self.deepen(&root, &mut moves, depth) {
                Err(Spent) => break,
                Ok(PROVED..) => Value::Win,
                Ok(score) if score <= -PROVED => Value::Loss,
                Ok(_) if depth == to_the_end => Value::Draw,
                Ok(_) => continue,
            };
            return Some((moves.first()?.0, value));
        }
        Some((moves.first()?.0, Value::Unknown))
    }

    /// Brings the best of `moves` to their front as soon as it is found, so that a depth which is cut
    /// short still counts.
    fn deepen(
        &mut self,
        root: &Visit,
        moves: &mut [(Spot, i32)],
        depth: i32,
    ) -> Result<i32, Spent> {
        let mut best = -WIN;
        for rank in 0..moves.len() {
            let (spot, bonus) = moves[rank];
            let bonus_at = |score: i32| if score.abs() < PROVED { bonus } else { 0 };
            let score = self.try_move(
                &self.after(root, spot),
                depth,
                0,
                (best - bonus_at(best), WIN),
                rank == 0,
            )?;
            if score + bonus_at(score) > best {
                best = score + bonus_at(score);
                moves[..=rank].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// The score of the move that led to `after`. Any but the first is only asked whether it beats
    /// `alpha`, and `reduction` moves less deeply; if it does, it is searched in full.
    #[inline]
    fn try_move(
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
        let key =
            visit.hash ^ (visit.boards.allowed.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let known = self.table.get(key).map(Known::unpack);
        if let Some(Known { low, high, .. }) = known.filter(|known| i32::from(known.depth) >= depth)
        {
            let (low, high) = (low.into(), high.into());
            if low >= beta || high <= alpha || low == high {
                return Ok(if high <= alpha { high } else { low });
            }
        }

        let mut moves = [(0, Spot::default()); CELLS];
        let moves = self.ordered(visit, known.map(|known| known.best), &mut moves);
        // A search that reaches the end of the game is a proof, so it must skip nothing.
        let may_reduce = depth >= REDUCED_FROM_DEPTH && depth < cells_left(&visit.boards);
        let (first_alpha, mut best, mut best_spot) = (alpha, -WIN, Spot::default());
        for (rank, &(_, spot)) in moves.iter().enumerate() {
            let reduction = if may_reduce && rank >= FULLY_SEARCHED_MOVES {
                1 + i32::from(rank >= LATE_MOVES && depth >= TWICE_REDUCED_FROM_DEPTH)
            } else {
                0
            };
            let score = self.try_move(
                &self.after(visit, spot),
                depth,
                reduction,
                (alpha, beta),
                rank == 0,
            )?;
            if score > best {
                (best, best_spot, alpha) = (score, spot, alpha.max(score));
            }
            if best >= beta {
                let count = &mut self.refutations[side(visit)][index(spot)];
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
    fn at_a_glance(&self, Visit { boards, ply, .. }: &Visit, depth: i32) -> Option<i32> {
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
        room: &'r mut [(u64, Spot); CELLS],
    ) -> &'r [(u64, Spot)] {
        let boards = &visit.boards;
        let mut count = 0;
        for spot in boards.spots() {
            let takes_board = boards
                .mover
                .marks(spot.board)
                .completing()
                .contains(spot.place);
            let is_gift =
                boards.closed.contains(spot.place) || can_take(boards, &boards.waiter, spot.place);
            let class = if best == Some(index(spot) as u8) {
                4
            } else {
                2 * u64::from(takes_board) + u64::from(!is_gift)
            };
            room[count] = (
                !(class << u32::BITS | u64::from(self.refutations[side(visit)][index(spot)])),
                spot,
            );
            count += 1;
        }
        room[..count].sort_unstable_by_key(|&(order, _)| order);
        &room[..count]
    }

    #[inline]
    fn after(&self, visit: &Visit, spot: Spot) -> Visit {
        let mut boards = visit.boards;
        boards.play(spot);
        Visit {
            boards,
            hash: visit.hash ^ self.keys[index(spot)][side(visit)],
            ply: visit.ply + 1,
        }
    }
}

fn side(visit: &Visit) -> Side {
    Side::after(visit.ply.unsigned_abs() as usize)
}

fn index(spot: Spot) -> usize {
    9 * spot.board.index() + spot.place.index()
}

/// The most moves that the game can still last.
fn cells_left(boards: &Boards) -> i32 {
    (!boards.closed)
        .places()
        .map(|board| boards.free(board).len().cast_signed())
        .sum()
}

#[inline]
fn can_take(boards: &Boards, side: &Holdings, board: Place) -> bool {
    !(side.marks(board).completing() & boards.free(board)).is_empty()
}

/// The small boards in which `side` could win the whole game with one move.
#[inline]
fn decisive_boards(boards: &Boards, side: &Holdings) -> Nine {
    let needed = side.won.completing() & !boards.closed;
    needed
        .places()
        .filter(|&board| can_take(boards, side, board))
        .collect()
}
