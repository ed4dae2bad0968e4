//! The numbers that were found by self-play, with what each means. None of them can make a proof false:
//! they decide only what is looked at first, how deeply, and what is thought of it.

// How deep.

/// Depth is counted in sixteenths of a ply, so that one move can cost a little more than another.
pub const PLY: i32 = 16;
pub const MOST_PLIES: i32 = 100;
/// A side that must stop a fork has few moves, so they are searched this much deeper.
pub const DEFENCE_EXTENSION: i32 = 13;
/// A four that only puts a fork off seldom helps, so it is searched this much less deeply.
pub const DELAY_REDUCTION: i32 = 22;
/// Past the full depth, a win is still looked for by this many forcing moves in a row.
pub const MOST_FOURS: i32 = 8;

/// How much less deeply a move is searched at first, when `tried` others came before it and its priority
/// has a `shortfall` from the best. It grows with the logarithms of `tried` and of the depth.
pub fn reduction(tried: usize, shortfall: i32, depth: i32) -> i32 {
    const SHORTFALL_FOR_A_PLY: i32 = 340;
    let lateness = log_in_quarters(tried as i32 + 1);
    let deepness = (log_in_quarters(depth) - log_in_quarters(PLY)).max(0);
    lateness * deepness / 2 + PLY * shortfall / SHORTFALL_FOR_A_PLY
}

/// At the root, a late move loses only two thirds as much.
pub fn reduction_at_the_root(tried: usize, depth: i32) -> i32 {
    2 * reduction(tried, 0, depth) / 3
}

/// A position that is judged to be `lead` above beta will most likely stay there.
pub fn reduction_for_a_lead(lead: i32) -> i32 {
    const LEAD_FOR_A_PLY: i32 = 460;
    const MOST: i32 = 38;
    (PLY * lead / LEAD_FOR_A_PLY).clamp(0, MOST)
}

/// A deep position that no earlier pass has met is seldom an important one.
pub fn reduction_for_a_stranger(depth: i32) -> i32 {
    if depth > 3 * PLY { 3 * PLY / 4 } else { 0 }
}

/// When every move is rated, the best three get the full depth, and it falls by two plies each time that
/// the `rank` doubles.
pub fn reduction_when_rating(rank: usize) -> i32 {
    2 * PLY * (rank / 3 + 1).ilog2().cast_signed()
}

/// Four times the logarithm to base 2, near enough.
fn log_in_quarters(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2();
    4 * whole.cast_signed() + ((4 * number) >> whole) % 4
}

// How wide.

pub const ROOT_MOVES: usize = 40;
/// How many moves of a free choice must lose before the position is taken to be lost.
pub const MOVES_FOR_A_LIKELY_LOSS: usize = 21;

/// How many moves are tried below the root: half as many for a side whose position is getting worse.
pub fn width(depth: i32, is_improving: bool) -> usize {
    let width = (5 + 2 * depth / PLY).unsigned_abs() as usize;
    if is_improving { width } else { width / 2 }
}

/// A move whose priority is further than this below the best is not tried.
pub fn most_shortfall(depth: i32) -> i32 {
    370 + 50 * depth / PLY
}

/// A side this far below alpha is only searched for a win by fours.
pub fn hopeless_margin(depth: i32) -> i32 {
    160 + 110 * depth / PLY
}

/// A side this far above beta is not searched at all.
pub fn safe_margin(depth: i32, is_improving: bool) -> i32 {
    let allowance = if is_improving { 22 } else { 0 };
    (100 * depth / PLY - allowance).max(0)
}

/// From this depth on, the root's stakes first reach this far from its last score, and at most this far
/// before they are given up.
pub const NARROWED_FROM_DEPTH: i32 = 4 * PLY;
pub const FIRST_REACH: i32 = 45;
pub const MOST_REACH: i32 = 1000;

// Which move first, besides what `weights` says.

/// For the move that last refuted a position at the same ply.
pub const KILLER_BONUS: i32 = 105;
/// For the move that last refuted the one just made.
pub const COUNTER_BONUS: i32 = 100;

// What a position is worth, besides what `weights` says.

pub const MOST_JUDGED: i32 = 6000;
/// On boards up to this area even play smothers the game into a draw, so a bold side counts its own
/// patterns this many times.
pub const CRAMPED_AREA: usize = 11 * 11;
pub const CRAMPED_BOLDNESS: i32 = 2;
/// A score gets this many bits of seeded noise, which keep one learned line from winning for ever.
pub const NOISE_BITS: u32 = 3;

/// A lead of this many points scores e times as much as it concedes. On a cramped board more of them come
/// to nothing. `benches/chances.rs` fits both numbers.
pub fn points_for_odds(is_cramped: bool) -> f64 {
    if is_cramped { 1300.0 } else { 460.0 }
}
