//! Exact values, for positions in which at most 64 free cells lie on live lines.

mod cells;
mod claim;
mod inquiry;
mod known;
mod limited;
mod live_lines;
mod pairing;
mod room;
mod solver;
mod symmetry;
mod threats;
mod traps;

use cells::{LiveCell, live_cell};
use claim::Claim;
use inquiry::{Finding, Inquiry};
use live_lines::LiveLines;
use solver::Solver;
use threats::Threats;

use super::{
    RatedMove, Worth,
    budget::{Meter, Spent},
    side::Side::{self, Them, Us},
};
use crate::{Cell, Game, Outcome};

/// What a question may take at its first turn. It doubles at every turn.
const FIRST_ALLOWANCE: u64 = 1000;
/// The least work spent on choosing well among moves of equal value.
const POLISH_STEPS: u64 = 30_000;
/// The same for each move of a line or of a list.
const SMALL_POLISH_STEPS: u64 = 3000;

pub enum Verdict {
    Proved(RatedMove),
    /// This move cannot lose, and whether any wins is not known.
    AtLeastDraws(Cell),
    Unproved,
}

pub struct Prover {
    solver: Solver,
    root: LiveLines,
    /// The cell of the board for each [`LiveCell`].
    cells: Vec<Cell>,
}

impl Prover {
    /// `None` if too many cells matter, or none. Ties between moves fall in the order of `free`.
    pub fn new(game: &Game, free: &[Cell], meter: &Meter) -> Option<Self> {
        let rules = game.rules();
        let lines: [Vec<Vec<Cell>>; 2] =
            Side::BOTH.map(|side| game.live_lines(side.mark_in(game)).collect());
        let mut is_live = vec![false; rules.area()];
        for &cell in lines.iter().flatten().flatten() {
            is_live[rules.index(cell)] = true;
        }
        let cells: Vec<Cell> = free
            .iter()
            .copied()
            .filter(|&cell| is_live[rules.index(cell)])
            .collect();
        if !(1..=LiveCell::MOST).contains(&cells.len()) {
            return None;
        }

        let as_set = |line: &Vec<Cell>| {
            line.iter()
                .filter_map(|&cell| live_cell(&cells, cell))
                .collect()
        };
        let positions = 3_u64.saturating_pow(cells.len() as u32);
        Some(Self {
            solver: Solver::new(rules, &cells, meter.capacity().min(positions) / 2),
            root: LiveLines {
                lines: lines.map(|lines| lines.iter().map(as_set).collect()),
                mover: Us,
                longest: rules.k() as u32,
            },
            cells,
        })
    }

    /// Works until `share` of the budget is gone.
    pub fn settle(&mut self, share: f64, meter: &mut Meter) -> Verdict {
        let mut inquiry = Inquiry::new(self.root.clone());
        for steps in allowances() {
            if meter.has_used(share) {
                break;
            }
            if let Some(finding) = inquiry.take_a_turn(&mut self.solver, share, steps, meter) {
                meter.allow(share.midpoint(1.0), POLISH_STEPS + meter.steps() / 4);
                let Finding { win, cell } = inquiry.shorten(finding, &mut self.solver, meter);
                return Verdict::Proved(RatedMove {
                    cell: self.cell(cell),
                    worth: worth(win, 0),
                });
            }
        }
        let safe = inquiry.safe_move();
        safe.map_or(Verdict::Unproved, |answer| {
            Verdict::AtLeastDraws(self.cell(answer.cell))
        })
    }

    /// Those of `cells` whose worth can be proved before `share` of the budget is gone.
    pub fn rate(&mut self, cells: &[Cell], share: f64, meter: &mut Meter) -> Vec<RatedMove> {
        let wins = Threats::of(&self.root.lines[Us]).wins;
        let (mut rated, mut open) = (Vec::new(), Vec::new());
        for &cell in cells {
            match live_cell(&self.cells, cell) {
                Some(live) if wins.contains(live) => rated.push(RatedMove {
                    cell,
                    worth: Worth::WinsIn(1),
                }),
                live => open.push((cell, Inquiry::new(self.root.after(live)))),
            }
        }
        for steps in allowances() {
            if open.is_empty() || meter.has_used(share) {
                break;
            }
            open.retain_mut(|(cell, inquiry)| {
                let Some(finding) = inquiry.take_a_turn(&mut self.solver, share, steps, meter)
                else {
                    return true;
                };
                meter.allow(share, SMALL_POLISH_STEPS);
                let Finding { win, .. } = inquiry.shorten(finding, &mut self.solver, meter);
                rated.push(RatedMove {
                    cell: *cell,
                    worth: worth(win, 1),
                });
                false
            });
        }
        rated
    }

    /// The moves of `game` from the proved move `first` on, for as long as each is cheap to find.
    pub fn line(&mut self, game: &Game, first: RatedMove, meter: &mut Meter) -> Vec<Cell> {
        let most_plies = match first.worth {
            Worth::WinsIn(moves) => 2 * moves as usize - 1,
            Worth::LosesIn(moves) => 2 * moves as usize,
            _ => usize::MAX,
        };
        let (mut game, mut position) = (game.clone(), self.root.clone());
        let (mut line, mut next) = (Vec::new(), Some(first.cell));
        while let Some(cell) = next.filter(|&cell| game.play(cell).is_ok()) {
            line.push(cell);
            if game.outcome() != Outcome::Open || line.len() == most_plies {
                break;
            }
            position = position.after(live_cell(&self.cells, cell));
            let inquiry = &mut Inquiry::new(position.clone());
            next = inquiry
                .take_a_turn(&mut self.solver, 1.0, SMALL_POLISH_STEPS, meter)
                .and_then(|finding| {
                    let cell = inquiry.shorten(finding, &mut self.solver, meter).cell;
                    let live = cell.or(position.cells().first());
                    live.map(|cell| self.cells[cell.index()])
                        .or_else(|| game.free_cells().next())
                });
        }
        line
    }

    /// Whether `cell` is proved not to lose.
    pub fn is_safe(&mut self, cell: Cell, meter: &mut Meter) -> bool {
        self.holds_after(cell, Claim::outright(Them), meter)
            .is_ok_and(|holds| !holds)
    }

    /// Whether `claim` holds once we have played `cell`.
    fn holds_after(&mut self, cell: Cell, claim: Claim, meter: &mut Meter) -> Result<bool, Spent> {
        let after = self.root.after(live_cell(&self.cells, cell));
        Ok(self.solver.ask(after, claim, meter)?.wins_in.is_some())
    }

    /// Where any move will do, the most promising.
    fn cell(&self, cell: Option<LiveCell>) -> Cell {
        self.cells[cell.map_or(0, LiveCell::index)]
    }
}

fn allowances() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_ALLOWANCE), |steps| steps.checked_mul(2))
}

/// What `win` is worth to us, who have `made` moves on the way to where it was found.
fn worth(win: Option<Claim>, made: u32) -> Worth {
    match win {
        Some(Claim {
            attacker: Us,
            moves,
        }) => Worth::WinsIn(made + moves),
        Some(Claim {
            attacker: Them,
            moves,
        }) => Worth::LosesIn(moves),
        None => Worth::Draws,
    }
}
