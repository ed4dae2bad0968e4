//! One exact question: can the attacker force a win within so many moves of its own?

use super::{
    cells::{LiveCell, LiveCells},
    claim::{Answer, Claim},
    known::Known,
    live_lines::LiveLines,
    pairing,
    symmetry::Mirror,
    threats::Threats,
};
use crate::engine::{
    budget::{Meter, Spent},
    side::Side,
    table::Transpositions,
};
use crate::{Cell, Rules};

/// What work costs in steps of the budget: looking at this many lines is one step.
const LINES_A_STEP: u64 = 32;

/// The moves that a win by a fork takes.
const BY_A_FORK: u32 = 2;

/// What the threats on the board leave the side to move.
enum Outlook {
    Settled(Answer),
    /// Every other cell loses at once.
    Block(LiveCell),
    /// Every other cell loses to a fork, if any does.
    Among(LiveCells),
}

pub struct Solver {
    table: Transpositions,
    mirrors: Vec<Mirror>,
}

impl Solver {
    /// For positions on `cells`, with a table of about so many `entries`.
    pub fn new(rules: Rules, cells: &[Cell], entries: u64) -> Self {
        Self {
            table: Transpositions::new(entries),
            mirrors: Mirror::all(rules, cells),
        }
    }

    /// Whether `claim` is true. Nobody has a line yet.
    pub fn ask(
        &mut self,
        position: LiveLines,
        claim: Claim,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        let Some((mirror, image)) = self.plainer_image(&position, claim.attacker) else {
            return self.ask_as_it_stands(position, claim, meter);
        };
        let answer = self.ask_as_it_stands(image, claim, meter)?;
        let original = |cell| self.mirrors[mirror].original(cell);
        Ok(Answer {
            cell: answer.cell.and_then(original),
            needs: answer
                .needs
                .map(|cells| cells.iter().filter_map(original).collect()),
            ..answer
        })
    }

    /// Of the positions that mirror each other, only the least is ever searched. Their live cells are
    /// quick to mirror and nearly always tell which that is, and the hash settles the rest.
    fn plainer_image(&self, position: &LiveLines, attacker: Side) -> Option<(usize, LiveLines)> {
        let cells = position.cells();
        let least_cells = self
            .mirrors
            .iter()
            .map(|mirror| mirror.cells(cells))
            .min()?;
        if cells < least_cells {
            return None;
        }
        let images = (0..)
            .zip(&self.mirrors)
            .filter(|(_, mirror)| mirror.cells(cells) == least_cells)
            .map(|(number, mirror)| (number, mirror.position(position)));
        let is_before = |a: &LiveLines, b: &LiveLines| a.hash(attacker) < b.hash(attacker);
        let least = images.reduce(|a, b| if is_before(&b.1, &a.1) { b } else { a });
        least.filter(|(_, image)| least_cells < cells || is_before(image, position))
    }

    fn ask_as_it_stands(
        &mut self,
        mut position: LiveLines,
        claim: Claim,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        let (attacker, all_lines) = (claim.attacker, position.count());
        meter.nodes += 1;
        meter.spend(1 + all_lines as u64 / LINES_A_STEP)?;
        let moves = claim.moves.min(position.moves_left(attacker));
        position.limit(attacker, moves);
        let claim = Claim { attacker, moves };
        let mut answer = match outlook(&position, attacker) {
            Outlook::Settled(answer) => answer,
            Outlook::Block(cell) => self.search(&[cell], &position, claim, meter)?,
            Outlook::Among(allowed) => self.recall_or_search(allowed, &position, claim, meter)?,
        };
        // A pairing says nothing of the lines that were too long, which another move might shorten.
        answer.needs = answer.needs.filter(|_| position.count() == all_lines);
        Ok(answer)
    }

    fn recall_or_search(
        &mut self,
        allowed: LiveCells,
        position: &LiveLines,
        claim: Claim,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        let key = position.hash(claim.attacker);
        let known = self.table.get(key).map(Known::unpack).unwrap_or_default();
        if let Some(answer) = known.answer(claim.moves) {
            return Ok(answer);
        }
        // An extra mark never hurts, so a cell on no live line is never better than one that is.
        let cells = position.ordered(allowed & position.cells(), claim.attacker);
        let answer = self.search(&cells, position, claim, meter)?;
        self.table.put(key, known.with(claim.moves, answer).pack());
        Ok(answer)
    }

    fn search(
        &mut self,
        cells: &[LiveCell],
        position: &LiveLines,
        claim: Claim,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        if position.mover != claim.attacker
            && let Some((cell, paired)) =
                pairing::after_a_reply(&position.lines[claim.attacker], cells, meter)?
        {
            return Ok(Answer {
                wins_in: None,
                cell: Some(cell),
                needs: Some(paired | LiveCells::only(cell)),
            });
        }
        self.best_of(cells, position, claim, meter)
    }

    /// The first of `cells` that gets the mover its way. Failing that, a defender's longest resistance.
    fn best_of(
        &mut self,
        cells: &[LiveCell],
        position: &LiveLines,
        claim: Claim,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        let attacks = position.mover == claim.attacker;
        let spent = u32::from(attacks);
        let rest = Claim {
            moves: claim.moves - spent,
            ..claim
        };
        // A defender that has no cell at all to try loses to a fork.
        let mut best = Answer {
            wins_in: (!attacks).then_some(if cells.is_empty() { BY_A_FORK } else { 1 }),
            cell: cells.first().copied(),
            needs: None,
        };
        // One pairing answers every move on a cell that it does not need.
        let mut unanswered = LiveCells::ALL;
        for &cell in cells {
            if !unanswered.contains(cell) {
                continue;
            }
            let Answer { wins_in, needs, .. } =
                self.ask(position.after(Some(cell)), rest, meter)?;
            unanswered = unanswered & needs.unwrap_or(LiveCells::ALL);
            let answer = Answer {
                wins_in: wins_in.map(|moves| moves + spent),
                cell: Some(cell),
                needs: None,
            };
            if wins_in.is_some() == attacks {
                return Ok(answer);
            }
            if answer.wins_in > best.wins_in {
                best = answer;
            }
        }
        Ok(best)
    }
}

/// The most urgent thing first: a win, a win to block, a fork, a fork to stop.
fn outlook(position: &LiveLines, attacker: Side) -> Outlook {
    let mover = position.mover;
    let (own, other) = (
        Threats::of(&position.lines[mover]),
        Threats::of(&position.lines[mover.other()]),
    );
    let won_by = |winner: Side, moves: u32, cells: LiveCells| {
        Outlook::Settled(Answer {
            wins_in: (winner == attacker).then_some(moves),
            cell: cells.first(),
            needs: None,
        })
    };
    if !own.wins.is_empty() {
        won_by(mover, 1, own.wins)
    } else if position.lines[attacker].is_empty() {
        Outlook::Settled(Answer::HELD)
    } else if !other.wins.has_at_most_one() {
        won_by(mover.other(), 1, other.wins)
    } else if let Some(cell) = other.wins.first() {
        Outlook::Block(cell)
    } else if !own.forks.is_empty() {
        won_by(mover, BY_A_FORK, own.forks)
    } else if !other.forks.is_empty() {
        Outlook::Among(other.stops | own.forcing)
    } else {
        Outlook::Among(LiveCells::ALL)
    }
}
