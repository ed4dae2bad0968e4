//! The numbers that were found by trying, with what each means. None of them can make a proof false:
//! they decide only what is looked at first, how deeply, and what is thought of it.

use super::pattern::PATTERNS;

// How deep.

/// Depth is counted in quarters of a ply, so that a forced move can cost less than a free one.
pub const PLY: i32 = 4;
pub const MOST_PLIES: i32 = 60;
/// A side that must stop a fork has few moves, so they are searched this much deeper.
pub const DEFENCE_EXTENSION: i32 = PLY / 2;
/// Past the full depth, a win is still looked for by this many forcing moves in a row.
pub const MOST_FOURS: i32 = 8;
/// A side this far above beta for each ply left is not searched.
pub const MARGIN_PER_PLY: i32 = 60;

/// How much less deeply a move is searched at first, when `tried` others came before it.
pub fn reduction(tried: usize, depth: i32) -> i32 {
    if tried > 0 && depth > PLY {
        (tried.ilog2() * (depth / PLY).ilog2()).cast_signed()
    } else {
        0
    }
}

// How wide.

pub const ROOT_MOVES: usize = 40;

/// How many moves are tried below the root, unless all of those lose.
pub fn width(depth: i32) -> usize {
    (5 + 3 * depth / PLY).unsigned_abs() as usize
}

// Which move first.

/// How soon a move that makes each pattern is tried, in the order of `Pattern`.
pub const ORDER: [i16; PATTERNS] = [0, 2, 6, 16, 22, 24, 70, 90, 80, 400, 2000];
/// A cell's two best patterns add their product, each capped, over this divisor.
pub const ORDER_OF_A_PAIR_CAP: i16 = 100;
pub const ORDER_OF_A_PAIR_DIVISOR: i16 = 32;
/// How much it counts what a cell makes for the mover, and what it takes from the opponent.
pub const ATTACK_PRIORITY: i32 = 6;
pub const DEFENCE_PRIORITY: i32 = 4;
/// For the move that last refuted a position at the same ply.
pub const KILLER_BONUS: i32 = 300;

// What a position is worth.

/// What each pattern adds to a position's score, for each other direction of its cell.
pub const SCORE: [i16; PATTERNS] = [0, 0, 1, 3, 4, 4, 12, 15, 12, 30, 0];
/// Two patterns on one cell add their product over this.
pub const SCORE_OF_A_PAIR_DIVISOR: i16 = 4;
/// The patterns of the side to move count half again.
pub const MOVERS_WEIGHT_IN_HALVES: i32 = 3;
/// On boards up to this area even play smothers the game into a draw, so the side that is searching
/// counts its own patterns this many times.
pub const CRAMPED_AREA: usize = 11 * 11;
pub const CRAMPED_BOLDNESS: i32 = 2;
/// A score gets this many bits of seeded noise, which keep one learned line from winning for ever.
pub const NOISE_BITS: u32 = 4;
