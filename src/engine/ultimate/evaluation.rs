//! Ultimate's static evaluation: the score of a position without any search.
//!
//! Each small board gives each side a chance of winning it. A line of boards is worth the product of
//! its three chances, and a side the sum of its lines. Where most boards win, the lead in boards
//! is added to that.

use std::sync::LazyLock;

use crate::rules::variants::{
    bitboard::{Bitboard, LINES},
    ultimate::{SideBitboards, Tiebreak, UltimatePosition},
};

// These were tuned by self-play, a few hundred fast games for each.

/// A small board's chance shrinks by this for each move that it is away: the game may end first.
const DISCOUNT_PER_MOVE: f32 = 0.82;
/// The share of the moves in a small board that a side can count on getting.
const SHARE_OF_MOVES: f32 = 0.42;
/// The bonus for having the move, as a fraction of both sides' chances.
const TEMPO: f32 = 0.06;
/// The same for a move that may be made in any board.
const FREE_MOVE_TEMPO: f32 = 0.28;
/// A lead counts for less where both sides have good chances, once they add up to about this.
const DAMPING: f32 = 0.5;
/// Where most boards win, what a certain win by count is worth beside the lines.
const COUNT_WEIGHT: f32 = 0.5;
/// How much each open board can still change the lead in boards, as a variance.
const VARIANCE_PER_OPEN_BOARD: f32 = 1.0;
/// The largest scores are a little over this, and well below a proved win.
const SCALE: f32 = 20_000.0;

/// Built when it is first needed, which takes about a millisecond.
pub static EVALUATOR: LazyLock<Evaluator> = LazyLock::new(Evaluator::new);

/// Each of a small board's nine places is empty, ours or theirs.
const SMALL_BOARD_STATES: usize = 3_usize.pow(9);

/// One side's chance of winning each small board. It is 1 for a board that the side has won.
type BoardChances = [f32; 9];

pub struct Evaluator {
    /// For each set of places, the number that has a 1 for each of them in base 3.
    in_base_3: [u16; Bitboard::COUNT],
    /// The chance of winning a small board, by [`Self::state`]. Negative until it has been computed.
    chances: Vec<f32>,
}

impl Evaluator {
    fn new() -> Self {
        let in_base_3 = |set: usize| {
            (0..9)
                .filter(|bit| set >> bit & 1 == 1)
                .map(|bit| 3_u16.pow(bit))
                .sum()
        };
        let mut evaluator = Self {
            in_base_3: std::array::from_fn(in_base_3),
            chances: vec![-1.0; SMALL_BOARD_STATES],
        };
        evaluator.compute_chance(Bitboard::NONE, Bitboard::NONE);
        evaluator
    }

    fn state(&self, own: Bitboard, other: Bitboard) -> usize {
        usize::from(self.in_base_3[own.index()] + 2 * self.in_base_3[other.index()])
    }

    /// The chance of `own` to win a small board, if a weighted coin decided who plays in it next.
    fn compute_chance(&mut self, own: Bitboard, other: Bitboard) -> f32 {
        let state = self.state(own, other);
        if self.chances[state] < 0.0 {
            let free = !(own | other);
            self.chances[state] = if own.has_line() {
                1.0
            } else if other.has_line() || free.is_empty() {
                0.0
            } else {
                let (mut best, mut worst) = (0.0_f32, 1.0_f32);
                for place in free.places().map(Bitboard::only) {
                    best = best.max(self.compute_chance(own | place, other));
                    worst = worst.min(self.compute_chance(own, other | place));
                }
                DISCOUNT_PER_MOVE * (SHARE_OF_MOVES * best + (1.0 - SHARE_OF_MOVES) * worst)
            };
        }
        self.chances[state]
    }

    fn board_chances(&self, own: &SideBitboards, other: &SideBitboards) -> BoardChances {
        std::array::from_fn(|board| self.chances[self.state(own.marks[board], other.marks[board])])
    }

    /// The score for the side to move.
    pub fn evaluate(&self, position: &UltimatePosition) -> i32 {
        let mover_boards = self.board_chances(&position.mover, &position.opponent);
        let opponent_boards = self.board_chances(&position.opponent, &position.mover);
        let (mover, opponent) = (line_chances(&mover_boards), line_chances(&opponent_boards));
        let tempo = if position.allowed.len() > 1 {
            FREE_MOVE_TEMPO
        } else {
            TEMPO
        };
        let mut lead = mover - opponent + tempo * (mover + opponent);
        if position.tiebreak == Tiebreak::MostBoards {
            let open_boards = (!position.closed).len();
            lead += COUNT_WEIGHT * count_lead(&mover_boards, &opponent_boards, open_boards);
        }
        let lead = lead / (DAMPING + mover + opponent);
        // The square root keeps the small leads of the opening apart when they are rounded.
        (SCALE * lead.abs().sqrt().copysign(lead)) as i32
    }
}

fn line_chances(boards: &BoardChances) -> f32 {
    let of_line = |&[a, b, c]: &[usize; 3]| boards[a] * boards[b] * boards[c];
    LINES.iter().map(of_line).sum()
}

/// How surely `own` ends with more boards than `other`, from -1 to 1. The same lead is surer when fewer
/// boards are open. At least one must be.
fn count_lead(own: &BoardChances, other: &BoardChances, open_boards: u32) -> f32 {
    let expected_lead = own.iter().sum::<f32>() - other.iter().sum::<f32>();
    let variance = VARIANCE_PER_OPEN_BOARD * open_boards as f32;
    expected_lead / (expected_lead * expected_lead + variance).sqrt()
}
