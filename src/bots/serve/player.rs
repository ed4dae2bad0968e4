//! The engine at one level, which answers within a time limit.

use std::time::{Duration, Instant};

use fastrand::Rng;
use tictactoe::{Action, Budget, Cell, Engine, Game, Level, Scope, Swap2};

/// Kept back from every limit, for the pipes and for a busy machine.
const FIXED_MARGIN: Duration = Duration::from_millis(5);
/// One part in so many of the limit is kept back as well.
const MARGIN_DIVISOR: u32 = 10;
/// With a seed, a move gets so few steps that they run out before the time does, and so it repeats.
const SEEDED_STEPS_PER_MS: u128 = 250;
/// What the process takes besides the engine's tables, with gomoku's caches.
const PROCESS_BYTES: u64 = 13 << 20;

/// The time for one answer, which runs from the moment that its request was read.
#[derive(Clone, Copy)]
pub struct MoveTime {
    pub asked: Instant,
    pub limit: Duration,
}

impl MoveTime {
    /// The same, with half of the limit.
    pub fn halved(self) -> Self {
        Self {
            limit: self.limit / 2,
            ..self
        }
    }

    fn for_thinking(self) -> Duration {
        let margin = FIXED_MARGIN + self.limit / MARGIN_DIVISOR;
        self.limit - margin.min(self.limit / 2)
    }
}

pub struct EnginePlayer {
    engine: Engine,
    level: Level,
    rng: Rng,
    is_seeded: bool,
    threads: usize,
    memory_limit: Option<u64>,
}

impl EnginePlayer {
    pub fn new(level: Level, seed: Option<u64>) -> Self {
        Self {
            engine: Engine::new(),
            level,
            rng: seed.map_or_else(Rng::new, Rng::with_seed),
            is_seeded: seed.is_some(),
            threads: 1,
            memory_limit: None,
        }
    }

    /// A player with a seed still uses one thread, so that its play repeats.
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Limits the whole process to so many `bytes`. A new limit empties the tables.
    pub fn limit_memory(&mut self, bytes: Option<u64>) {
        if bytes != self.memory_limit {
            self.memory_limit = bytes;
            self.engine = bytes.map_or_else(Engine::new, |bytes| {
                Engine::with_memory_limit(bytes.saturating_sub(PROCESS_BYTES))
            });
        }
    }

    /// `None` if the game is over.
    pub fn choose(&mut self, game: &Game, time: MoveTime) -> Option<Cell> {
        let (seed, budget) = (self.rng.u64(..), self.budget(time));
        self.engine.choose_move(game, self.level, seed, budget)
    }

    pub fn play_swap2(&mut self, game: &Game, swap2: Swap2, time: MoveTime) -> Vec<Action> {
        swap2.play(game, self.level, self.rng.u64(..), self.budget(time))
    }

    /// One of `allowed`, which are different legal moves: the level's own move if that is among them, and
    /// otherwise the one that is rated best.
    pub fn choose_among(&mut self, game: &Game, allowed: &[Cell], time: MoveTime) -> Option<Cell> {
        if let [only] = allowed {
            return Some(*only);
        }
        if allowed.len() == game.legal_moves().len() {
            return self.choose(game, time);
        }
        let own_move = self.choose(game, time.halved())?;
        if allowed.contains(&own_move) {
            return Some(own_move);
        }
        let second_half = MoveTime {
            asked: Instant::now(),
            ..time.halved()
        };
        let analysis = Engine::new().analyze(game, Scope::EveryMove, self.budget(second_half))?;
        let mut best_first = analysis.moves.iter().map(|rated| rated.cell);
        best_first.find(|cell| allowed.contains(cell))
    }

    fn budget(&self, time: MoveTime) -> Budget<'static> {
        let left = time.for_thinking().saturating_sub(time.asked.elapsed());
        if !self.is_seeded {
            return Budget::time(left).on_threads(self.threads);
        }
        let steps = time.for_thinking().as_millis() * SEEDED_STEPS_PER_MS;
        Budget::steps(steps.try_into().unwrap_or(u64::MAX)).within(left)
    }
}
