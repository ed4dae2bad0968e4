//! One exact question: can the attacker force a win within so many moves of its own?

use super::{
    cells::{LiveCell, LiveCells},
    live_lines::{Hashes, LiveLines},
    pairing,
    threats::Threats,
};
use crate::engine::{
    budget::{Meter, Spent},
    side::Side,
    table::Transpositions,
};

/// How many of the defender's best replies get the cheap pairing test before any is searched.
const PAIRED_REPLIES: usize = 4;
const PAIRING_TRIES: u32 = 60;
/// What work costs in steps of the budget: looking at this many lines is one step.
const LINES_A_STEP: u64 = 32;
/// A pair that is tried costs its lines and this many more, and this many of those are one step.
const PAIR_OVERHEAD: u64 = 16;
const PAIRED_LINES_A_STEP: u64 = 256;

/// That `attacker` wins within `moves` of its own. The other side's aim is to show that it does not.
#[derive(Clone, Copy)]
pub struct Claim {
    pub attacker: Side,
    pub moves: u32,
}

/// How the side to move gets its way about a claim.
#[derive(Clone, Copy)]
pub enum Way {
    Play(LiveCell),
    /// The attacker has no line left that it could complete in time.
    AnyMove,
}

/// What the threats on the board leave the side to move.
enum Outlook {
    Settled(Option<Way>),
    /// Every other cell loses at once, or to a fork.
    Among(LiveCells),
}

/// What the table knows of a position: the attacker wins within `enough` moves, and not in fewer than
/// `needed`.
#[derive(Clone, Copy)]
struct Known {
    enough: u32,
    needed: u32,
}

impl Known {
    const NOTHING: Self = Self {
        enough: u32::MAX,
        needed: 0,
    };

    fn pack(self) -> u64 {
        u64::from(self.enough) << u32::BITS | u64::from(self.needed)
    }

    fn unpack(word: u64) -> Self {
        Self {
            enough: (word >> u32::BITS) as u32,
            needed: word as u32,
        }
    }
}

pub struct Solver {
    /// For each live cell and side.
    pub keys: Vec<[Hashes; 2]>,
    pub table: Transpositions,
}

impl Solver {
    pub fn after(&self, position: &LiveLines, side: Side, cell: LiveCell) -> LiveLines {
        position.after(side, cell, &self.keys[cell.index()][side])
    }

    /// Whether `claim` is true with `mover` to move. Nobody has a line yet.
    pub fn holds(
        &mut self,
        position: LiveLines,
        mover: Side,
        claim: Claim,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        // The two attackers' questions share the table, and must not be taken for each other.
        let key = if claim.attacker == Side::Us {
            position.hash()
        } else {
            !position.hash()
        };
        let mut known = self.table.get(key).map_or(Known::NOTHING, Known::unpack);
        if claim.moves >= known.enough || claim.moves < known.needed {
            return Ok(claim.moves >= known.enough);
        }
        let gets_its_way = self.way(position, mover, claim, meter)?.is_some();
        let holds = gets_its_way == (mover == claim.attacker);
        if holds {
            known.enough = claim.moves;
        } else {
            known.needed = claim.moves + 1;
        }
        self.table.put(key, known.pack());
        Ok(holds)
    }

    /// How `mover` wins if it is the attacker, or stops the win if it is the defender. `None` if it cannot.
    pub fn way(
        &mut self,
        position: LiveLines,
        mover: Side,
        claim: Claim,
        meter: &mut Meter,
    ) -> Result<Option<Way>, Spent> {
        let (position, attacks) = (
            position.limited(claim.attacker, claim.moves),
            mover == claim.attacker,
        );
        meter.nodes += 1;
        meter.spend(1 + position.count() as u64 / LINES_A_STEP)?;

        // An extra mark never hurts, so a cell on no live line is never better than one that is.
        let cells = match outlook(&position, mover, claim.attacker) {
            Outlook::Settled(way) => return Ok(way),
            Outlook::Among(allowed) => position.ordered(allowed, claim.attacker),
        };
        if !attacks
            && let Some(cell) =
                reply_with_a_pairing(&position.lines[claim.attacker], &cells, meter)?
        {
            return Ok(Some(Way::Play(cell)));
        }
        let rest = Claim {
            moves: claim.moves - u32::from(attacks),
            ..claim
        };
        for cell in cells {
            if self.holds(
                self.after(&position, mover, cell),
                mover.other(),
                rest,
                meter,
            )? == attacks
            {
                return Ok(Some(Way::Play(cell)));
            }
        }
        Ok(None)
    }
}

/// The most urgent thing first: a win, a win to block, a fork, a fork to stop.
fn outlook(position: &LiveLines, mover: Side, attacker: Side) -> Outlook {
    let (own, other) = (
        Threats::of(&position.lines[mover]),
        Threats::of(&position.lines[mover.other()]),
    );
    let play_first = |cells: LiveCells| Outlook::Settled(cells.first().map(Way::Play));
    if !own.wins.is_empty() {
        play_first(own.wins)
    } else if position.lines[attacker].is_empty() {
        Outlook::Settled((mover != attacker).then_some(Way::AnyMove))
    } else if !other.wins.has_at_most_one() {
        Outlook::Settled(None)
    } else if !other.wins.is_empty() {
        Outlook::Among(other.wins)
    } else if !own.forks.is_empty() {
        play_first(own.forks)
    } else if !other.forks.is_empty() {
        Outlook::Among(other.stops | own.forcing)
    } else {
        Outlook::Among(LiveCells::ALL)
    }
}

/// One of the first `replies` after which the defender can pair off the attacker's `lines`.
fn reply_with_a_pairing(
    lines: &[LiveCells],
    replies: &[LiveCell],
    meter: &mut Meter,
) -> Result<Option<LiveCell>, Spent> {
    for &cell in replies.iter().take(PAIRED_REPLIES) {
        let mut left: Vec<LiveCells> = lines
            .iter()
            .copied()
            .filter(|line| !line.contains(cell))
            .collect();
        let (cost_of_a_try, mut tries) = (left.len() as u64 + PAIR_OVERHEAD, PAIRING_TRIES);
        let is_paired = pairing::exists(&mut left, &mut tries);
        meter.spend(1 + u64::from(PAIRING_TRIES - tries) * cost_of_a_try / PAIRED_LINES_A_STEP)?;
        if is_paired {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}
