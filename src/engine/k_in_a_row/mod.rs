//! The engine for k in a row. It tries the prover first, where that applies, and then the search.

pub mod levels;

use fastrand::Rng;

use super::{
    budget::TimeManager,
    gomoku::{GomokuConfig, GomokuSearch},
    lazy_smp::{self, SearchThread},
    prover::{ProofResult, Prover},
    root,
    search_table::SearchTable,
    tables::Tables,
    tactics::{self, PlayingStyle},
};
use crate::{Analysis, Budget, Cell, Chance, Game, RatedMove, Scope, Value};

/// The share of the budget that goes to a proof before the search takes over.
const PROOF_SHARE: f64 = 0.88;
/// The share for proofs when every move is rated.
const RATING_PROOF_SHARE: f64 = 0.8;
/// The share by which the search must end if the prover is to check its move.
const SEARCH_SHARE: f64 = 0.97;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchMode {
    /// Give the same answer every time, and set no traps.
    Analyze,
    /// Vary the moves, and spend what is left on traps.
    Play,
}

/// `game` must be open.
pub fn analyze(
    game: &Game,
    scope: Scope,
    tables: &mut Tables,
    budget: Budget<'_>,
) -> Option<Analysis> {
    let manager = &mut TimeManager::new(budget);
    let analysis = on_threads(
        game,
        SearchMode::Analyze,
        0,
        tables,
        manager,
        |thread, mut engine, manager| {
            if thread.only_rates_moves(scope) {
                engine.rate_moves(thread.rotated(engine.candidates.clone()), manager);
                return None;
            }
            engine.analyze(scope, manager)
        },
    )?;
    Some(analysis.with_nodes(manager.nodes))
}

/// The expert's move in an open game.
fn expert_move(game: &Game, seed: u64, tables: &mut Tables, budget: Budget<'_>) -> Option<Cell> {
    let manager = &mut TimeManager::new(budget);
    let best = on_threads(
        game,
        SearchMode::Play,
        seed,
        tables,
        manager,
        |_, mut engine, manager| engine.best_move(manager),
    )?;
    Some(best.cell)
}

/// Gives each of the budget's threads an engine to `work` with.
fn on_threads<T>(
    game: &Game,
    mode: SearchMode,
    seed: u64,
    tables: &mut Tables,
    manager: &mut TimeManager,
    work: impl Fn(SearchThread, KInARowEngine, &mut TimeManager) -> T + Sync,
) -> T {
    let grow = |tables: &mut Tables, manager: &TimeManager| {
        KInARowEngine::new(game, mode, tables, &mut Rng::with_seed(seed), manager)
            .search_table(manager);
    };
    lazy_smp::on_threads(tables, manager, grow, |thread, tables, manager| {
        let mut engine = KInARowEngine::new(game, mode, tables, &mut thread.rng(seed), manager);
        engine.config.thread = thread;
        work(thread, engine, manager)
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
        manager: &TimeManager,
    ) -> Self {
        let is_playing = mode == SearchMode::Play;
        let style = if is_playing {
            PlayingStyle::VARIED
        } else {
            PlayingStyle::DETERMINISTIC
        };
        let candidates = tactics::ranked_cells(game, style, rng);
        let previous = tables.prover.take();
        tables.prover = Prover::reusing(previous, game, &candidates, tables.max_entries, manager);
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

    pub fn analyzing(game: &'g Game, tables: &'g mut Tables, manager: &TimeManager) -> Self {
        Self::new(
            game,
            SearchMode::Analyze,
            tables,
            &mut Rng::with_seed(0),
            manager,
        )
    }

    pub fn best_move(&mut self, manager: &mut TimeManager) -> Option<RatedMove> {
        let mut best = self.prove_or_search(manager)?;
        // The prover may have taken over from the search that proved the win, and its own table may forget.
        let is_win_to_keep = best.value.is_win() && self.tables.keeps_wins();
        if self.tables.is_winning || is_win_to_keep {
            let mut search = self.new_search(manager);
            let kept = search.kept_win();
            best = kept.filter(|kept| kept.value > best.value).unwrap_or(best);
            if let Value::WinsIn(moves) = best.value {
                search.store_known_win(best.cell, moves);
            }
        }
        self.tables.note_result(best.value, manager);
        Some(best)
    }

    fn prove_or_search(&mut self, manager: &mut TimeManager) -> Option<RatedMove> {
        if let Some(obvious) = self.obvious_move() {
            return Some(obvious);
        }
        let Some(prover) = &mut self.tables.prover else {
            return self.search(1.0, manager);
        };
        match prover.prove(PROOF_SHARE, manager) {
            ProofResult::Proved(mut best) => {
                if best.value == Value::Draws && self.mode == SearchMode::Play {
                    let trap = prover.best_drawing_move(&self.candidates, manager);
                    best.cell = trap.unwrap_or(best.cell);
                }
                Some(best)
            }
            ProofResult::AtLeastDraws(safe) => self.search_without_risk(safe, manager),
            ProofResult::Unproved => self.search(1.0, manager),
        }
    }

    fn analyze(mut self, scope: Scope, manager: &mut TimeManager) -> Option<Analysis> {
        manager.limit_to_share(scope.best_move_share());
        let best = self.best_move(manager)?;
        manager.limit_to_share(1.0);
        let line = self.principal_variation(best, manager);
        let others = match scope {
            Scope::BestMove => Vec::new(),
            Scope::EveryMove => {
                let cells = self.candidates.iter().filter(|&&cell| cell != best.cell);
                self.rate_moves(cells.copied().collect(), manager)
            }
        };
        let mut analysis = Analysis::new(best, line, others);
        self.tables.note_result(analysis.value, manager);
        if analysis.best != best.cell {
            analysis.line = self.principal_variation(analysis.moves[0], manager);
        }
        Some(analysis)
    }

    /// A win in one move, a loss in one, or any move of a game that nobody can win.
    fn obvious_move(&self) -> Option<RatedMove> {
        let (game, mover) = (self.game, self.game.turn());
        let (cell, value) = if let Some(&win) = tactics::winning_cells(game, mover).first() {
            (win, Value::WinsIn(1))
        } else if let [block, _, ..] = tactics::winning_cells(game, mover.other())[..] {
            (block, Value::LosesIn(1))
        } else if !game.can_be_won() {
            (*self.candidates.first()?, Value::Draws)
        } else {
            return None;
        };
        Some(RatedMove { cell, value })
    }

    /// The search's table, grown to the size that the budget calls for.
    fn search_table(&mut self, manager: &TimeManager) -> &mut SearchTable {
        let positions = 3_u64.saturating_pow(self.candidates.len() as u32);
        self.tables
            .search_table(positions.min(manager.estimated_steps() / 2))
    }

    fn new_search<'s, 'b>(&'s mut self, manager: &'s mut TimeManager<'b>) -> GomokuSearch<'s, 'b> {
        GomokuSearch::new(self.game, self.config, self.search_table(manager), manager)
    }

    fn search(&mut self, share: f64, manager: &mut TimeManager) -> Option<RatedMove> {
        manager.start_task(share, u64::MAX);
        let candidates = tactics::natural_moves(self.game, &self.candidates);
        self.new_search(manager).best_move(&candidates)
    }

    /// `safe` is proved not to lose. The search's move replaces it only if that is proved too.
    fn search_without_risk(&mut self, safe: Cell, manager: &mut TimeManager) -> Option<RatedMove> {
        let mut best = self.search(SEARCH_SHARE, manager)?;
        if !best.value.is_proved() {
            manager.start_task(1.0, u64::MAX);
            if !self.tables.prover.as_mut()?.is_safe(best.cell, manager) {
                best.cell = safe;
            }
            best.value = best.value.max(Value::Estimate(Chance::EVEN));
        }
        Some(best)
    }

    /// From the prover if it can continue from `first`, and otherwise from the search's table.
    fn principal_variation(&mut self, first: RatedMove, manager: &mut TimeManager) -> Vec<Cell> {
        let prover = self
            .tables
            .prover
            .as_mut()
            .filter(|_| first.value.is_proved());
        let proved = prover.map_or_else(Vec::new, |prover| {
            prover.principal_variation(self.game, first, manager)
        });
        if proved.len() > 1 {
            return proved;
        }
        self.new_search(manager).principal_variation(first.cell)
    }

    fn rate_moves(&mut self, mut cells: Vec<Cell>, manager: &mut TimeManager) -> Vec<RatedMove> {
        if !self.game.can_be_won() {
            return cells
                .into_iter()
                .map(|cell| RatedMove {
                    cell,
                    value: Value::Draws,
                })
                .collect();
        }
        let prover = self.tables.prover.as_mut();
        let mut rated = prover.map_or_else(Vec::new, |prover| {
            prover.rate_moves(&cells, RATING_PROOF_SHARE, manager)
        });
        cells.retain(|&cell| rated.iter().all(|proved| proved.cell != cell));
        if !cells.is_empty() {
            manager.start_task(1.0, u64::MAX);
            rated.extend(root::rate_moves(&mut self.new_search(manager), &cells));
        }
        rated
    }
}
