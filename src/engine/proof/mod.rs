//! Exact values, for positions in which at most 64 free cells lie on live lines.
//!
//! A value takes two questions: can the side to move force a win, and can its opponent?

mod live_lines;
mod pairing;
mod solver;

use live_lines::{Cells, LiveLines, Side, Threats, each, index};
use solver::{Claim, Solver};

use super::{
    Value,
    budget::{Meter, Spent},
    table::{Transpositions, hash_keys},
};
use crate::{Cell, Game, Rules};

const MOVER: Side = 0;
const OPPONENT: Side = 1;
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
    /// The cell for each bit.
    cells: Vec<Cell>,
    /// Whether each side wins with all the moves that it has left.
    outright: [Claim; 2],
}

impl Prover {
    /// `None` if too many cells matter, or none. Ties between moves fall in the order of `free`.
    pub fn new(game: &Game, free: &[Cell], meter: &Meter) -> Option<Self> {
        let (rules, marks) = (game.rules(), [game.turn(), game.turn().other()]);
        let lines: [Vec<Vec<Cell>>; 2] = marks.map(|mark| game.live_lines(mark).collect());
        let mut is_live = vec![false; rules.area()];
        lines
            .iter()
            .flatten()
            .flatten()
            .for_each(|&cell| is_live[rules.index(cell)] = true);
        let cells: Vec<Cell> = free
            .iter()
            .copied()
            .filter(|&cell| is_live[rules.index(cell)])
            .collect();
        if !(1..=64).contains(&cells.len()) {
            return None;
        }

        let plain_keys = hash_keys(rules.area());
        let keys = |cell: Cell, side: Side| {
            images(rules, cell).map(|image| plain_keys[rules.index(image)][side])
        };
        let mut hashes = [0; 8];
        for (age, &cell) in game.moves().iter().rev().enumerate() {
            hashes
                .iter_mut()
                .zip(keys(cell, 1 - age % 2))
                .for_each(|(hash, key)| *hash ^= key);
        }
        let mask = |line: &Vec<Cell>| line.iter().map(|&cell| bit(&cells, cell)).sum();
        let positions = 3_u64.saturating_pow(cells.len() as u32);
        Some(Self {
            solver: Solver {
                keys: cells
                    .iter()
                    .map(|&cell| [MOVER, OPPONENT].map(|side| keys(cell, side)))
                    .collect(),
                table: Transpositions::new((meter.capacity() / 4).min(positions / 4)),
            },
            root: LiveLines {
                lines: lines.map(|lines| lines.iter().map(mask).collect()),
                hashes,
            },
            outright: [MOVER, OPPONENT].map(|attacker| Claim {
                attacker,
                moves: game.moves_left(marks[attacker]) as u32,
            }),
            cells,
        })
    }

    /// Works until `share` of the budget is gone. Either question may be far harder than the other,
    /// so they take turns on growing allowances; the table keeps what each turn has finished.
    pub fn settle(&mut self, share: f64, meter: &mut Meter) -> Verdict {
        let (mut cannot_win, mut safe) = (false, None);
        let mut steps = 1000_u64;
        while !meter.has_used(share) {
            if !cannot_win {
                meter.allow(share, steps);
                match self.ask(self.outright[MOVER], meter) {
                    Ok(Some(cell)) => {
                        return Verdict::Proved(self.quickest(meter).unwrap_or(cell), Value::Win);
                    }
                    answer => cannot_win = answer.is_ok(),
                }
            }
            if safe.is_none() {
                meter.allow(share, steps);
                match self.ask(self.outright[OPPONENT], meter) {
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
        let next = Some(bit(&self.cells, cell))
            .filter(|&bit| bit != 0)
            .map(|bit| self.solver.after(&self.root, MOVER, bit));
        next.is_some_and(|next| {
            matches!(
                self.solver
                    .wins(next, OPPONENT, self.outright[OPPONENT], meter),
                Ok(false)
            )
        })
    }

    /// In a drawn position, the first of `candidates` that keeps the draw and sets a trap. Failing that,
    /// one that makes a plain threat, and failing that any that keeps the draw.
    pub fn trappiest(&mut self, candidates: &[Cell], meter: &mut Meter) -> Option<Cell> {
        meter.allow(1.0, 4 * POLISH_STEPS + meter.steps());
        let (mut threatening, mut quiet) = (None, None);
        for &cell in candidates {
            if !self.is_safe(cell, meter) {
                continue;
            }
            let next = self.solver.after(&self.root, MOVER, bit(&self.cells, cell));
            if Threats::of(&next.lines[MOVER]).wins != 0 {
                threatening = threatening.or(Some(cell));
                continue;
            }
            let soon = Claim {
                attacker: MOVER,
                moves: TRAP_MOVES.min(self.outright[MOVER].moves - 1),
            };
            let is_trap = each(
                next.lines
                    .iter()
                    .flatten()
                    .fold(0, |live, line| live | line),
            )
            .any(|reply| {
                let position = self.solver.after(&next, OPPONENT, reply);
                matches!(self.solver.wins(position, MOVER, soon, meter), Ok(true))
            });
            if is_trap {
                return Some(cell);
            }
            quiet = quiet.or(Some(cell));
        }
        threatening.or(quiet)
    }

    fn ask(&mut self, question: Claim, meter: &mut Meter) -> Result<Option<Cell>, Spent> {
        let cell = self
            .solver
            .achieving_move(self.root.clone(), MOVER, question, meter)?;
        Ok(cell.map(|cell| self.cells[if cell == 0 { 0 } else { index(cell) }]))
    }

    /// In a won position, the move that wins soonest, if that is cheap to find.
    fn quickest(&mut self, meter: &mut Meter) -> Option<Cell> {
        meter.allow(1.0, POLISH_STEPS + meter.steps());
        let answers = (1..self.outright[MOVER].moves).map(|moves| {
            self.ask(
                Claim {
                    attacker: MOVER,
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
                    attacker: OPPONENT,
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

/// 0 for a cell on no live line.
fn bit(cells: &[Cell], cell: Cell) -> Cells {
    cells
        .iter()
        .position(|&other| other == cell)
        .map_or(0, |place| 1 << place)
}

/// Where each symmetry of the board takes `cell`. A rectangle has four, each listed twice.
fn images(rules: Rules, cell: Cell) -> [Cell; 8] {
    std::array::from_fn(|symmetry| {
        let row = if symmetry & 1 == 0 {
            cell.row
        } else {
            rules.rows() - 1 - cell.row
        };
        let col = if symmetry & 2 == 0 {
            cell.col
        } else {
            rules.cols() - 1 - cell.col
        };
        if symmetry & 4 != 0 && rules.rows() == rules.cols() {
            Cell::new(col, row)
        } else {
            Cell::new(row, col)
        }
    })
}
