//! What a position of Ultimate is worth, without any search.
//!
//! Each small board gives each side a chance of winning it. A line of boards is worth the product of
//! its three chances, and a side the sum of its lines.

use std::sync::LazyLock;

use crate::rules::variants::{
    bitboard::Bitboard,
    ultimate::{SideBitboards, UltimatePosition},
};

// These were tuned by self-play, a few hundred fast games for each.

/// A small board's chance shrinks by this for each move that it is away: the game may end first.
const PATIENCE: f32 = 0.82;
/// The share of the moves in a small board that a side can count on getting.
const SHARE_OF_MOVES: f32 = 0.42;
/// What having the move is worth, as a part of both sides' prospects; and having it in any board.
const THE_MOVE: f32 = 0.06;
const A_FREE_MOVE: f32 = 0.28;
/// A lead counts for less where both sides have good prospects, once they add up to about this.
const CROWDED: f32 = 0.5;
/// No score is greater, either way, than a little over this.
const SCALE: f32 = 20_000.0;

/// Built when it is first needed, which takes about a millisecond.
pub static JUDGE: LazyLock<Judge> = LazyLock::new(Judge::new);

/// The ways in which two sides can fill a small board.
const FILLINGS: usize = 3_usize.pow(9);

pub struct Judge {
    /// For each set of places, the number that has a 1 for each of them in base 3.
    in_base_3: [u16; Bitboard::COUNT],
    /// By [`Self::filling`]. Negative until it has been worked out.
    chances: Vec<f32>,
}

impl Judge {
    fn new() -> Self {
        let in_base_3 = |set: usize| {
            (0..9)
                .filter(|bit| set >> bit & 1 == 1)
                .map(|bit| 3_u16.pow(bit))
                .sum()
        };
        let mut judge = Self {
            in_base_3: std::array::from_fn(in_base_3),
            chances: vec![-1.0; FILLINGS],
        };
        judge.work_out(Bitboard::NONE, Bitboard::NONE);
        judge
    }

    #[inline]
    fn filling(&self, own: Bitboard, other: Bitboard) -> usize {
        usize::from(self.in_base_3[own.index()] + 2 * self.in_base_3[other.index()])
    }

    /// The chance of `own` to win a small board, if chance decided who plays in it next.
    fn work_out(&mut self, own: Bitboard, other: Bitboard) -> f32 {
        let filling = self.filling(own, other);
        if self.chances[filling] < 0.0 {
            let free = !(own | other);
            self.chances[filling] = if own.has_line() {
                1.0
            } else if other.has_line() || free.is_empty() {
                0.0
            } else {
                let (mut best, mut worst) = (0.0_f32, 1.0_f32);
                for place in free.places().map(Bitboard::only) {
                    best = best.max(self.work_out(own | place, other));
                    worst = worst.min(self.work_out(own, other | place));
                }
                PATIENCE * (SHARE_OF_MOVES * best + (1.0 - SHARE_OF_MOVES) * worst)
            };
        }
        self.chances[filling]
    }

    #[inline]
    fn prospects(&self, own: &SideBitboards, other: &SideBitboards) -> f32 {
        let mut chances = [0.0; 9];
        for (board, chance) in chances.iter_mut().enumerate() {
            *chance = self.chances[self.filling(own.marks[board], other.marks[board])];
        }
        // Written out, because a loop over the lines takes a tenth of the whole search's time.
        let [a, b, c, d, e, f, g, h, i] = chances;
        let rows = a * b * c + d * e * f + g * h * i;
        rows + a * d * g + b * e * h + c * f * i + a * e * i + c * e * g
    }

    /// For the side to move.
    #[inline]
    pub fn score(&self, boards: &UltimatePosition) -> i32 {
        let (mover, opponent) = (
            self.prospects(&boards.mover, &boards.opponent),
            self.prospects(&boards.opponent, &boards.mover),
        );
        let initiative = if boards.allowed.len() > 1 {
            A_FREE_MOVE
        } else {
            THE_MOVE
        };
        let lead = mover - opponent + initiative * (mover + opponent);
        let lead = lead / (CROWDED + mover + opponent);
        // The root keeps the small leads of the opening apart when they are rounded.
        (SCALE * lead.abs().sqrt().copysign(lead)) as i32
    }
}
