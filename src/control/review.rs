//! The controller of a review: stepping through a round while the engine analyses it.

use tictactoe::{Cell, Game, RatedMove};

use super::{Context, EngineResult, EngineTask, MatchController};
use crate::{
    coach::{Mistake, Practice, RoundAnalysis, ValueOverlay, after_line},
    matches::{
        Round, RoundId,
        progress::{ProgressUpdate, Slip},
    },
    store::StoreRequest,
};

#[derive(Clone, Copy, Debug)]
pub enum ReviewCommand {
    /// Goes to the position after this many moves.
    Show(usize),
    /// Puts this many moves of the engine's line on the board too.
    ShowLine(usize),
    /// It wraps around. If there is no mistake, it goes to the start.
    PreviousMistake,
    /// After the last mistake comes the end with its summary, and then the first mistake.
    NextMistake,
    ToggleValues,
    /// Starts practice from before [`ReviewController::move_to_retry`].
    Retry,
}

pub enum ReviewEvent {
    AnalysisFinished,
    PracticeStarted(Box<MatchController>),
}

#[derive(Clone, Debug)]
pub struct ReviewController {
    analysis: RoundAnalysis,
    overlay: ValueOverlay,
    /// How many of the round's moves are on the board.
    shown: usize,
    /// How many moves of the engine's line are on it too.
    line_steps: usize,
    /// The round's id in the records, under which its mistakes are saved.
    record: Option<RoundId>,
    /// Until the player chooses a position, the review jumps to the turning point.
    has_player_chosen: bool,
    /// A retry was asked for before the engine had found the mistakes.
    is_retry_pending: bool,
}

impl ReviewController {
    pub fn new(round: Round, record: Option<RoundId>, shows_values: bool) -> Self {
        Self {
            record,
            shown: round.moves().len(),
            analysis: RoundAnalysis::new(round),
            overlay: ValueOverlay::new(shows_values),
            line_steps: 0,
            has_player_chosen: false,
            is_retry_pending: false,
        }
    }

    pub fn analysis(&self) -> &RoundAnalysis {
        &self.analysis
    }

    pub fn record(&self) -> Option<RoundId> {
        self.record
    }

    pub fn shown(&self) -> usize {
        self.shown
    }

    /// The line that explains the position on show, and the position that it begins at.
    pub fn line(&self) -> (usize, Vec<Cell>) {
        match self
            .analysis
            .mistake(self.shown)
            .map(Mistake::explaining_line)
        {
            Some((position, line)) => (position, line.to_vec()),
            None => (self.shown, self.analysis.line(self.shown)),
        }
    }

    /// How many moves of [`Self::line`] are on the board.
    pub fn line_steps(&self) -> usize {
        self.line_steps
    }

    pub fn shown_game(&self) -> Game {
        if self.line_steps == 0 {
            return self.analysis.game_at(self.shown);
        }
        let (position, line) = self.line();
        after_line(&self.analysis.game_at(position), &line[..self.line_steps])
    }

    /// Whether the review is at its end, with nothing else to show there.
    pub fn shows_summary(&self) -> bool {
        let is_at_end = self.shown == self.analysis.length() && self.line_steps == 0;
        is_at_end && self.analysis.is_first_pass_done() && self.values().is_empty()
    }

    /// The value of each move on the board, best first, if that is turned on and known.
    pub fn values(&self) -> &[RatedMove] {
        self.overlay.moves(&self.shown_game())
    }

    /// The number of the move that practice would start before. With `None`, it plays on from the position
    /// on show.
    pub fn move_to_retry(&self) -> Option<usize> {
        let (analysis, shown) = (&self.analysis, self.shown);
        let is_own = |number| analysis.is_own_move(number);
        let worst_own = analysis.worst_own_mistake().map(|mistake| mistake.number);
        if analysis.mistake(shown).is_some() && is_own(shown) {
            Some(shown)
        } else if analysis.is_game_over_at(shown) {
            worst_own.or((1..=shown).rfind(|&number| is_own(number)))
        } else {
            worst_own.filter(|_| !self.has_player_chosen)
        }
    }

    /// The first pass comes before the overlay, since the review does not know where to open without it.
    pub fn engine_task(&self) -> Option<EngineTask> {
        let values = EngineTask::for_overlay(&self.overlay, &self.shown_game());
        values
            .filter(|_| self.analysis.is_first_pass_done())
            .or_else(|| self.analysis.next_task().map(EngineTask::Review))
    }

    pub fn apply(&mut self, command: ReviewCommand) -> Option<ReviewEvent> {
        self.is_retry_pending = false;
        let mistakes: Vec<usize> = self
            .analysis
            .mistakes()
            .map(|mistake| mistake.number)
            .collect();
        match command {
            ReviewCommand::Show(position) => self.show(position),
            ReviewCommand::ShowLine(steps) => self.show_line(steps),
            ReviewCommand::PreviousMistake => {
                let earlier = mistakes.iter().rfind(|&&number| number < self.shown);
                self.show(*earlier.or(mistakes.last()).unwrap_or(&0));
            }
            ReviewCommand::NextMistake => {
                let later = mistakes.iter().find(|&&number| number > self.shown);
                let end = self.analysis.length();
                let first = mistakes.first().filter(|_| self.shown == end);
                self.show(*later.or(first).unwrap_or(&end));
            }
            ReviewCommand::ToggleValues => self.overlay.is_on = !self.overlay.is_on,
            ReviewCommand::Retry => return self.start_practice(),
        }
        None
    }

    pub fn on_engine(
        &mut self,
        task: &EngineTask,
        result: &EngineResult,
        cx: &mut Context,
    ) -> Option<ReviewEvent> {
        match (task, result) {
            (EngineTask::Review(task), EngineResult::Analyses(analyses)) => {
                let has_ended_a_pass = self.analysis.record(task, analyses);
                self.show_line(self.line_steps);
                if has_ended_a_pass && self.analysis.is_checked() {
                    self.save_habits(cx);
                }
                // It jumps once for each pass, and not with every result.
                if has_ended_a_pass && !self.has_player_chosen && self.line_steps == 0 {
                    let turning_point = self.analysis.turning_point();
                    self.shown =
                        turning_point.map_or(self.analysis.length(), |mistake| mistake.number);
                }
            }
            (EngineTask::Values(game, effort), EngineResult::Analysis(analysis)) => {
                self.overlay.record(game, *effort, &analysis.moves);
            }
            _ => {}
        }
        if self.is_retry_pending {
            return self.start_practice();
        }
        self.engine_task()
            .is_none()
            .then_some(ReviewEvent::AnalysisFinished)
    }

    fn save_habits(&self, cx: &mut Context) {
        if let Some(round) = self.record {
            let habits = self.analysis.own_mistakes().filter_map(|mistake| {
                let (number, habit) = (mistake.number, mistake.habit()?);
                Some(ProgressUpdate::NoteSlip(Slip {
                    round,
                    number,
                    habit,
                }))
            });
            cx.ask_store(StoreRequest::UpdateProgress(habits.collect()));
        }
    }

    fn show(&mut self, position: usize) {
        self.shown = position.min(self.analysis.length());
        self.line_steps = 0;
        self.has_player_chosen = true;
    }

    fn show_line(&mut self, steps: usize) {
        self.line_steps = steps.min(self.line().1.len());
    }

    fn start_practice(&mut self) -> Option<ReviewEvent> {
        self.is_retry_pending = !self.analysis.is_first_pass_done();
        if self.is_retry_pending {
            return None;
        }
        let practice = match self.move_to_retry() {
            Some(number) => Practice::retrying(&self.analysis, number),
            None => Practice::playing_on(&self.analysis, self.shown),
        };
        let controller = MatchController::practice(practice, self.overlay.is_on);
        Some(ReviewEvent::PracticeStarted(Box::new(controller)))
    }
}
