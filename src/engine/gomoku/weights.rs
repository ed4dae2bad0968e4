//! The weights of the patterns. They were fitted to games of gomoku that the engine played against
//! itself, as docs/engine.md describes. None of them can make a proof false.

use super::pattern::Pattern;

/// A weight for each two patterns that meet on a cell, whose four directions make six such pairs.
/// The stronger pattern picks the row. The weaker picks the column, in the same order.
pub struct PairWeights([&'static [i16]; 10]);

impl PairWeights {
    /// A five ends the game, so it is never weighed.
    pub fn of(&self, stronger: Pattern, weaker: Pattern) -> i16 {
        self.0
            .get(stronger as usize)
            .map_or(0, |row| row[weaker as usize])
    }
}

// Static evaluation: the value of the free cells to the side to move, less their value to the opponent.

/// The two tables below count in these fractions of a point.
pub const UNITS_PER_POINT: i32 = 8;
/// The bonus for having the move, in whole points.
pub const TEMPO: i32 = 426;

#[rustfmt::skip]
pub const SCORE_TO_MOVE: PairWeights = PairWeights([
    /* Nothing   */ &[   0],
    /* One       */ &[   9,   12],
    /* Two       */ &[ -14,   12,   -2],
    /* OpenTwo   */ &[ -10,   14,    4,   63],
    /* WideTwo   */ &[  17,   13,   52,   73,  101],
    /* Three     */ &[  19,   48,   29,   73,  134,  163],
    /* OpenThree */ &[  77,  142,   57,  274,  318,  198,  305],
    /* WideThree */ &[  43,  174,  198,  178,  419,  479,   31,  321],
    /* Four      */ &[ 148,  242,  253,  567,  736,  975,  670,  679,  944],
    /* OpenFour  */ &[   0,  -25,  -34,   31,   91,  120,  129,  171,  472,    0],
]);

#[rustfmt::skip]
pub const SCORE_NOT_TO_MOVE: PairWeights = PairWeights([
    /* Nothing   */ &[   0],
    /* One       */ &[  12,   14],
    /* Two       */ &[  -6,   10,    3],
    /* OpenTwo   */ &[  -8,   12,   10,   60],
    /* WideTwo   */ &[  15,   13,   38,   69,   84],
    /* Three     */ &[  37,   34,   53,   35,   95,   84],
    /* OpenThree */ &[  52,  131,   59,  201,  254,  124,  320],
    /* WideThree */ &[ -59,  176,  180,  193,  339,  384,  180,  255],
    /* Four      */ &[ 179,  210,  260,  478,  526,  559, 1309,  907,  701],
    /* OpenFour  */ &[ 384,  581,  711, 1044, 1216,  856,  645,  608,  905, 1348],
]);

// Move ordering. A move whose priority is 70 above another's is about twice as often the best.

/// For a move in line with the same side's last move.
pub const FOLLOW_UP_BONUS: i32 = 23;
/// For a move in line with the opponent's last move.
pub const REPLY_BONUS: i32 = 36;

/// For the patterns that a move makes.
#[rustfmt::skip]
pub const ATTACK_PRIORITY: PairWeights = PairWeights([
    /* Nothing   */ &[   0],
    /* One       */ &[ -11,    1],
    /* Two       */ &[  10,    7,   18],
    /* OpenTwo   */ &[  15,   26,   33,   36],
    /* WideTwo   */ &[  37,   75,   52,   70,   92],
    /* Three     */ &[  45,   87,   64,   94,  102,   90],
    /* OpenThree */ &[  75,  144,  107,  160,  181,  133,  240],
    /* WideThree */ &[ 109,  212,  139,  191,  190,  141,  225,  221],
    /* Four      */ &[ 127,  204,  139,  198,  185,  198,  129,  132,  215],
    /* OpenFour  */ &[   0,   23,    9,   32,   51,   48,   98,  110,  107,    0],
]);

/// For the patterns that it keeps the opponent from making.
#[rustfmt::skip]
pub const DEFENCE_PRIORITY: PairWeights = PairWeights([
    /* Nothing   */ &[   0],
    /* One       */ &[  -5,   -6],
    /* Two       */ &[   4,    0,  -14],
    /* OpenTwo   */ &[   3,    3,    0,   19],
    /* WideTwo   */ &[  29,   22,   20,   34,   53],
    /* Three     */ &[  25,   32,   26,   40,   53,   57],
    /* OpenThree */ &[  44,   82,   72,   91,  111,  106,  158],
    /* WideThree */ &[  68,  138,  103,  134,  139,  131,  136,  106],
    /* Four      */ &[  71,  137,  114,  155,  162,  149,  247,  164,  114],
    /* OpenFour  */ &[ 119,  219,  200,  257,  224,  169,  144,  104,  100,  200],
]);
