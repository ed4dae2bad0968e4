//! The controller of the puzzles: one after another, each harder or easier than the last.

use std::mem;

use fastrand::Rng;
use tictactoe::{AnyGame, Cell, Game, Level, Mark, Outcome, Puzzle, Study, Variant, Worth};

use super::{
    Context, EngineResult, EngineTask, Hint, MatchCommand, MatchController, MatchEvent, PuzzleSpec,
    after_line,
};
use crate::{
    matches::{BySeat, MatchSettings, PlayerKind, Players, Round},
    progress::{Day, Progress, Solved},
    store::{StoreEvent, StoreRequest},
};

#[derive(Clone, Debug)]
pub enum PuzzleCommand {
    /// A move or a hint.
    Play(MatchCommand),
    /// Goes on from before a wrong move.
    TryAgain,
    StartOver,
    ShowSolution,
    Next,
}

#[derive(Clone, Debug)]
pub struct PuzzleController {
    spec: PuzzleSpec,
    /// `None` while the puzzle is being generated.
    attempt: Option<Box<Attempt>>,
    /// `None` until the store has read it.
    progress: Option<Progress>,
    /// The puzzles that may come next, generated while the player thinks.
    prefetched: Vec<(PuzzleSpec, Puzzle)>,
    /// Mixed into the seed of each next puzzle, so that one sitting does not repeat another.
    salt: u64,
}

impl PuzzleController {
    pub fn new(spec: PuzzleSpec, cx: &mut Context) -> Self {
        cx.ask_store(StoreRequest::ReadProgress);
        Self {
            spec,
            attempt: None,
            progress: None,
            prefetched: Vec::new(),
            salt: cx.seed.value,
        }
    }

    pub fn spec(&self) -> PuzzleSpec {
        self.spec
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_deref()
    }

    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    pub fn is_daily(&self, today: Day) -> bool {
        self.spec == PuzzleSpec::of_day(today)
    }

    pub fn engine_task(&self) -> Option<EngineTask> {
        let Some(attempt) = &self.attempt else {
            return Some(EngineTask::MakePuzzle(self.spec));
        };
        let is_missing = |spec: &PuzzleSpec| self.prefetched.iter().all(|(ready, _)| ready != spec);
        let candidates = [attempt.result, PuzzleResult::Failed].map(|how| self.next_spec(how));
        let prefetch = candidates
            .into_iter()
            .find(is_missing)
            .map(EngineTask::MakePuzzle);
        attempt.engine_task().or(prefetch)
    }

    pub fn apply(&mut self, command: PuzzleCommand, cx: &mut Context) -> Vec<MatchEvent> {
        let is_daily = self.is_daily(cx.today);
        let Some(attempt) = &mut self.attempt else {
            return Vec::new();
        };
        match command {
            PuzzleCommand::Play(command) => attempt.play(command, is_daily, cx),
            PuzzleCommand::TryAgain => {
                attempt.phase = Phase::Solving;
                Vec::new()
            }
            PuzzleCommand::StartOver => attempt.start_over(),
            PuzzleCommand::ShowSolution => attempt.give_up(),
            PuzzleCommand::Next => {
                let result = attempt.result();
                self.spec = self.next_spec(result);
                let ready = self
                    .prefetched
                    .drain(..)
                    .find(|(spec, _)| *spec == self.spec);
                self.attempt = ready.map(|(_, puzzle)| Box::new(Attempt::new(puzzle)));
                vec![MatchEvent::PositionLoaded]
            }
        }
    }

    pub fn on_engine(
        &mut self,
        task: &EngineTask,
        result: &EngineResult,
        cx: &mut Context,
    ) -> Vec<MatchEvent> {
        match (task, result, &mut self.attempt) {
            (_, EngineResult::Puzzle(puzzle), None) => {
                self.attempt = Some(Box::new(Attempt::new(puzzle.clone())));
                vec![MatchEvent::PositionLoaded]
            }
            (&EngineTask::MakePuzzle(spec), EngineResult::Puzzle(puzzle), _) => {
                self.prefetched.push((spec, puzzle.clone()));
                Vec::new()
            }
            (_, EngineResult::Study(study), Some(attempt)) => attempt.on_study(task, study, cx),
            _ => Vec::new(),
        }
    }

    pub fn on_store(&mut self, event: &StoreEvent) {
        if let StoreEvent::Progress(progress) = event {
            self.progress = Some(*progress);
        }
    }

    fn next_spec(&self, result: PuzzleResult) -> PuzzleSpec {
        let length = match result {
            PuzzleResult::Unaided => self.spec.length + 1,
            PuzzleResult::Hinted => self.spec.length,
            PuzzleResult::Failed => self.spec.length - 1,
        };
        PuzzleSpec {
            length: length.clamp(*Puzzle::LENGTHS.start(), *Puzzle::LENGTHS.end()),
            seed: Rng::with_seed(self.spec.seed.rotate_left(32) ^ self.salt).u64(..),
        }
    }
}

/// How a puzzle went, which decides how hard the next one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleResult {
    Unaided,
    Hinted,
    /// There was a wrong move, or the solution was shown, or it was skipped.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Solving,
    /// A wrong move has been taken back. It is the first of `line`, and the rest refutes it.
    Refuted {
        line: Vec<Cell>,
        /// For the defender, after the wrong move.
        worth: Worth,
    },
    WaitingForSolution,
    Solution(Vec<Cell>),
    Solved,
}

/// The player's try at one puzzle. The player has X, and the computer defends.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub controller: MatchController,
    pub phase: Phase,
    /// How it will have gone, if it is solved from here.
    result: PuzzleResult,
    /// A puzzle counts once, and not after its solution has been shown.
    can_count: bool,
}

impl Attempt {
    fn new(puzzle: Puzzle) -> Self {
        Self {
            controller: controller_at(puzzle.game().clone()),
            puzzle,
            phase: Phase::Solving,
            result: PuzzleResult::Unaided,
            can_count: true,
        }
    }

    /// How it has gone, if it is left now.
    pub fn result(&self) -> PuzzleResult {
        match self.phase {
            Phase::Solved => self.result,
            _ => PuzzleResult::Failed,
        }
    }

    /// Whether it is solved, or its solution is on show.
    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Solved | Phase::Solution(_))
    }

    /// How many moves X still has for the win.
    pub fn moves_left(&self) -> u32 {
        self.puzzle.moves_left(&self.game())
    }

    /// The moves of a refutation or a solution, which are shown beyond those that have been made.
    pub fn shown_line(&self) -> &[Cell] {
        match &self.phase {
            Phase::Refuted { line, .. } | Phase::Solution(line) => line,
            Phase::Solving | Phase::WaitingForSolution | Phase::Solved => &[],
        }
    }

    pub fn shown_game(&self) -> AnyGame {
        after_line(self.controller.round().game(), self.shown_line())
    }

    pub fn engine_task(&self) -> Option<EngineTask> {
        let needs_study = match self.phase {
            Phase::Solving => {
                let wants_hint = self.controller.hint() == Some(&Hint::Requested);
                wants_hint || self.controller.round().game().turn() == Mark::O
            }
            Phase::WaitingForSolution => true,
            Phase::Refuted { .. } | Phase::Solution(_) | Phase::Solved => false,
        };
        needs_study.then(|| EngineTask::SolvePuzzle(self.puzzle.clone(), self.game()))
    }

    fn game(&self) -> Game {
        let (mut game, moves) = (self.puzzle.game().clone(), self.controller.round().moves());
        let since = moves.iter().skip(game.moves().len());
        let _ = since.copied().try_for_each(|cell| game.play(cell));
        game
    }

    fn play(&mut self, command: MatchCommand, is_daily: bool, cx: &mut Context) -> Vec<MatchEvent> {
        if self.phase != Phase::Solving {
            return Vec::new();
        }
        let events = self.controller.apply(command, cx);
        match self.controller.round().game().outcome() {
            Outcome::Open => {}
            Outcome::Draw => return self.refute(&[], Worth::Draws),
            Outcome::Win(_) => {
                self.phase = Phase::Solved;
                if mem::take(&mut self.can_count) {
                    let on = cx.today;
                    cx.ask_store(StoreRequest::CountPuzzle(Solved { on, is_daily }));
                }
            }
        }
        events
    }

    fn start_over(&mut self) -> Vec<MatchEvent> {
        self.controller = controller_at(self.puzzle.game().clone());
        self.phase = Phase::Solving;
        vec![MatchEvent::PositionLoaded]
    }

    fn give_up(&mut self) -> Vec<MatchEvent> {
        if self.is_done() {
            return Vec::new();
        }
        let events = self.start_over();
        self.phase = Phase::WaitingForSolution;
        self.result = PuzzleResult::Failed;
        self.can_count = false;
        events
    }

    /// The study is the solution, a hint, or the defender's answer to the player's move.
    fn on_study(&mut self, task: &EngineTask, study: &Study, cx: &mut Context) -> Vec<MatchEvent> {
        let (best, worth) = (study.analysis.best, study.analysis.worth);
        if self.phase == Phase::WaitingForSolution {
            self.phase = Phase::Solution(study.line.clone());
            return Vec::new();
        }
        if self.controller.round().game().turn() == Mark::X {
            if self.result == PuzzleResult::Unaided {
                self.result = PuzzleResult::Hinted;
            }
            return self
                .controller
                .on_engine(task, &EngineResult::Study(study.clone()), cx);
        }
        match worth {
            Worth::LosesIn(moves) if moves <= self.moves_left() => {
                self.controller
                    .on_engine(task, &EngineResult::Move(best), cx)
            }
            Worth::WinsIn(_) => self.refute(&study.line, worth),
            _ => self.refute(&[best], worth),
        }
    }

    /// Takes the last move back, and shows it with the `replies` to it.
    fn refute(&mut self, replies: &[Cell], worth: Worth) -> Vec<MatchEvent> {
        let mut game = self.game();
        let Some(wrong_move) = game.undo() else {
            return Vec::new();
        };
        self.controller = controller_at(game);
        let line = [&[wrong_move], replies].concat();
        self.phase = Phase::Refuted { line, worth };
        self.result = PuzzleResult::Failed;
        vec![MatchEvent::PositionLoaded, MatchEvent::Placed(wrong_move)]
    }
}

fn controller_at(game: Game) -> MatchController {
    let kinds = BySeat([PlayerKind::Human, PlayerKind::Computer(Level::Expert)]);
    let settings = MatchSettings {
        players: Players::new(BySeat(["X", ""]), kinds).unwrap_or_default(),
        variant: Variant::Standard(game.rules()),
        ..MatchSettings::default()
    };
    MatchController::puzzle(Round::of_game(settings, game.into()))
}
