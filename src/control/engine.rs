//! The tasks that controllers give the engine, and the budget of each.

use std::{sync::atomic::AtomicBool, time::Duration};

use tictactoe::{Action, Analysis, Budget, Cell, Engine, Game, Mark, Scope, Swap2, analyze};

use super::puzzle::{PuzzleAnswer, PuzzleTask};
use crate::{
    bots::BotError,
    coach::{Effort, Pass, ReviewTask, RoundAnalysis, ValueOverlay, after_line, rewound},
    matches::{BotCommand, Round, Seat, Strength},
    parallel::{cores, map_in_parallel},
};

const MOVE_STEPS: u64 = 480_000;
/// Less than for a move, since a review searches every position of a round.
const REVIEW_STEPS: u64 = 50_000;
const DEEP_REVIEW_STEPS: u64 = 240_000;
const QUICK_STEPS: u64 = 12_000;
/// On a slow machine the clock ends a search before its steps are used up.
const TIME_LIMIT: Duration = Duration::from_millis(950);
/// For the expert's move and for a hint. Lazy SMP gains less from each further thread.
const MAX_SEARCH_THREADS: usize = 8;

/// The seed for the computer's random choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    pub value: u64,
    /// The player chose the seed, so neither a time limit nor a second thread may change a move.
    pub is_deterministic: bool,
}

impl Seed {
    /// For another match or round, which should not go as the last one did.
    pub fn advance(&mut self) {
        self.value = fastrand::Rng::with_seed(self.value).u64(..);
    }

    fn for_position(self, game: &Game) -> u64 {
        self.value.rotate_left(32) ^ game.moves().len() as u64
    }
}

/// A task holds its position, so a result that arrives after an undo is seen to be stale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineTask {
    Move(Game, Strength),
    /// The computer's turn in the opening.
    Swap2(Game, Swap2, Strength),
    /// This is for a process, which only the event loop has. It holds Swap2 only while that lasts.
    BotMove(Game, Option<Swap2>, Seat, BotCommand),
    Hint(Game),
    /// The value of every move.
    Values(Game, Effort),
    Review(ReviewTask),
    Puzzle(Box<PuzzleTask>),
}

impl EngineTask {
    /// The search that `overlay` needs next for `game`.
    pub fn for_overlay(overlay: &ValueOverlay, game: &Game) -> Option<Self> {
        Some(Self::Values(game.clone(), overlay.next_search(game)?))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineQuery {
    pub task: EngineTask,
    pub seed: Seed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineResult {
    /// A move, or all that is done in one turn of Swap2.
    Turn(Vec<Action>),
    BotFailed(BotError),
    Analysis(Analysis),
    /// One for each position of the task.
    Analyses(Vec<Analysis>),
    Puzzle(PuzzleAnswer),
}

impl From<Cell> for EngineResult {
    fn from(cell: Cell) -> Self {
        Self::Turn(vec![Action::Place(cell)])
    }
}

/// An engine for each side, so that a win which has been announced to one is never lost by a search for
/// the other. The opener's is first.
#[derive(Debug)]
pub struct Engines([Engine; 2]);

impl Engines {
    fn for_mover(&mut self, game: &Game) -> &mut Engine {
        &mut self.0[game.moves().len() % 2]
    }
}

impl Default for Engines {
    fn default() -> Self {
        Self([(); 2].map(|()| Engine::keeping_only_proofs()))
    }
}

impl EngineQuery {
    /// It can take a second, so the event loop calls it on another thread.
    pub fn run(&self, engines: &mut Engines, cancelled: &AtomicBool) -> Option<EngineResult> {
        let budget = |steps| {
            let budget = Budget::steps(steps).cancelled_by(cancelled);
            if self.seed.is_deterministic {
                budget
            } else {
                budget.within(TIME_LIMIT)
            }
        };
        let threads = if self.seed.is_deterministic {
            1
        } else {
            cores().min(MAX_SEARCH_THREADS)
        };
        let move_budget = budget(MOVE_STEPS).on_threads(threads);
        let mut analysis = |game: &Game, scope, search_budget| {
            let engine = engines.for_mover(game);
            let analysis = engine.analyze(game, scope, search_budget)?;
            Some(EngineResult::Analysis(with_whole_line(
                game,
                analysis,
                budget(QUICK_STEPS),
            )))
        };
        match &self.task {
            EngineTask::Move(game, strength) => {
                let (engine, seed) = (engines.for_mover(game), self.seed.for_position(game));
                let cell = strength.choose_move(engine, game, seed, move_budget);
                cell.map(EngineResult::from)
            }
            EngineTask::Swap2(game, swap2, strength) => {
                let (level, seed) = (strength.opening_level(), self.seed.for_position(game));
                Some(EngineResult::Turn(swap2.play(
                    game,
                    level,
                    seed,
                    budget(MOVE_STEPS),
                )))
            }
            EngineTask::BotMove(..) => None,
            EngineTask::Hint(game) => analysis(game, Scope::BestMove, move_budget),
            EngineTask::Values(game, Effort::Quick) => {
                analysis(game, Scope::EveryMove, budget(QUICK_STEPS))
            }
            EngineTask::Values(game, _) => analysis(game, Scope::EveryMove, budget(MOVE_STEPS)),
            EngineTask::Review(task) => {
                // The round may be another than the one in play, whose proofs `engines` keep.
                let mut engine = Engine::keeping_only_proofs();
                let analysis = |&position| {
                    let (scope, steps) = review_search(task, position);
                    let game = rewound(&task.game, position);
                    let analysis = engine.analyze(&game, scope, budget(steps))?;
                    Some(with_whole_line(&game, analysis, budget(QUICK_STEPS)))
                };
                let analyses: Option<Vec<Analysis>> = task.positions.iter().map(analysis).collect();
                analyses.map(EngineResult::Analyses)
            }
            EngineTask::Puzzle(task) => task.run(cancelled).map(EngineResult::Puzzle),
        }
    }

    /// The queries that can be run at the same time in place of this one. A review has one for each
    /// position, unless they share a proof.
    pub fn parts(&self) -> Vec<Self> {
        match &self.task {
            EngineTask::Review(task) if task.pass != Pass::Wins => {
                let part = |&position| Self {
                    task: EngineTask::Review(ReviewTask {
                        game: task.game.clone(),
                        positions: vec![position],
                        pass: task.pass,
                    }),
                    seed: self.seed,
                };
                task.positions.iter().map(part).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// Takes out `part`, which has been answered, and returns whether it was one of the [`Self::parts`].
    pub(super) fn remove_part(&mut self, part: &Self) -> bool {
        let (EngineTask::Review(task), EngineTask::Review(done)) = (&mut self.task, &part.task)
        else {
            return false;
        };
        let is_same_work = (self.seed, task.pass, &task.game) == (part.seed, done.pass, &done.game);
        let is_done = |&position: &usize| is_same_work && done.positions == [position];
        let index = task.positions.iter().position(is_done);
        index.map(|index| task.positions.remove(index)).is_some()
    }

    /// Whether the result puts a mark of the computer's on the board.
    pub fn is_for_a_move(&self) -> bool {
        match &self.task {
            EngineTask::Move(..) | EngineTask::Swap2(..) | EngineTask::BotMove(..) => true,
            EngineTask::Puzzle(task) => {
                matches!(&**task, PuzzleTask::Solve(_, game) if game.turn() == Mark::O)
            }
            _ => false,
        }
    }
}

/// The scope and the steps for one position of `task`.
fn review_search(task: &ReviewTask, position: usize) -> (Scope, u64) {
    let steps = match task.pass {
        Pass::Alternatives => return (Scope::EveryMove, QUICK_STEPS),
        Pass::BestMove(Effort::Quick) => QUICK_STEPS,
        Pass::BestMove(Effort::Deep) => DEEP_REVIEW_STEPS,
        // The proof that is to be kept may have taken a deep search to find.
        Pass::Wins if task.positions.first() == Some(&position) => DEEP_REVIEW_STEPS,
        Pass::BestMove(Effort::Full) | Pass::Wins => REVIEW_STEPS,
    };
    (Scope::BestMove, steps)
}

/// The line of a proved win ends where the table has forgotten a move. The coach needs the rest, to say what
/// the win leads to.
fn with_whole_line(game: &Game, mut analysis: Analysis, budget: Budget<'_>) -> Analysis {
    while analysis.value.is_win()
        && let Some(rest) = analyze(&after_line(game, &analysis.line), budget)
    {
        let is_winners_turn = analysis.line.len().is_multiple_of(2);
        if is_winners_turn && !rest.value.is_win() || rest.line.is_empty() {
            break;
        }
        // The loser may hold out for longer than this small search can prove, so only its next move is taken.
        analysis.line.extend(if is_winners_turn {
            rest.line
        } else {
            vec![rest.best]
        });
    }
    analysis
}

/// The whole review of `round` at once, on all the cores. It is the same on every machine.
pub fn analyse_round(round: Round) -> RoundAnalysis {
    let (seed, never) = (
        Seed {
            value: 0,
            is_deterministic: true,
        },
        AtomicBool::new(false),
    );
    let mut analysis = RoundAnalysis::new(round);
    while let Some(task) = analysis.next_task() {
        let task = EngineTask::Review(task);
        let parts = EngineQuery { task, seed }.parts();
        let results = map_in_parallel(&parts, cores(), |part| {
            part.run(&mut Engines::default(), &never)
        });
        for (part, result) in parts.iter().zip(results) {
            if let (EngineTask::Review(task), Some(EngineResult::Analyses(found))) =
                (&part.task, result)
            {
                analysis.record(task, &found);
            }
        }
    }
    analysis
}
