//! What patterns are worth. These numbers were fitted to games of gomoku that the engine played against
//! itself, in the way that docs/engine.md describes. None of them can make a proof false.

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

// What a position is worth: the free cells of the side to move, less those of the side that waits.

/// The two tables below count in such parts of a point of score.
pub const PARTS_OF_A_POINT: i32 = 8;
/// In whole points.
pub const THE_MOVE: i32 = 422;

#[rustfmt::skip]
pub const TO_THE_MOVER: PairWeights = PairWeights([
    /* Nothing   */ &[   0],
    /* One       */ &[  10,   12],
    /* Two       */ &[ -14,   12,   -3],
    /* OpenTwo   */ &[ -10,   14,    3,   63],
    /* WideTwo   */ &[  18,   13,   54,   75,  101],
    /* Three     */ &[  22,   49,   33,   75,  136,  164],
    /* OpenThree */ &[  78,  140,   64,  249,  296,  194,  264],
    /* WideThree */ &[  52,  176,  190,  187,  392,  377,  237,  359],
    /* Four      */ &[ 167,  244,  286,  502,  643,  683,  530,  582,  788],
    /* OpenFour  */ &[   0,  -18,  -23,   31,   86,   93,  131,  185,  394,    0],
]);

#[rustfmt::skip]
pub const TO_THE_WAITER: PairWeights = PairWeights([
    /* Nothing   */ &[   0],
    /* One       */ &[  12,   14],
    /* Two       */ &[  -6,   10,    2],
    /* OpenTwo   */ &[  -8,   12,   10,   59],
    /* WideTwo   */ &[  17,   13,   40,   71,   84],
    /* Three     */ &[  38,   35,   54,   40,   97,   88],
    /* OpenThree */ &[  52,  130,   68,  194,  246,  139,  282],
    /* WideThree */ &[ -47,  177,  176,  194,  325,  314,  247,  305],
    /* Four      */ &[ 189,  216,  279,  446,  507,  480,  695,  590,  719],
    /* OpenFour  */ &[ 441,  578,  680,  822,  972,  750,  790,  815, 1029, 1351],
]);

// Which move first. A move with 70 more than another is about twice as often the best.

/// For a move in line with the same side's last one, and with the opponent's.
pub const FOLLOW_UP: i32 = 23;
pub const ANSWER: i32 = 36;

/// For what a move makes.
#[rustfmt::skip]
pub const ATTACK: PairWeights = PairWeights([
    /* Nothing   */ &[   0],
    /* One       */ &[ -11,    1],
    /* Two       */ &[  11,    7,   18],
    /* OpenTwo   */ &[  15,   26,   32,   38],
    /* WideTwo   */ &[  37,   74,   52,   70,   92],
    /* Three     */ &[  45,   86,   65,   93,  102,   89],
    /* OpenThree */ &[  75,  143,  106,  159,  180,  133,  246],
    /* WideThree */ &[ 109,  212,  139,  191,  190,  140,  225,  220],
    /* Four      */ &[ 127,  204,  139,  197,  185,  199,  208,  216,  255],
    /* OpenFour  */ &[   0,   21,    7,   31,   49,   46,  105,  117,  127,    0],
]);

/// For what it keeps the opponent from making.
#[rustfmt::skip]
pub const DEFENCE: PairWeights = PairWeights([
    /* Nothing   */ &[   0],
    /* One       */ &[  -5,   -6],
    /* Two       */ &[   4,    1,  -13],
    /* OpenTwo   */ &[   3,    3,   -1,   23],
    /* WideTwo   */ &[  29,   22,   20,   34,   53],
    /* Three     */ &[  25,   31,   25,   41,   53,   57],
    /* OpenThree */ &[  44,   82,   72,   90,  110,  105,  155],
    /* WideThree */ &[  68,  138,  103,  132,  139,  130,  141,  107],
    /* Four      */ &[  71,  137,  113,  153,  161,  149,  242,  159,  159],
    /* OpenFour  */ &[ 119,  218,  199,  257,  224,  172,  169,  162,  211,  277],
]);
