//! Thinking about k in a row: the prover first where it applies, and then the search.

use fastrand::Rng;

use super::{
    Chance, RatedMove, Reason, Scope, Study, Worth,
    budget::Meter,
    proof::{Prover, Verdict},
    search::{Search, Style},
    sight::{self, Temper},
    study::Ranking,
    table::Transpositions,
};
use crate::{Cell, Game};

/// The share of the budget that goes to a proof before judgement takes over.
const PROOF_SHARE: f64 = 0.88;
/// The same when every move is rated.
const RATING_PROOF_SHARE: f64 = 0.8;
/// The share by which the search must end if the prover is to check its move.
const SEARCH_SHARE: f64 = 0.97;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Stop as soon as the value is known.
    Explain,
    /// Vary the moves, and spend what is left on traps.
    Play,
}

/// Both ways of thinking about one open position, with their tables.
pub struct Thinking<'g> {
    game: &'g Game,
    aim: Aim,
    /// The free cells, the most promising first.
    candidates: Vec<Cell>,
    prover: Option<Prover>,
    style: Style,
    /// The search's. Many questions are settled without one.
    table: Option<Transpositions>,
}

impl<'g> Thinking<'g> {
    pub fn new(game: &'g Game, aim: Aim, rng: &mut Rng, meter: &Meter) -> Self {
        let is_playing = aim == Aim::Play;
        let temper = if is_playing {
            Temper::VARIED
        } else {
            Temper::STEADY
        };
        let candidates = sight::promising(game, temper, rng);
        Self {
            game,
            aim,
            prover: Prover::new(game, &candidates, meter),
            candidates,
            style: Style {
                plies: i32::MAX,
                seed: rng.u64(..),
                is_bold: is_playing,
                wants_proofs: true,
            },
            table: None,
        }
    }

    pub fn best_move(&mut self, meter: &mut Meter) -> Option<RatedMove> {
        if let Some(obvious) = self.at_a_glance() {
            return Some(obvious);
        }
        let prover = self.prover.as_mut();
        match prover.map_or(Verdict::Unproved, |prover| {
            prover.settle(PROOF_SHARE, meter)
        }) {
            Verdict::Proved(RatedMove {
                cell,
                worth: Worth::Draws,
            }) if self.aim == Aim::Play => {
                let trap = self.prover.as_mut()?.trappiest(&self.candidates, meter);
                Some(RatedMove {
                    cell: trap.unwrap_or(cell),
                    worth: Worth::Draws,
                })
            }
            Verdict::Proved(best) => Some(best),
            Verdict::AtLeastDraws(safe) => self.search_without_risk(safe, meter),
            Verdict::Unproved => self.search(1.0, meter),
        }
    }

    pub fn study(mut self, scope: Scope, meter: &mut Meter) -> Option<Study> {
        meter.confine_to(scope.share_of_the_best());
        let best = self.best_move(meter)?;
        meter.confine_to(1.0);
        let mut line = self.line(best, meter);
        let others = match scope {
            Scope::BestMove => Vec::new(),
            Scope::EveryMove => self.rate_all_but(best.cell, meter),
        };
        let moves = Ranking::new(best, others);
        if moves.best().cell != best.cell {
            line = self.line(moves.best(), meter);
        }
        Some(explained(self.game, moves, line, meter.nodes))
    }

    fn at_a_glance(&self) -> Option<RatedMove> {
        let (game, mover) = (self.game, self.game.turn());
        let (cell, worth) = if let Some(&win) = sight::wins(game, mover).first() {
            (win, Worth::WinsIn(1))
        } else if let [block, _, ..] = sight::wins(game, mover.other())[..] {
            (block, Worth::LosesIn(1))
        } else if !game.can_be_won() {
            (*self.candidates.first()?, Worth::Draws)
        } else {
            return None;
        };
        Some(RatedMove { cell, worth })
    }

    fn searcher<'s, 'b>(&'s mut self, meter: &'s mut Meter<'b>) -> Search<'s, 'b> {
        let positions = 3_u64.saturating_pow(self.candidates.len() as u32);
        let table = self
            .table
            .get_or_insert_with(|| Transpositions::new(positions.min(meter.capacity() / 2)));
        Search::new(self.game, self.style, table, meter)
    }

    fn search(&mut self, share: f64, meter: &mut Meter) -> Option<RatedMove> {
        meter.allow(share, u64::MAX);
        let candidates = sight::natural(self.game, &self.candidates);
        self.searcher(meter).best_move(&candidates)
    }

    /// A guess must not give away the draw that `safe` holds.
    fn search_without_risk(&mut self, safe: Cell, meter: &mut Meter) -> Option<RatedMove> {
        let mut best = self.search(SEARCH_SHARE, meter)?;
        if !best.worth.is_proved() {
            meter.allow(1.0, u64::MAX);
            if !self.prover.as_mut()?.is_safe(best.cell, meter) {
                best.cell = safe;
            }
            best.worth = best.worth.max(Worth::Estimate(Chance::EVEN));
        }
        Some(best)
    }

    /// By the prover where that can go on from `first`, and otherwise as the search remembers it.
    fn line(&mut self, first: RatedMove, meter: &mut Meter) -> Vec<Cell> {
        let prover = self.prover.as_mut().filter(|_| first.worth.is_proved());
        let proved = prover.map_or_else(Vec::new, |prover| prover.line(self.game, first, meter));
        if proved.len() > 1 {
            return proved;
        }
        self.searcher(meter).line(first.cell)
    }

    fn rate_all_but(&mut self, best: Cell, meter: &mut Meter) -> Vec<RatedMove> {
        let mut cells = self.candidates.clone();
        cells.retain(|&cell| cell != best);
        if !self.game.can_be_won() {
            return cells
                .into_iter()
                .map(|cell| RatedMove {
                    cell,
                    worth: Worth::Draws,
                })
                .collect();
        }
        let prover = self.prover.as_mut();
        let mut rated = prover.map_or_else(Vec::new, |prover| {
            prover.rate(&cells, RATING_PROOF_SHARE, meter)
        });
        cells.retain(|&cell| rated.iter().all(|proved| proved.cell != cell));
        if !cells.is_empty() {
            meter.allow(1.0, u64::MAX);
            rated.extend(self.searcher(meter).rate(&cells));
        }
        rated
    }
}

/// A study of `game` that says why the best of `moves` is so.
pub fn explained(game: &Game, moves: Ranking, line: Vec<Cell>, nodes: u64) -> Study {
    let (best, reason) = (moves.best().cell, Reason::of(game, moves.best()));
    let mut study = Study::new(moves, line, reason, nodes);
    match reason {
        Reason::MakesFork => study.concerns = sight::cells_of_a_fork(game, best, game.turn()),
        Reason::StopsFork => study.concerns = sight::cells_of_a_stopped_fork(game, best),
        _ => {}
    }
    study
}
