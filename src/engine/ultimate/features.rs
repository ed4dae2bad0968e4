//! The inputs of Ultimate's network: facts about one small board, each of which is true or false.

use crate::{
    engine::bits::set_bits,
    rules::{
        bitboard::{Bitboard, LINES, Square},
        ultimate::UltimatePosition,
    },
};

/// How near one side is to winning a small board: it cannot, it has no mark on a line that it can still
/// complete, it has one, it can win on one place, or it can win on several.
const STAGES: usize = 5;

// A board has exactly one status. An open board's is the pair of the two sides' stages.
const WON: usize = STAGES * STAGES;
const LOST: usize = WON + 1;
const DRAWN: usize = LOST + 1;
pub const STATUSES: usize = DRAWN + 1;

/// The status of each small board, as one side sees them.
pub type Statuses = [u8; 9];

// The features that follow the status have one bit for each place. A closed board has none of them.
const OWN_MARKS: usize = STATUSES;
const OWN_WINNING_PLACES: usize = OWN_MARKS + 9;
const OTHER_MARKS: usize = OWN_WINNING_PLACES + 9;
const OTHER_WINNING_PLACES: usize = OTHER_MARKS + 9;
pub const FEATURES: usize = OTHER_WINNING_PLACES + 9;

/// For each feature, the same fact as the other side sees it.
pub static OTHER_VIEW: [usize; FEATURES] = {
    let mut table = [DRAWN; FEATURES];
    let mut feature = 0;
    while feature < FEATURES {
        table[feature] = match feature {
            ..WON => feature % STAGES * STAGES + feature / STAGES,
            WON => LOST,
            LOST => WON,
            DRAWN => DRAWN,
            OWN_MARKS..OTHER_MARKS => feature + (OTHER_MARKS - OWN_MARKS),
            _ => feature - (OTHER_MARKS - OWN_MARKS),
        };
        feature += 1;
    }
    table
};

/// For each set of places, one bit for each line that has any of them.
static TOUCHED_LINES: [u8; Bitboard::COUNT] = {
    let mut table = [0; Bitboard::COUNT];
    let mut step = 0;
    while step < Bitboard::COUNT * LINES.len() {
        let (set, line) = (step / LINES.len(), step % LINES.len());
        let [a, b, c] = LINES[line];
        table[set] |= (((set >> a | set >> b | set >> c) & 1) << line) as u8;
        step += 1;
    }
    table
};

/// The features that are true of one small board as one side sees it, with a bit for each.
#[derive(Clone, Copy)]
pub struct BoardFeatures(u64);

impl BoardFeatures {
    #[inline(always)]
    pub fn new(own: Bitboard, other: Bitboard) -> Self {
        let free = !(own | other);
        if own.has_line() {
            return Self(1 << WON);
        } else if other.has_line() {
            return Self(1 << LOST);
        } else if free.is_empty() {
            return Self(1 << DRAWN);
        }
        let (own_wins, other_wins) = (own.completing() & free, other.completing() & free);
        let status = STAGES * stage(own, other, own_wins) + stage(other, own, other_wins);
        let bits = |places: Bitboard, first: usize| (places.index() as u64) << first;
        Self(
            1 << status
                | bits(own, OWN_MARKS)
                | bits(own_wins, OWN_WINNING_PLACES)
                | bits(other, OTHER_MARKS)
                | bits(other_wins, OTHER_WINNING_PLACES),
        )
    }

    /// As the side to move sees `board`.
    #[inline(always)]
    pub fn of(position: &UltimatePosition, board: Square) -> Self {
        Self::new(position.mover.marks(board), position.opponent.marks(board))
    }

    /// Gives `board` the status of these features in the first of `views`, and the other side's in the second.
    #[inline(always)]
    pub fn record_status(self, board: Square, views: &mut [Statuses; 2]) {
        let status = self.0.trailing_zeros() as usize;
        views[0][board.index()] = status as u8;
        views[1][board.index()] = OTHER_VIEW[status] as u8;
    }

    pub fn contains(self, feature: usize) -> bool {
        self.0 >> feature & 1 == 1
    }

    /// The features that are true of only one of the two.
    pub fn changes_from(self, before: Self) -> Self {
        Self(self.0 ^ before.0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        set_bits(self.0)
    }
}

fn stage(own: Bitboard, other: Bitboard, winning_places: Bitboard) -> usize {
    let live_lines = !TOUCHED_LINES[other.index()];
    let wins = winning_places.index();
    let reached = [
        live_lines != 0,
        live_lines & TOUCHED_LINES[own.index()] != 0,
        wins != 0,
        wins & wins.wrapping_sub(1) != 0,
    ];
    reached.into_iter().map(usize::from).sum()
}
