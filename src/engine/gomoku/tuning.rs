//! The search's parameters, which were tuned together by self-play. None of them can make a proof false:
//! they decide only which moves are searched, how deeply, and how an unproved position is scored.

// Depth: extensions and reductions.

/// Depth is counted in sixteenths of a ply, so that it can be extended or reduced by part of one.
pub const ONE_PLY: i32 = 16;
pub const MAX_PLIES: i32 = 100;
/// For a side that must stop a fork.
pub const DEFENCE_EXTENSION: i32 = 13;
/// For a four that only postpones the opponent's fork, which seldom helps.
pub const DELAYING_FOUR_REDUCTION: i32 = 22;
pub const MAX_VCF_FOURS: i32 = 8;

/// Late move reduction: a move that is ordered late is seldom the best, so it is searched less deeply at
/// first. The reduction grows with the logarithms of its `rank` and of the `depth`, and with the gap
/// between its priority and the highest.
pub fn late_move_reduction(rank: usize, priority_gap: i32, depth: i32) -> i32 {
    const PRIORITY_GAP_PER_PLY: i32 = 340;
    let log_rank = log2_in_quarters(rank as i32 + 1);
    let log_depth = (log2_in_quarters(depth) - log2_in_quarters(ONE_PLY)).max(0);
    log_rank * log_depth / 2 + ONE_PLY * priority_gap / PRIORITY_GAP_PER_PLY
}

/// At the root, a late move is reduced by only two thirds as much.
pub fn root_reduction(rank: usize, depth: i32) -> i32 {
    2 * late_move_reduction(rank, 0, depth) / 3
}

/// For a position whose static evaluation is `lead` above beta, where it will most likely stay.
pub fn lead_reduction(lead: i32) -> i32 {
    const LEAD_PER_PLY: i32 = 460;
    const MAX_REDUCTION: i32 = 38;
    (ONE_PLY * lead / LEAD_PER_PLY).clamp(0, MAX_REDUCTION)
}

/// For a position that no earlier pass has stored a move for.
pub fn internal_iterative_reduction(depth: i32) -> i32 {
    if depth > 3 * ONE_PLY {
        3 * ONE_PLY / 4
    } else {
        0
    }
}

/// When every move is rated, the best three get the full depth, and it falls by two plies each time that
/// the `rank` doubles.
pub fn rating_reduction(rank: usize) -> i32 {
    2 * ONE_PLY * (rank / 3 + 1).ilog2().cast_signed()
}

/// Approximately four times the logarithm to base 2.
fn log2_in_quarters(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2();
    4 * whole.cast_signed() + ((4 * number) >> whole) % 4
}

// Pruning.

pub const MAX_ROOT_MOVES: usize = 40;
/// How many moves of a quiet position must lose before it counts as a likely loss.
pub const MAX_MOVES_WHEN_LOSING: usize = 21;

/// How many moves are searched below the root: half as many for a side that is not improving.
pub fn max_moves(depth: i32, is_improving: bool) -> usize {
    let moves = (5 + 2 * depth / ONE_PLY).unsigned_abs() as usize;
    if is_improving { moves } else { moves / 2 }
}

/// A move whose priority is further than this below the highest is not searched.
pub fn max_priority_gap(depth: i32) -> i32 {
    370 + 50 * depth / ONE_PLY
}

/// A position this far below alpha gets only the quiescence search.
pub fn razoring_margin(depth: i32) -> i32 {
    160 + 110 * depth / ONE_PLY
}

/// A position this far above beta is not searched at all.
pub fn futility_margin(depth: i32, is_improving: bool) -> i32 {
    let discount = if is_improving { 22 } else { 0 };
    (100 * depth / ONE_PLY - discount).max(0)
}

// Aspiration windows. The delta is how far the window reaches on each side of the last score.

pub const ASPIRATION_MIN_DEPTH: i32 = 4 * ONE_PLY;
pub const ASPIRATION_FIRST_DELTA: i32 = 45;
/// Beyond this, the full window is used.
pub const ASPIRATION_MAX_DELTA: i32 = 1000;

// Move ordering. The rest is in `weights`.

pub const KILLER_BONUS: i32 = 105;
pub const COUNTERMOVE_BONUS: i32 = 100;

// Evaluation. The rest is in `weights`.

pub const MAX_STATIC_EVAL: i32 = 6000;
/// On boards up to this area, even play blocks every line and ends in a draw.
pub const SMALL_BOARD_AREA: usize = 11 * 11;
/// There, an aggressive side counts its own patterns this many times.
pub const SMALL_BOARD_AGGRESSION: i32 = 2;
/// The evaluation gets this many bits of seeded noise, so that a player cannot repeat one winning game.
pub const NOISE_BITS: u32 = 3;

/// The score at which the odds are e to 1. It is higher on a small board, where more leads end in a draw.
/// `benches/chances.rs` fits both numbers.
pub fn points_per_log_odds(is_small_board: bool) -> f64 {
    if is_small_board { 1300.0 } else { 460.0 }
}
