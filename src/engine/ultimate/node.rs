//! A position in Ultimate's search tree, with its hash.

use std::sync::LazyLock;

use crate::{
    engine::{
        alpha_beta::{ONE_PLY, WIN},
        side::Side,
        transposition::{HASH_MULTIPLIER, zobrist_keys},
    },
    rules::{
        bitboard::{Bitboard, Square},
        ultimate::{UltimatePosition, UltimateSquare},
    },
};

/// A pair of keys for each square, then for each won board, and then for each drawn one. The first of a pair is for the
/// view of the side that has the mark or the board, and the second for the other side's.
static ZOBRIST_KEYS: LazyLock<Vec<[u64; 2]>> = LazyLock::new(|| zobrist_keys(DRAWN_KEYS + 9));
const WON_KEYS: usize = UltimateSquare::COUNT;
const DRAWN_KEYS: usize = WON_KEYS + 9;

/// A Zobrist hash as each side sees the position. A move swaps the two, so a hash does not depend on the root.
#[derive(Clone, Copy, Default)]
struct Hashes {
    mover: u64,
    opponent: u64,
}

impl Hashes {
    #[inline(always)]
    fn toggle_movers(&mut self, key: usize) {
        let [own, other] = ZOBRIST_KEYS[key];
        self.mover ^= own;
        self.opponent ^= other;
    }

    #[inline(always)]
    fn toggle_opponents(&mut self, key: usize) {
        *self = self.swapped();
        self.toggle_movers(key);
        *self = self.swapped();
    }

    fn swapped(self) -> Self {
        Self {
            mover: self.opponent,
            opponent: self.mover,
        }
    }

    /// The marks of a closed board no longer matter. Leaving them out makes more transpositions.
    fn toggle_board(&mut self, position: &UltimatePosition, board: Square) {
        let key_of = |place| UltimateSquare { board, place }.index();
        if position.mover.won.contains(board) {
            self.toggle_movers(WON_KEYS + board.index());
        } else if position.opponent.won.contains(board) {
            self.toggle_opponents(WON_KEYS + board.index());
        } else if position.closed.contains(board) {
            self.toggle_movers(DRAWN_KEYS + board.index());
            self.toggle_opponents(DRAWN_KEYS + board.index());
        } else {
            for place in position.mover.marks(board).places() {
                self.toggle_movers(key_of(place));
            }
            for place in position.opponent.marks(board).places() {
                self.toggle_opponents(key_of(place));
            }
        }
    }
}

/// It is small, so a move copies it and nothing is undone.
#[derive(Clone, Copy)]
pub struct UltimateNode {
    pub position: UltimatePosition,
    /// The move that led here. The root has none.
    pub last_move: Option<UltimateSquare>,
    /// The distance from the root.
    pub ply: i32,
    /// [`UltimatePosition::max_moves_left`], kept up to date.
    max_moves_left: i32,
    hashes: Hashes,
}

impl UltimateNode {
    /// The node from which a search of `position` starts.
    pub fn root(position: UltimatePosition) -> Self {
        let mut hashes = Hashes::default();
        for board in Bitboard::ALL.places() {
            hashes.toggle_board(&position, board);
        }
        Self {
            position,
            last_move: None,
            ply: 0,
            max_moves_left: position.max_moves_left(),
            hashes,
        }
    }

    /// The node after a move on `square`.
    #[inline(always)]
    pub fn child(&self, square: UltimateSquare) -> Self {
        let position = self.position.after(square);
        let (mut hashes, mut max_moves_left) = (self.hashes, self.max_moves_left);
        if position.closed == self.position.closed {
            hashes.toggle_movers(square.index());
            hashes = hashes.swapped();
            max_moves_left -= 1;
        } else {
            hashes.toggle_board(&self.position, square.board);
            hashes = hashes.swapped();
            hashes.toggle_board(&position, square.board);
            max_moves_left -= self.position.free(square.board).len().cast_signed();
        }
        Self {
            position,
            last_move: Some(square),
            ply: self.ply + 1,
            max_moves_left,
            hashes,
        }
    }

    /// The same marks make different positions if the next move must go in different boards.
    pub fn hash(&self) -> u64 {
        let allowed = self.position.allowed.index() as u64;
        self.hashes.mover ^ allowed.wrapping_mul(HASH_MULTIPLIER)
    }

    /// A search of this depth reaches the end of every line. It is a proof, so it skips and reduces nothing.
    pub fn depth_to_end(&self) -> i32 {
        self.max_moves_left * ONE_PLY
    }

    /// The squares that are taken, or that lie in a closed board.
    pub fn used_squares(&self) -> i32 {
        UltimateSquare::COUNT as i32 - self.max_moves_left
    }

    /// The score, if the game is over or won in one move.
    #[inline(always)]
    pub fn final_score(&self) -> Option<i32> {
        let Self { position, ply, .. } = self;
        if !position.is_over() {
            position.has_winning_move().then_some(WIN - ply - 1)
        } else if position.is_lost() {
            Some(ply - WIN)
        } else if position.is_won() {
            Some(WIN - ply)
        } else {
            Some(0)
        }
    }

    pub fn mover(&self) -> Side {
        Side::after(self.ply as usize)
    }
}
