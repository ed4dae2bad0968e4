//! Proves or refutes one [`Claim`] by a depth-first search of the AND/OR tree: the attacker needs one move
//! that wins, and the defender one move that does not lose.

use super::{
    abdada::{BusyMoves, MoveQueue},
    cells::{LiveCell, LiveCellSet},
    claim::{Claim, ClaimResult, ProofEntry},
    live_lines::LiveLines,
    pairing,
    symmetry::{self, Symmetry},
    threats::Threats,
};
use crate::{
    Cell, Rules,
    engine::{
        budget::{OutOfBudget, TimeManager},
        side::Side,
        transposition::TranspositionTable,
    },
};

/// One step of the budget pays for reading this many lines.
const LINES_PER_STEP: u64 = 32;
/// A fork wins in two moves: the fork itself, and the line.
const MOVES_TO_WIN_BY_FORK: u32 = 2;

/// The moves that the threats on the board leave to the side to move.
enum ViableMoves {
    /// None needs searching, because the threats decide the claim.
    Decided(ClaimResult),
    /// Every other cell loses at once.
    Block(LiveCell),
    /// Every other cell loses to a fork.
    Among(LiveCellSet),
}

/// A clone shares the table and the busy moves, so it can help from another thread.
#[derive(Clone)]
pub struct ClaimSolver {
    table: TranspositionTable<ProofEntry>,
    busy: BusyMoves,
    symmetries: Vec<Symmetry>,
}

impl ClaimSolver {
    pub fn new() -> Self {
        Self {
            table: TranspositionTable::new(0),
            busy: BusyMoves::new(),
            symmetries: Vec::new(),
        }
    }

    /// Sets the solver to positions on the live `cells`, with room for about so many `entries`.
    pub fn prepare(&mut self, rules: Rules, cells: &[Cell], entries: u64) {
        self.table.grow_to(entries);
        self.symmetries = Symmetry::all(rules, cells);
    }

    /// Whether `claim` is true of `position`, in which nobody has won yet.
    pub fn solve(
        &mut self,
        position: LiveLines,
        claim: Claim,
        manager: &mut TimeManager,
    ) -> Result<ClaimResult, OutOfBudget> {
        // Step 1. Symmetry reduction: solve the canonical form, and map its result back.
        let Some((index, image)) =
            symmetry::canonical_form(&self.symmetries, &position, claim.attacker)
        else {
            return self.solve_canonical(position, claim, manager);
        };
        let result = self.solve_canonical(image, claim, manager)?;
        let original = |cell| self.symmetries[index].invert(cell);
        Ok(ClaimResult {
            wins_in: result.wins_in,
            cell: result.cell.and_then(original),
            pairing: result
                .pairing
                .map(|cells| cells.iter().filter_map(original).collect()),
        })
    }

    fn solve_canonical(
        &mut self,
        mut position: LiveLines,
        mut claim: Claim,
        manager: &mut TimeManager,
    ) -> Result<ClaimResult, OutOfBudget> {
        let all_lines = position.line_count();
        manager.nodes += 1;
        manager.spend(1 + all_lines as u64 / LINES_PER_STEP)?;

        // Step 2. Drop the attacker's lines that it cannot complete in time.
        claim.moves = claim.moves.min(position.moves_left(claim.attacker));
        position.drop_lines_longer_than(claim.attacker, claim.moves);

        // Step 3. Threats may decide the claim, force a block, or leave only a few defences.
        let mut result = match viable_moves(&position, claim.attacker) {
            ViableMoves::Decided(result) => result,
            ViableMoves::Block(cell) => {
                self.search(MoveQueue::forced(cell), &position, claim, manager)?
            }
            ViableMoves::Among(cells) => self.probe_or_search(cells, &position, claim, manager)?,
        };
        // A pairing does not cover the dropped lines, which another move of the attacker's might shorten.
        // Under exact rules it also misses those that the attacker's last move has spoilt.
        if position.line_count() < all_lines || position.exact.is_some() {
            result.pairing = None;
        }
        Ok(result)
    }

    fn probe_or_search(
        &mut self,
        viable: LiveCellSet,
        position: &LiveLines,
        claim: Claim,
        manager: &mut TimeManager,
    ) -> Result<ClaimResult, OutOfBudget> {
        // Step 4. Transposition table.
        let hash = position.hash(claim.attacker);
        let entry = self.table.probe_before_store(hash).unwrap_or_default();
        if let Some(result) = entry.result(claim.moves) {
            return Ok(result);
        }
        // Step 5. Move ordering.
        let cells = position.order_moves(viable & position.distinct_moves(), claim.attacker);
        let result = self.search(MoveQueue::new(cells, hash), position, claim, manager)?;
        self.table.store(hash, entry.with(claim.moves, result));
        Ok(result)
    }

    /// Finds the first of `moves` that succeeds for the side to move. If the defender has none, the result
    /// has its slowest loss.
    fn search(
        &mut self,
        mut moves: MoveQueue,
        position: &LiveLines,
        claim: Claim,
        manager: &mut TimeManager,
    ) -> Result<ClaimResult, OutOfBudget> {
        let is_attacking = position.mover == claim.attacker;
        let cells = moves.cells();

        // Step 6. A pairing strategy refutes the claim without any search.
        if !is_attacking
            && let Some((cell, pairs)) =
                pairing::find_after_a_move(&position.lines[claim.attacker], cells, manager)?
        {
            return Ok(ClaimResult {
                wins_in: None,
                cell: Some(cell),
                pairing: Some(pairs | LiveCellSet::only(cell)),
            });
        }

        // Step 7. Search the moves. A defender that has none to search loses to a fork.
        let moves_used = u32::from(is_attacking);
        let rest_of_claim = Claim::new(claim.attacker, claim.moves - moves_used);
        let quickest_loss = if cells.is_empty() {
            MOVES_TO_WIN_BY_FORK
        } else {
            1
        };
        let mut best = ClaimResult::new(
            (!is_attacking).then_some(quickest_loss),
            cells.first().copied(),
        );
        while let Some(cell) = moves.start_move(&self.busy) {
            let reply = self.solve(position.after(Some(cell)), rest_of_claim, manager);
            moves.finish_move(&self.busy);
            let reply = reply?;
            // The relevance zone. A pairing that refutes one move also refutes every move outside its cells.
            if let Some(zone) = reply.pairing {
                moves.keep_only(zone);
            }
            let result =
                ClaimResult::new(reply.wins_in.map(|moves| moves + moves_used), Some(cell));
            if result.wins_in.is_some() == is_attacking {
                return Ok(result);
            }
            if result.wins_in > best.wins_in {
                best = result;
            }
        }
        Ok(best)
    }
}

/// Checks in order of urgency: the mover's win, the opponent's win, the mover's fork, the opponent's fork.
fn viable_moves(position: &LiveLines, attacker: Side) -> ViableMoves {
    let mover = position.mover;
    let own = Threats::of(&position.lines[mover]);
    let other = Threats::of(&position.lines[mover.other()]);
    let won_by = |winner: Side, moves: u32, cells: LiveCellSet| {
        let wins_in = (winner == attacker).then_some(moves);
        ViableMoves::Decided(ClaimResult::new(wins_in, cells.first()))
    };
    if !own.wins.is_empty() {
        won_by(mover, 1, own.wins)
    } else if position.lines[attacker].is_empty() {
        ViableMoves::Decided(ClaimResult::default())
    } else if !other.wins.has_at_most_one() {
        won_by(mover.other(), 1, other.wins)
    } else if let Some(cell) = other.wins.first() {
        ViableMoves::Block(cell)
    } else if !own.forks.is_empty() {
        won_by(mover, MOVES_TO_WIN_BY_FORK, own.forks)
    } else if !other.forks.is_empty() {
        ViableMoves::Among(other.fork_defences | own.forcing)
    } else {
        ViableMoves::Among(LiveCellSet::ALL)
    }
}
