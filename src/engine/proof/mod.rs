//! Exact values, for positions in which at most 64 free cells lie on live lines.
//!
//! A value takes two questions: can the side to move force a win, and can its opponent?

mod cells;
mod live_lines;
mod pairing;
mod solver;
mod symmetry;
mod threats;

use cells::LiveCell;
use live_lines::{Hashes, LiveLines};
use solver::{Claim, Solver, Way};
use symmetry::images;
use threats::Threats;

use super::{
    Value,
    budget::{Meter, Spent},
    side::Side::{self, Them, Us},
    table::{Transpositions, hash_keys},
};
use crate::{Cell, Game};

/// What each of the two questions may take at its first turn. It doubles at every turn.
const FIRST_ALLOWANCE: u64 = 1000;
/// A trap is a reply that loses within this many moves.
const TRAP_MOVES: u32 = 4;
/// The least work spent on choosing well among moves of equal value.
const POLISH_STEPS: u64 = 30_000;

pub enum Verdict {
    Proved(Cell, Value),
    /// This move cannot lose, and whether any wins is not known.
    AtLeastDraws(Cell),
    Unproved,
}

pub struct Prover {
    solver: Solver,
    root: LiveLines,
    /// The cell of the board for each [`LiveCell`].
    cells: Vec<Cell>,
    /// Whether each side wins with all the moves that it has left.
    outright: [Claim; 2],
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

        let plain_keys = hash_keys(rules.area());
        let keys = |cell, side: Side| -> Hashes {
            images(rules, cell).map(|image| plain_keys[rules.index(image)][side])
        };
        let mut hashes = Hashes::default();
        for (&cell, age) in game.moves().iter().rev().zip(1..) {
            hashes
                .iter_mut()
                .zip(keys(cell, Side::after(age)))
                .for_each(|(hash, key)| *hash ^= key);
        }
        let as_set = |line: &Vec<Cell>| {
            line.iter()
                .filter_map(|&cell| live_cell(&cells, cell))
                .collect()
        };
        let positions = 3_u64.saturating_pow(cells.len() as u32);
        Some(Self {
            solver: Solver {
                keys: cells
                    .iter()
                    .map(|&cell| Side::BOTH.map(|side| keys(cell, side)))
                    .collect(),
                table: Transpositions::new(meter.capacity().min(positions) / 4),
            },
            root: LiveLines {
                lines: lines.map(|lines| lines.iter().map(as_set).collect()),
                hashes,
            },
            outright: Side::BOTH.map(|attacker| Claim {
                attacker,
                moves: game.moves_left(attacker.mark_in(game)) as u32,
            }),
            cells,
        })
    }

    /// Works until `share` of the budget is gone. Either question may be far harder than the other,
    /// so they take turns on growing allowances; the table keeps what each turn has finished.
    pub fn settle(&mut self, share: f64, meter: &mut Meter) -> Verdict {
        let (mut cannot_win, mut safe) = (false, None);
        let mut steps = FIRST_ALLOWANCE;
        while !meter.has_used(share) {
            if !cannot_win {
                meter.allow(share, steps);
                match self.ask(self.outright[Us], meter) {
                    Ok(Some(cell)) => {
                        return Verdict::Proved(self.quickest(meter).unwrap_or(cell), Value::Win);
                    }
                    answer => cannot_win = answer.is_ok(),
                }
            }
            if safe.is_none() {
                meter.allow(share, steps);
                match self.ask(self.outright[Them], meter) {
                    Ok(None) => return Verdict::Proved(self.stubbornest(meter), Value::Loss),
                    answer => safe = answer.ok().flatten(),
                }
            }
            if let Some(cell) = safe.filter(|_| cannot_win) {
                return Verdict::Proved(cell, Value::Draw);
            }
            steps = steps.saturating_mul(2);
        }
        safe.map_or(Verdict::Unproved, Verdict::AtLeastDraws)
    }

    /// Whether `cell` is proved not to lose.
    pub fn is_safe(&mut self, cell: Cell, meter: &mut Meter) -> bool {
        self.safe_position_after(cell, meter).is_some()
    }

    /// In a drawn position, the first of `candidates` that keeps the draw and sets a trap. Failing that,
    /// one that makes a plain threat, and failing that any that keeps the draw.
    pub fn trappiest(&mut self, candidates: &[Cell], meter: &mut Meter) -> Option<Cell> {
        meter.allow(1.0, 4 * POLISH_STEPS + meter.steps());
        let (mut threatening, mut quiet) = (None, None);
        for &cell in candidates {
            let Some(next) = self.safe_position_after(cell, meter) else {
                continue;
            };
            if !Threats::of(&next.lines[Us]).wins.is_empty() {
                threatening = threatening.or(Some(cell));
            } else if self.has_a_reply_that_loses_soon(&next, meter) {
                return Some(cell);
            } else {
                quiet = quiet.or(Some(cell));
            }
        }
        threatening.or(quiet)
    }

    fn safe_position_after(&mut self, cell: Cell, meter: &mut Meter) -> Option<LiveLines> {
        let next = self
            .solver
            .after(&self.root, Us, live_cell(&self.cells, cell)?);
        let they_win = self
            .solver
            .holds(next.clone(), Them, self.outright[Them], meter);
        matches!(they_win, Ok(false)).then_some(next)
    }

    fn has_a_reply_that_loses_soon(&mut self, position: &LiveLines, meter: &mut Meter) -> bool {
        let soon = Claim {
            attacker: Us,
            moves: TRAP_MOVES.min(self.outright[Us].moves - 1),
        };
        position.cells().iter().any(|reply| {
            let after = self.solver.after(position, Them, reply);
            matches!(self.solver.holds(after, Us, soon, meter), Ok(true))
        })
    }

    /// Our move that makes `claim` true if it is ours, or false if it is theirs.
    fn ask(&mut self, claim: Claim, meter: &mut Meter) -> Result<Option<Cell>, Spent> {
        let way = self.solver.way(self.root.clone(), Us, claim, meter)?;
        Ok(way.map(|way| match way {
            Way::Play(cell) => self.cells[cell.index()],
            Way::AnyMove => self.cells[0],
        }))
    }

    /// In a won position, the move that wins soonest, if that is cheap to find.
    fn quickest(&mut self, meter: &mut Meter) -> Option<Cell> {
        meter.allow(1.0, POLISH_STEPS + meter.steps());
        let answers = (1..self.outright[Us].moves).map(|moves| {
            self.ask(
                Claim {
                    attacker: Us,
                    moves,
                },
                meter,
            )
        });
        answers.map_while(Result::ok).flatten().next()
    }

    /// In a lost position, the move that lasts longest, as far as that is cheap to find.
    fn stubbornest(&mut self, meter: &mut Meter) -> Cell {
        meter.allow(1.0, POLISH_STEPS + meter.steps());
        let first = self.cells[0];
        let answers = (1..).map(|moves| {
            self.ask(
                Claim {
                    attacker: Them,
                    moves,
                },
                meter,
            )
        });
        answers
            .map_while(|answer| answer.ok().flatten())
            .last()
            .unwrap_or(first)
    }
}

/// `None` for a cell on no live line.
fn live_cell(cells: &[Cell], cell: Cell) -> Option<LiveCell> {
    cells
        .iter()
        .position(|&other| other == cell)
        .map(LiveCell::new)
}
