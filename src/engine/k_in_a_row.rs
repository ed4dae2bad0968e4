//! The engine for k in a row. It tries the prover first, where that applies, and then the search.

use fastrand::Rng;

use super::{
    budget::NodeCounter,
    gomoku::{GomokuConfig, GomokuSearch},
    lazy_smp::study_with_helpers,
    prover::{ProofResult, Prover},
    search_table::SearchTable,
    study::RankedMoves,
    tables::Tables,
    tactics::{self, PlayingStyle},
};
use crate::{Budget, Cell, Chance, Game, RatedMove, Reason, Scope, Study, Worth};

/// The share of the budget that goes to a proof before the search takes over.
const PROOF_SHARE: f64 = 0.88;
/// The share for proofs when every move is rated.
const RATING_PROOF_SHARE: f64 = 0.8;
/// The share by which the search must end if the prover is to check its move.
const SEARCH_SHARE: f64 = 0.97;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchMode {
    /// Stop as soon as the value is known.
    Analyze,
    /// Vary the moves, and spend what is left on traps.
    Play,
}

/// `game` must be open.
pub fn study(game: &Game, scope: Scope, tables: &mut Tables, budget: Budget<'_>) -> Option<Study> {
    let counter = &mut NodeCounter::new(budget);
    let mut engine = KInARowEngine::analyzing(game, tables, counter);
    if scope == Scope::BestMove || budget.threads <= 1 {
        return engine.study(scope, counter);
    }
    engine.search_table(counter);
    let moves = engine.candidates;
    let rate = |moves: &[Cell], tables: &mut Tables, counter: &mut NodeCounter| {
        KInARowEngine::analyzing(game, tables, counter).rate_moves(moves.to_vec(), counter);
    };
    study_with_helpers(&moves, tables, budget, rate, |tables| {
        KInARowEngine::analyzing(game, tables, counter).study(scope, counter)
    })
}

/// The prover and the search for one open position, with their tables.
pub struct KInARowEngine<'g> {
    game: &'g Game,
    mode: SearchMode,
    /// The free cells, the most promising first.
    candidates: Vec<Cell>,
    config: GomokuConfig,
    /// Its prover, if it has one, is set to `game`.
    tables: &'g mut Tables,
}

impl<'g> KInARowEngine<'g> {
    pub fn new(
        game: &'g Game,
        mode: SearchMode,
        tables: &'g mut Tables,
        rng: &mut Rng,
        counter: &NodeCounter,
    ) -> Self {
        let is_playing = mode == SearchMode::Play;
        let style = if is_playing {
            PlayingStyle::VARIED
        } else {
            PlayingStyle::DETERMINISTIC
        };
        let candidates = tactics::ranked_cells(game, style, rng);
        let previous = tables.prover.take();
        tables.prover = Prover::reusing(previous, game, &candidates, tables.max_entries, counter);
        Self {
            game,
            mode,
            candidates,
            config: GomokuConfig {
                is_aggressive: is_playing,
                ..GomokuConfig::full_strength(rng.u64(..))
            },
            tables,
        }
    }

    pub fn analyzing(game: &'g Game, tables: &'g mut Tables, counter: &NodeCounter) -> Self {
        Self::new(
            game,
            SearchMode::Analyze,
            tables,
            &mut Rng::with_seed(0),
            counter,
        )
    }

    pub fn best_move(&mut self, counter: &mut NodeCounter) -> Option<RatedMove> {
        let mut best = self.prove_or_search(counter)?;
        // The prover may have taken over from the search that proved the win.
        if self.tables.is_winning {
            let kept = self.new_search(counter).kept_win();
            best = kept.filter(|kept| kept.worth > best.worth).unwrap_or(best);
        }
        self.tables.note_result(best.worth, counter);
        Some(best)
    }

    fn prove_or_search(&mut self, counter: &mut NodeCounter) -> Option<RatedMove> {
        if let Some(obvious) = self.obvious_move() {
            return Some(obvious);
        }
        let Some(prover) = &mut self.tables.prover else {
            return self.search(1.0, counter);
        };
        match prover.prove(PROOF_SHARE, counter) {
            ProofResult::Proved(mut best) => {
                if best.worth == Worth::Draws && self.mode == SearchMode::Play {
                    let trap = prover.best_drawing_move(&self.candidates, counter);
                    best.cell = trap.unwrap_or(best.cell);
                }
                Some(best)
            }
            ProofResult::AtLeastDraws(safe) => self.search_without_risk(safe, counter),
            ProofResult::Unproved => self.search(1.0, counter),
        }
    }

    fn study(mut self, scope: Scope, counter: &mut NodeCounter) -> Option<Study> {
        counter.limit_to_share(scope.best_move_share());
        let best = self.best_move(counter)?;
        counter.limit_to_share(1.0);
        let mut line = self.principal_variation(best, counter);
        let others = match scope {
            Scope::BestMove => Vec::new(),
            Scope::EveryMove => {
                let cells = self.candidates.iter().filter(|&&cell| cell != best.cell);
                self.rate_moves(cells.copied().collect(), counter)
            }
        };
        let moves = RankedMoves::new(best, others);
        self.tables.note_result(moves.best().worth, counter);
        if moves.best().cell != best.cell {
            line = self.principal_variation(moves.best(), counter);
        }
        Some(explained_study(self.game, moves, line, counter.nodes))
    }

    /// A win in one move, a loss in one, or any move of a game that nobody can win.
    fn obvious_move(&self) -> Option<RatedMove> {
        let (game, mover) = (self.game, self.game.turn());
        let (cell, worth) = if let Some(&win) = tactics::winning_cells(game, mover).first() {
            (win, Worth::WinsIn(1))
        } else if let [block, _, ..] = tactics::winning_cells(game, mover.other())[..] {
            (block, Worth::LosesIn(1))
        } else if !game.can_be_won() {
            (*self.candidates.first()?, Worth::Draws)
        } else {
            return None;
        };
        Some(RatedMove { cell, worth })
    }

    /// The search's table, grown to the size that the budget calls for.
    fn search_table(&mut self, counter: &NodeCounter) -> &mut SearchTable {
        let positions = 3_u64.saturating_pow(self.candidates.len() as u32);
        self.tables
            .search_table(positions.min(counter.estimated_steps() / 2))
    }

    fn new_search<'s, 'b>(&'s mut self, counter: &'s mut NodeCounter<'b>) -> GomokuSearch<'s, 'b> {
        GomokuSearch::new(self.game, self.config, self.search_table(counter), counter)
    }

    fn search(&mut self, share: f64, counter: &mut NodeCounter) -> Option<RatedMove> {
        counter.start_task(share, u64::MAX);
        let candidates = tactics::natural_moves(self.game, &self.candidates);
        self.new_search(counter).best_move(&candidates)
    }

    /// `safe` is proved not to lose. The search's move replaces it only if that is proved too.
    fn search_without_risk(&mut self, safe: Cell, counter: &mut NodeCounter) -> Option<RatedMove> {
        let mut best = self.search(SEARCH_SHARE, counter)?;
        if !best.worth.is_proved() {
            counter.start_task(1.0, u64::MAX);
            if !self.tables.prover.as_mut()?.is_safe(best.cell, counter) {
                best.cell = safe;
            }
            best.worth = best.worth.max(Worth::Estimate(Chance::EVEN));
        }
        Some(best)
    }

    /// From the prover if it can continue from `first`, and otherwise from the search's table.
    fn principal_variation(&mut self, first: RatedMove, counter: &mut NodeCounter) -> Vec<Cell> {
        let prover = self
            .tables
            .prover
            .as_mut()
            .filter(|_| first.worth.is_proved());
        let proved = prover.map_or_else(Vec::new, |prover| {
            prover.principal_variation(self.game, first, counter)
        });
        if proved.len() > 1 {
            return proved;
        }
        self.new_search(counter).principal_variation(first.cell)
    }

    fn rate_moves(&mut self, mut cells: Vec<Cell>, counter: &mut NodeCounter) -> Vec<RatedMove> {
        if !self.game.can_be_won() {
            return cells
                .into_iter()
                .map(|cell| RatedMove {
                    cell,
                    worth: Worth::Draws,
                })
                .collect();
        }
        let prover = self.tables.prover.as_mut();
        let mut rated = prover.map_or_else(Vec::new, |prover| {
            prover.rate_moves(&cells, RATING_PROOF_SHARE, counter)
        });
        cells.retain(|&cell| rated.iter().all(|proved| proved.cell != cell));
        if !cells.is_empty() {
            counter.start_task(1.0, u64::MAX);
            rated.extend(self.new_search(counter).rate_moves(&cells));
        }
        rated
    }
}

/// A study of `game`, with the reason for the best of `moves` and the cells that it refers to.
pub fn explained_study(game: &Game, moves: RankedMoves, line: Vec<Cell>, nodes: u64) -> Study {
    let (best, reason) = (moves.best().cell, Reason::of(game, moves.best()));
    let mut study = Study::new(moves, line, reason, nodes);
    match reason {
        Reason::MakesFork => study.concerns = tactics::fork_lines(game, best, game.turn()),
        Reason::StopsFork => study.concerns = tactics::stopped_fork_lines(game, best),
        _ => {}
    }
    study
}
