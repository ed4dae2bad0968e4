//! The question that the solver is asked, its result, and the form in which the table keeps results.

use super::cells::{LiveCell, LiveCellSet};
use crate::engine::side::Side;

/// The claim that `attacker` can force a win within `moves` of its own. The other side is the defender.
#[derive(Clone, Copy)]
pub struct Claim {
    pub attacker: Side,
    pub moves: u32,
}

impl Claim {
    pub fn new(attacker: Side, moves: u32) -> Self {
        Self { attacker, moves }
    }

    /// The claim that `attacker` can force a win at all.
    pub fn unlimited(attacker: Side) -> Self {
        Self::new(attacker, u32::MAX)
    }
}

/// Whether a claim is true, and the move that shows it. The default is a refutation by any move.
#[derive(Clone, Copy, Default)]
pub struct ClaimResult {
    /// If the claim is true, the length of the win that was found, which may not be the shortest.
    pub wins_in: Option<u32>,
    /// The best move of the side to move, unless any live cell will do.
    pub cell: Option<LiveCell>,
    /// If a pairing strategy refutes the claim, the cells that it uses. It works wherever else the
    /// attacker plays.
    pub pairing: Option<LiveCellSet>,
}

impl ClaimResult {
    pub fn new(wins_in: Option<u32>, cell: Option<LiveCell>) -> Self {
        Self {
            wins_in,
            cell,
            pairing: None,
        }
    }
}

/// The solver's table entry: bounds on the number of moves that the attacker needs.
#[derive(Clone, Copy, Default)]
pub struct ProofEntry {
    /// A limit within which the attacker wins.
    proved: Option<BoundedResult>,
    /// A limit within which it does not.
    refuted: Option<BoundedResult>,
}

/// A limit on the attacker's moves, and the best move under that limit.
#[derive(Clone, Copy)]
struct BoundedResult {
    moves: u32,
    cell: Option<LiveCell>,
}

impl ProofEntry {
    /// Whether the attacker wins within `moves`, if the bounds decide that.
    pub fn result(self, moves: u32) -> Option<ClaimResult> {
        let proved = self.proved.filter(|limit| limit.moves <= moves);
        let refuted = self.refuted.filter(|limit| limit.moves >= moves);
        let cell = proved.or(refuted)?.cell;
        Some(ClaimResult::new(proved.map(|limit| limit.moves), cell))
    }

    /// Adds the result of the claim that the attacker wins within `moves`.
    pub fn with(mut self, moves: u32, ClaimResult { wins_in, cell, .. }: ClaimResult) -> Self {
        match wins_in {
            Some(moves) => self.proved = Some(BoundedResult { moves, cell }),
            None => self.refuted = Some(BoundedResult { moves, cell }),
        }
        self
    }
}

/// In a packed entry, the byte that stands for `None`.
const ABSENT: u8 = u8::MAX;

/// Each limit takes a byte for its moves and a byte for its cell.
impl From<ProofEntry> for u64 {
    fn from(entry: ProofEntry) -> Self {
        let pack = |limit: Option<BoundedResult>| {
            limit.map_or([ABSENT; 2], |BoundedResult { moves, cell }| {
                [moves as u8, cell.map_or(ABSENT, |cell| cell.index() as u8)]
            })
        };
        let ([a, b], [c, d]) = (pack(entry.proved), pack(entry.refuted));
        u32::from_le_bytes([a, b, c, d]).into()
    }
}

impl From<u64> for ProofEntry {
    fn from(word: u64) -> Self {
        let unpack = |moves: u8, cell: u8| {
            (moves != ABSENT).then(|| BoundedResult {
                moves: moves.into(),
                cell: (cell != ABSENT).then(|| LiveCell::new(cell.into())),
            })
        };
        let [a, b, c, d, ..] = word.to_le_bytes();
        Self {
            proved: unpack(a, b),
            refuted: unpack(c, d),
        }
    }
}
