//! A position in Ultimate's search tree, with all that is updated move by move.

use std::sync::LazyLock;

use super::network::{UltimateAccumulator, UltimateNetwork};
use crate::{
    engine::{
        alpha_beta::{ONE_PLY, WIN},
        neurons::{Simd, with_simd},
        side::Side,
        transposition::zobrist_keys,
    },
    rules::{
        bitboard::Bitboard,
        ultimate::{UltimatePosition, UltimateSquare},
    },
};

static ZOBRIST_KEYS: LazyLock<Vec<[u64; 2]>> =
    LazyLock::new(|| zobrist_keys(UltimateSquare::COUNT));
/// Part of every hash if the other side opened. The keys are by [`Side`], so without this, equal numbers
/// of marks would not say whose move it is.
const THEY_OPENED_KEY: u64 = 0xd1b5_4a32_d192_ed03;

/// It is small, so a move copies it and nothing is undone.
#[derive(Clone, Copy)]
pub struct UltimateNode {
    pub position: UltimatePosition,
    /// The Zobrist hash of the marks.
    marks_hash: u64,
    /// The distance from the root.
    pub ply: i32,
    /// [`UltimatePosition::max_moves_left`], kept up to date.
    max_moves_left: i32,
    pub accumulator: UltimateAccumulator,
}

impl UltimateNode {
    /// The node from which a search of `position` starts.
    pub fn root(position: UltimatePosition, network: &UltimateNetwork<i16>) -> Self {
        let (mut marks_hash, mut marks) = (0, 0_u32);
        for (side, held) in [(Side::Us, position.mover), (Side::Them, position.opponent)] {
            for board in Bitboard::ALL.places() {
                for place in held.marks(board).places() {
                    marks_hash ^= ZOBRIST_KEYS[UltimateSquare { board, place }.index()][side];
                    marks += 1;
                }
            }
        }
        if !marks.is_multiple_of(2) {
            marks_hash ^= THEY_OPENED_KEY;
        }
        Self {
            position,
            marks_hash,
            ply: 0,
            max_moves_left: position.max_moves_left(),
            accumulator: with_simd!(simd => network.accumulator(simd, &position)),
        }
    }

    /// The node after a move on `square`.
    pub fn child(&self, square: UltimateSquare, network: &UltimateNetwork<i16>) -> Self {
        with_simd!(simd => self.child_with(simd, square, network))
    }

    #[inline(always)]
    fn child_with(
        &self,
        simd: impl Simd,
        square: UltimateSquare,
        network: &UltimateNetwork<i16>,
    ) -> Self {
        let position = self.position.after(square);
        let max_moves_left = if position.closed == self.position.closed {
            self.max_moves_left - 1
        } else {
            position.max_moves_left()
        };
        Self {
            position,
            marks_hash: self.marks_hash ^ ZOBRIST_KEYS[square.index()][self.mover()],
            ply: self.ply + 1,
            max_moves_left,
            accumulator: network.after_move(simd, &self.accumulator, &self.position, square),
        }
    }

    /// The same marks make different positions if the next move must go in different boards.
    pub fn hash(&self) -> u64 {
        let allowed = self.position.allowed.index() as u64;
        self.marks_hash ^ allowed.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// A search of this depth reaches the end of every line. It is a proof, so it skips and reduces nothing.
    pub fn depth_to_end(&self) -> i32 {
        self.max_moves_left * ONE_PLY
    }

    /// The score, if the game is over or won in one move.
    pub fn final_score(&self) -> Option<i32> {
        let Self { position, ply, .. } = self;
        if position.is_lost() {
            Some(ply - WIN)
        } else if position.is_won() {
            Some(WIN - ply)
        } else if position.is_over() {
            Some(0)
        } else {
            position.has_winning_move().then_some(WIN - ply - 1)
        }
    }

    pub fn mover(&self) -> Side {
        Side::after(self.ply as usize)
    }
}
