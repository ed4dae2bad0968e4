//! The prover: exact values for k in a row, when at most 64 free cells lie on live lines. A *live line* is
//! one that a side can still complete, and a *live cell* is a free cell on one. Start with [`solver`].
//!
//! Under exact rules every free cell is live, for the reason that [`live_lines::ExactLines`] gives.

mod abdada;
mod cells;
mod claim;
mod live_lines;
mod matching;
mod pairing;
mod solver;
pub mod symmetry;
mod threats;
mod value;

use cells::LiveCell;
use claim::Claim;
use live_lines::LiveLines;
use solver::ClaimSolver;
use threats::Threats;
use value::{ProvedValue, ValueProof};

use super::{
    alpha_beta::MAX_SHORTENING_STEPS,
    budget::{OutOfBudget, TimeManager},
    side::Side::{self, Them, Us},
};
use crate::{Cell, Game, Line, RatedMove, Value};

/// The steps that a claim gets at its first attempt. They double at each further attempt.
const FIRST_ATTEMPT_STEPS: u64 = 1000;
/// The steps for each move of a principal variation, and for shortening each win in a list of moves.
const STEPS_PER_LISTED_MOVE: u64 = 3000;
/// The fewest steps that go to finding a trap.
const TRAP_STEPS: u64 = 120_000;
/// A move sets a trap if some reply to it loses within this many moves.
const TRAP_MOVES: u32 = 4;

pub enum ProofResult {
    Proved(RatedMove),
    /// This move cannot lose, and whether any move wins is not known.
    AtLeastDraws(Cell),
    Unproved,
}

/// Answers questions about one position, the root. Its table is kept from one question to the next,
/// and a clone shares it.
#[derive(Clone)]
pub struct Prover {
    solver: ClaimSolver,
    root: LiveLines,
    /// The cell of the board for each [`LiveCell`]. Some may have been live only at an earlier root.
    cells: Vec<Cell>,
    /// The most promising of the root's live cells.
    preferred: Cell,
}

impl Prover {
    /// `None` if there are too many live cells, or none. Of equal moves, the earlier in `free` is preferred.
    pub fn new(game: &Game, free: &[Cell], manager: &TimeManager) -> Option<Self> {
        Self::reusing(None, game, free, u64::MAX, manager)
    }

    /// [`Self::new`] with the table of the `previous` prover, grown to at most `max_entries`.
    ///
    /// An entry is a fact about lines of numbered cells, so it is true whichever cells have the numbers.
    /// It is found again only if they keep their numbers, so they do for as long as no other cell is live.
    pub fn reusing(
        previous: Option<Self>,
        game: &Game,
        free: &[Cell],
        max_entries: u64,
        manager: &TimeManager,
    ) -> Option<Self> {
        let rules = game.rules();
        let lines: [Vec<Line>; 2] =
            Side::BOTH.map(|side| game.live_lines(side.mark_in(game)).collect());
        let mut is_live = vec![rules.is_exact(); rules.area()];
        for cell in lines.iter().flatten().flat_map(|line| line.cells()) {
            is_live[rules.index(cell)] = true;
        }
        let mut cells = free.to_vec();
        cells.retain(|&cell| is_live[rules.index(cell)]);
        if !(1..=LiveCell::MAX_COUNT).contains(&cells.len()) {
            return None;
        }
        let preferred = cells[0];
        let positions = 3_u64.saturating_pow(cells.len() as u32);
        let entries = max_entries.min(manager.estimated_steps().min(positions) / 2);

        if let Some(previous) = &previous
            && cells.iter().all(|cell| previous.cells.contains(cell))
        {
            cells.clone_from(&previous.cells);
        }
        let mut solver = previous.map_or_else(ClaimSolver::new, |previous| previous.solver);
        solver.prepare(rules, &cells, entries);

        Some(Self {
            solver,
            root: LiveLines::new(game, &lines, &cells),
            cells,
            preferred,
        })
    }

    /// Tries to prove the root's value, until `share` of the budget is used.
    pub fn prove(&mut self, share: f64, manager: &mut TimeManager) -> ProofResult {
        let mut proof = ValueProof::new(self.root.clone());
        for steps in doubling_steps() {
            if manager.has_used(share) {
                break;
            }
            if let Some(value) = proof.advance(&mut self.solver, share, steps, manager) {
                manager.start_task(share.midpoint(1.0), shortening_steps(manager.steps()));
                let value = proof.shorten(value, &mut self.solver, manager);
                return ProofResult::Proved(RatedMove {
                    cell: self.board_cell(value.cell),
                    value: value_of(value, 0),
                });
            }
        }
        match proof.safe_move() {
            Some(result) => ProofResult::AtLeastDraws(self.board_cell(result.cell)),
            None => ProofResult::Unproved,
        }
    }

    /// Those of `cells` whose worth can be proved before `share` of the budget is used.
    pub fn rate_moves(
        &mut self,
        cells: &[Cell],
        share: f64,
        manager: &mut TimeManager,
    ) -> Vec<RatedMove> {
        let wins = Threats::of(&self.root.lines[Us]).wins;
        let (mut rated, mut open) = (Vec::new(), Vec::new());
        for &cell in cells {
            match self.live_cell(cell) {
                Some(live) if wins.contains(live) => rated.push(RatedMove {
                    cell,
                    value: Value::WinsIn(1),
                }),
                live => open.push((cell, ValueProof::new(self.root.after(live)))),
            }
        }
        for steps in doubling_steps() {
            if open.is_empty() || manager.has_used(share) {
                break;
            }
            open.retain_mut(|(cell, proof)| {
                let Some(value) = proof.advance(&mut self.solver, share, steps, manager) else {
                    return true;
                };
                manager.start_task(share, STEPS_PER_LISTED_MOVE);
                let value = value_of(proof.shorten(value, &mut self.solver, manager), 1);
                rated.push(RatedMove { cell: *cell, value });
                false
            });
        }
        rated
    }

    /// Best play in `game` from the proved move `first` on, for as long as each move is cheap to find.
    pub fn principal_variation(
        &mut self,
        game: &Game,
        first: RatedMove,
        manager: &mut TimeManager,
    ) -> Vec<Cell> {
        let max_plies = match first.value {
            Value::WinsIn(moves) => 2 * moves as usize - 1,
            Value::LosesIn(moves) => 2 * moves as usize,
            _ => usize::MAX,
        };
        let (mut game, mut position) = (game.clone(), self.root.clone());
        let (mut line, mut next) = (Vec::new(), Some(first.cell));
        while let Some(cell) = next
            && game.play(cell).is_ok()
        {
            line.push(cell);
            if game.is_over() || line.len() == max_plies {
                break;
            }
            position = position.after(self.live_cell(cell));
            let mut proof = ValueProof::new(position.clone());
            let Some(value) = proof.advance(&mut self.solver, 1.0, STEPS_PER_LISTED_MOVE, manager)
            else {
                break;
            };
            let best = proof.shorten(value, &mut self.solver, manager).cell;
            next = match best.or(position.cells().first()) {
                Some(live) => Some(self.cells[live.index()]),
                None => game.free_cells().next(),
            };
        }
        line
    }

    /// The fewest moves in which `attacker` wins, if that is at most `max_moves`, and our best move: the
    /// quickest win, or the longest resistance.
    #[cfg(test)]
    pub fn shortest_win(
        &mut self,
        attacker: Side,
        max_moves: u32,
        manager: &mut TimeManager,
    ) -> Result<(Option<u32>, Cell), OutOfBudget> {
        let mut value = ProvedValue::default();
        let limit = Claim::new(attacker, max_moves);
        value::find_shortest_win(&self.root, limit, &mut value, &mut self.solver, manager)?;
        Ok((value.win.map(|win| win.moves), self.board_cell(value.cell)))
    }

    /// Whether `attacker` wins within `moves` more, once we have played `cell`. That must not end the game.
    pub fn wins_after(
        &mut self,
        cell: Cell,
        attacker: Side,
        moves: u32,
        manager: &mut TimeManager,
    ) -> Result<bool, OutOfBudget> {
        let after = self.root.after(self.live_cell(cell));
        let result = self
            .solver
            .solve(after, Claim::new(attacker, moves), manager)?;
        Ok(result.wins_in.is_some())
    }

    /// Whether `cell` is proved not to lose.
    pub fn is_safe(&mut self, cell: Cell, manager: &mut TimeManager) -> bool {
        matches!(self.wins_after(cell, Them, u32::MAX, manager), Ok(false))
    }

    /// In a drawn position, the move that gives a person the best chance to go wrong. That is the first of
    /// `candidates` that keeps the draw and sets a trap, or else makes a threat, or else only keeps the draw.
    pub fn best_drawing_move(
        &mut self,
        candidates: &[Cell],
        manager: &mut TimeManager,
    ) -> Option<Cell> {
        manager.start_task(1.0, TRAP_STEPS + manager.steps());
        let (mut threatening, mut quiet) = (None, None);
        for &cell in candidates {
            let live = self.live_cell(cell);
            if live.is_none() || !self.is_safe(cell, manager) {
                continue;
            }
            let next = self.root.after(live);
            if !Threats::of(&next.lines[Us]).wins.is_empty() {
                threatening = threatening.or(Some(cell));
            } else if self.is_a_trap(&next, manager) {
                return Some(cell);
            } else {
                quiet = quiet.or(Some(cell));
            }
        }
        threatening.or(quiet)
    }

    fn is_a_trap(&mut self, position: &LiveLines, manager: &mut TimeManager) -> bool {
        let we_win_soon = Claim::new(Us, TRAP_MOVES);
        position.cells().iter().any(|reply| {
            let result = self
                .solver
                .solve(position.after(Some(reply)), we_win_soon, manager);
            result.is_ok_and(|result| result.wins_in.is_some())
        })
    }

    fn live_cell(&self, cell: Cell) -> Option<LiveCell> {
        LiveCell::find(&self.cells, cell).filter(|&live| self.root.cells().contains(live))
    }

    /// `None` means that any move will do, and gives the most promising one.
    fn board_cell(&self, cell: Option<LiveCell>) -> Cell {
        cell.map_or(self.preferred, |live| self.cells[live.index()])
    }
}

/// The steps for finding a shorter win, after a proof that took `proof_steps`. The rest of an ordinary
/// budget goes to it, but a long proof is made only a quarter longer.
fn shortening_steps(proof_steps: u64) -> u64 {
    (proof_steps / 4).max(MAX_SHORTENING_STEPS.saturating_sub(proof_steps))
}

fn doubling_steps() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_ATTEMPT_STEPS), |steps| steps.checked_mul(2))
}

/// The worth to us of a `value` that was proved `our_moves` after the root.
fn value_of(value: ProvedValue, our_moves: u32) -> Value {
    match value.win {
        Some(win) if win.attacker == Us => Value::WinsIn(our_moves + win.moves),
        Some(win) => Value::LosesIn(win.moves),
        None => Value::Draws,
    }
}
