//! The player's try at one puzzle. The player has X, and the computer answers.

use tictactoe::{BestPlay, Cell, Game, Level, Mark, Outcome, Puzzle, PuzzleKind};

use super::{Clue, PuzzleTask};
use crate::{
    coach::after_line,
    control::{Context, EngineResult, EngineTask, MatchCommand, MatchController, MatchEvent},
    matches::{
        BySeat, MatchSettings, PlayerKind, Players, Round,
        progress::{Assistance, HintStep, PuzzleSpec, SavedAttempt},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Solving,
    /// A wrong move has been taken back.
    Refuted(Refutation),
    WaitingForSolution,
    Solution(Vec<Cell>),
    Solved,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    /// The wrong move, and then the moves that show why it is wrong.
    pub line: Vec<Cell>,
    /// The side that is known to win after the wrong move, however long that takes.
    pub winner: Option<Mark>,
}

/// What the puzzle counts as. A restart does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveStatus {
    Unsolved,
    /// It can no longer count as solved.
    SolutionSeen,
    /// With what that took the first time.
    Solved(Assistance),
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub controller: MatchController,
    pub phase: Phase,
    pub status: SolveStatus,
    pub assistance: Assistance,
    /// The step that the player has asked for in this position.
    hint: Option<HintStep>,
    /// `None` until the engine has answered.
    clue: Option<Clue>,
}

impl Attempt {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        Self {
            controller: controller_at(puzzle.game().clone()),
            puzzle,
            phase: Phase::Solving,
            status: SolveStatus::Unsolved,
            assistance: Assistance::default(),
            hint: None,
            clue: None,
        }
    }

    /// Opens on its solution.
    pub(super) fn already_solved(puzzle: Puzzle, assistance: Assistance) -> Self {
        Self {
            phase: Phase::WaitingForSolution,
            status: SolveStatus::Solved(assistance),
            ..Self::new(puzzle)
        }
    }

    pub(super) fn restore(puzzle: Puzzle, saved: &SavedAttempt) -> Self {
        let game = after_line(puzzle.game(), &saved.moves);
        let can_go_on =
            !game.is_over() && (puzzle.kind() == PuzzleKind::Win || game.turn() == Mark::O);
        let mut attempt = Self::new(puzzle);
        (attempt.assistance, attempt.hint) = (saved.assistance, saved.hint);
        if can_go_on {
            attempt.controller = controller_at(game);
        }
        if saved.has_seen_solution {
            attempt.status = SolveStatus::SolutionSeen;
        }
        attempt
    }

    /// `None` once there is nothing to go on with.
    pub(super) fn to_saved(&self, spec: PuzzleSpec) -> Option<SavedAttempt> {
        let has_seen_solution = match self.status {
            SolveStatus::Unsolved => false,
            SolveStatus::SolutionSeen => true,
            SolveStatus::Solved(_) => return None,
        };
        Some(SavedAttempt {
            spec,
            start: self.puzzle.game().clone(),
            moves: self.moves_made().to_vec(),
            hint: self.hint,
            assistance: self.assistance,
            has_seen_solution,
        })
    }

    // What a front end reads.

    /// The position after the moves that have been accepted.
    pub fn game(&self) -> &Game {
        self.controller.round().game()
    }

    /// By both sides, since the puzzle's position.
    pub fn moves_made(&self) -> &[Cell] {
        &self.game().moves()[self.puzzle.game().moves().len()..]
    }

    /// How many moves the side that attacks still has for its win.
    pub fn moves_left(&self) -> u32 {
        self.puzzle.moves_left(self.game())
    }

    /// Whether it is solved, or its solution is on show.
    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Solved | Phase::Solution(_))
    }

    pub fn hint(&self) -> Option<(HintStep, &Clue)> {
        self.hint.zip(self.clue.as_ref())
    }

    /// The moves of a refutation or a solution, which are shown beyond those that have been made.
    pub fn line_to_show(&self) -> &[Cell] {
        match &self.phase {
            Phase::Refuted(Refutation { line, .. }) | Phase::Solution(line) => line,
            Phase::Solving | Phase::WaitingForSolution | Phase::Solved => &[],
        }
    }

    pub fn engine_task(&self) -> Option<PuzzleTask> {
        let needs_best_play = match self.phase {
            Phase::Solving => {
                let wants_clue = self.hint.is_some() && self.clue.is_none();
                wants_clue || self.game().turn() == Mark::O
            }
            Phase::WaitingForSolution => true,
            Phase::Refuted(_) | Phase::Solution(_) | Phase::Solved => false,
        };
        needs_best_play.then(|| PuzzleTask::Solve(self.puzzle.clone(), self.game().clone()))
    }

    // The player's commands.

    pub(super) fn play(&mut self, command: MatchCommand, cx: &mut Context) -> Vec<MatchEvent> {
        if self.phase != Phase::Solving {
            return Vec::new();
        }
        if command == MatchCommand::Hint && self.game().turn() == Mark::X {
            return self.take_hint(cx);
        }
        let events = self.controller.apply(command, cx);
        self.judge(events)
    }

    pub(super) fn try_again(&mut self) -> Vec<MatchEvent> {
        if let Phase::Refuted(_) = self.phase {
            self.phase = Phase::Solving;
        }
        Vec::new()
    }

    pub(super) fn start_over(&mut self) -> Vec<MatchEvent> {
        self.controller = controller_at(self.puzzle.game().clone());
        (self.phase, self.hint, self.clue) = (Phase::Solving, None, None);
        vec![MatchEvent::PositionLoaded]
    }

    pub(super) fn give_up(&mut self) -> Vec<MatchEvent> {
        if self.is_done() {
            return Vec::new();
        }
        let events = self.start_over();
        self.phase = Phase::WaitingForSolution;
        if self.status == SolveStatus::Unsolved {
            self.status = SolveStatus::SolutionSeen;
        }
        events
    }

    fn take_hint(&mut self, cx: &mut Context) -> Vec<MatchEvent> {
        self.hint = Some(match self.hint {
            None => HintStep::Theme,
            Some(HintStep::Theme) => HintStep::Line,
            Some(HintStep::Line | HintStep::Cell) => HintStep::Cell,
        });
        self.assistance.hint = self.assistance.hint.max(self.hint);
        self.controller.apply(MatchCommand::UnpickBoard, cx);
        self.point_at_hint()
    }

    fn point_at_hint(&self) -> Vec<MatchEvent> {
        match self.hint() {
            Some((HintStep::Cell, clue)) => vec![MatchEvent::HintFound(clue.cell)],
            _ => Vec::new(),
        }
    }

    // The engine's answer.

    /// `best` is the solution, a hint, or the answer to the player's move.
    pub(super) fn on_best_play(
        &mut self,
        task: &EngineTask,
        best: &BestPlay,
        cx: &mut Context,
    ) -> Vec<MatchEvent> {
        if self.phase == Phase::WaitingForSolution {
            self.phase = Phase::Solution(self.solution(best));
            return Vec::new();
        }
        if self.game().turn() == Mark::X {
            self.clue = Clue::new(self.game(), &self.solution(best));
            return match self.clue {
                Some(_) => self.point_at_hint(),
                // Only the moves of an edited file can lead to a position without a solution.
                None => self.start_over(),
            };
        }
        match (self.puzzle.kind(), best.line.first()) {
            _ if !best.succeeds => self.refute(&best.line, best.winner),
            (PuzzleKind::Win, Some(&reply)) => {
                let events = self
                    .controller
                    .on_engine(task, &EngineResult::from(reply), cx);
                self.judge(events)
            }
            _ => self.finish(Vec::new()),
        }
    }

    /// The moves that solve it from here, with X to move.
    fn solution(&self, best: &BestPlay) -> Vec<Cell> {
        match self.puzzle.kind() {
            PuzzleKind::Win => best.line.clone(),
            _ => self.puzzle.solutions()[..1].to_vec(),
        }
    }

    /// Follows up a move, if `events` tell of one. While the game is open, the rest is up to the engine.
    fn judge(&mut self, events: Vec<MatchEvent>) -> Vec<MatchEvent> {
        if !events.contains(&MatchEvent::PositionChanged) {
            return events;
        }
        (self.hint, self.clue) = (None, None);
        let is_defended = self.puzzle.kind() == PuzzleKind::Defend
            && self
                .moves_made()
                .first()
                .is_some_and(|cell| self.puzzle.solutions().contains(cell));
        match self.game().outcome() {
            _ if is_defended => self.finish(events),
            Outcome::Open => events,
            Outcome::Win(win) if *win.symbol() == Mark::X => self.finish(events),
            Outcome::Win(_) => self.refute(&[], Some(Mark::O)),
            Outcome::Draw => self.refute(&[], None),
        }
    }

    fn finish(&mut self, events: Vec<MatchEvent>) -> Vec<MatchEvent> {
        self.phase = Phase::Solved;
        if self.status == SolveStatus::Unsolved {
            self.status = SolveStatus::Solved(self.assistance);
        }
        events
    }

    /// Takes the last move back, and shows it with the `replies` to it.
    fn refute(&mut self, replies: &[Cell], winner: Option<Mark>) -> Vec<MatchEvent> {
        let mut game = self.game().clone();
        let Some(wrong_move) = game.undo() else {
            return Vec::new();
        };
        self.controller = controller_at(game);
        let line = [&[wrong_move], replies].concat();
        self.phase = Phase::Refuted(Refutation { line, winner });
        self.assistance.wrong_moves = self.assistance.wrong_moves.saturating_add(1);
        vec![MatchEvent::PositionLoaded, MatchEvent::Placed(wrong_move)]
    }
}

fn controller_at(game: Game) -> MatchController {
    let kinds = BySeat([PlayerKind::Human, PlayerKind::Computer(Level::Expert)]);
    let settings = MatchSettings {
        players: Players::new(BySeat(["X", ""]), kinds).unwrap_or_default(),
        variant: game.variant(),
        ..MatchSettings::default()
    };
    MatchController::puzzle(Round::of_game(settings, game))
}
